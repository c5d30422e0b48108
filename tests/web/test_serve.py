"""The command `serve`."""

import json
import socket
import ssl
from datetime import timedelta
from ipaddress import ip_address

import httpx2
import pytest
import uvicorn
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID
from websockets.sync.client import connect

from benchmarks.browsers import serving
from sudokulens.web import certificates
from sudokulens.web.connections import TimedConnection
from sudokulens.web.lan import identity_for
from tests.commands import run


def test_it_listens_on_loopback(home):
    with serving(home) as (link, _):
        assert link.startswith("http://127.0.0.1:")
        assert httpx2.get(f"{link}healthz", trust_env=False).json() == {"status": "ok"}


def test_the_lan_has_https_and_a_token_that_last(home, capfd):
    tokens = []
    for _ in range(2):
        with serving(home, "--lan", "--host", "127.0.0.1", "--port", "0") as (link, _):
            trusting = ssl.create_default_context(cafile=home / "lan" / "authority.pem")
            trusting.verify_flags |= ssl.VERIFY_X509_STRICT
            with httpx2.Client(verify=trusting, trust_env=False, follow_redirects=True) as phone:
                address, token = link.split("?")
                assert (phone.get(address).status_code, phone.get(link).status_code) == (401, 200)
                assert "PRIVATE" not in phone.get(f"{address}sudokulens.crt").text
        tokens.append(token)
    assert tokens[0] == tokens[1]
    assert "will warn" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("host", "name"),
    [
        ("192.168.1.20", x509.IPAddress(ip_address("192.168.1.20"))),
        ("fd00::2", x509.IPAddress(ip_address("fd00::2"))),
        ("küche.local", x509.DNSName("xn--kche-0ra.local")),
    ],
)
def test_the_certificates_meet_apples_requirements(host, name):
    identity = identity_for(host)
    authority = x509.load_pem_x509_certificate(identity.authority)
    server = x509.load_pem_x509_certificate(identity.key_and_certificate.read_bytes())
    server.verify_directly_issued_by(authority)
    [common_name] = authority.subject.get_attributes_for_oid(NameOID.COMMON_NAME)
    assert common_name.value.startswith("sudokulens")
    assert authority.extensions.get_extension_for_class(x509.BasicConstraints).value.ca
    assert {c.signature_hash_algorithm.name for c in (authority, server)} == {"sha256"}
    assert server.not_valid_after_utc - server.not_valid_before_utc <= timedelta(days=825)
    extension = server.extensions.get_extension_for_class
    assert name in extension(x509.SubjectAlternativeName).value
    assert ExtendedKeyUsageOID.SERVER_AUTH in extension(x509.ExtendedKeyUsage).value


def test_a_stored_authority_with_no_common_name_is_replaced_once(home, monkeypatch, capfd):
    with monkeypatch.context() as patch:
        unit = NameOID.ORGANIZATIONAL_UNIT_NAME
        patch.setattr(certificates, "_name", lambda n: x509.Name([x509.NameAttribute(unit, n)]))
        old = identity_for("127.0.0.1")
    with serving(home, "--lan", "--host", "127.0.0.1", "--port", "0") as (link, _):
        assert link.endswith(f"?token={old.token}")
    assert "has been replaced" in capfd.readouterr().err
    new = identity_for("127.0.0.1")
    assert (certificates.has_common_name(new.authority), new.is_renewed) == (True, False)


def test_the_token_outlasts_the_certificate_but_not_the_address(home):
    first, record = identity_for("127.0.0.1"), home / "lan" / "lan.json"
    expired = json.loads(record.read_text()) | {"expires": "2020-01-01T00:00:00+00:00"}
    record.write_text(json.dumps(expired))
    second = identity_for("127.0.0.1")
    assert (first.is_renewed, second.is_renewed, second.token) == (False, True, first.token)
    assert second.authority != first.authority
    assert identity_for("127.0.0.2").token != first.token


def test_a_frame_over_the_limit_leaves_the_socket_open(home):
    with serving(home) as (link, _), connect(f"ws{link[4:]}api/live", proxy=None) as viewer:
        viewer.send(bytes(5_000_000))
        assert "limit of 4 MB" in json.loads(viewer.recv(60))["error"]
        viewer.send(b"junk")
        assert json.loads(viewer.recv(60))["frame"] == 1


def test_requests_are_timed(monkeypatch):
    protocols = []

    def note_protocol(server, listeners):
        protocols.append(server.config.http)
        listeners[0].close()

    monkeypatch.setattr(uvicorn.Server, "run", note_protocol)
    assert (run("serve", "--port", 0).exit_code, protocols) == (0, [TimedConnection])


def test_a_public_server_takes_its_port_from_the_environment(home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with serving(home, "--public", PORT=str(port)) as (link, _):
        assert link == f"http://127.0.0.1:{port}/"
        assert httpx2.get(f"{link}app.json", trust_env=False).json()["learns"] is False


def test_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1])
    assert (result.exit_code, "--port" in result.stderr) == (2, True)


@pytest.mark.parametrize("options", [["--lan", "--public"], ["--host", "0.0.0.0"]])
def test_wrong_calls(options):
    assert run("serve", *options).exit_code == 2
