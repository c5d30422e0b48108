"""Options that several commands take together."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from functools import cache, wraps
from typing import TYPE_CHECKING, Any

import sudokulens
from sudokulens.cli import options
from sudokulens.cli.printing.report import say

if TYPE_CHECKING:
    from sudokulens.api.reading import Reader


@dataclass(frozen=True)
class Methods:
    """How pictures are read."""

    locator: options.LocatorName = "lattice"
    recognizer: options.RecognizerName = "network"
    no_correct: options.NoCorrect = False
    profile: options.ProfileName = "default"
    no_personal: options.NoPersonal = False

    def reader(self) -> Reader:
        """Return a reader with these options, and print what is wrong with its profile."""
        profile = None if self.no_personal else self.profile
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", RuntimeWarning)
            reader = sudokulens.Reader(
                correct=not self.no_correct,
                profile=profile,
                locator=self.locator,
                recognizer=self.recognizer,
            )
        for warning in caught:
            say("sudokulens", str(warning.message))
        if profile and profile.lower() != "default" and not sudokulens.Profile(profile).exists:
            say("sudokulens", f"There is no profile {profile!r} yet.")
        return reader


@dataclass(frozen=True)
class Sources(Methods):
    """How pictures are read, and which part of an input is taken."""

    paste: options.Paste = False
    fix: options.Fixes = None
    grid: options.GridNumber = None
    page: options.PageNumber = None
    rules: options.RuleNames = None
    debug: options.Debug = None


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Return the command with each dataclass parameter spread into options, for Typer."""
    own = _parameters(command)
    groups: dict[str, Any] = {p.name: p.annotation for p in own if is_dataclass(p.annotation)}
    flat = [parameter for parameter in own if parameter.name not in groups]
    flat += [parameter for group in groups.values() for parameter in _parameters(group)]

    @wraps(command)
    def call(**given: Any) -> None:  # noqa: ANN401
        for name, group in groups.items():
            given[name] = group(**{p.name: given.pop(p.name) for p in _parameters(group)})
        command(**given)

    call.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return call


@cache
def _parameters(function: Callable[..., object]) -> list[inspect.Parameter]:
    found = inspect.signature(function, eval_str=True).parameters.values()
    return [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in found]
