"""Judging a whole board: its alphabet, its clues and entries, and its rules."""
