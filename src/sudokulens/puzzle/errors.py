"""The errors that a caller gets: InputError for bad input, and TypeError for a wrong type."""

from collections.abc import Iterable
from numbers import Integral


class InputError(ValueError):
    """The input can't be opened or understood. The message is one sentence for the user."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """Return the error for a name that isn't among the `known` ones, which it lists."""
    return InputError(f"There is no {kind} {name!r}. There are: {', '.join(known) or 'none'}.")


def wrong_type(expected: str, value: object) -> TypeError:
    """Return the error that says what was `expected`, and names the type of `value`."""
    return TypeError(f"Expected {expected}, not {type(value).__name__}.")


def is_whole_number(value: object) -> bool:
    """Return whether it is an integer of Python's or NumPy's, other than True and False."""
    return isinstance(value, Integral) and not isinstance(value, bool)


def require_whole_numbers(**arguments: object) -> None:
    """Raise TypeError, with the argument's name, unless each is a whole number."""
    for name, value in arguments.items():
        if not is_whole_number(value):
            raise wrong_type(f"a whole number for `{name}`", value)


def require_strings(**arguments: object) -> None:
    """Raise TypeError, with the argument's name, unless each is a string."""
    for name, value in arguments.items():
        if not isinstance(value, str):
            raise wrong_type(f"a string for `{name}`", value)


def stated(**arguments: object) -> dict[str, object]:
    """Return those of the optional arguments that aren't None, for one of the checks above."""
    return {name: value for name, value in arguments.items() if value is not None}


def strings_in(argument: str, texts: Iterable[str]) -> list[str]:
    """Return the value of an argument that takes one string or several, as a list."""
    is_several = isinstance(texts, Iterable) and not isinstance(texts, str | bytes)
    listed: list[object] = list(texts) if is_several else [texts]
    if strays := [text for text in listed if not isinstance(text, str)]:
        raise wrong_type(f"a string or a list of strings for `{argument}`", strays[0])
    return list(map(str, listed))
