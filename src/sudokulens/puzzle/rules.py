"""The rules that a user can state, over what a picture or a file seems to show."""

from __future__ import annotations

from sudokulens.puzzle.errors import require_strings, stated, unknown

RULE_NAMES = ("classic",)


def states_classic(rules: str | None) -> bool:
    """Return whether `rules` states the ordinary rules. An unknown name raises InputError."""
    require_strings(**stated(rules=rules))
    if rules is not None and rules.strip().lower() not in RULE_NAMES:
        raise unknown("set of rules", rules, RULE_NAMES)
    return rules is not None
