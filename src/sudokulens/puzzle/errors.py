"""The one error that bad input raises."""

from collections.abc import Iterable


class InputError(ValueError):
    """The input can't be opened or understood. The message is one sentence for the user."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    return InputError(f"There is no {kind} {name!r}. There are: {', '.join(known) or 'none'}.")
