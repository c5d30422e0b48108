"""Makes new puzzles: proper, graded by the tutor, and the same for the same seed."""
