"""One game each against real programs, which prove the win."""

from functools import partial

import pytest

from benchmarks.games import gnome, ksudoku, proved_games, solo, web
from tests.boards import PUZZLE
from training.desktops import missing, screen, soon


@pytest.fixture
def desktop(tmp_path):
    if lacking := missing("sgt-solo", "gnome-sudoku", "ksudoku", "chromium", "setxkbmap"):
        pytest.skip(f"needs {', '.join(lacking)}")
    with screen(tmp_path) as own:
        yield own


@pytest.mark.parametrize(
    "start",
    [
        solo,
        partial(solo, game="3x3ka#1"),
        gnome,
        partial(ksudoku, puzzle=PUZZLE),
        partial(web, options="dark&pad", scale=2),
    ],
    ids=["Solo", "Solo's killer", "GNOME Sudoku", "KSudoku", "a web game's pad"],
)
def test_a_game_is_won(desktop, start):
    [game] = proved_games(desktop, start(desktop))
    assert (game["error"], game["won"]) == (None, True)


def test_a_french_keyboard(desktop):
    desktop.run("setxkbmap", "fr")
    assert "fr" in desktop.run("setxkbmap", "-query").split()
    [game] = proved_games(desktop, solo(desktop, "2x3#1"))
    assert (game["error"], game["won"]) == (None, True)


@pytest.mark.parametrize(("action", "cause"), [("key Escape", "Esc"), ("mousemove 5 5", "mouse")])
def test_the_person_takes_over(desktop, action, cause):
    proof, resting = solo(desktop), desktop.run("xdotool", "getmouselocation").split()[:2]
    [plan] = desktop.play("--dry-run")
    player = desktop.playing("--pace", 0.5)
    soon(lambda: desktop.run("xdotool", "getmouselocation").split()[:2] != resting)
    desktop.run("xdotool", *action.split())
    _, messages = player.communicate(timeout=30)
    assert (player.returncode, cause in messages, proof(plan["grids"][0])) == (130, True, False)
