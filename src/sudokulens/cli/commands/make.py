"""The command `make`."""


def make() -> None:
    """To be written."""
