"""Decides what a step's picture holds. Each `_add` function adds one kind of sign."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations
from string import ascii_uppercase

from sudokulens.tutor.layout import bits, union
from sudokulens.tutor.pictures.links import add_links, add_sights
from sudokulens.tutor.pictures.parts import StepParts, mask_of
from sudokulens.tutor.pictures.scene import Scene
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Step

# Past these numbers, such signs would hide more than they show.
_MOST_HOUSES_SHADED, _MOST_SUMS_TAGGED, _MOST_DEADLY_CELLS = 3, 2, 12
_COLOURS = 4  # the pens `set0` to `set3`, and `colour0` to `colour3`
_BY_CROSS_HATCHING = ("Hidden Single", "Pointing", "Claiming")


def scene_of(position: Position, step: Step, stage: int | None = None) -> Scene:
    """Return the picture of a step in the position before it, with no more than the step tells.

    `stage` is an index into the step's `stages`: the picture then ends with that one.
    """
    scene, parts = Scene(), StepParts(position, step, stage)
    if not (step.placements or step.eliminations or step.sets or step.links):
        _add_pointers(scene, parts)
        return scene
    _add_houses(scene, parts)
    _add_pattern(scene, parts)
    _add_blockers(scene, parts)
    add_links(scene, parts)
    _add_colours(scene, parts)
    _add_deadly_pattern(scene, parts)
    _add_sums(scene, parts)
    _add_leftovers(scene, parts)
    scene.mark(parts.mask(step.fins), "fin")
    if parts.has_result:
        add_sights(scene, parts)
        _add_result(scene, parts)
    else:
        told = union(link.start | link.end for link in parts.links[: parts.told])
        in_sight = parts.layout.cells_of(union([told or parts.opening, *parts.colours]))
        later = parts.layout.any_digit_at(parts.layout.every_cell & ~in_sight)
        scene.untold = later | parts.gone & ~parts.linked
    return scene


def scene_of_run(position: Position, steps: Sequence[Step], first: int) -> Scene:
    """Return one picture of several placements, which are numbered from `first`."""
    scene, layout = Scene(), position.layout
    for number, step in enumerate(steps, first):
        placed = mask_of(position, step.placements)
        scene.placed |= placed
        scene.order |= dict.fromkeys(bits(layout.cells_of(placed)), number)
    scene.tints.append(("cell", layout.cells_of(scene.placed)))
    return scene


def _add_pointers(scene: Scene, parts: StepParts) -> None:
    """Add what a hint below level 3 tells: digits, or else houses and perhaps cells."""
    step, cells = parts.step, parts.cells(parts.step.cells)
    if not step.units:
        scene.ringed = parts.holding(step.digits)
        scene.tints.append(("cell", scene.ringed))
    units = parts.groups(step.units)
    _shade(scene, parts, units, outlined=True)
    scene.tints.append(("cell", cells or parts.layout.cells_in(units)))
    scene.outlines += [("frame", 1 << cell) for cell in bits(cells)]


def _add_houses(scene: Scene, parts: StepParts) -> None:
    """Shade the houses that the argument starts from, and outline those where it strikes."""
    step, layout = parts.step, parts.layout
    pattern = parts.cells(step.cells)
    shared = layout.groups_holding(pattern) if pattern and parts.gone else []
    struck = [g for g in shared if layout.groups[g] & layout.cells_of(parts.gone)]
    cover = parts.groups(step.cover)
    if step.base:
        _shade(scene, parts, parts.groups(step.base), outlined=True)
    elif step.sums or step.leftovers:
        is_in_one_cage = any(group in layout.cages for group in struck)
        _shade(
            scene, parts, () if is_in_one_cage or any(s["houses"] for s in step.sums) else struck
        )
    elif parts.colours and not parts.links and not parts.are_cell_sets:
        homes = (layout.groups_holding(layout.cells_of(each))[:1] for each in parts.colours)
        _shade(scene, parts, [group for home in homes for group in home])
    elif step.technique == "Naked Single":
        _shade(scene, parts, layout.groups_holding(pattern))
    elif step.technique in ("Pointing", "Claiming"):
        units = parts.groups(step.units)
        _shade(scene, parts, units, outlined=True)
        cover = [group for group in struck if group not in units][:1]
    elif len(parts.sets) <= 1 and not (parts.links or step.deadly):
        _shade(scene, parts, parts.groups(step.units), outlined=True)
    elif parts.told_before < parts.told:
        newest = parts.links[parts.told_before : parts.told]
        _shade(
            scene, parts, parts.houses_of([union(k.start | k.end for k in newest if k.is_strong)])
        )
    elif not parts.supposed:  # A contradiction shows only the house where it ends.
        houses = parts.houses_of(parts.sets)
        _shade(scene, parts, (houses or struck) if len(houses) <= _MOST_HOUSES_SHADED else ())
    scene.outlines += [("cover", layout.groups[group]) for group in cover]


def _add_pattern(scene: Scene, parts: StepParts) -> None:
    step, layout = parts.step, parts.layout
    scene.mark(parts.mask(step.candidates) | parts.gone | parts.linked, "")
    if not (parts.placed or parts.links or step.sums or step.leftovers or parts.are_cell_sets):
        scene.mark(union(parts.sets), "used")
    is_tinted_by_part = parts.are_cell_sets or step.leftovers or step.deadly
    if parts.links and not parts.are_cell_sets:
        told = union(link.start | link.end for link in parts.links[: parts.told])
        scene.tints.append(("cell", layout.cells_of(told)))
    elif not is_tinted_by_part:
        scene.tints.append(("cell", parts.cells(step.cells)))
    if step.technique != "Full House" and not (step.sums or step.leftovers):
        is_about_digits = all(layout.cells_of(each).bit_count() > 1 for each in parts.sets)
        digits = step.digits if is_about_digits or step.technique == "Hidden Single" else ()
        scene.faded = parts.filled & ~parts.holding(digits)


def _add_blockers(scene: Scene, parts: StepParts) -> None:
    """Add the placed digits that rule out the rest, and what earlier steps ruled out."""
    step, layout = parts.step, parts.layout
    is_hatched = step.technique in _BY_CROSS_HATCHING
    for blocker in step.blockers:
        cell, blocked = layout.shape.cell_named(blocker["cell"]), parts.cells(blocker["cells"])
        scene.ringed |= 1 << cell
        if step.technique != "Naked Single":
            scene.crossed |= blocked & ~layout.cells_of(parts.gone)
            scene.rays += [(cell, end) for end in _farthest(parts, cell, blocked)]
    scene.faded &= ~scene.ringed
    if is_hatched and step.digits:
        house = layout.cells_in(parts.groups(step.units))
        truth = layout.digit_at(parts.position.symbols.index(step.digits[0]), house)
    elif step.technique == "Naked Single":
        truth = layout.any_digit_at(layout.cells_of(parts.placed))
    else:
        return
    lost = truth & layout.any_digit_at(parts.position.empty) & ~parts.position.candidates
    unblocked = (c for c in bits(lost) if not layout.conflicts[c] & parts.position.placed)
    scene.mark(union(1 << each for each in unblocked), "earlier")


def _add_colours(scene: Scene, parts: StepParts) -> None:
    are_cell_sets = parts.are_cell_sets
    for index, colour in enumerate(parts.colours):
        if are_cell_sets:
            _add_set(
                scene, parts, index, parts.layout.cells_of(colour), ascii_uppercase[index % 26]
            )
        else:
            scene.mark(colour, f"colour{index % _COLOURS}")


def _add_set(scene: Scene, parts: StepParts, index: int, cells: int, tag: str) -> None:
    scene.tints.append((f"set{index % _COLOURS}", cells))
    for cell in bits(cells) if tag else ():
        scene.tags[cell] = scene.tags.get(cell, "") + tag


def _add_deadly_pattern(scene: Scene, parts: StepParts) -> None:
    """Add the candidates that would allow two solutions, and ring those that prevent it."""
    layout, deadly = parts.layout, parts.mask(parts.step.deadly)
    if not deadly:
        return
    cells, candidates = layout.cells_of(deadly), parts.position.candidates
    extras = layout.any_digit_at(cells) & candidates & ~deadly
    is_a_grave = cells.bit_count() > _MOST_DEADLY_CELLS or cells == parts.position.empty
    scene.mark(deadly & candidates, "" if is_a_grave else "deadly")
    scene.mark(extras, "used")
    scene.tints.append(("cell", layout.cells_of(extras) if is_a_grave else cells))
    scene.ringed |= cells & parts.filled
    scene.faded &= ~cells
    for one, other in () if is_a_grave else combinations(bits(cells), 2):
        homes = layout.houses_holding(1 << one | 1 << other)
        if any(layout.rules.houses[home].is_line for home in homes):
            scene.joins.append((one, other))


def _add_sums(scene: Scene, parts: StepParts) -> None:
    """Add the houses and cages that a sum comes from, its cells, and what they add up to."""
    sums = parts.step.sums
    are_few = len(sums) <= _MOST_SUMS_TAGGED
    for index, each in enumerate(sums):
        added, taken = parts.cells(each["cells"]), parts.cells(each["minus"])
        cages, houses = parts.groups(each["cages"]), parts.groups(each["houses"])
        scene.tints.insert(0, ("unit", parts.layout.cells_in(houses if are_few else ())))
        if are_few or not each["houses"]:
            scene.outlines += [("named", parts.layout.groups[cage]) for cage in cages]
        _add_set(scene, parts, index * are_few, added, "")
        _add_set(scene, parts, index * are_few + 1, taken, "B" * are_few)
        is_printed = not each["houses"] and added == parts.layout.cells_in(cages)
        if are_few and added and not is_printed and not added & parts.cells_placed:
            total = f"B{each['total']:+}".removesuffix("+0") if taken else each["total"]
            scene.tags[added.bit_length() - 1] = f"={total}"


def _add_leftovers(scene: Scene, parts: StepParts) -> None:
    for each in parts.step.leftovers:
        _shade(scene, parts, parts.groups(each["lines"]))
        regions = parts.layout.cells_in(parts.groups(each["regions"]))
        scene.outlines.append(("cover", regions))
        _add_set(scene, parts, 0, parts.cells(each["innies"]), "A")
        _add_set(scene, parts, 1, parts.cells(each["outies"]), "B")
        decided = {symbol for _, symbol in parts.step.placements + parts.step.eliminations}
        scene.ringed |= parts.holding(decided) & parts.cells(each["innies"] + each["outies"])


def _add_result(scene: Scene, parts: StepParts) -> None:
    layout = parts.layout
    scene.struck = parts.gone
    for each in bits(parts.gone):
        if not scene.marks[each].startswith("colour"):
            scene.marks[each] = "gone"
    cells = parts.cells_placed
    in_cells = layout.any_digit_at(cells)
    is_argued_there = in_cells & (parts.linked | parts.mask(parts.step.deadly))
    if is_argued_there or any(scene.marks.get(each) == "earlier" for each in bits(in_cells)):
        # A large digit would hide the other candidates of its cell, which the argument needs.
        scene.mark(parts.placed, "on")
        scene.outlines.append(("frame", cells))
    else:
        scene.placed = parts.placed
        scene.marks = {c: pen for c, pen in scene.marks.items() if not in_cells >> c & 1}
        scene.struck &= ~in_cells


def _shade(scene: Scene, parts: StepParts, groups: Iterable[int], outlined: bool = False) -> None:
    """Tint the groups. Cages get an outline, as do houses where windows have a tint too."""
    layout, groups = parts.layout, list(groups)
    scene.tints.append(("unit", layout.cells_in(groups)))
    for group in groups:
        if outlined or group in layout.cages or layout.rules.windows:
            scene.outlines.append(("named", layout.groups[group]))


def _farthest(parts: StepParts, origin: int, cells: int) -> list[int]:
    """Return the farthest of the cells in each direction from `origin`."""
    ends = {}
    for cell in sorted(bits(cells), key=lambda cell: abs(parts.offset(origin, cell))):
        way = parts.offset(origin, cell) / abs(parts.offset(origin, cell))
        ends[round(way.real, 3), round(way.imag, 3)] = cell
    return list(ends.values())
