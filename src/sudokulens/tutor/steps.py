"""A step as users get it: names and sentences, in JSON's types."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any, TypedDict

from sudokulens.puzzle.wording import counted, listed

Candidates = list[list[str]]  # Each is a cell and a symbol.


class StepLink(TypedDict):
    """An arrow of a chain, from one group of candidates to another."""

    start: Candidates
    end: Candidates
    strong: bool


class StepStage(TypedDict):
    """One sentence of a long step. By its end, the first so many of the step's `links` are told."""

    text: str
    links: int


class StepBlocker(TypedDict):
    """The `symbol` placed in `cell` rules itself out of `cells`, which share `unit` with it."""

    cell: str
    symbol: str
    unit: str
    cells: list[str]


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
    title: str | None = None  # the technique with its subtype, such as "Unique Rectangle Type 2"
    digits: list[str] = field(default_factory=list)  # those that it is about, if they are few
    candidates: Candidates = field(default_factory=list)  # all that its picture has to show
    blockers: list[StepBlocker] = field(default_factory=list)
    base: list[str] = field(default_factory=list)
    cover: list[str] = field(default_factory=list)
    fins: Candidates = field(default_factory=list)
    colours: list[Candidates] = field(default_factory=list)
    stages: list[StepStage] = field(default_factory=list)
    eureka: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """Return a copy of the fields, as the JSON output has them."""
        return asdict(self)

    def __str__(self) -> str:
        # Below level 3 there is no result, and the text names the technique if it may be known.
        has_result = self.placements or self.eliminations
        return f"{self.title}: {self.text}" if has_result else self.text

    def __repr__(self) -> str:
        return f"<Step: {in_brief(self)}>"


def in_brief(step: Step) -> str:
    """Return a few words for a repr, such as `Hidden Single, r1c9=4`."""
    if step.placements:
        result = ", ".join(f"{cell}={symbol}" for cell, symbol in step.placements)
    elif step.eliminations:
        result = f"removes {counted(len(step.eliminations), 'candidate')}"
    else:
        result = f"look at {listed(step.units)}" if step.units else step.text
    return f"{step.technique}, {result}" if step.technique else result
