"""Makes a certificate authority and a server's certificate, in the form that phones accept.

Apple asks for SHA-2, the server's names as subject alternative names, the usage `serverAuth`, and
a validity of at most 825 days: https://support.apple.com/103769. iOS also offers its "full trust"
switch only for an authority that has a Common Name.
"""

from __future__ import annotations

import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta
from ipaddress import ip_address
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

VALIDITY = timedelta(days=800)
_CLOCK_SKEW = timedelta(days=1)  # A phone's clock may be behind ours.


class Certificates(NamedTuple):
    """An authority's certificate, and the server's key and certificate, all as PEM."""

    authority: bytes
    server_key_and_certificate: bytes


def make_certificates(hosts: Iterable[str], now: datetime) -> Certificates:
    """Return a new authority, and the certificate that it issued for these names or addresses.

    The authority's key is thrown away, so a phone that trusts it trusts this server alone.
    """
    authority_key = ec.generate_private_key(ec.SECP256R1())
    server_key = ec.generate_private_key(ec.SECP256R1())
    # A phone may hold several of our authorities, and lists them by this name.
    authority_name = _name(f"sudokulens {now:%Y-%m-%d} {secrets.token_hex(2)}")

    def begin(subject: x509.Name, key: ec.EllipticCurvePrivateKey) -> x509.CertificateBuilder:
        issuer_id = x509.AuthorityKeyIdentifier.from_issuer_public_key(authority_key.public_key())
        return (
            x509.CertificateBuilder()
            .subject_name(subject)
            .issuer_name(authority_name)
            .public_key(key.public_key())
            .serial_number(x509.random_serial_number())
            .not_valid_before(now - _CLOCK_SKEW)
            .not_valid_after(now + VALIDITY)
            .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), False)
            .add_extension(issuer_id, critical=False)
        )

    authority = (
        begin(authority_name, authority_key)
        .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
        .add_extension(_key_usage(is_authority=True), critical=True)
        .sign(authority_key, SHA256())
    )
    server = (
        begin(_name("sudokulens server"), server_key)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(_key_usage(is_authority=False), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectAlternativeName(map(_alternative_name, hosts)), critical=False)
        .sign(authority_key, SHA256())
    )
    key = server_key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return Certificates(
        authority.public_bytes(Encoding.PEM), key + server.public_bytes(Encoding.PEM)
    )


def has_common_name(certificate: bytes) -> bool:
    """Return whether a PEM certificate's subject has one. Raise ValueError if it is damaged."""
    subject = x509.load_pem_x509_certificate(certificate).subject
    return bool(subject.get_attributes_for_oid(NameOID.COMMON_NAME))


def _name(common_name: str) -> x509.Name:
    organization = x509.NameAttribute(NameOID.ORGANIZATION_NAME, "sudokulens")
    return x509.Name([organization, x509.NameAttribute(NameOID.COMMON_NAME, common_name)])


def _alternative_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode("ascii"))


def _key_usage(*, is_authority: bool) -> x509.KeyUsage:
    return x509.KeyUsage(
        digital_signature=True,
        key_cert_sign=is_authority,
        crl_sign=is_authority,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )
