"""Tells a new puzzle from the last one's solution, or from the player's progress on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.errors import InputError
from sudokulens.puzzle.formats.cells import Cell, cells_of, puzzle_of
from sudokulens.puzzle.formats.other_rules import Accept, is_solution
from sudokulens.puzzle.formats.records import Gap, GridRecord, Item, Record, Run, attempt
from sudokulens.puzzle.formats.regions import is_map, with_map
from sudokulens.puzzle.rules import ordinary

_STRAY_MAP = (
    "This is a map of regions, and no puzzle. If it belongs to the one before, that is a jigsaw, "
    "and an ordinary answer to it is wrong."
)


def with_sequels_joined(items: Iterable[Item], accept: Accept) -> Iterator[Record | Run]:
    """Yield the puzzles, each joined with the solution, progress or map that follows it."""
    sequels = _Sequels(accept)
    try:
        for item in items:
            yield from sequels.take(item)
    except InputError:
        yield from sequels.release()
        raise
    yield from sequels.release()


class _Sequels:
    """Holds the last puzzle back, until it is known that nothing after it belongs to it."""

    def __init__(self, accept: Accept) -> None:
        self._accept = accept
        self._last: Puzzle | str | None = None  # That of a run is still text.
        self._held: Record | Run | None = None
        self._takes_grid = False  # Whether a grid that comes now may add to the held one.
        self._is_state_due = False

    def take(self, item: Item) -> Iterator[Record | Run]:
        """Yield the puzzles that are complete once this item is known."""
        if item is Gap.STATE:
            self._is_state_due = True
        elif item is Gap.TITLE:
            self._takes_grid = self._is_state_due = False
        elif item is Gap.WAIT and not (self._takes_grid or self._is_state_due):
            yield from self.release()
        elif isinstance(item, GridRecord):
            yield from self._take_board(item.record, is_grid=True, is_framed=item.is_framed)
        elif isinstance(item, Record):
            yield from self._take_board(item, is_grid=False, is_framed=False)
        elif isinstance(item, Run):
            if self._is_state_due:
                yield from self.take(next(item.records()))
                item = Run(item.line + 1, item.puzzles[1:])
            if item.puzzles:
                yield from self.release()
                self._held, self._last = item, item.puzzles[-1]

    def release(self) -> Iterator[Record | Run]:
        if self._held:
            yield self._held
        self._held, self._takes_grid = None, False

    def _take_board(
        self, record: Record, *, is_grid: bool, is_framed: bool
    ) -> Iterator[Record | Run]:
        """A full grid is a printed solution, unless it has a frame, as Simple Sudoku's do."""
        is_state, self._is_state_due = self._is_state_due, False
        self._takes_grid &= is_grid
        later = record.puzzle
        if later and is_map(later.givens):
            yield from self._take_map(record.line, later.givens)
            return
        if later and (is_state or self._takes_grid):
            yield from self._hold_only_last()
        if is_framed or is_state or not self._is_last_solution(record):
            held = self._held if is_state or self._takes_grid else None
            earlier = held.puzzle if isinstance(held, Record) else None
            if held and earlier and later and (merged := _merged(earlier, later, is_state)):
                self._held, self._takes_grid = Record(held.line, merged), not is_state
                return
            yield from self.release()
            self._held, self._takes_grid = record, is_grid
        self._last = later

    def _take_map(self, line: int, region_map: str) -> Iterator[Record | Run]:
        yield from self._hold_only_last()
        held = self._held
        if isinstance(held, Record) and held.puzzle and len(held.puzzle.givens) == len(region_map):
            stated = with_map(held.puzzle, region_map)
            self._held = attempt(held.line, lambda: self._accept(stated))
            self._last = self._held.puzzle
        else:
            yield from self.release()
            yield Record(line, None, _STRAY_MAP)

    def _hold_only_last(self) -> Iterator[Run]:
        """If a run is held, yield all of it but its last puzzle."""
        if isinstance(run := self._held, Run):
            *earlier, last = run.puzzles
            if earlier:
                yield Run(run.line, earlier)
            self._held = Record(run.line + len(earlier), Puzzle(last))

    def _is_last_solution(self, record: Record) -> bool:
        full = record.puzzle
        if not full or "." in full.givens or not self._last:
            return False
        last = Puzzle(self._last) if isinstance(self._last, str) else self._last
        if len(last.givens) != len(full.givens) or last.givens == full.givens:
            return False
        if full.all_rules != ordinary(full.shape):  # It states rules, as only a puzzle does.
            return False
        # Only the full board may show which symbols there are, or which way the boxes lie.
        rules = full.all_rules if last.all_rules.is_ordinary else last.all_rules
        if not set(last.givens) <= {".", *full.symbols}:
            return False
        clues = Puzzle(last.givens, box=rules.shape.box, symbols=full.symbols, rules=rules)
        return is_solution(clues, full.givens)


def _merged(puzzle: Puzzle, later: Puzzle, is_state: bool) -> Puzzle | None:
    """The puzzle with what `later` adds, if that keeps every digit and adds something."""
    is_alike = puzzle.symbols == later.symbols and len(puzzle.givens) == len(later.givens)
    if not is_alike or puzzle.marks or later.rules not in (None, puzzle.rules):
        return None
    cells = []
    for old, new in zip(cells_of(puzzle), cells_of(later), strict=True):
        if old.value and old.value != new.value and (old.value,) != new.marks:
            return None
        is_lone_candidate = later.marks and new.given
        added = Cell(marks=(new.given,)) if is_lone_candidate else Cell(0, new.value, new.marks)
        cells.append(old if old.value else added)
    merged = puzzle_of(cells, puzzle.box, puzzle.symbols, puzzle.all_rules)
    return merged if is_state or (merged != puzzle and puzzle.givens.strip(".")) else None
