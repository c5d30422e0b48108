"""The one error that bad input raises."""


class InputError(ValueError):
    """The input can't be opened or understood. The message is one sentence for the user."""
