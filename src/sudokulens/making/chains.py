"""Tells quickly which drafts chains would solve, so that the tutor needn't walk them."""

from __future__ import annotations

from sudokulens.making.singles import Singles
from sudokulens.tutor.layout import bits


def refuted_by_chains(singles: Singles, state: int) -> int:
    """Return the candidates that alternating chains remove.

    Each false candidate is assumed in turn. It goes if the singles that follow, in only those
    truths that have two candidates to begin with, leave one of them empty.
    """
    fields = singles.fields
    size, bodies, of_candidate = fields.size, fields.bodies, fields.of_candidate
    but_lowest = fields.but_lowest(state)
    strong = fields.not_empty(but_lowest) ^ fields.not_empty(fields.but_lowest(but_lowest))
    strong &= fields.truths
    linked, refuted = state & (strong - (strong >> size)), 0
    for assumed in bits(state & fields.candidates & ~singles.solution):
        left, true = linked & fields.left_by(assumed), of_candidate[assumed]
        while (((left | true & linked) + bodies) & strong) == strong:
            alone = ((left + bodies) ^ (fields.but_lowest(left) + bodies)) & strong
            if not alone:
                break
            forced = left & (alone - (alone >> size))
            while forced:
                candidate = fields.member_at[forced.bit_length() - 1]
                rest = fields.left_by(candidate)
                left, forced, true = left & rest, forced & rest, true | of_candidate[candidate]
        else:
            refuted |= 1 << assumed
    return refuted
