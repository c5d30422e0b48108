"""Made-up evidence of a killer and a jigsaw, for tests that must not depend on any weights."""

import random
from dataclasses import replace
from functools import cache

import numpy as np

from sudokulens.puzzle.rule_checks import checked
from sudokulens.puzzle.rules import CLASSIC_RULES
from sudokulens.puzzle.shape import CLASSIC
from sudokulens.solvers.engine import search
from sudokulens.vision.arrays import log_softmax
from sudokulens.vision.pipeline import Pipeline
from sudokulens.vision.rules.evidence import RuleEvidence, edges_of
from sudokulens.vision.rules.network import HIGHEST_SUM, OTHER_SIGNS
from tests.boards import SOLUTION, index_of
from tests.vision.test_verdict import evidence

SURE = 14.0  # a logit
EMPTY = "." * 81
BOXES = "".join("ABCDEFGHI"[cell // 27 * 3 + cell % 9 // 3] for cell in range(81))


@cache
def killer(seed=0):
    """Returns the rules of a killer that needs no clues. Its cages are pairs and single cells."""
    rng, values = random.Random(seed), list(map(int, SOLUTION))
    while True:
        free, cages = set(range(2, 81)), [(0, 1)]
        while free:
            free.remove(first := min(free))
            near = [cell for cell in CLASSIC.neighbours[first] if cell in free]
            cages.append((first, *rng.sample(near, bool(near) and rng.random() < 0.8)))
            free -= set(cages[-1])
        rules = checked(CLASSIC, cages=[(sum(values[c] for c in each), each) for each in cages])
        if search(rules, [0] * 81).only_solution:
            return rules


def seen(rules, edges=None, sure=SURE, **sums):
    """Returns sure evidence of the rules, but for some sums and edges.

    seen(rules, {("r1c1", "r1c2"): 0.5}, r1c1={8: 0.5, 9: 0.5}) has their logits and probabilities.
    """
    pairs = edges_of(CLASSIC).tolist()

    def parted(owners):
        logits = np.array([sure if owners[one] != owners[other] else -sure for one, other in pairs])
        for names, logit in (edges or {}).items():
            logits[pairs.index(list(map(index_of, names)))] = logit
        return logits

    has_sum, values = np.full(81, -SURE), np.full((81, HIGHEST_SUM + 1), 1e-9)
    for cage in rules.cages:
        has_sum[cage.cells[0]], values[cage.cells[0], cage.sum] = SURE, 1
    for name, chances in sums.items():
        values[index_of(name)] = [chances.get(total, 1e-9) for total in range(HIGHEST_SUM + 1)]
    return RuleEvidence(
        kinds=np.where([bool(rules.regions), bool(rules.cages)], SURE, -SURE),
        houses=np.full(3, -SURE),
        other_signs=np.full(len(OTHER_SIGNS), -SURE),
        region_edges=parted(rules.regions or BOXES),
        cage_edges=parted([rules.cage_of.get(cell, cell) for cell in range(81)]),
        caged=np.full(81, SURE if rules.cages else -SURE),
        has_sum=has_sum,
        sums=log_softmax(np.log(values)),
    )


def swapped_sums():
    """Two of the killer's sums are misread, by one each way, so that they still total 405."""
    return seen(killer(), r1c1={9: 1}, r1c3={8: 1})


def impossible_sums():
    """The killer's sums 8 and 9 are read as more than their cells can make."""
    return seen(killer(), r1c1={18: 1}, r1c3={40: 1})


def broken_jigsaw():
    """One of a jigsaw's regions is surely cut in two, so that there are ten."""
    return seen(replace(CLASSIC_RULES, regions="J" + BOXES[1:]), sure=30)


def observed(rules_seen, board=EMPTY, corner=(-1, -1), **keywords):
    """Returns one picture's evidence of its cells and its rules."""
    is_killer = rules_seen and rules_seen.is_killer
    cells = replace(evidence(board, **keywords), sum_corner=corner if is_killer else None)
    return cells.with_seen_rules(rules_seen)


def show_everywhere(monkeypatch, rules_seen, **keywords):
    """Makes every grid that is examined show that, whatever its picture has."""
    examine, shown = Pipeline.examine, observed(rules_seen, **keywords)

    def examined(*arguments):
        return replace(examine(*arguments), evidence=shown, rules=None)

    monkeypatch.setattr(Pipeline, "examine", examined)
