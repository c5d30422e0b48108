"""The rules that a user can state by name, over what a picture or a file seems to show."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sudokulens.puzzle.errors import require_strings, stated, unknown
from sudokulens.puzzle.houses import DIAGONALS
from sudokulens.puzzle.rule_checks import checked
from sudokulens.puzzle.rules import Rules, ordinary

RULE_NAMES = ("classic", "diagonal", "windows")
_OTHER_NAMES = {
    "diagonals": "diagonal",
    "x": "diagonal",
    "window": "windows",
    "windoku": "windows",
    "hyper": "windows",
}


@dataclass(frozen=True)
class StatedRules:
    """The value of `--rules`. It is false if nothing is stated."""

    classic: bool = False  # Whatever the input shows or says of other rules is set aside.
    diagonal: bool = False
    windows: bool = False

    @classmethod
    def parse(cls, names: str | None) -> StatedRules:
        """Return what names such as "diagonal,windows" state. An unknown one raises InputError."""
        require_strings(**stated(rules=names))
        if names is None:
            return cls()
        words = re.findall(r"[^\s,+]+", names.lower()) or [names]
        words = [_OTHER_NAMES.get(word, word) for word in words]
        if strays := [word for word in words if word not in RULE_NAMES]:
            raise unknown("set of rules", strays[0], RULE_NAMES)
        return cls(**dict.fromkeys(words, True))

    def __bool__(self) -> bool:
        return self.classic or self.diagonal or self.windows

    @property
    def adds_any(self) -> bool:
        """Whether it gives an ordinary puzzle other rules."""
        return self.diagonal or self.windows

    def __str__(self) -> str:
        return ",".join(name for name in RULE_NAMES if getattr(self, name))

    def applied_to(self, seen: Rules) -> Rules:
        """Return the input's own rules with the stated ones added. Only `classic` drops any."""
        rules = ordinary(seen.shape) if self.classic else seen
        if not self.adds_any:
            return rules
        return checked(
            rules.shape,
            regions=rules.regions,
            diagonals=DIAGONALS if self.diagonal else rules.diagonals,
            windows=self.windows or rules.windows,
            cages=rules.cages,
        )


NONE_STATED = StatedRules()
