"""Prints pip constraints that pin each dependency to the lower bound in pyproject.toml."""

import re
import sys
import tomllib
from pathlib import Path
from typing import Any

# The tools that only we run are always taken at their newest.
_DEVELOPERS_EXTRAS = ("dev", "train")


def lowest_versions(project: dict[str, Any]) -> list[str]:
    """Return `name==version` for each `name>=version` that users install.

    Raise ValueError for a requirement of another form, which would otherwise go untested.
    """
    requirements = list(project["dependencies"])
    for extra, added in project["optional-dependencies"].items():
        if extra not in _DEVELOPERS_EXTRAS:
            requirements += [line for line in added if not line.startswith(f"{project['name']}[")]
    pins = []
    for requirement in requirements:
        if not (bound := re.fullmatch(r"([\w.-]+)>=([\w.]+)(,[^;]*)?(;.*)?", requirement)):
            raise ValueError(f"{requirement!r} doesn't begin with a lower bound, as name>=version")
        name, version, _, marker = bound.groups("")
        pins.append(f"{name}=={version}{marker}")
    return pins


if __name__ == "__main__":
    settings = tomllib.loads(Path(sys.argv[1]).read_text("utf-8"))
    print(*lowest_versions(settings["project"]), sep="\n")
