"""Practice as JSON: the techniques to choose from, a position for one, and a move's judgement."""

from __future__ import annotations

from sudokulens.api.practice import judge_move, practice
from sudokulens.api.records import Json
from sudokulens.making.practice import position_of, technique_named
from sudokulens.puzzle.board import Puzzle
from sudokulens.puzzle.errors import InputError
from sudokulens.solvers.engine import only_solution
from sudokulens.tutor.ladder import HOUSES, LADDER, PLAIN_CELLS, fit_for
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Step
from sudokulens.tutor.telling import step_of
from sudokulens.tutor.walk import best_move
from sudokulens.web.diagrams import drawn_steps


def families_to_practise() -> list[Json]:
    """Return each family's `name` and `techniques`, the easiest first, and the variants' last."""
    families: dict[str, list[str]] = {}
    for technique in sorted(LADDER, key=lambda each: each.needs not in (HOUSES, PLAIN_CELLS)):
        families.setdefault(technique.family, []).append(technique.name)
    return [{"name": name, "techniques": names} for name, names in families.items()]


def practice_grid(name: str, seed: int | None) -> Json:
    """Return the grid at a position where the technique is next, with the `task` and no `step`."""
    grid = practice(name, seed).to_dict()
    step = grid.pop("step")
    return grid | {"places_a_digit": bool(step["placements"])}


def judgement_of(puzzle: Puzzle, request: Json) -> Json:
    """Return the judgement of the request's move, which was made on the puzzle as it stands.

    With `diagrams`, its `step` is drawn, and is the simplest one if the move matches none.
    """
    move = request.get("placements") or (), request.get("eliminations") or ()
    judgement = judge_move(puzzle, request["technique"], *move)
    if not request.get("diagrams"):
        return judgement.to_dict()
    solution = Position.of(puzzle.all_rules, puzzle.symbols, only_solution(puzzle) or "")
    position = position_of(puzzle)
    if solution.placed & ~(position.placed | position.candidates):
        raise InputError("A step can be shown only where the entries and marks are right.")
    step = judgement.step or _simplest_step(request["technique"], position)
    return judgement.to_dict() | {"step": drawn_steps([(position, step)], puzzle.givens)[0]}


def _simplest_step(name: str, position: Position) -> Step:
    technique = technique_named(name)
    move = best_move(technique, position) if fit_for(position.layout, [technique]) else None
    if not move:
        raise InputError(f"{technique.name} finds nothing in this position.")
    return step_of(move)
