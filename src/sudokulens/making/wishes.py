"""What a new puzzle should be like, and which wishes no puzzle can meet."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from numbers import Real

from sudokulens.puzzle.errors import (
    InputError,
    require_strings,
    require_whole_numbers,
    stated,
    unknown,
    wrong_type,
)
from sudokulens.puzzle.shape import DEFAULT_BOXES, Shape, shape_of
from sudokulens.puzzle.stated_rules import StatedRules
from sudokulens.tutor import ladder
from sudokulens.tutor.ladder import LADDER, OTHER_NAMES, PLACES, plain_name
from sudokulens.tutor.rating import DIFFICULTY_BELOW

KINDS = ("killer", "jigsaw", "diagonal", "windows")
_MOST_EXTRA = 1.3  # The most that a step's length adds to its technique's rating.
_HIGHEST = round(max(technique.rating for technique in LADDER) + _MOST_EXTRA, 1)
_SINGLES = LADDER[PLACES["Naked Single"]].rating
_LONGEST_NAME = 60
_USUAL_LIMIT = "hard"  # the hardest that is made if no level is asked for
# The kinds of which a puzzle must be one, for a technique with this need.
_KINDS_FOR = {
    ladder.CAGES: {"killer"},
    ladder.REGIONS: {"jigsaw"},
    ladder.DIAGONALS: {"diagonal"},
    ladder.WINDOWS: {"windows"},
    ladder.ODD_SHAPES: {"killer", "jigsaw"},
}
_RANGE = re.compile(r"\s*([0-9]+(?:\.[0-9]+)?)\s*(?:(?:-|\.\.)\s*([0-9]+(?:\.[0-9]+)?)|(\+))?\s*")


@dataclass(frozen=True)
class Wish:
    """What is asked of a puzzle. One that is known to be impossible raises InputError.

    `rating` is the lowest and the highest that will do. `rules` names any of `KINDS`, with commas.
    Names may be spelled as a user would, and are kept in their usual form.
    """

    difficulty: str | None = None
    rating: tuple[float, float] | None = None
    technique: str | None = None
    size: int = 9
    rules: str = ""
    symmetric: bool = True

    def __post_init__(self) -> None:
        require_whole_numbers(size=self.size)
        require_strings(
            rules=self.rules, **stated(difficulty=self.difficulty, technique=self.technique)
        )
        if not isinstance(self.symmetric, bool):
            raise wrong_type("True or False for `symmetric`", self.symmetric)
        if self.size not in DEFAULT_BOXES:
            raise unknown("size", str(self.size), map(str, DEFAULT_BOXES))
        object.__setattr__(self, "size", int(self.size))
        object.__setattr__(self, "rules", _rule_names(self.rules))
        object.__setattr__(self, "rating", rating_range(self.rating))
        if self.difficulty is not None:
            object.__setattr__(self, "difficulty", _difficulty_named(self.difficulty))
        if self.technique is not None:
            object.__setattr__(self, "technique", _technique_named(self.technique))
        if reason := self._why_impossible():
            raise InputError(f"There is no {self}: {reason}.")

    @property
    def shape(self) -> Shape:
        return shape_of(*DEFAULT_BOXES[self.size])

    @cached_property
    def kinds(self) -> frozenset[str]:
        """The names in `rules`."""
        return frozenset(filter(None, self.rules.split(",")))

    @cached_property
    def ratings(self) -> tuple[float, float]:
        """The lowest and the highest rating that meet both `difficulty` and `rating`."""
        if not (self.difficulty or self.rating or self.technique):
            return 0.0, _ratings_of(_USUAL_LIMIT)[1]
        low, high = self.rating or (0.0, math.inf)
        least, most = _ratings_of(self.difficulty) if self.difficulty else (low, high)
        return max(low, least), min(high, most)

    @cached_property
    def keeps_to_basics(self) -> bool:
        """Whether it is for a killer that may be medium or easier, and so is made no harder.

        The basic techniques then prove it proper and grade it, many times faster than the rest.
        """
        may_be_medium = self.ratings[0] <= DIFFICULTY_BELOW["easy"]
        return "killer" in self.kinds and may_be_medium and not self.technique

    def __str__(self) -> str:
        """Return words such as `hard 9x9 killer puzzle that needs X-Wing`."""
        kinds = self.rules.replace("windows", "windoku").split(",")
        words = [self.difficulty, f"{self.size}x{self.size}", *kinds, "puzzle"]
        if self.rating:
            low, high = self.rating
            upper = "" if low == high else " or more" if high == math.inf else f" to {high}"
            words.append(f"rated {low}{upper}")
        if self.technique:
            words.append(f"that needs {self.technique}")
        return " ".join(filter(None, words))

    def _why_impossible(self) -> str | None:
        low, high = self.ratings
        if self.difficulty and low > high:
            least, most = _ratings_of(self.difficulty)
            return f"{self.difficulty} runs from {max(least, 1.0)} to {min(most, _HIGHEST)}"
        if high < 1 or low > _HIGHEST:
            return f"ratings run from 1.0 to {_HIGHEST}"
        place = PLACES[self.technique] if self.technique else 0
        if self.size == 4 and not self.rules and (low > _SINGLES or place > PLACES["Naked Single"]):
            return "singles solve every 4x4, so all are easy"
        if not self.technique:
            return None
        need = LADDER[place].needs
        if need is ladder.PLAIN_CELLS and "killer" in self.kinds:
            return f"that technique takes {need.words}"
        if need in _KINDS_FOR and not _KINDS_FOR[need] & self.kinds:
            names = " or ".join(sorted(_KINDS_FOR[need]))
            return f"that technique takes {need.words}, so ask for the rules {names}"
        if high < (least := min(technique.rating for technique in LADDER[place:])):
            return f"such a puzzle is rated {least} or more"
        most = max(technique.rating for technique in LADDER[: place + 1]) + _MOST_EXTRA
        return "that technique is too easy for it" if low > most else None


def rating_range(rating: object) -> tuple[float, float] | None:
    """Return the ends of a range given as a number, a pair, or text such as "3-4.5" or "8+"."""
    if rating is None:
        return None
    if isinstance(rating, str):
        if not (match := _RANGE.fullmatch(rating)):
            raise InputError(f"A rating is written as 4.2, 3-4.5 or 8+, not {rating[:30]!r}.")
        rating = float(match[1]), math.inf if match[3] else float(match[2] or match[1])
    ends = rating if isinstance(rating, tuple | list) else (rating, rating)
    if len(ends) != 2 or any(isinstance(end, bool) or not isinstance(end, Real) for end in ends):
        raise wrong_type("a number or a pair of numbers for `rating`", rating)
    low, high = map(float, ends)
    if not low <= high:
        raise InputError(f"A range of ratings starts with its lower end, unlike {low}-{high}.")
    return low, high


def _ratings_of(difficulty: str) -> tuple[float, float]:
    """Return the lowest and the highest rating that have this word. Ratings have one decimal."""
    limits = [0.0, *DIFFICULTY_BELOW.values()]
    index = list(DIFFICULTY_BELOW).index(difficulty)
    return limits[index], round(limits[index + 1] - 0.1, 1)


def _difficulty_named(text: str) -> str:
    for word in DIFFICULTY_BELOW:
        if plain_name(word) == plain_name(text):
            return word
    raise unknown("difficulty", text, DIFFICULTY_BELOW)


def _technique_named(text: str) -> str:
    """Return the technique's own name. Of several that share another name, the easiest is meant."""
    names = [(t.name, t.name) for t in LADDER]
    names += [(other, t.name) for t in LADDER for other in OTHER_NAMES.get(t.name, ())]
    by_spelling = {plain_name(spelling): name for spelling, name in reversed(names)}
    if name := by_spelling.get(plain_name(text)):
        return name
    if members := [t.name for t in LADDER if plain_name(t.family) == plain_name(text)]:
        raise InputError(f"{text!r} is a family of techniques. Choose one: {', '.join(members)}.")
    if near := get_close_matches(plain_name(text[:_LONGEST_NAME]), by_spelling, 1, cutoff=0.75):
        raise InputError(f"{text!r} is not a technique. Did you mean {by_spelling[near[0]]}?")
    raise InputError(f"{text!r} is not a technique, such as X-Wing.")


def _rule_names(text: str) -> str:
    """Return the kinds that the text names, in the order of `KINDS` and with commas."""
    named = set()
    for word in re.findall(r"[^\s,+]+", text.lower()):
        try:
            named.add(word if word in KINDS else str(StatedRules.parse(word)))
        except InputError:
            raise unknown("set of rules", word, ("classic", *KINDS)) from None
    return ",".join(kind for kind in KINDS if kind in named)
