"""Prints a hint: its steps one by one, or all that are available in groups."""

from __future__ import annotations

from collections import defaultdict
from itertools import groupby
from shlex import quote

from sudokulens.cli.outcome import Outcome
from sudokulens.cli.printing.report import FIX_ADVICE, advice_on_rules, title
from sudokulens.cli.printing.steps import KEY, board_of_step, print_step, print_wrapped
from sudokulens.cli.printing.terminal import is_ascii_only, print_board
from sudokulens.puzzle.board import digits_of
from sudokulens.puzzle.text_board import TextBoard
from sudokulens.tutor.hinting import Hint


def print_hints(outcome: Outcome, several: bool, level: int, eureka: bool) -> None:
    for hint in (each for each in outcome.feedback if isinstance(each, Hint)):
        if several or not outcome.task.is_typed:
            print(title(outcome, hint.reading))
        is_one_step = len(hint.steps) == 1 and not hint.is_list
        print_board(hint.reading, hint.mistakes, hint.steps[0].cells if is_one_step else [])
        if hint.candidates:
            print(_board_of_candidates(hint))
        if hint.message:
            print_wrapped(hint.message)
            if hint.reading.corners and (hint.uncertain or hint.mistakes):
                print_wrapped(FIX_ADVICE)
        for line in advice_on_rules(hint.reading):
            print_wrapped(line)
        (_print_groups if hint.is_list else _print_sequence)(hint, eureka)
        if level < 3 and (hint.steps or hint.mistakes):
            print(f"For more, add --level {level + 1 if hint.steps else 3}.")
        elif hint.hint and (name := hint.hint.technique) and not hint.is_list:
            print(f"To learn the technique: sudokulens lesson {quote(name)}")
        print(end="\n" if several else "", flush=True)


def _print_sequence(hint: Hint, eureka: bool) -> None:
    """Print the steps in turn. An elimination gets a board with just the candidates it uses."""
    positions = [position for position, _ in hint.steps_with_positions()]
    if hint.hint and len(hint.steps) > 1:
        print_wrapped(hint.hint.text)
    if any(step.sets and step.eliminations for step in hint.steps):
        print_wrapped(KEY)
    for index, step in enumerate(hint.steps):
        if step.sets and step.eliminations:
            shown = defaultdict[str, str](str)
            for name, symbol in step.candidates:
                shown[name] += symbol
            # Brackets tell a lone candidate from a digit that is placed.
            shown_apart = {name: f"({symbols})" for name, symbols in shown.items()}
            print(f"\n{board_of_step(positions[index], step, shown_apart)}")
        print_step(step, f"{index + 1}. " * (len(hint.steps) > 1), eureka)


def _print_groups(hint: Hint, eureka: bool) -> None:
    """Print the steps under their techniques, which a low level doesn't name."""
    for technique, group in groupby(hint.steps, lambda step: step.technique):
        steps = list(group)
        if technique:
            print(f"\n{technique} ({len(steps)})")
        for step in steps:
            subtype = (step.title or "").removeprefix(technique or "").strip()
            text = step.eureka if eureka and step.eureka else step.text
            print_wrapped(f"{subtype}: {text}" if subtype and step.sets else text, "- ")


def _board_of_candidates(hint: Hint) -> str:
    reading = hint.reading
    names = map(reading.shape.cell_name, range(reading.shape.cell_count))
    cells = [
        f"({hint.candidates[name]})" if name in hint.candidates else symbol
        for name, symbol in zip(names, digits_of(reading), strict=True)
    ]
    return str(TextBoard(reading.all_rules, cells, ascii_only=is_ascii_only()))
