"""The board and its results, as data."""
