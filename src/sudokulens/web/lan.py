"""What serving a phone takes: this machine's address, a certificate for it, and a token."""

from __future__ import annotations

import json
import secrets
import socket
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import trustme

from sudokulens.learning.store import data_folder

_VALIDITY = timedelta(days=800)  # Apple's devices refuse more than 825.


class Identity(NamedTuple):
    token: str
    key_and_certificate: Path
    authority: bytes


def local_address() -> str | None:
    """The one that the default route leaves from. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None


def identity_for(address: str) -> Identity:
    """Kept between runs, so that a phone accepts it once."""
    folder, now = data_folder() / "lan", datetime.now(UTC)
    folder.mkdir(0o700, parents=True, exist_ok=True)
    record, server, authority = (folder / n for n in ("lan.json", "server.pem", "authority.pem"))
    with suppress(OSError, ValueError, KeyError, TypeError):
        kept = json.loads(record.read_bytes())
        is_fresh = now + timedelta(days=7) < datetime.fromisoformat(kept["expires"])
        if kept["address"] == address and is_fresh and server.exists():
            return Identity(kept["token"], server, authority.read_bytes())
    record.unlink(missing_ok=True)
    # The authority's own key is never written, so a phone that trusts it trusts this server alone.
    issuer = trustme.CA(organization_name="sudokulens")
    issued = issuer.issue_cert(
        address, "localhost", "127.0.0.1", not_before=now - timedelta(1), not_after=now + _VALIDITY
    )
    server.write_bytes(issued.private_key_and_cert_chain_pem.bytes())
    authority.write_bytes(issuer.cert_pem.bytes())
    token, expires = secrets.token_urlsafe(16), (now + _VALIDITY).isoformat()
    record.write_text(json.dumps({"address": address, "token": token, "expires": expires}), "utf-8")
    return Identity(token, server, issuer.cert_pem.bytes())
