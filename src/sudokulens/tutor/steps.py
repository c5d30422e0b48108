"""A step as users get it: names and sentences, in JSON's types."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, TypedDict

from sudokulens.puzzle.wording import counted, listed
from sudokulens.tutor.layout import bits, union
from sudokulens.tutor.walk import Move

Candidates = list[list[str]]  # Each is a cell and a symbol.
_MOST_HOUSES_NAMED = 4


class StepLink(TypedDict):
    """An arrow of a chain, from one group of candidates to another."""

    start: Candidates
    end: Candidates
    strong: bool


class StepSum(TypedDict):
    """The values of the empty `cells`, less those of `minus`, make `total`.

    It is the difference between what the empty cells of the `houses` and of the `cages` need.
    """

    cells: list[str]
    minus: list[str]
    total: int
    houses: list[str]
    cages: list[str]


class StepLeftovers(TypedDict):
    """The cells that only the `lines` have hold the same digits as those of only the `regions`."""

    lines: list[str]
    regions: list[str]
    innies: list[str]
    outies: list[str]


@dataclass(frozen=True, kw_only=True, repr=False)
class Step:
    """One deduction. Its fields are those of the JSON output, and a low hint leaves some empty."""

    technique: str | None = None
    text: str
    placements: Candidates = field(default_factory=list)
    eliminations: Candidates = field(default_factory=list)
    units: list[str] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)
    sets: list[Candidates] = field(default_factory=list)
    links: list[StepLink] = field(default_factory=list)
    deadly: Candidates = field(default_factory=list)
    sums: list[StepSum] = field(default_factory=list)
    leftovers: list[StepLeftovers] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        """Return a copy of the fields, as the JSON output has them."""
        return asdict(self)

    def __str__(self) -> str:
        # Below level 3 there is no result, and the text names the technique if it may be known.
        has_result = self.placements or self.eliminations
        return f"{self.technique}: {self.text}" if has_result else self.text

    def __repr__(self) -> str:
        return f"<Step: {in_brief(self)}>"


def in_brief(step: Step) -> str:
    """Return a few words for a repr, such as `Hidden Single, r1c9=4`."""
    if step.placements:
        result = ", ".join(f"{cell}={symbol}" for cell, symbol in step.placements)
    elif step.eliminations:
        result = f"removes {counted(len(step.eliminations), 'candidate')}"
    else:
        result = f"look at {listed(step.units)}"
    return f"{step.technique}, {result}" if step.technique else result


def step_of(move: Move, level: int = 3) -> Step:
    """Return the move in words and cells' names, as far as `level` goes.

    Level 1 says where to look, level 2 adds the technique and its cells, and 3 is everything.
    """
    position, finding, name = move.position, move.finding, move.technique.name
    layout = position.layout
    sets = [truth & position.candidates for truth in finding.truths]
    pattern = layout.cells_of(union(sets) | finding.deadly)
    for each in finding.leftovers:
        pattern |= each.innies | each.outies
    if finding.placed:
        pattern = layout.cells_of(finding.placed)
    units = [position.name_of(group) for group in finding.where or _where(move, pattern)]
    if level == 1:
        aim = "a digit can be placed" if finding.placed else "a candidate can be ruled out"
        aim = "no technique gets further, so it takes a guess" if name == "guess" else aim
        return Step(text=f"Look at {listed(units)}: {aim} there.", units=units)

    def cells_in(mask: int) -> list[str]:
        return [position.cell_name(cell) for cell in bits(mask)]

    def groups(indexes: Sequence[int]) -> list[str]:
        return [position.name_of(group) for group in indexes]

    cells = cells_in(pattern)
    if level == 2:
        text = f"{name[0].upper()}{name[1:]} at {listed(cells)}, in {listed(units)}."
        return Step(technique=name, text=text, units=units, cells=cells)

    def named(candidates: int) -> Candidates:
        ordered = sorted(bits(candidates), key=lambda each: each % layout.cell_count)
        return [[position.cell_name(each), position.symbol(each)] for each in ordered]

    gone = position.removals(move.removed)
    return Step(
        technique=name,
        text=finding.describe(position) + (f" Remove {gone}." if gone else ""),
        placements=named(finding.placed),
        eliminations=named(move.removed),
        units=units,
        cells=cells,
        sets=list(map(named, sets)),
        links=[StepLink(start=named(a), end=named(b), strong=s) for a, b, s in finding.links],
        deadly=named(finding.deadly),
        sums=[
            StepSum(
                cells=cells_in(each.added),
                minus=cells_in(each.subtracted),
                total=each.total,
                houses=groups(each.houses),
                cages=groups(each.cages),
            )
            for each in finding.sums
        ],
        leftovers=[
            StepLeftovers(
                lines=groups(each.lines),
                regions=groups(each.regions),
                innies=cells_in(each.innies),
                outies=cells_in(each.outies),
            )
            for each in finding.leftovers
        ],
    )


def joined(steps: Sequence[Step], lead: Step, level: int) -> Step:
    """Return steps that end in a placement as one, with the technique and the links of `lead`."""
    if len(steps) == 1 or level == 1:
        return steps[0]
    return Step(
        technique=lead.technique,
        text=" Next: ".join(step.text for step in steps),
        placements=steps[-1].placements,
        eliminations=[each for step in steps for each in step.eliminations],
        units=list(dict.fromkeys(unit for step in steps for unit in step.units)),
        cells=list(dict.fromkeys(cell for step in steps for cell in step.cells)),
        sets=[each for step in steps for each in step.sets],
        links=lead.links,
        deadly=lead.deadly,
        sums=[each for step in steps for each in step.sums],
        leftovers=[each for step in steps for each in step.leftovers],
    )


def _where(move: Move, pattern: int) -> list[int]:
    """Return the groups to look at: those that the pattern is about or, if many, its blocks."""
    layout = move.position.layout
    about = [layout.house_truths.get(truth) for truth in move.finding.truths]
    houses = sorted({each[1] for each in about if each})
    if all(about) and len(houses) <= _MOST_HOUSES_NAMED:
        return houses
    blocks = [block for block in layout.blocks if layout.houses[block] & pattern]
    return layout.groups_holding(pattern)[:1] or blocks
