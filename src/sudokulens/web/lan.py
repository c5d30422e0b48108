"""What serving a phone takes: this machine's address, a certificate for it, and a token."""

from __future__ import annotations

import json
import secrets
import socket
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from sudokulens.learning.store import data_folder
from sudokulens.web.certificates import VALIDITY, has_common_name, make_certificates

_RENEW_BEFORE = timedelta(days=7)


class Identity(NamedTuple):
    token: str
    key_and_certificate: Path
    authority: bytes
    is_renewed: bool = False  # This run replaced an authority that phones may have trusted.


def local_address() -> str | None:
    """Return this machine's address on its default route. Connecting by UDP sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None


def identity_for(address: str) -> Identity:
    """Return the stored token and certificates for this address, making what is missing or unfit.

    They are kept between runs, so that a phone accepts them once. The token outlasts a renewal of
    the certificates, so that saved links keep working.
    """
    folder, now = data_folder() / "lan", datetime.now(UTC)
    folder.mkdir(0o700, parents=True, exist_ok=True)
    record, server, authority = (folder / n for n in ("lan.json", "server.pem", "authority.pem"))
    token = None
    with suppress(OSError, ValueError, KeyError, TypeError):
        kept = json.loads(record.read_bytes())
        if kept["address"] == address:
            token = kept["token"]
            is_fresh = now + _RENEW_BEFORE < datetime.fromisoformat(kept["expires"])
            if is_fresh and server.exists() and has_common_name(authority.read_bytes()):
                return Identity(token, server, authority.read_bytes())
    is_renewed = authority.exists()
    made = make_certificates(dict.fromkeys([address, "localhost", "127.0.0.1"]), now)
    token, expires = token or secrets.token_urlsafe(16), (now + VALIDITY).isoformat()
    # The record goes first and comes back last, so that a run cut short is begun again.
    record.unlink(missing_ok=True)
    server.write_bytes(made.server_key_and_certificate)
    authority.write_bytes(made.authority)
    record.write_text(json.dumps({"address": address, "token": token, "expires": expires}), "utf-8")
    return Identity(token, server, made.authority, is_renewed)
