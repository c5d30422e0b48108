"""Turns a move into a step, in as much detail as a hint's level allows."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sudokulens.puzzle.wording import counted, listed
from sudokulens.tutor.finding import Stage
from sudokulens.tutor.hatching import blockers_of
from sudokulens.tutor.layout import bits, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import (
    Candidates,
    Step,
    StepBlocker,
    StepLeftovers,
    StepLink,
    StepStage,
    StepSum,
)
from sudokulens.tutor.walk import Move

LONGEST_CAPTION = 300  # in characters
_MOST_HOUSES_NAMED, _MOST_CELLS_NAMED, _MOST_DIGITS_NAMED = 4, 12, 3


def step_of(move: Move, level: int = 3) -> Step:
    """Return the move in words and cells' names, as far as `level` goes.

    Level 0 names no place, level 1 says where to look, level 2 adds the technique and its cells,
    and 3 is everything.
    """
    position, finding, name = move.position, move.finding, move.technique.name
    layout = position.layout
    sets = [truth & position.candidates for truth in finding.truths]
    pattern = layout.cells_of(finding.placed or union(sets) | finding.deadly)
    for each in () if finding.placed else finding.leftovers:
        pattern |= each.innies | each.outies
    if level == 0:
        return _nudge(move, pattern)
    units = _groups(position, finding.where or _where(move, pattern))
    if level == 1:
        aim = "a digit can be placed" if finding.placed else "a pattern can be spotted"
        aim = "no technique gets further, so it takes a guess" if name == "guess" else aim
        return Step(text=f"Look at {listed(units)}: {aim} there.", units=units)
    cells, title = _cells(position, pattern), f"{name} {finding.subtype}".strip()
    if level == 2:
        at = listed(cells) if len(cells) <= _MOST_CELLS_NAMED else counted(len(cells), "cell")
        text = f"{title[0].upper()}{title[1:]} at {at}, in {listed(units)}."
        return Step(technique=name, title=title, text=text, units=units, cells=cells)
    text, stages = _caption(move)
    step = Step(
        technique=name,
        title=title,
        text=text,
        stages=[StepStage(text=each.text, links=each.links) for each in stages],
        placements=_named(position, finding.placed),
        eliminations=_named(position, move.removed),
        units=units,
        cells=cells,
        digits=_digits(move),
        sets=[_named(position, each) for each in sets],
        blockers=_blockers(move),
    )
    return (
        step if name in ("Full House", "Hidden Single") else _with_pattern(step, move, union(sets))
    )


def _with_pattern(step: Step, move: Move, used: int) -> Step:
    """Return the step with all that its pattern has besides its `used` candidates."""
    position, finding = move.position, move.finding
    linked = union(link.start | link.end for link in finding.links)
    shown = used | linked | finding.deadly | move.removed | union(finding.colours)
    eureka = finding.eureka and f"{finding.eureka(position)} => {_eureka_result(step)}"
    return replace(
        step,
        candidates=_named(position, shown & position.candidates & ~finding.placed),
        links=[
            StepLink(start=_named(position, start), end=_named(position, end), strong=is_strong)
            for start, end, is_strong in finding.links
        ],
        deadly=_named(position, finding.deadly),
        base=_groups(position, finding.base),
        cover=_groups(position, finding.cover),
        fins=_named(position, finding.fins),
        colours=[_named(position, each) for each in finding.colours],
        eureka=eureka or None,
        sums=[
            StepSum(
                cells=_cells(position, each.added),
                minus=_cells(position, each.subtracted),
                total=each.total,
                houses=_groups(position, each.houses),
                cages=_groups(position, each.cages),
            )
            for each in finding.sums
        ],
        leftovers=[
            StepLeftovers(
                lines=_groups(position, each.lines),
                regions=_groups(position, each.regions),
                innies=_cells(position, each.innies),
                outies=_cells(position, each.outies),
            )
            for each in finding.leftovers
        ],
    )


def _nudge(move: Move, pattern: int) -> Step:
    """Return the gentlest hint: the digits to look at, or else the kind of thing to look for."""
    position, finding, family = move.position, move.finding, move.technique.family
    if move.technique.name == "Naked Single":
        return Step(text="Look for a cell that has only one digit left.")
    if family in ("cages", "rule of 45"):
        what = (
            "what the cages' sums allow" if family == "cages" else "cages that nearly fill a house"
        )
        return Step(text=f"Look at {what}.")
    if family == "guess":
        return Step(text="No technique gets further, so it takes a guess.")
    if digits := _digits(move):
        return Step(text=f"Look at the {listed(f'{digit}s' for digit in digits)}.", digits=digits)
    has_pairs = all(position.options[cell].bit_count() == 2 for cell in bits(pattern))
    if finding.links and not has_pairs:
        return Step(text="Look for a chain: suppose one digit, and follow what it forces.")
    return Step(text="Look at the cells that have few digits left.")


def _digits(move: Move) -> list[str]:
    """Return the symbols that the pattern is about, or none if they are many."""
    position, finding = move.position, move.finding
    used = finding.placed or union(finding.truths) & position.candidates
    layout = position.layout
    symbols = [each for n, each in enumerate(position.symbols) if layout.cells_with(n, used)]
    return symbols if len(symbols) <= _MOST_DIGITS_NAMED else []


def _caption(move: Move) -> tuple[str, list[Stage]]:
    """Return a text that fits a caption and, if the argument is longer, its stages."""
    position, finding = move.position, move.finding
    argument = finding.describe(position)
    result = f"Remove {position.removals(move.removed)}." if move.removed else ""
    stages, whole = list(finding.stages(position)) if finding.stages else [], len(finding.links)
    text = f"{argument} {result}".strip()
    if len(text) > LONGEST_CAPTION:
        stages = stages or [Stage(argument, whole)]
        brief = f"That rules out {counted(move.removed.bit_count(), 'candidate')}." * bool(result)
        text = f"{next(_in_captions(argument, LONGEST_CAPTION - len(brief) - 1))} {brief}".strip()
    stages += [Stage(result, whole)] if stages else []
    return text, [Stage(part, links) for told, links in stages for part in _in_captions(told)]


def _in_captions(text: str, longest: int = LONGEST_CAPTION) -> Iterator[str]:
    """Yield the text in pieces that end with a sentence or, failing that, a clause or a word."""
    while len(text) > longest:
        ends = (list(re.finditer(end, text[: longest + 1])) for end in (r"\. ", "[;:] ", " "))
        cut = next(filter(None, ends))[-1].end()
        yield text[: cut - 1]
        text = text[cut:]
    if text:
        yield text


def _blockers(move: Move) -> list[StepBlocker]:
    position = move.position
    if move.technique.name not in ("Hidden Single", "Naked Single", "Pointing", "Claiming"):
        return []
    return [
        StepBlocker(
            cell=position.cell_name(placed),
            symbol=position.symbol(placed),
            unit=position.name_of(group),
            cells=_cells(position, cells),
        )
        for placed, group, cells in blockers_of(position, move.finding.truths[0])
    ]


def _eureka_result(step: Step) -> str:
    placed = (f"{cell}={symbol}" for cell, symbol in step.placements)
    return ", ".join([*placed, *(f"{cell}<>{symbol}" for cell, symbol in step.eliminations)])


def _where(move: Move, pattern: int) -> list[int]:
    """Return the groups to look at: those that the pattern is about or, if many, its blocks."""
    layout = move.position.layout
    about = [layout.house_truths.get(truth) for truth in move.finding.truths]
    houses = sorted({each[1] for each in about if each})
    if all(about) and len(houses) <= _MOST_HOUSES_NAMED:
        return houses
    blocks = [block for block in layout.blocks if layout.houses[block] & pattern]
    return layout.groups_holding(pattern)[:1] or blocks


def _named(position: Position, candidates: int) -> Candidates:
    ordered = sorted(bits(candidates), key=lambda each: each % position.layout.cell_count)
    return [[position.cell_name(each), position.symbol(each)] for each in ordered]


def _cells(position: Position, cells: int) -> list[str]:
    return [position.cell_name(cell) for cell in bits(cells)]


def _groups(position: Position, indexes: Sequence[int]) -> list[str]:
    return [position.name_of(group) for group in indexes]


def overview(steps: Sequence[Step], lead: Step, aim: str) -> Step:
    """Return the steps as one, with all their results and `lead`'s technique."""
    if len(steps) == 1:
        return steps[0]
    names = listed(dict.fromkeys(step.title or "" for step in steps))
    return replace(
        lead,
        text=f"It takes {len(steps)} steps to {aim}: {names}."[:LONGEST_CAPTION],
        stages=[],
        placements=[each for step in steps for each in step.placements],
        eliminations=[each for step in steps for each in step.eliminations],
        units=list(dict.fromkeys(unit for step in steps for unit in step.units)),
        cells=list(dict.fromkeys(cell for step in steps for cell in step.cells)),
        sets=[each for step in steps for each in step.sets],
        sums=[each for step in steps for each in step.sums],
        leftovers=[each for step in steps for each in step.leftovers],
    )
