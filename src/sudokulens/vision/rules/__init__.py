"""Reads the rules that a board shows: regions, cages with their sums, diagonals and windows."""
