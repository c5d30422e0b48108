"""What the networks tell apart. A digit's class is its value."""

from string import ascii_uppercase

GLYPHS = (*"1234567890", *ascii_uppercase, *(str(number) for number in range(10, 17)))
CLASSES = ("empty", *GLYPHS, "hidden")
EMPTY, HIDDEN = CLASSES.index("empty"), CLASSES.index("hidden")
PRINTED, HANDWRITTEN, UNKNOWN = 0, 1, -1
