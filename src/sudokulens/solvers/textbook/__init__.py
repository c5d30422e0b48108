"""Published ways to solve a Sudoku, for comparison. `methods` runs them by name."""
