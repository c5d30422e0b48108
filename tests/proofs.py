"""Judges a step by its stated pattern alone. It shares no code with the tutor.

It takes only the names and cells of the houses and cages from a puzzle's rules.
"""

from collections import Counter
from functools import cache


class Board:
    """Candidates are (cell, symbol), as in a step."""

    def __init__(self, rules, symbols, digits, candidates=None, givens=None):
        """Without `candidates`, it has all that the digits allow. `givens` defaults to them."""
        names = [rules.shape.cell_name(cell) for cell in range(len(digits))]
        self.symbols, self.filled = symbols, {}
        self.clues = {n for n, symbol in zip(names, givens or digits, strict=True) if symbol != "."}
        self.values = {symbol: value for value, symbol in enumerate(symbols, 1)}
        self.houses = {house.name: {names[c] for c in house.cells} for house in rules.houses}
        self.cages = {rules.name_of(cage): {names[c] for c in cage.cells} for cage in rules.cages}
        self.groups = self.houses | self.cages
        self.totals = {name: sum(self.values.values()) for name in self.groups}
        for cage in (cage for cage in rules.cages if len(cage.cells) < len(symbols)):
            self.totals[rules.name_of(cage)] = cage.sum
        self.homes = {n: [g for g, cells in self.groups.items() if n in cells] for n in names}
        self.conflicts = cache(self._conflicts)
        self.candidates = set(candidates or ((n, symbol) for n in names for symbol in symbols))
        for placed in zip(names, digits, strict=True):
            if placed[1] != ".":
                self.place(placed)

    def rules(self, candidate):
        """The sets that it belongs to, of each of which exactly one holds."""
        cell, symbol = candidate
        return {cell, *((home, symbol) for home in self.homes[cell] if home in self.houses)}

    def _conflicts(self, candidate):
        cell, symbol = candidate
        peers = {(peer, symbol) for home in self.homes[cell] for peer in self.groups[home]}
        return (peers | {(cell, other) for other in self.symbols}) - {candidate}

    def place(self, placed):
        self.filled[placed[0]] = placed[1]
        self.candidates -= self.conflicts(placed) | {placed}

    def play(self, step):
        self.candidates -= set(map(tuple, step.eliminations))
        for placed in step.placements:
            self.place(tuple(placed))

    def justifies(self, step):
        sets = [set(map(tuple, each)) for each in step.sets]
        results = [tuple(each) for each in step.placements + step.eliminations]
        if not results or not self.candidates.issuperset(results):
            return False
        if not all(map(self._must_hold, sets)):
            return False
        if deadly := set(map(tuple, step.deadly)):
            cells = {cell for cell, _ in deadly}
            if set(Counter(rule for each in deadly for rule in self.rules(each)).values()) != {2}:
                return False
            if any(cells & cage for cage in self.cages.values()):
                return False
            if cells & self.clues or not deadly >= {
                e for e in self.filled.items() if e[0] in cells
            }:
                return False
            sets.append({each for each in self.candidates - deadly if each[0] in cells})
        if not (all(map(self._is_sum, step.sums)) and all(map(self._is_law, step.leftovers))):
            return False
        equations = [self._equation(each) for each in step.sums]
        equations += [equation for each in step.leftovers for equation in self._counts(each)]
        # A cell whose candidates the step doesn't state may have any symbol.
        stated = {cell for some in sets for cell, _ in some if some == self._options(cell)}
        free = {cell for weights, _ in equations for cell in weights} - stated
        sets += [{(cell, symbol) for symbol in self.symbols} for cell in sorted(free)]
        every = set().union(*sets)
        return not any(
            self._can_hold(every | {gone}, [{gone}, *sets], equations)
            for gone in map(tuple, step.eliminations)
        ) and not any(
            self._can_hold(every - {tuple(placed)}, sets, equations) for placed in step.placements
        )

    def _options(self, cell):
        return {(cell, symbol) for symbol in self.symbols} & self.candidates

    def _must_hold(self, some):
        """Whether these are all the candidates that some rule has left."""
        return any(
            some
            == (
                self._options(rule)
                if isinstance(rule, str)
                else {(cell, rule[1]) for cell in self.houses[rule[0]]} & self.candidates
            )
            for rule in set.intersection(*map(self.rules, some))
        )

    def _difference(self, added, subtracted):
        """How much more often each cell is in the first groups than in the second, if at all."""
        times = Counter(cell for name in added for cell in self.groups[name])
        times.subtract(cell for name in subtracted for cell in self.groups[name])
        return {cell: count for cell, count in times.items() if count}

    def _is_sum(self, stated):
        """Whether its houses less its cages, or the reverse, give just this sum."""
        signs = dict.fromkeys(stated["cells"], 1) | dict.fromkeys(stated["minus"], -1)
        sides = stated["houses"], stated["cages"]
        if any(self.totals[name] is None for name in stated["cages"]):
            return False
        for added, subtracted in (sides, sides[::-1]):
            times = self._difference(added, subtracted)
            total = sum(map(self.totals.get, added)) - sum(map(self.totals.get, subtracted))
            for cell in times.keys() & self.filled.keys():
                total -= times.pop(cell) * self.values[self.filled[cell]]
            if (times, total) == (signs, stated["total"]):
                return True
        return False

    def _is_law(self, stated):
        lines, regions = stated["lines"], stated["regions"]
        signs = dict.fromkeys(stated["innies"], 1) | dict.fromkeys(stated["outies"], -1)
        are_houses = len(lines) == len(regions) and self.houses.keys() >= {*lines, *regions}
        return are_houses and self._difference(lines, regions) == signs

    def _equation(self, stated):
        """What each symbol weighs in each cell, and what the weights must add up to."""
        negative = {symbol: -value for symbol, value in self.values.items()}
        weights = dict.fromkeys(stated["cells"], self.values)
        return weights | dict.fromkeys(stated["minus"], negative), stated["total"]

    def _counts(self, stated):
        """An equation for each symbol: it is as often among the innies as among the outies."""
        signs = dict.fromkeys(stated["innies"], 1) | dict.fromkeys(stated["outies"], -1)
        for symbol in self.symbols:
            empty = (cell for cell in signs if cell not in self.filled)
            weights = {c: {s: signs[c] * (s == symbol) for s in self.symbols} for c in empty}
            yield weights, -sum(signs[cell] for cell in signs if self.filled.get(cell) == symbol)

    def _can_hold(self, alive, sets, equations):
        """Whether one of each set can be true, with no two in conflict and every equation met."""
        before = None
        while alive != before:
            before = alive
            for some in sets:
                if not (left := some & alive):
                    return False
                if len(left) == 1:
                    alive = alive - self.conflicts(*left)
            if alive == before:
                if not all(self._can_add_up(alive, *equation) for equation in equations):
                    return False
                for weights, total in equations:
                    own = {each for each in alive if each[0] in weights}
                    fits = (
                        e for e in own if self._can_add_up(own - self.conflicts(e), weights, total)
                    )
                    alive = alive - (own - set(fits))
        true = set().union(*(left for some in sets if len(left := some & alive) == 1))
        unmet = [some & alive for some in sets if not some & true]
        return not unmet or any(
            self._can_hold(alive, [{chosen}, *sets], equations) for chosen in min(unmet, key=len)
        )

    def _can_add_up(self, alive, weights, total):
        """Whether each cell of an equation can take a candidate, so that they make the total."""
        if not weights:
            return total == 0
        options = {c: [w for s, w in weights[c].items() if (c, s) in alive] for c in weights}
        if not all(options.values()):
            return False
        if not sum(map(min, options.values())) <= total <= sum(map(max, options.values())):
            return False
        cell = min(options, key=lambda cell: len(options[cell]))
        others = {other: its for other, its in weights.items() if other != cell}
        return any(
            self._can_add_up(alive - self.conflicts((cell, symbol)), others, total - weight)
            for symbol, weight in weights[cell].items()
            if (cell, symbol) in alive
        )
