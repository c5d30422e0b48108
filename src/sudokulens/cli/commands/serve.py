"""The command `serve`."""

from __future__ import annotations

import os
import socket
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from sudokulens.cli.extras import require
from sudokulens.cli.groups import Methods
from sudokulens.cli.printing.report import printable, say

if TYPE_CHECKING:
    from sudokulens.web.lan import Identity

_USUAL_PORT = 8081
_WARNING = (
    "The phone's browser will warn that the connection is not private, because this computer made "
    "the certificate itself. Choose Advanced or Show Details, and go on to the site."
)
_RENEWED = (
    "The certificate has been replaced. On a phone that trusted the old one, remove that, and "
    "install the new one from the start page."
)

Port = Annotated[
    int | None,
    typer.Option(
        "--port",
        min=0,
        max=65535,
        metavar="N",
        help=f"{_USUAL_PORT} by default. 0 takes a free one.",
    ),
]
Lan = Annotated[bool, typer.Option("--lan", help="Serve phones on this network, with a token.")]
Public = Annotated[
    bool, typer.Option("--public", help="Serve everyone: no token, no learning, a rate limit.")
]
Host = Annotated[
    str | None,
    typer.Option("--host", metavar="ADDRESS", help="Listen here, with --public or --lan."),
]


def serve(
    methods: Methods, port: Port = None, lan: Lan = False, public: Public = False, host: Host = None
) -> None:
    """Start the web app."""
    require("web", "fastapi", "uvicorn", "python_multipart", "websockets", "cryptography", "segno")
    import uvicorn

    from sudokulens.web.app import make_app
    from sudokulens.web.connections import TimedConnection
    from sudokulens.web.guard import LOOPBACK, Access
    from sudokulens.web.live import LARGEST_MESSAGE
    from sudokulens.web.service import Service
    from sudokulens.web.workers import Workers

    if (lan and public) or (host and not (lan or public)):
        raise typer.BadParameter("Use either --lan or --public, and --host only with one of them.")
    address, identity = _on_the_network(host) if lan else (host or "127.0.0.1", None)
    port = _port_of_the_host() if port is None and public else _USUAL_PORT if port is None else port
    listener = _listening("0.0.0.0" if lan and not host else address, port)
    name = f"[{address}]" if ":" in address else address.lower()
    methods = replace(methods, no_personal=methods.no_personal or public)
    service = Service(methods.reader(), None if methods.no_personal else methods.profile)
    access = Access((*LOOPBACK, name), identity and identity.token, public)
    config = uvicorn.Config(
        make_app(access, service, Workers(), identity and identity.authority),
        http=TimedConnection,
        log_level="warning",
        ssl_certfile=identity and identity.key_and_certificate,
        ws_max_size=LARGEST_MESSAGE,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    _announce(f"{name}:{listener.getsockname()[1]}", identity)
    uvicorn.Server(config).run([listener])


def _port_of_the_host() -> int:
    stated = os.environ.get("PORT") or str(_USUAL_PORT)
    if not stated.isdecimal() or int(stated) > 65535:
        raise typer.BadParameter(f"$PORT is {stated!r}, which is no port.")
    return int(stated)


def _on_the_network(host: str | None) -> tuple[str, Identity]:
    from sudokulens.web.lan import identity_for, local_address

    if not (address := local_address() if host in (None, "0.0.0.0") else host):
        raise _failure("This computer is on no network. If it is, give its address with --host.")
    try:
        return address, identity_for(address)
    except (OSError, ValueError) as error:
        raise _failure(f"No certificate can be made for {printable(address)}: {error}.") from error


def _listening(address: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return socket.create_server((address, port), family=family)
    except (OSError, ValueError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else error
        place = f"Port {port} of {printable(address)}"
        raise _failure(f"{place} can't be used: {cause}. Choose another with --port.") from error


def _failure(sentence: str) -> typer.Exit:
    say("sudokulens", sentence)
    return typer.Exit(2)


def _announce(place: str, identity: Identity | None) -> None:
    link = f"https://{place}/?token={identity.token}" if identity else f"http://{place}/"
    if identity:
        import segno

        is_unicode = sys.stderr.encoding.lower().startswith("utf")
        segno.make(link, error="l").terminal(sys.stderr, compact=is_unicode)
        print(f"Scan this with a phone on the same network. {_WARNING}", file=sys.stderr)
        if identity.is_renewed:
            print(_RENEWED, file=sys.stderr)
    print(link, flush=True)
    print("Open that link in a browser. Ctrl-C stops the server.", file=sys.stderr)
