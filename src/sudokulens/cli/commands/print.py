"""The command `print`."""


def print_pages() -> None:
    """To be written."""
