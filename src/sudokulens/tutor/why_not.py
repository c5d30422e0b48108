"""Answers "why can't this be a 7?" with the shortest argument."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.results import Reading
from sudokulens.tutor.hatching import blockers_of
from sudokulens.tutor.ladder import LADDER, Technique
from sudokulens.tutor.position import Position
from sudokulens.tutor.routes import Goal, effort_of, shortest_route
from sudokulens.tutor.steps import Step, StepBlocker
from sudokulens.tutor.techniques.nets import refutation
from sudokulens.tutor.telling import step_of
from sudokulens.tutor.walk import Move

_NET = next(technique for technique in LADDER if technique.name == "Forcing Net")


def asked_about(reading: Reading, question: str) -> tuple[int, str]:
    """Return the cell and symbol of a question such as `r4c5=7`, or `r4c5` for the entry there."""
    name, _, symbol = "".join(question.split()).partition("=")
    cell = reading.shape.cell_named(name)
    symbol = symbol.upper() or reading.entries[cell]
    if len(symbol) != 1 or symbol not in reading.symbols:
        name, example = reading.shape.cell_name(cell), reading.symbols[-1]
        raise InputError(f"Say which of {reading.symbols} you mean, as in {name}={example}.")
    return cell, symbol


def reasons_against(
    position: Position, ladder: Sequence[Technique], cell: int, symbol: str
) -> list[tuple[Position, Step]]:
    """Return the steps that rule a wrong symbol out of an empty cell, or [] if none do."""
    layout = position.layout
    candidate = position.symbols.index(symbol) * layout.cell_count + cell
    if not position.candidates >> candidate & 1:
        return [(position, _clash(position, cell, symbol))]
    net = refutation(position, candidate)
    if net:
        # Each single that it forces is like an easy step, so only easy steps can beat it.
        ladder = [each for each in ladder if each.rating < _NET.rating / 2]
    route = shortest_route(position, ladder, Goal(to_remove=1 << candidate, may_fill=True)) or []
    if net and (not route or len(net.truths) <= effort_of(route) + 1):
        return [(position, replace(step_of(Move(_NET, net, position)), title="Contradiction"))]
    return [(move.position, step_of(move)) for move in route]


def _clash(position: Position, cell: int, symbol: str) -> Step:
    """Return the step that shows why the symbol is no candidate in the cell to begin with."""
    name, truth = position.cell_name(cell), position.layout.cell_truths[cell]
    blockers = [
        StepBlocker(
            cell=position.cell_name(placed),
            symbol=symbol,
            unit=position.name_of(group),
            cells=[name],
        )
        for placed, group, _ in blockers_of(position, truth)
        if position.symbol(placed) == symbol
    ]
    why = "the puzzle's own marks leave it out"
    for blocker in blockers:
        why = f"{blocker['unit']} already has its {symbol}, in {blocker['cell']}"
    return Step(
        title="Clash",
        text=f"{name} can't be {symbol}: {why}.",
        eliminations=[[name, symbol]],
        candidates=[[name, symbol]],
        units=[each["unit"] for each in blockers],
        cells=[name],
        digits=[symbol],
        blockers=blockers,
    )
