"""Judges a step by its stated pattern alone. It shares no code with the tutor."""

from collections import Counter


class Board:
    """Candidates are (cell, symbol), as in a step."""

    def __init__(self, box, candidates):
        self.box, self.candidates = box, set(candidates)

    @classmethod
    def of(cls, box, symbols, digits):
        size = len(symbols)
        names = [f"r{cell // size + 1}c{cell % size + 1}" for cell in range(size * size)]
        board = cls(box, ((name, symbol) for name in names for symbol in symbols))
        for placed in zip(names, digits, strict=True):
            if placed[1] != ".":
                board.place(placed)
        return board

    def rules(self, candidate):
        """The four sets that it belongs to, of each of which exactly one holds."""
        cell, symbol = candidate
        row, column = (int(number) - 1 for number in cell[1:].split("c"))
        box = row // self.box[0], column // self.box[1]
        return {cell, ("row", row, symbol), ("column", column, symbol), (box, symbol)}

    def place(self, placed):
        rules = self.rules(placed)
        self.candidates = {each for each in self.candidates if not rules & self.rules(each)}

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
            if set(Counter(rule for each in deadly for rule in self.rules(each)).values()) != {2}:
                return False
            cells = {cell for cell, _ in deadly}
            sets.append({each for each in self.candidates - deadly if each[0] in cells})
        return not any(
            self._can_hold([{tuple(gone)}, *sets]) for gone in step.eliminations
        ) and not any(
            self._can_hold([each - {tuple(placed)} for each in sets]) for placed in step.placements
        )

    def _must_hold(self, some):
        """Whether these are all the candidates that some rule has left."""
        shared = set.intersection(*map(self.rules, some))
        return any(
            some == {each for each in self.candidates if rule in self.rules(each)}
            for rule in shared
        )

    def _can_hold(self, sets):
        """Whether one of each set can be true, with no two in conflict."""
        if not sets:
            return True
        for chosen in min(sets, key=len):
            rules = self.rules(chosen)
            rest = (some for some in sets if chosen not in some)
            if self._can_hold([{e for e in some if not rules & self.rules(e)} for some in rest]):
                return True
        return False
