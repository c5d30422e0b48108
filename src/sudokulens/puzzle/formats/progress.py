"""Tells a new puzzle from the last one's solution, or from the player's progress on it."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.formats.cells import Cell, cells_of, puzzle_of
from sudokulens.puzzle.formats.other_rules import StatedPuzzle
from sudokulens.puzzle.formats.records import Record, Run, attempt
from sudokulens.puzzle.formats.regions import is_map, with_map
from sudokulens.puzzle.shape import shape_of

_STRAY_MAP = (
    "This is a map of regions, and no puzzle. If it belongs to the one before, that is a jigsaw, "
    "and an ordinary answer to it is wrong."
)


class Sequels:
    """Holds the last puzzle back, until it is known that nothing after it belongs to it."""

    def __init__(self, as_ordinary: Callable[[StatedPuzzle], Puzzle]) -> None:
        self._as_ordinary = as_ordinary
        self._last_givens = ""  # An empty cell may be . or 0.
        self._held: Record | Run | None = None
        self.takes_progress = False  # Whether a grid that comes now may add to the held one.

    @property
    def has_begun(self) -> bool:
        return bool(self._last_givens)

    def after_run(self, run: Run) -> Iterator[Record | Run]:
        yield from self.release()
        self._held, self._last_givens = run, run.puzzles[-1]

    def after_line(self, record: Record) -> Iterator[Record | Run]:
        self.takes_progress = False
        yield from self.after_grid(record, is_framed=False, is_state=False)
        self.takes_progress = False

    def after_grid(self, record: Record, is_framed: bool, is_state: bool) -> Iterator[Record | Run]:
        """A full grid is a printed solution, unless it has a frame, as Simple Sudoku's do."""
        held, later = self._held, record.puzzle
        if later and is_map(later.givens):
            yield from self._after_map(record.line, later.givens)
            return
        if is_framed or is_state or not self._is_last_solution(record):
            earlier = held.puzzle if self.takes_progress and isinstance(held, Record) else None
            if held and earlier and later and (merged := _merged(earlier, later, is_state)):
                self._held = Record(held.line, merged)
                return
            yield from self.release()
            self._held, self.takes_progress = record, True
        self._note(record)

    def release(self) -> Iterator[Record | Run]:
        if self._held:
            yield self._held
        self._held, self.takes_progress = None, False

    def _after_map(self, line: int, region_map: str) -> Iterator[Record | Run]:
        held = self._held
        if isinstance(held, Run):
            *earlier, last = held.puzzles
            if earlier:
                yield Run(held.line, earlier)
            held = self._held = Record(held.line + len(earlier), Puzzle(last))
        if held and held.puzzle and len(held.puzzle.givens) == len(region_map):
            stated = with_map(held.puzzle, region_map)
            self._held = attempt(held.line, lambda: self._as_ordinary(stated))
        else:
            yield from self.release()
            yield Record(line, None, _STRAY_MAP)

    def _note(self, record: Record) -> None:
        self._last_givens = record.puzzle.givens if record.puzzle else "?"

    def _is_last_solution(self, record: Record) -> bool:
        last = self._last_givens
        if not record.puzzle or "." in (full := record.puzzle.givens) or len(full) != len(last):
            return False
        blank, shape = "." if "." in last else "0", shape_of(*record.puzzle.box)
        return (
            full != last
            and all(clue in (blank, symbol) for clue, symbol in zip(last, full, strict=True))
            and all(len({full[cell] for cell in unit}) == shape.size for unit in shape.units)
        )


def _merged(puzzle: Puzzle, later: Puzzle, is_state: bool) -> Puzzle | None:
    """The puzzle with what `later` adds, if that keeps every digit and adds something."""
    if puzzle.symbols != later.symbols or puzzle.marks:
        return None
    cells = []
    for old, new in zip(cells_of(puzzle), cells_of(later), strict=True):
        if old.value and old.value != new.value and (old.value,) != new.marks:
            return None
        is_lone_candidate = later.marks and new.given
        added = Cell(marks=(new.given,)) if is_lone_candidate else Cell(0, new.value, new.marks)
        cells.append(old if old.value else added)
    merged = puzzle_of(cells, puzzle.box, puzzle.symbols)
    return merged if is_state or (merged != puzzle and puzzle.givens.strip(".")) else None
