"""What the networks tell apart. A digit's class is its value."""

from string import ascii_lowercase, ascii_uppercase

NUMBERS = tuple(str(number) for number in range(1, 17))
GLYPHS = (*"1234567890", *ascii_uppercase, *NUMBERS[9:], *ascii_lowercase)
CLASSES = ("empty", *GLYPHS, "hidden")
EMPTY, HIDDEN = CLASSES.index("empty"), CLASSES.index("hidden")
# A 1 with an upstroke, like a 7. The handwriting network never sees a hidden cell, so it reuses
# that class's index.
HOOKED_ONE = HIDDEN
# Who made a cell's symbol: the values of the `writers` arrays.
PRINTED, HANDWRITTEN, UNKNOWN = 0, 1, -1
