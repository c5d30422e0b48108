"""Checks a player's entries, and finds the steps that a person would take.

The words used throughout:

- A *unit* is a row, a column or a box. Two cells *see* each other if they share one.
- A *candidate* is one digit in one cell. Two candidates *conflict* if they can't both be true.
- A *truth* is a set of candidates of which exactly one is true: those of a cell, or those of a
  digit in a unit. It is *open* until that one is placed.
- A *finding* is a pattern that a technique has found, a *move* is a finding with its technique
  and position, and a *step* is a move as the user gets it.

Sets of candidates, cells, digits and units are integers with a bit for each member (layout.py).
"""
