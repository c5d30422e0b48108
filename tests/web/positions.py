"""Positions in which a player needs more than a single."""

import sudokulens
from sudokulens.tutor.layout import bits
from sudokulens.tutor.lessons import lesson_on
from tests.boards import changed

# It needs an elimination.
HARD = "51..73..6.....4...6....8.247.2.....3.........8..41.2...5...9.6...8.3.47..7.....5."


def in_progress(givens, board):
    """Returns a text with those clues, and the rest of `board` as entries."""
    return f"[Puzzle]\n{givens}\n[State]\n{board}"


def stuck():
    """Returns a text of HARD, played until only an elimination helps, and that step."""
    board = HARD
    for step in sudokulens.explain(HARD).steps:
        if step.eliminations:
            return in_progress(HARD, board), step
        board = changed(board, **dict(step.placements))
    raise AssertionError("The puzzle needs no elimination.")


def at_a_chain():
    """Returns a board with full marks as JSON, whose next step is a chain told in stages."""
    givens, position, _ = lesson_on("Alternating Chain").example()
    board = position.board()
    marks = {}
    for candidate in bits(position.candidates):
        name = position.cell_name(candidate)
        marks[name] = marks.get(name, "") + position.symbol(candidate)
    entries = "".join(
        "." if clue != "." else each for clue, each in zip(givens, board, strict=True)
    )
    return {"givens": givens, "entries": entries, "marks": marks}
