"""The command `play`."""

from __future__ import annotations

import re
from itertools import count, islice
from typing import TYPE_CHECKING, Annotated

import typer

from sudokulens.api.records import record, to_json
from sudokulens.cli import options
from sudokulens.cli.extras import require
from sudokulens.cli.groups import Methods
from sudokulens.cli.printing.report import say
from sudokulens.puzzle.errors import InputError

if TYPE_CHECKING:
    from sudokulens.autoplay.desktop import Rectangle
    from sudokulens.autoplay.session import FoundPuzzle, PlayTimes, Session

Games = Annotated[
    int, typer.Option("--games", min=0, metavar="N", help="Play N games, or with 0 without end.")
]
NewGame = Annotated[
    str | None,
    typer.Option(
        "--new-game",
        metavar="STEPS",
        help="solo, gnome, ksudoku, record, or steps such as 'ctrl+n; click 0.5 1.1'.",
    ),
]
Area = Annotated[
    str | None, typer.Option("--region", metavar="X,Y,W,H", help="Look only at this part.")
]
Pick = Annotated[bool, typer.Option("--pick", help="Click the board to play, of several.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would be typed, and stop.")]
Pace = Annotated[
    float,
    typer.Option("--pace", min=0, max=10, metavar="SECONDS", help="After each click and key."),
]
Wait = Annotated[
    float, typer.Option("--wait", min=0, metavar="SECONDS", help="For a puzzle to appear.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object for each game.")]


def play(
    methods: Methods,
    games: Games = 1,
    new_game: NewGame = None,
    region: Area = None,
    pick: Pick = False,
    dry_run: DryRun = False,
    pace: Pace = 0.04,
    wait: Wait = 15,
    json: Json = False,
) -> None:
    """Find the Sudoku on the screen and play it. Esc or moving the mouse stops it."""
    require("play", "mss", "pynput")
    from sudokulens.autoplay.desktop import PlayError, TakenOverError
    from sudokulens.autoplay.input_driver import InputDriver
    from sudokulens.autoplay.new_games import parse_steps
    from sudokulens.autoplay.screen_reader import ScreenReader
    from sudokulens.autoplay.session import Session
    from sudokulens.autoplay.system import SystemDesktop

    records, area, number = (new_game or "").lower() == "record", _region(region), 1
    with options.as_a_wrong_call("--new-game"):
        steps = None if records or new_game is None else parse_steps(new_game)
    try:
        with SystemDesktop() as desktop:
            screen = ScreenReader(desktop, methods.reader().read, area)
            if not screen.regions:
                raise InputError(f"The region {region} is on no monitor.")
            session = Session(screen, InputDriver(desktop, pace), _tell, wait, steps, records)
            for number in islice(count(1), 1 if dry_run else games or None):
                found = session.first_puzzle(pick) if number == 1 else session.next_puzzle()
                _report(
                    number, found, None if dry_run else session.play(found.board), session, json
                )
    except (InputError, PlayError) as error:
        if json:
            failed = record("screen", place={"game": number}, error=str(error))
            print(to_json(failed | {"moves": [], "method": None, "seconds": None}))
        _tell(str(error))
        if isinstance(error, TakenOverError):
            raise typer.Exit(130) from None
        raise typer.Exit(2 if isinstance(error, InputError) else 1) from None


def _tell(message: str) -> None:
    say("sudokulens", message)


def _region(text: str | None) -> Rectangle | None:
    from sudokulens.autoplay.desktop import Rectangle

    if text is None:
        return None
    if not re.fullmatch(r"\s*(-?\d{1,6}[\s,;x]+){3}\d{1,6}\s*", text):
        raise typer.BadParameter("Give left, top, width and height.", param_hint="--region")
    return Rectangle(*map(int, re.findall(r"-?\d+", text)))


def _report(
    number: int, found: FoundPuzzle, took: PlayTimes | None, session: Session, as_json: bool
) -> None:
    from sudokulens.autoplay.game import cells_to_enter

    board, reading = found.board, found.board.reading
    name, solution = reading.shape.cell_name, reading.solution or ""
    moves = [
        [name(cell), solution[cell], *board.point(cell)] for cell in cells_to_enter(board, solution)
    ]
    if as_json:
        grid = reading.to_dict() | {"corners": board.mesh.corners.round().astype(int).tolist()}
        seconds = {"read": found.read, "solve": found.solve, "enter": took and took.enter}
        seconds["first_digit"] = took and found.read + found.solve + took.first_digit
        details = {"moves": moves, "method": session.method, "seconds": seconds}
        print(to_json(record("screen", [grid], place={"game": number}) | details), flush=True)
        return
    times = f"Read in {found.read:.2f} s, solved in {found.solve * 1e3:.1f} ms"
    kinds = " ".join(reading.all_rules.variant_names)
    print(f"Game {number}{f' ({kinds})' * bool(kinds)}: {reading.givens}")
    if took is None:
        print(
            f"{times}. It would type:", *(f"{c}={d} at {x}, {y}" for c, d, x, y in moves), sep="\n"
        )
    else:
        entered = f"{len(moves)} digit{'s' * (len(moves) != 1)} entered in {took.enter:.1f} s"
        print(f"{times}, {entered} ({session.method}).", flush=True)
