"""Checks a player's entries, and finds the steps that a person would take.

The words used throughout:

- A *house* holds every digit once: a row, a column, a box or region, a diagonal or a window. A
  *block* is a box or a region, and a *line* a row or a column.
- A *group* is a house or a cage. Two cells *see* each other if they share one.
- A *candidate* is one digit in one cell. Two candidates *conflict* if they can't both be true.
- A *truth* is a set of candidates of which exactly one is true: those of a cell, or those of a
  digit in a house. It is *open* until that one is placed. A cage need not hold a digit, so it
  has no truths.
- A *sum* is what some empty cells must add up to, by a cage or by the rule of 45.
- A *finding* is a pattern that a technique has found, a *move* is a finding with its technique
  and position, and a *step* is a move as the user gets it.

Sets of candidates, cells, digits and groups are integers with a bit for each member (layout.py).
"""
