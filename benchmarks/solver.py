"""Times the solver on published lists, beside other solvers in the same run.

    python -m benchmarks.solver

It needs the outside data and Debian's qqwing. rustoku and hodoku-py join in if they are installed.
Every solver proves that the solution is the only one.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from benchmarks.command import measure
from sudokulens import solve_many
from sudokulens.solvers import engine, interrupts
from training.data import data_folder

_LISTS = ("easy-1000", "17clue-10000", "top1465", "hardest11-5000")
_SAMPLE_SECONDS = 2  # A slow solver gets an even sample of a list, which takes about this long.
_ROUNDS = 3
Solver = Callable[[list[str]], int]  # Gives how many of the puzzles have exactly one solution.


def _ours(lines: list[str]) -> int:
    return len(lines) - solve_many(lines).count(None)


def _kernel(number: int, lines: list[str]) -> int:
    return engine.native.count_lines(lines, 2, 10**6, interrupts.poll, number)[1].count(1)


def _in_python(lines: list[str]) -> int:
    native, engine.native = engine.native, None  # type: ignore[assignment]
    try:
        return _ours(lines)
    finally:
        engine.native = native


def _qqwing(lines: list[str]) -> int:
    command = ["qqwing", "--solve", "--count-solutions", "--one-line"]
    text = "\n".join(lines) + "\n"
    return subprocess.check_output(command, input=text, text=True).count("is unique")


def _solvers() -> dict[str, Solver]:
    solvers: dict[str, Solver] = {"qqwing": _qqwing, "`solve_many`": _ours}
    for number, name in list(enumerate(engine.native.kernel_names()))[1:]:
        solvers[f"Its kernel for {name}"] = partial(_kernel, number)
    solvers["The Python solver"] = _in_python
    if find_spec("rustoku"):
        solve_all = import_module("rustoku").solve_all
        solvers["rustoku"] = lambda lines: sum(len(solve_all(line)) == 1 for line in lines)
    if find_spec("hodoku"):
        validate = import_module("hodoku").Generator().validate
        solvers["hodoku-py"] = lambda lines: sum(validate(line) == "valid" for line in lines)
    return solvers


def _seconds_each(solver: Solver, lines: list[str]) -> float:
    start = time.perf_counter()
    if solver(lines) != len(lines):
        raise SystemExit("A solver gave a wrong count.")
    return (time.perf_counter() - start) / len(lines)


def compare(lists: list[list[str]]) -> None:
    """The solvers take turns, and each keeps its best round, since the machine's speed drifts."""
    solvers = _solvers()
    table: dict[str, list[str]] = {name: [] for name in solvers}
    for lines in lists:
        rough = {name: _seconds_each(solver, lines[::100]) for name, solver in solvers.items()}
        steps = {name: int(rough[name] * len(lines) / _SAMPLE_SECONDS) + 1 for name in solvers}
        rounds = [
            {name: _seconds_each(solver, lines[:: steps[name]]) for name, solver in solvers.items()}
            for _ in range(_ROUNDS)
        ]
        best = {name: min(times[name] for times in rounds) for name in solvers}
        for name, took in best.items():
            table[name].append(f"{took * 1e6:,.{took < 1e-4:d}f} µs, {best['qqwing'] / took:.3g}x")
    print("| Solver | " + " | ".join(_LISTS) + " |\n" + "|---" * (len(_LISTS) + 1) + "|")
    for name, cells in table.items():
        print(f"| {name} | " + " | ".join(cells) + " |")


def through_the_command(lists: list[list[str]]) -> None:
    print(
        "\n| List, repeated | Puzzles | Jobs | Time | Share of `solve_many`'s rate | Peak memory |"
    )
    print("|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        for index, total, jobs in ((0, 10**5, 1), (0, 10**6, 1), (2, 10**6, 1), (2, 10**6, 2)):
            lines, path = lists[index], Path(scratch, "list.txt")
            repeats = -(-total // len(lines))
            with path.open("w") as file:
                file.writelines("\n".join(lines) + "\n" for _ in range(repeats))
            command = [sys.executable, "-m", "sudokulens", "solve", str(path), "--jobs", str(jobs)]
            rounds = [(measure(command), _in_another_process(path)) for _ in range(3)]
            (took, peak), alone = map(min, zip(*rounds, strict=True))
            print(
                f"| {_LISTS[index]} | {repeats * len(lines):,} | {jobs} | {took:.2f} s "
                f"| {alone / took:.2f} | {peak:.0f} MB |"
            )


def _in_another_process(path: Path) -> float:
    """Return the seconds that `solve_many` takes on the file, in another process.

    Loading the lines here would raise the peak memory of every later child.
    """
    code = (
        "import sys, time; from sudokulens import solve_many; "
        "lines = open(sys.argv[1]).read().split(); "
        "start = time.perf_counter(); solve_many(lines); print(time.perf_counter() - start)"
    )
    return float(subprocess.check_output([sys.executable, "-c", code, path]))


def main() -> None:
    if not shutil.which("qqwing") or not engine.native:
        raise SystemExit("This needs qqwing (apt-get install qqwing) and the native solver.")
    lists = [(data_folder() / "puzzles" / f"{name}.txt").read_text().split() for name in _LISTS]
    through_the_command(lists)
    print()
    compare(lists)


if __name__ == "__main__":
    main()
