"""The key to a walk-through: what its names and its diagrams' signs mean."""

from __future__ import annotations

from collections.abc import Sequence

from sudokulens.puzzle.geometry import key_to_pieces
from sudokulens.puzzle.rules import Rules
from sudokulens.puzzle.wording import listed
from sudokulens.tutor.steps import Step

_ALWAYS = (
    "A diagram shows only the candidates that its step talks about. The houses to look at are "
    "blue, and the pattern's cells yellow. Small numbers give the order of a run of singles."
)
# The sentence for the signs that a step has if this field of it is set.
_BY_FIELD = {
    "eliminations": "What goes is struck out in red, and dotted lines show what it sees.",
    "blockers": "A ringed digit rules itself out along its line, and a grey square was ruled "
    "out by an earlier step.",
    "cover": "A dashed outline is a house whose digit the blue ones take, unless an orange "
    "diamond, a fin, has it.",
    "links": "A solid link reads “if not this, then that”, and a dashed one “if this, then not "
    "that”. Along a chain, a heavy green ring is true and a dashed one false. "
    "In a shape such as a wing, one of the heavy rings is true.",
    "deadly": "Grey diamonds are the candidates that would allow two solutions.",
    "sums": "A black tag says what the tinted cells add up to, perhaps in terms of B.",
}


def key_to_signs(steps: Sequence[Step]) -> str:
    """Return the paragraph that explains the signs which the diagrams of these steps have."""
    used = (text for name, text in _BY_FIELD.items() if any(getattr(s, name) for s in steps))
    return " ".join([_ALWAYS, *used])


def key_to_names(rules: Rules) -> str:
    """Return the paragraph that explains the names in the steps, and a variant's board."""
    numbering = (
        "regions, within the thick lines, are numbered as you first meet them, reading row by row"
        if rules.regions
        else "boxes are numbered row by row"
    )
    names = f"r4c2 is row 4, column 2, and {numbering}."
    sentences = [names]
    if rules.shape.is_samurai:
        sentences.append(
            "The numbers run across all five boards, but a row or a column ends at the edge of its "
            f"own board: {listed(rules.shape.boards, 'or')}."
        )
    if "main" in rules.diagonals:
        sentences.append("The falling diagonal runs down from the top left corner.")
    if "anti" in rules.diagonals:
        sentences.append("The rising diagonal runs up from the bottom left corner.")
    if rules.windows:
        sentences.append("The windows are the grey boxes, numbered row by row.")
    if rules.cages:
        example = next((cage for cage in rules.cages if cage.sum), rules.cages[0])
        sentences.append(
            "A cage has a dashed outline. Its digits differ, and add up to the number in its "
            f"corner, if it has one. It is named after its first cell: “{rules.name_of(example)}”."
        )
    return " ".join([*sentences, *key_to_pieces(rules)])
