"""The next idea for a player's own position."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sudokulens.puzzle.figure import POINTED_AT, Figure
from sudokulens.puzzle.notes import RESTS_ON_MARKS
from sudokulens.puzzle.results import Reading
from sudokulens.puzzle.rules import mask_of_cells
from sudokulens.puzzle.wording import counted, listed
from sudokulens.tutor.checking import Check, check_entries
from sudokulens.tutor.ladder import PLACES, Technique
from sudokulens.tutor.layout import bits
from sudokulens.tutor.player import Player
from sudokulens.tutor.position import Position
from sudokulens.tutor.routes import Goal, Route, effort_of, replayed, shortest_route
from sudokulens.tutor.steps import Step, in_brief
from sudokulens.tutor.stepwise import FeedbackWithSteps
from sudokulens.tutor.telling import overview, step_of
from sudokulens.tutor.verdicts import CONGRATULATIONS, about_suspects
from sudokulens.tutor.walk import every_move, hardest, needed_moves, walk
from sudokulens.tutor.why_not import asked_about, reasons_against

_TO_AVOID_A_DOUBT = PLACES["Naked Single"]  # Techniques up to this one are always worth it.


class Request(NamedTuple):
    """What a player asks for. `api.teaching.hint` says what each field means."""

    level: int
    ladder: Sequence[Technique]
    every: bool = False
    cell: str | None = None
    why_not: str | None = None
    candidates: bool = False


@dataclass(frozen=True, repr=False)
class Hint(FeedbackWithSteps):
    """The next steps, which `hint` sums up. While there can be none, `message` says why."""

    hint: Step | None
    steps: list[Step]
    message: str | None
    # The position before each step, for diagrams. Below level 3 it would give the digit away.
    _positions: list[Position] = field(default_factory=list, compare=False)
    candidates: dict[str, str] = field(default_factory=dict)  # of each empty cell, if asked for
    ask: list[str] = field(default_factory=list)  # the doubtful cells that it needs confirmed
    is_list: bool = False  # Its `steps` are all that are available, and no sequence.

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "hint": self.hint and self.hint.to_dict(),
            "steps": [step.to_dict() for step in self.steps],
            "message": self.message,
            "ask": list(self.ask),
            "candidates": dict(self.candidates),
        }

    def __repr__(self) -> str:
        return f"<Hint: {in_brief(self.hint) if self.hint else self.message}>"

    def _figure(self) -> Figure:
        figure = self._figure_saying(self.message)
        if not self.hint:
            return figure
        signs = {**figure.signs, **dict.fromkeys(self.hint.cells, POINTED_AT)}
        return replace(figure, signs=signs, shaded_units=self.hint.units)


def hint_for(reading: Reading, request: Request) -> Hint:
    """Return what was asked for, unless something must be put right first."""
    check = check_entries(reading)
    if request.cell:
        reading.shape.cell_named(request.cell)  # A wrong name is an error on any board.
    if reading.printed_solution or (check.complete and reading.status == "multiple"):
        return _said(check, check.message)
    if reading.status != "solved" or not reading.solution:
        return _said(check, reading.reason)
    player = Player.of(reading, check.hard_to_read)
    request = request._replace(ladder=player.sound_part_of(request.ladder))
    if request.why_not:
        hint = _why_not(check, player, request.ladder, request.why_not)
    elif check.mistakes:
        hint = _about_mistakes(check, player, request)
    else:
        hint = _next_idea(check, player, request)
    if reading.marks_are_clues:
        hint = replace(hint, message=f"{hint.message or ''} {RESTS_ON_MARKS}".strip())
    if not request.candidates:
        return hint
    marks, cell_named = player.position().marks(), reading.shape.cell_named
    blank = {name: each for name, each in marks.items() if reading.entries[cell_named(name)] == "."}
    return replace(hint, candidates=blank)


def _said(check: Check, message: str | None) -> Hint:
    """Return a hint that has only a message."""
    return Hint(check.reading, check.mistakes, None, [], message)


def _about_mistakes(check: Check, player: Player, request: Request) -> Hint:
    wrong = check.mistakes
    message = (
        f"First, rub out the wrong {'entry' if len(wrong) == 1 else 'entries'} in {listed(wrong)}."
    )
    if request.level < 3:
        return _said(check, message)
    return replace(_why_not(check, player, request.ladder, wrong[0]), hint=None, message=message)


def _why_not(check: Check, player: Player, ladder: Sequence[Technique], question: str) -> Hint:
    cell, symbol = asked_about(player.reading, question)
    name = player.reading.shape.cell_name(cell)
    if player.reading.givens[cell] != ".":
        return _said(check, f"{name} is a clue.")
    if player.answer[cell] == symbol:
        return _said(check, f"Nothing rules out {symbol} in {name}: it is right.")
    position = player._replace(doubtful=player.doubtful | {cell}).position()
    if not (told := reasons_against(position, ladder, cell, symbol)):
        return _said(check, f"{name} can't be {symbol}, but no technique shows why.")
    positions, steps = [each for each, _ in told], [step for _, step in told]
    summed_up = overview(steps, steps[-1], f"rule out {symbol} in {name}")
    return Hint(check.reading, check.mistakes, summed_up, steps, None, positions)


def _next_idea(check: Check, player: Player, request: Request) -> Hint:
    reading, shape = player.reading, player.reading.shape
    position, doubtful = player.position(player.seem_right), mask_of_cells(player.doubtful)
    if not position.empty & ~doubtful:
        return (
            _ask(check, player, sorted(player.doubtful))
            if doubtful
            else _said(check, CONGRATULATIONS)
        )
    layout, marks = position.layout, player.full_marks(position)
    if marks and (lost := layout.cells_of(player.solution & position.candidates & ~marks)):
        names = [position.cell_name(cell) for cell in bits(lost)]
        message = f"First, the marks in {listed(names)} have lost the right digit."
        return replace(_said(check, message), mistakes=names)
    # A player without marks can't note an elimination, and would get the same hint for ever.
    goal = Goal(layout.any_digit_at(layout.every_cell), -1 if marks else 0)
    if request.cell:
        cell = shape.cell_named(request.cell)
        if cell in player.doubtful and reading.entries[cell] != ".":
            return _ask(check, player, [cell])
        if not position.empty >> cell & 1:
            return _said(check, f"{shape.cell_name(cell)} is filled in already.")
        goal, doubtful = Goal(layout.cell_truths[cell], may_fill=True), doubtful & ~(1 << cell)
    route = _route(position.after(0, ~marks if marks else 0), request.ladder, goal, player.solution)
    route, needed = _around_doubts(route, player, request.ladder, goal, doubtful, marks)
    if unknown := layout.cells_of(route[-1].finding.placed) & doubtful:
        return _ask(check, player, list(bits(unknown)))
    hint = _told(check, route, request)
    return replace(hint, ask=list(map(shape.cell_name, needed)), message=_caveat(check, needed))


def _route(position: Position, ladder: Sequence[Technique], goal: Goal, solution: int) -> Route:
    """Return the shortest route found to the goal, or else a plain walk's, which may guess."""
    route = shortest_route(position, ladder, goal)
    # The first way seldom beats it by much, and a killer's takes a phone too long to find as well.
    if route and (len(route) <= 2 or goal.may_fill or position.layout.cages):
        return route
    moves = []
    for move in walk(position, ladder, solution):
        moves.append(move)
        if goal.is_met_by(move):
            break
    first = needed_moves(moves) if move.finding.placed else moves
    return min(route, first, key=effort_of) if route else first


def _around_doubts(
    route: Route, player: Player, ladder: Sequence[Technique], goal: Goal, doubtful: int, marks: int
) -> tuple[Route, list[int]]:
    """Return a route that needs as few doubtful entries as may be, and those that it does need.

    `route` trusts all that seem right. Another may be no harder, and must end in a sure cell.
    """
    if not doubtful:
        return route, []

    def position(trusted: list[int]) -> Position:
        return player.position(trusted).after(0, ~marks if marks else 0)

    place = max(PLACES[hardest(route).technique.name], _TO_AVOID_A_DOUBT)
    ladder = [each for each in ladder if PLACES[each.name] <= place]
    avoided = route[0].position.layout.any_digit_at(doubtful)
    goal = replace(goal, to_place=goal.to_place & ~avoided, to_remove=goal.to_remove & ~avoided)
    if other := shortest_route(position([]), ladder, goal):
        return other, []
    needed = player.seem_right
    if not goal.is_met_by(route[-1]):
        detour = replace(goal, may_fill=True)
        route = shortest_route(position(needed), ladder, detour) or route
    for cell in player.seem_right:
        fewer = [other for other in needed if other != cell]
        if again := replayed(route, position(fewer)):
            route, needed = again, fewer
    return route, needed


def _ask(check: Check, player: Player, cells: list[int]) -> Hint:
    """Return the question about doubtful cells without which there is no hint."""
    names = list(map(player.reading.shape.cell_name, cells))
    suspects = [name for name in names if name in check.suspects]
    message = f"Confirm the cells that are hard to read first: {listed(names)}."
    if suspects:
        message = about_suspects(player.reading, suspects)
    return replace(_said(check, message), ask=suspects or names)


def _caveat(check: Check, needed: list[int]) -> str | None:
    """Return what a player should know of the doubtful entries, beside a hint."""
    reading, sentences = check.reading, []
    if needed:
        taken = listed(f"{reading.entries[c]} in {reading.shape.cell_name(c)}" for c in needed)
        sentences.append(f"This hint needs what is hard to read: did you write {taken}?")
    if check.suspects:
        sentences.append(f"Hard to read, and perhaps wrong: {listed(check.suspects)}.")
    return " ".join(sentences) or None


def _told(check: Check, route: Route, request: Request) -> Hint:
    """Return the route as a hint, in as much detail as was asked for."""
    level, moves = request.level, route
    steps = [step_of(move, level) for move in moves]
    if level >= 2:
        aim = listed(f"{symbol} in {cell}" for cell, symbol in steps[-1].placements) or "a digit"
        hint = overview(steps, steps[route.index(hardest(route))], f"place {aim}")
    elif level == 1 and len(steps) > 1:
        then = (
            f"{counted(len(steps), 'step')} from there place a digit in {listed(steps[-1].units)}"
        )
        hint = replace(steps[0], text=f"Look at {listed(steps[0].units)}: {then}.")
    else:
        hint = steps[0]
    if request.every:
        available = every_move(route[0].position, request.ladder) or route
        by_text = {(step := step_of(move, level)).text: (step, move) for move in available}
        steps, moves = [step for step, _ in by_text.values()], [m for _, m in by_text.values()]
    elif level < 2:
        steps = [hint]
    positions = [move.position for move in moves] if level == 3 else []
    return Hint(check.reading, [], hint, steps, None, positions, is_list=request.every)
