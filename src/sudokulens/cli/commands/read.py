"""The command `read`."""

from __future__ import annotations

import re
from typing import Annotated

import typer

from sudokulens.cli import options
from sudokulens.cli.batch import run
from sudokulens.cli.files.inputs import expand
from sudokulens.cli.groups import Sources
from sudokulens.cli.outcome import Outcome
from sudokulens.cli.printing.report import notes, print_json, say, title
from sudokulens.cli.work import Settings
from sudokulens.puzzle.board import puzzle_in
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.writing import FORMATS, losses, write


def _format_named(text: str) -> str:
    names = {name.replace("-", ""): name for name in FORMATS}
    if not (name := names.get(re.sub(r"[\W_]", "", text.lower()))):
        raise typer.BadParameter(f"{text!r} is none of {', '.join(FORMATS)}.")
    return name


FormatName = Annotated[
    str, typer.Option("--format", metavar="NAME", parser=_format_named, help=", ".join(FORMATS))
]


def read(
    sources: Sources,
    inputs: options.Inputs = None,
    format_name: FormatName = "line",
    json: options.Json = False,
    jobs: options.Jobs = 1,
) -> None:
    """Print each puzzle as text, or as a link that opens it elsewhere."""
    if json and format_name != "line":
        raise typer.BadParameter("Use either --json or --format.", param_hint="--format")
    settings = Settings.of(sources, jobs=jobs)
    printer = _Printer(format_name)
    status = run(
        expand(inputs or [], sources.paste, sources.debug),
        settings,
        print_json if json else printer.show,
    )
    printer.close()
    raise typer.Exit(status)


class _Printer:
    def __init__(self, name: str) -> None:
        self._name, self._format, self._has_begun = name, FORMATS[name], False

    def show(self, outcome: Outcome, _several: bool) -> int:
        status = 0
        for reading in outcome.readings:
            puzzle, remarks = puzzle_in(reading), list(notes(reading))
            try:
                text = write(puzzle, self._name)
            except InputError as error:
                status, remarks = 2, [str(error)]
            else:
                print((self._format.gap if self._has_begun else self._format.opening) + text)
                self._has_begun = True
                if lost := losses(puzzle, self._name, text):
                    remarks.append(f"The format {self._name} leaves out {' and '.join(lost)}.")
            for remark in remarks:
                say(title(outcome, reading), remark)
        return status

    def close(self) -> None:
        print(end=self._format.closing if self._has_begun else "")
