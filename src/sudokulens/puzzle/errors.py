"""The one error that bad input raises."""

from collections.abc import Iterable


class InputError(ValueError):
    """The input can't be opened or understood. The message is one sentence for the user."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    return InputError(f"There is no {kind} {name!r}. There are: {', '.join(known) or 'none'}.")


def refuse_a_later_page(page: int | None) -> None:
    """Raise InputError if a page after the first is asked of an input that has only one."""
    if page not in (None, 1):
        raise InputError(f"There is no page {page}: only a PDF or TIFF can have several.")
