"""What the cell network tells apart. A digit's class is its value."""

CLASSES = ("empty", *"123456789", "other", "hidden")
EMPTY, OTHER, HIDDEN = (CLASSES.index(name) for name in ("empty", "other", "hidden"))
PRINTED, HANDWRITTEN, UNKNOWN = 0, 1, -1
