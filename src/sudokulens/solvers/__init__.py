"""Finds a puzzle's solutions: in C where that was built, in Python, and by textbook methods."""
