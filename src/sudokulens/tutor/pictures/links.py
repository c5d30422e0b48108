"""The lines in a step's picture: its links, and those to what it rules out."""

from __future__ import annotations

from collections import Counter

from sudokulens.tutor.finding import Link
from sudokulens.tutor.ladder import LADDER
from sudokulens.tutor.layout import bits, lowest_bit, union
from sudokulens.tutor.pictures.parts import StepParts
from sudokulens.tutor.pictures.scene import Arrow, Scene
from sudokulens.tutor.steps import Step

# Past these numbers, such lines would hide more than they show.
_MOST_SIGHTS, _MOST_LINKS_OF_A_NET = 8, 12
# These are told as a shape, and not link by link. Their links have no direction and no numbers.
_SHAPES = {
    technique.name
    for technique in LADDER
    if technique.family in ("single-digit patterns", "wings", "colouring", "uniqueness")
} | {"Remote Pair"}


def add_links(scene: Scene, parts: StepParts) -> None:
    """Add the arrows, and show which candidates are true and which false along them."""
    told = parts.links[: parts.told]
    kinds = {link.is_strong for link in parts.links}
    is_in_order = len(kinds) == 2 or bool(parts.gone & parts.linked and not parts.colours)
    is_directed = is_in_order and parts.step.technique not in _SHAPES
    numbers = _link_numbers(parts.step) if is_directed and len(parts.links) > 1 else {}
    scene.arrows = [
        Arrow(
            link,
            is_directed,
            numbers.get(n),
            n < parts.told,
            parts.told_before <= n < parts.told,
        )
        for n, link in enumerate(parts.links)
        if n in numbers or link.is_strong or not _is_in_one_cell(parts, link)
    ]
    true = union(link.end if link.is_strong else link.start for link in told)
    false = union(link.start if link.is_strong else link.end for link in told)
    scene.mark(true | false, "used")
    if not is_directed:
        return
    scene.mark(true & ~false, "on")
    scene.mark(false & ~true, "off")
    if parts.told == len(parts.links):
        for emptied in (each for each in parts.sets if each and not each & ~(false & ~true)):
            cells = parts.layout.cells_of(emptied)
            house = parts.layout.cells_in(parts.houses_of([emptied]))
            scene.outlines.append(("broken", house or cells))
    scene.mark(parts.supposed, "on")
    if parts.supposed and 1 not in numbers.values():
        scene.numbered[lowest_bit(parts.supposed)] = 1
        if len(parts.links) > _MOST_LINKS_OF_A_NET:
            _thin_out(scene, parts, numbers, true)


def _thin_out(scene: Scene, parts: StepParts, numbers: dict[int, int], true: int) -> None:
    """Keep only a large net's latest links, and number the digits that it has forced so far."""
    ends = [index for index in numbers if index < parts.told]
    latest = parts.links[max([-1, *ends[:-1]]) + 1 : parts.told]
    scene.arrows = [each._replace(number=None) for each in scene.arrows if each.link in latest]
    for index in ends:
        if parts.links[index].is_strong:
            scene.numbered[lowest_bit(parts.links[index].end)] = numbers[index]
    kept = true | parts.gone | union(link.start | link.end for link in latest)
    scene.marks = {each: pen for each, pen in scene.marks.items() if kept >> each & 1}
    scene.tints = [each for each in scene.tints if each[0] != "cell"]
    scene.tints.append(("cell", parts.layout.cells_of(kept)))


def _is_in_one_cell(parts: StepParts, link: Link) -> bool:
    return parts.layout.cells_of(link.start | link.end).bit_count() == 1


def add_sights(scene: Scene, parts: StepParts) -> None:
    """Add lines to what goes from the candidates that it sees, unless a house shows why."""
    layout = parts.layout
    pattern = parts.cells(parts.step.cells)
    is_in_one_house = not pattern or layout.groups_holding(pattern | layout.cells_of(parts.gone))
    if is_in_one_house and not parts.links:
        return
    for target in bits(parts.gone):
        sights = [(each, target) for each in bits(_seen_by(parts, target))]
        if len(scene.sights) + len(sights) <= _MOST_SIGHTS:
            scene.sights += sights
    for source, _ in scene.sights:
        if scene.marks.get(source, "") in ("", "used"):
            scene.marks[source] = "on"


def _seen_by(parts: StepParts, target: int) -> int:
    """Return the pattern's candidates of which one is true, and which all rule out `target`."""
    step, layout = parts.step, parts.layout
    seen = layout.conflicts[target]
    if step.base or step.blockers:
        return parts.mask(step.fins) & seen
    if parts.colours and not parts.are_cell_sets:
        if not parts.links:
            return 0
        own = [colour for colour in parts.colours if colour >> target & 1]
        return union(_nearest(parts, target, each & seen) for each in own or parts.colours)
    if any(link.is_strong for link in parts.links):
        if parts.gone >> target & parts.linked >> target & 1:
            return 0
        uses = Counter(node for link in parts.links for node in link[:2])
        starts = {link.start for link in parts.links if not link.is_strong}
        ends = [link.end for link in parts.links if link.is_strong and link.end not in starts]
        ends += [node for node, count in uses.items() if count == 1]
        if not parts.colours:  # A case of a forcing chain may need no link.
            ends.append(union(parts.sets) & ~parts.linked & seen)
        if found := union(node for node in ends if not node & ~seen):
            return found
        loop = (link.start | link.end for link in parts.links if not link.is_strong)
        return next((joint for joint in loop if not joint & ~seen), 0)
    cell = layout.cell_truths[target % layout.cell_count]
    if union(parts.sets) & cell or (step.technique or "").startswith(("Naked", "Hidden")):
        return 0
    return union(parts.sets) & seen & ~parts.mask(step.deadly)


def _nearest(parts: StepParts, target: int, candidates: int) -> int:
    """Return the mask of the candidate that is nearest to `target`, or 0 if there is none."""
    count = parts.layout.cell_count
    by_distance = sorted(
        bits(candidates), key=lambda each: abs(parts.offset(target % count, each % count))
    )
    return union(1 << each for each in by_distance[:1])


def _link_numbers(step: Step) -> dict[int, int]:
    """Return the number that is drawn on a link, by its index.

    Where the stages go through the links, the last link of each has that stage's number, from 1.
    """
    ends = [stage["links"] for stage in step.stages]
    if len(set(ends) - {0}) < 2:
        return {index: index + 1 for index in range(len(step.links))}
    return {end - 1: ends.index(end) + 1 for end in ends if end}
