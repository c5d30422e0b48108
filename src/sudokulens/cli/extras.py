"""Says what to install, where a command's extra is missing."""

from __future__ import annotations

from importlib.util import find_spec

import typer

from sudokulens.cli.printing.report import say


def require(extra: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        say("sudokulens", f'This command needs an extra: pip install "sudokulens[{extra}]"')
        raise typer.Exit(2)
