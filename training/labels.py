"""What the networks tell apart. A digit's class is its value."""

from string import ascii_lowercase, ascii_uppercase

NUMBERS = tuple(str(number) for number in range(1, 17))
GLYPHS = (*"1234567890", *ascii_uppercase, *NUMBERS[9:], *ascii_lowercase)
CLASSES = ("empty", *GLYPHS, "hidden")
EMPTY, HIDDEN = CLASSES.index("empty"), CLASSES.index("hidden")
HOOKED_ONE = HIDDEN  # The network for handwriting sees no hidden cell, and has this class there.
PRINTED, HANDWRITTEN, UNKNOWN = 0, 1, -1
