"""Steps as JSON with their diagrams, which the page shows one at a time."""

from __future__ import annotations

from collections.abc import Sequence

from sudokulens.api.records import Json
from sudokulens.tutor.diagram import diagram, diagram_of_run
from sudokulens.tutor.explaining import Explanation
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Step

# In one answer. The hardest puzzles have thousands of stages, and a diagram has several kilobytes.
_MOST_STAGES_DRAWN = 300


def drawn_steps(steps: Sequence[tuple[Position, Step]], givens: str) -> list[Json]:
    """Return each step with its `diagram`. Its stages have their own, but for the last.

    Past a limit, the stages of later steps have none either, and the step's stands for them.
    """
    drawn, left = [], _MOST_STAGES_DRAWN
    for position, step in steps:
        fields: Json = step.to_dict() | {"diagram": diagram(position, givens, step)}
        before_the_result = fields["stages"][:-1]
        if len(before_the_result) <= left:
            left -= len(before_the_result)
            for index, stage in enumerate(before_the_result):
                stage["diagram"] = diagram(position, givens, step, stage=index)
        drawn.append(fields)
    return drawn


def drawn_walk_through(explanation: Explanation) -> Json:
    """Return the `steps` with diagrams, their `runs`, and the first position as `diagram`."""
    steps, givens = explanation.steps_with_positions(), explanation.reading.givens
    runs: list[Json] = []
    for run in explanation.runs():
        runs.append({"steps": run})
        if len(run) > 1:
            singles = [explanation.steps[index] for index in run]
            runs[-1]["diagram"] = diagram_of_run(steps[run[0]][0], givens, singles, run[0] + 1)
    start = diagram(steps[0][0], givens, None) if steps else None
    return {"steps": drawn_steps(steps, givens), "runs": runs, "diagram": start}
