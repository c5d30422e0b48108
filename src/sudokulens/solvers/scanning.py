"""The text scanner with a solver at hand, to accept added rules where the clues suffice."""

from functools import partial

from sudokulens.puzzle.formats import scanning
from sudokulens.solvers.engine import only_solution

scan = partial(scanning.scan, solve=only_solution)
only_puzzle = partial(scanning.only_puzzle, solve=only_solution)
