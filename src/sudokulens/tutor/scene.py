"""What the picture of a step holds. The SVG diagram and the photo both draw this.

Cells and candidates are indexes and masks, as in layout.py. A *pen* is a name in `PENS`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from string import ascii_uppercase
from typing import NamedTuple

from sudokulens.tutor.finding import Link
from sudokulens.tutor.ladder import LADDER
from sudokulens.tutor.layout import bits, lowest_bit, union
from sudokulens.tutor.position import Position
from sudokulens.tutor.steps import Candidates, Step

# Past these numbers, such signs would hide more than they show.
_MOST_HOUSES_SHADED, _MOST_SIGHTS, _MOST_SUMS_TAGGED, _MOST_DEADLY_CELLS = 3, 8, 2, 12
_MOST_LINKS_OF_A_NET = 12
_COLOURS = 4  # the pens `set0` to `set3`, and `colour0` to `colour3`
_BY_CROSS_HATCHING = ("Hidden Single", "Pointing", "Claiming")
# These are told as a shape, and not link by link. Their links have no direction and no numbers.
_SHAPES = {
    technique.name
    for technique in LADDER
    if technique.family in ("single-digit patterns", "wings", "colouring", "uniqueness")
}


class Arrow(NamedTuple):
    """A link as it is drawn. One that is not yet told is left out, but keeps its room."""

    link: Link
    has_head: bool
    number: int | None
    is_told: bool
    is_newest: bool


@dataclass
class Scene:
    """The signs on one board.

    - `tints`, `outlines`: a pen and its cells, from the lowest to the topmost.
    - `faded`: the filled cells whose digits don't matter. `ringed` has those that matter most.
    - `rays`: from a placed digit to a cell that it blocks. `crossed` has all such cells.
    - `marks`: each candidate that is shown, with the pen of the shape behind it, or "" for none.
    - `struck`: the candidates that go. `placed` has those that are written large.
    - `numbered`: the candidates that have a stage's number beside them, rather than on a link.
    - `sights`: from a candidate of the pattern to one that it rules out.
    - `joins`: the pairs of cells that are the sides of a deadly pattern.
    - `keeps_places`: each mark has its usual place in the cell, even where few would fit larger.
    - `tags`: a short label by cell. `order` has the numbers of several placements.
    """

    tints: list[tuple[str, int]] = field(default_factory=list)
    outlines: list[tuple[str, int]] = field(default_factory=list)
    faded: int = 0
    ringed: int = 0
    rays: list[tuple[int, int]] = field(default_factory=list)
    crossed: int = 0
    marks: dict[int, str] = field(default_factory=dict)
    struck: int = 0
    placed: int = 0
    numbered: dict[int, int] = field(default_factory=dict)
    arrows: list[Arrow] = field(default_factory=list)
    sights: list[tuple[int, int]] = field(default_factory=list)
    joins: list[tuple[int, int]] = field(default_factory=list)
    tags: dict[int, str] = field(default_factory=dict)
    order: dict[int, int] = field(default_factory=dict)
    keeps_places: bool = False

    def mark(self, candidates: int, pen: str) -> None:
        """Show these candidates with this pen, in place of any that they had."""
        self.marks |= dict.fromkeys(bits(candidates), pen)


def scene_of(position: Position, step: Step, stage: int | None = None) -> Scene:
    """Return the picture of a step in the position before it, with no more than the step tells.

    `stage` is an index into the step's `stages`: the picture then ends with that one.
    """
    return _Composer(position, step, stage).compose()


def scene_of_run(position: Position, steps: Sequence[Step], first: int) -> Scene:
    """Return one picture of several placements, which are numbered from `first`."""
    scene, layout = Scene(), position.layout
    for number, step in enumerate(steps, first):
        placed = mask_of(position, step.placements)
        scene.placed |= placed
        scene.order |= dict.fromkeys(bits(layout.cells_of(placed)), number)
    scene.tints.append(("cell", layout.cells_of(scene.placed)))
    return scene


def mask_of(position: Position, candidates: Candidates) -> int:
    """Return candidates that are named by cell and symbol as a mask."""
    layout = position.layout
    return union(
        layout.digit_at(position.symbols.index(symbol), 1 << layout.shape.cell_named(name))
        for name, symbol in candidates
    )


def link_numbers(step: Step) -> dict[int, int]:
    """Return the number that is drawn on a link, by its index.

    Where the stages go through the links, the last link of each has that stage's number, from 1.
    """
    ends = [stage["links"] for stage in step.stages]
    if len(set(ends) - {0}) < 2:
        return {index: index + 1 for index in range(len(step.links))}
    return {end - 1: ends.index(end) + 1 for end in ends if end}


class _Composer:
    """Builds one scene. Each `_add` method adds one kind of sign, if the step has it."""

    def __init__(self, position: Position, step: Step, stage: int | None) -> None:
        self._position, self._layout, self._step = position, position.layout, step
        self._scene = Scene()
        self._filled = self._layout.cells_of(position.placed)
        self._sets = [self._mask(each) for each in step.sets]
        self._colours = [self._mask(each) for each in step.colours]
        self._placed, self._gone = self._mask(step.placements), self._mask(step.eliminations)
        self._links = [
            Link(self._mask(each["start"]), self._mask(each["end"]), each["strong"])
            for each in step.links
        ]
        self._linked = union(link.start | link.end for link in self._links)
        counts = [0, *(each["links"] for each in step.stages)]
        if stage is None:
            self._told = self._told_before = len(self._links)
        else:
            stage = range(len(step.stages))[stage]
            self._told_before, self._told = counts[stage : stage + 2]
        self._has_result = stage in (None, len(step.stages) - 1) or not self._links

    def compose(self) -> Scene:
        step = self._step
        if not (step.placements or step.eliminations or step.sets or step.links):
            self._add_pointers()
            return self._scene
        self._add_houses()
        self._add_pattern()
        self._add_blockers()
        self._add_links()
        self._add_colours()
        self._add_deadly_pattern()
        self._add_sums()
        self._add_leftovers()
        self._scene.mark(self._mask(step.fins), "fin")
        if self._has_result:
            self._add_sights()
            self._add_result()
        return self._scene

    def _add_pointers(self) -> None:
        """Add what a hint below level 3 tells: digits, or else houses and perhaps cells."""
        step, scene, cells = self._step, self._scene, self._cells(self._step.cells)
        if not step.units:
            scene.ringed = self._holding(step.digits)
            scene.tints.append(("cell", scene.ringed))
        units = self._groups(step.units)
        self._shade(units, outlined=True)
        scene.tints.append(("cell", cells or self._layout.cells_in(units)))
        scene.outlines += [("frame", 1 << cell) for cell in bits(cells)]

    def _add_houses(self) -> None:
        """Shade the houses that the argument starts from, and outline those where it strikes."""
        step, layout = self._step, self._layout
        pattern = self._cells(step.cells)
        shared = layout.groups_holding(pattern) if pattern and self._gone else []
        struck = [g for g in shared if layout.groups[g] & layout.cells_of(self._gone)]
        cover = self._groups(step.cover)
        if step.base:
            self._shade(self._groups(step.base), outlined=True)
        elif step.sums or step.leftovers:
            is_in_one_cage = any(group in layout.cages for group in struck)
            self._shade(() if is_in_one_cage or any(s["houses"] for s in step.sums) else struck)
        elif self._colours and not self._links and not self._are_cell_sets:
            homes = (layout.groups_holding(layout.cells_of(each))[:1] for each in self._colours)
            self._shade(group for home in homes for group in home)
        elif step.technique == "Naked Single":
            self._shade(layout.groups_holding(pattern))
        elif step.technique in ("Pointing", "Claiming"):
            units = self._groups(step.units)
            self._shade(units, outlined=True)
            cover = [group for group in struck if group not in units][:1]
        elif len(self._sets) <= 1 and not self._links:
            self._shade(self._groups(step.units), outlined=True)
        elif self._told_before < self._told:
            newest = self._links[self._told_before : self._told]
            self._shade(self._houses_of([union(k.start | k.end for k in newest if k.is_strong)]))
        elif not self._gone & self._linked:  # A contradiction shows only the house where it ends.
            houses = self._houses_of(self._sets)
            self._shade((houses or struck) if len(houses) <= _MOST_HOUSES_SHADED else ())
        self._scene.outlines += [("cover", layout.groups[group]) for group in cover]

    def _add_pattern(self) -> None:
        step, scene, layout = self._step, self._scene, self._layout
        scene.mark(self._mask(step.candidates) | self._gone | self._linked, "")
        if not (self._placed or self._links or step.sums or step.leftovers or self._are_cell_sets):
            scene.mark(union(self._sets), "used")
        is_tinted_by_part = self._are_cell_sets or step.leftovers or step.deadly
        if self._links and not self._are_cell_sets:
            told = union(link.start | link.end for link in self._links[: self._told])
            scene.tints.append(("cell", layout.cells_of(told)))
        elif not is_tinted_by_part:
            scene.tints.append(("cell", self._cells(step.cells)))
        if step.technique != "Full House" and not (step.sums or step.leftovers):
            is_about_digits = all(layout.cells_of(each).bit_count() > 1 for each in self._sets)
            digits = step.digits if is_about_digits or step.technique == "Hidden Single" else ()
            scene.faded = self._filled & ~self._holding(digits)

    def _add_blockers(self) -> None:
        """Add the placed digits that rule out the rest, and what earlier steps ruled out."""
        step, scene, layout = self._step, self._scene, self._layout
        is_hatched = step.technique in _BY_CROSS_HATCHING
        for blocker in step.blockers:
            cell, blocked = layout.shape.cell_named(blocker["cell"]), self._cells(blocker["cells"])
            scene.ringed |= 1 << cell
            if step.technique != "Naked Single":
                scene.crossed |= blocked & ~layout.cells_of(self._gone)
                scene.rays += [(cell, end) for end in self._farthest(cell, blocked)]
        scene.faded &= ~scene.ringed
        if is_hatched and step.digits:
            house = layout.cells_in(self._groups(step.units))
            truth = layout.digit_at(self._position.symbols.index(step.digits[0]), house)
        elif step.technique == "Naked Single":
            truth = layout.any_digit_at(layout.cells_of(self._placed))
        else:
            return
        lost = truth & layout.any_digit_at(self._position.empty) & ~self._position.candidates
        unblocked = (c for c in bits(lost) if not layout.conflicts[c] & self._position.placed)
        scene.mark(union(1 << each for each in unblocked), "earlier")

    def _add_links(self) -> None:
        """Add the arrows, and show which candidates are true and which false along them."""
        scene, told = self._scene, self._links[: self._told]
        kinds = {link.is_strong for link in self._links}
        is_in_order = len(kinds) == 2 or bool(self._gone & self._linked and not self._colours)
        is_directed = is_in_order and self._step.technique not in _SHAPES
        numbers = link_numbers(self._step) if is_directed and len(self._links) > 1 else {}
        scene.arrows = [
            Arrow(
                link,
                is_directed,
                numbers.get(n),
                n < self._told,
                self._told_before <= n < self._told,
            )
            for n, link in enumerate(self._links)
            if n in numbers or link.is_strong or not self._is_in_one_cell(link)
        ]
        true = union(link.end if link.is_strong else link.start for link in told)
        false = union(link.start if link.is_strong else link.end for link in told)
        scene.mark(true | false, "used")
        if not is_directed:
            return
        scene.mark(true & ~false, "on")
        scene.mark(false & ~true, "off")
        if self._told == len(self._links):
            for emptied in (each for each in self._sets if each and not each & ~(false & ~true)):
                cells = self._layout.cells_of(emptied)
                house = self._layout.cells_in(self._houses_of([emptied]))
                scene.outlines.append(("broken", house or cells))
        first = self._links[0]
        if self._gone & first.start and not first.is_strong:
            scene.mark(first.start, "on")
            if 1 not in numbers.values():
                scene.numbered[lowest_bit(first.start)] = 1
                if len(self._links) > _MOST_LINKS_OF_A_NET:
                    self._thin_out(numbers, true)

    def _thin_out(self, numbers: dict[int, int], true: int) -> None:
        """Keep only a large net's latest links, and number the digits that it has forced so far."""
        scene, ends = self._scene, [index for index in numbers if index < self._told]
        latest = self._links[max([-1, *ends[:-1]]) + 1 : self._told]
        scene.arrows = [each._replace(number=None) for each in scene.arrows if each.link in latest]
        for index in ends:
            if self._links[index].is_strong:
                scene.numbered[lowest_bit(self._links[index].end)] = numbers[index]
        kept = true | self._gone | union(link.start | link.end for link in latest)
        scene.marks = {each: pen for each, pen in scene.marks.items() if kept >> each & 1}
        scene.tints = [each for each in scene.tints if each[0] != "cell"]
        scene.tints.append(("cell", self._layout.cells_of(kept)))

    def _is_in_one_cell(self, link: Link) -> bool:
        return self._layout.cells_of(link.start | link.end).bit_count() == 1

    @property
    def _are_cell_sets(self) -> bool:
        """Whether the colours are sets of whole cells, rather than single candidates."""
        layout, candidates = self._layout, self._position.candidates
        whole = (layout.any_digit_at(layout.cells_of(each)) & candidates for each in self._colours)
        return bool(self._colours) and list(whole) == self._colours

    def _add_colours(self) -> None:
        scene, are_cell_sets = self._scene, self._are_cell_sets
        for index, colour in enumerate(self._colours):
            if are_cell_sets:
                self._add_set(index, self._layout.cells_of(colour), ascii_uppercase[index % 26])
            else:
                scene.mark(colour, f"colour{index % _COLOURS}")

    def _add_set(self, index: int, cells: int, tag: str) -> None:
        self._scene.tints.append((f"set{index % _COLOURS}", cells))
        for cell in bits(cells) if tag else ():
            self._scene.tags[cell] = self._scene.tags.get(cell, "") + tag

    def _add_deadly_pattern(self) -> None:
        """Add the candidates that would allow two solutions, and ring those that prevent it."""
        scene, layout, deadly = self._scene, self._layout, self._mask(self._step.deadly)
        if not deadly:
            return
        cells, candidates = layout.cells_of(deadly), self._position.candidates
        extras = layout.any_digit_at(cells) & candidates & ~deadly
        is_a_grave = cells.bit_count() > _MOST_DEADLY_CELLS or cells == self._position.empty
        scene.mark(deadly & candidates, "" if is_a_grave else "deadly")
        scene.mark(extras, "used")
        scene.tints.append(("cell", layout.cells_of(extras) if is_a_grave else cells))
        scene.ringed |= cells & self._filled
        scene.faded &= ~cells
        for one, other in () if is_a_grave else combinations(bits(cells), 2):
            homes = layout.houses_holding(1 << one | 1 << other)
            if any(layout.rules.houses[home].is_line for home in homes):
                scene.joins.append((one, other))

    def _add_sums(self) -> None:
        """Add the houses and cages that a sum comes from, its cells, and what they add up to."""
        sums, scene = self._step.sums, self._scene
        are_few = len(sums) <= _MOST_SUMS_TAGGED
        for index, each in enumerate(sums):
            added, taken = self._cells(each["cells"]), self._cells(each["minus"])
            cages, houses = self._groups(each["cages"]), self._groups(each["houses"])
            scene.tints.insert(0, ("unit", self._layout.cells_in(houses if are_few else ())))
            if are_few or not each["houses"]:
                scene.outlines += [("named", self._layout.groups[cage]) for cage in cages]
            self._add_set(index * are_few, added, "")
            self._add_set(index * are_few + 1, taken, "B" * are_few)
            is_printed = not each["houses"] and added == self._layout.cells_in(cages)
            if are_few and added and not is_printed and not added & self._cells_placed:
                total = f"B{each['total']:+}".removesuffix("+0") if taken else each["total"]
                scene.tags[added.bit_length() - 1] = f"={total}"

    def _add_leftovers(self) -> None:
        for each in self._step.leftovers:
            self._shade(self._groups(each["lines"]))
            regions = self._layout.cells_in(self._groups(each["regions"]))
            self._scene.outlines.append(("cover", regions))
            self._add_set(0, self._cells(each["innies"]), "A")
            self._add_set(1, self._cells(each["outies"]), "B")
            decided = {symbol for _, symbol in self._step.placements + self._step.eliminations}
            self._scene.ringed |= self._holding(decided) & self._cells(each["innies"] + each["outies"])

    def _add_sights(self) -> None:
        """Add lines to what goes from the candidates that it sees, unless a house shows why."""
        layout, scene = self._layout, self._scene
        pattern = self._cells(self._step.cells)
        if not pattern or layout.groups_holding(pattern | layout.cells_of(self._gone)):
            if not self._links:
                return
        for target in bits(self._gone):
            sights = [(each, target) for each in bits(self._seen_by(target))]
            if len(scene.sights) + len(sights) <= _MOST_SIGHTS:
                scene.sights += sights
        for source, _ in scene.sights:
            if scene.marks.get(source, "") in ("", "used"):
                scene.marks[source] = "on"

    def _seen_by(self, target: int) -> int:
        """Return the pattern's candidates of which one is true, and which all rule out `target`."""
        step, layout = self._step, self._layout
        seen = layout.conflicts[target]
        if step.base or step.technique in _BY_CROSS_HATCHING:
            return self._mask(step.fins) & seen
        if self._colours and not self._are_cell_sets:
            if not self._links:
                return 0
            own = [colour for colour in self._colours if colour >> target & 1]
            return union(self._nearest(target, each & seen) for each in own or self._colours)
        if any(link.is_strong for link in self._links):
            if self._gone >> target & self._linked >> target & 1:
                return 0
            uses = Counter(node for link in self._links for node in link[:2])
            starts = {link.start for link in self._links if not link.is_strong}
            ends = [link.end for link in self._links if link.is_strong and link.end not in starts]
            ends += [node for node, count in uses.items() if count == 1]
            if not self._colours:  # A case of a forcing chain may need no link.
                ends.append(union(self._sets) & ~self._linked & seen)
            if found := union(node for node in ends if not node & ~seen):
                return found
            loop = (link.start | link.end for link in self._links if not link.is_strong)
            return next((joint for joint in loop if not joint & ~seen), 0)
        cell = layout.cell_truths[target % layout.cell_count]
        if union(self._sets) & cell or (step.technique or "").startswith(("Naked", "Hidden")):
            return 0
        return union(self._sets) & seen & ~self._mask(step.deadly)

    def _add_result(self) -> None:
        scene, layout = self._scene, self._layout
        scene.struck = self._gone
        for each in bits(self._gone):
            if not scene.marks[each].startswith("colour"):
                scene.marks[each] = "gone"
        cells = self._cells_placed
        in_cells = layout.any_digit_at(cells)
        is_argued_there = in_cells & (self._linked | self._mask(self._step.deadly))
        if is_argued_there or any(scene.marks.get(each) == "earlier" for each in bits(in_cells)):
            # A large digit would hide the other candidates of its cell, which the argument needs.
            scene.mark(self._placed, "on")
            scene.outlines.append(("frame", cells))
        else:
            scene.placed = self._placed
            scene.marks = {c: pen for c, pen in scene.marks.items() if not in_cells >> c & 1}
            scene.struck &= ~in_cells

    @property
    def _cells_placed(self) -> int:
        return self._layout.cells_of(self._placed)

    def _shade(self, groups: Iterable[int], outlined: bool = False) -> None:
        """Tint the groups. Cages get an outline, as do houses where windows have a tint too."""
        layout, groups = self._layout, list(groups)
        self._scene.tints.append(("unit", layout.cells_in(groups)))
        for group in groups:
            if outlined or group in layout.cages or layout.rules.windows:
                self._scene.outlines.append(("named", layout.groups[group]))

    def _houses_of(self, sets: Iterable[int]) -> list[int]:
        """Return, for each set that is all of a digit's places in some house, that house."""
        layout, named, found = self._layout, self._groups(self._step.units), []
        for each in filter(None, sets):
            digit, cells = lowest_bit(each) // layout.cell_count, layout.cells_of(each)
            if each == layout.digit_at(digit, cells):
                places = self._position.places[digit]
                homes = [
                    h for h in layout.houses_holding(cells) if layout.houses[h] & places == cells
                ]
                # The links of a pattern are named by their lines, which come after the block.
                is_about_named = len(named) == 1
                found += [home for home in homes if home in named and is_about_named] or homes[-1:]
        return list(dict.fromkeys(found))

    def _farthest(self, origin: int, cells: int) -> list[int]:
        """Return the farthest of the cells in each direction from `origin`."""
        ends = {}
        for cell in sorted(bits(cells), key=lambda cell: abs(self._offset(origin, cell))):
            way = self._offset(origin, cell) / abs(self._offset(origin, cell))
            ends[round(way.real, 3), round(way.imag, 3)] = cell
        return list(ends.values())

    def _nearest(self, target: int, candidates: int) -> int:
        """Return the mask of the candidate that is nearest to `target`, or 0 if there is none."""
        count = self._layout.cell_count
        by_distance = sorted(
            bits(candidates), key=lambda each: abs(self._offset(target % count, each % count))
        )
        return union(1 << each for each in by_distance[:1])

    def _offset(self, origin: int, cell: int) -> complex:
        places = self._layout.shape.places
        return complex(*places[cell]) - complex(*places[origin])

    def _holding(self, symbols: Iterable[str]) -> int:
        """Return the cells in which any of these symbols is placed."""
        position = self._position
        digits = map(position.symbols.index, symbols)
        return union(self._layout.cells_with(digit, position.placed) for digit in digits)

    def _mask(self, candidates: Candidates) -> int:
        return mask_of(self._position, candidates)

    def _cells(self, names: Iterable[str]) -> int:
        return union(1 << self._layout.shape.cell_named(name) for name in names)

    def _groups(self, names: Sequence[str]) -> list[int]:
        every = range(len(self._layout.groups)) if names else ()
        rules, groups = self._layout.rules, self._layout.rules.groups
        return [index for index in every if rules.name_of(groups[index]) in names]
