"""The command `play`, on a fake desktop."""

import re
import sys
from types import SimpleNamespace

import pytest

from sudokulens.autoplay import session, system
from tests.boards import PUZZLE, SECOND, SOLUTION, changed
from tests.commands import process, records, run
from tests.fake_desktop import FakeDesktop

EMPTY = PUZZLE.count(".")


@pytest.fixture
def play(monkeypatch):
    def play(desktop, *options):
        monkeypatch.setattr(system, "SystemDesktop", lambda: desktop)
        return run("play", "--wait", 0.3, *options)

    return play


def nearly_won(takes="click", **options):
    desktop = FakeDesktop(takes, **options)
    desktop.entries = {n: SOLUTION[n] for n in range(12, 81) if PUZZLE[n] == "."}
    return desktop


@pytest.mark.parametrize("takes", ["click", "hover", "pad"])
def test_it_finds_out_how_a_game_takes_a_digit(play, takes):
    desktop = nearly_won(takes)
    [game] = records(play(desktop, "--json"))
    assert (desktop.wins, takes in game["method"], game["error"]) == ([PUZZLE], True, None)
    assert takes != "hover" or desktop.clicks == 2


def test_a_scaled_monitor_at_negative_coordinates(play):
    desktop = nearly_won("pad", scale=2, origin=(-1500, -300))
    assert (play(desktop).exit_code, desktop.wins) == (0, [PUZZLE])


def test_wrong_entries_are_replaced_and_right_ones_left(play):
    desktop = FakeDesktop()
    desktop.entries = {1: "8", 2: "9", 3: "6", 4: "2"}
    result = play(desktop)
    assert (desktop.wins, len(desktop.keys)) == ([PUZZLE], EMPTY - 2)
    assert PUZZLE in result.stdout


def test_it_slows_down_for_a_game_that_drops_keys(play):
    desktop = nearly_won()
    desktop.script[1] = lambda: setattr(desktop, "quickest", 0.15)
    assert (play(desktop).exit_code, desktop.wins) == (0, [PUZZLE])
    assert len(desktop.keys) > PUZZLE[:12].count(".")


def test_a_cell_that_the_first_click_deselects_is_clicked_again(play):
    desktop = nearly_won()
    desktop.selected, desktop.cover, click = 1, (154, 74, 196, 116), desktop.click

    def toggling():
        before, desktop.cover = desktop.selected, None
        click()
        desktop.selected = None if desktop.selected == before else desktop.selected

    desktop.click = toggling
    assert (play(desktop).exit_code, desktop.wins) == (0, [PUZZLE])


def test_a_board_covered_before_its_last_digit_is_no_win(play):
    desktop = FakeDesktop(puzzle=changed(SOLUTION, r1c2="."))
    desktop.click = lambda: setattr(desktop, "cover", (0, 0, 800, 700))
    result = play(desktop)
    assert (result.exit_code, desktop.keys, "covered" in result.stderr) == (1, [], True)


def test_a_dry_run_touches_nothing(play):
    desktop = FakeDesktop()
    result = play(desktop, "--dry-run", "--games", 0)
    place = re.search(r"r1c2=1 at (\d+), (\d+)", result.stdout).groups()
    assert list(map(int, place)) == pytest.approx([175, 95], abs=1)
    assert (desktop.keys, desktop.clicks, desktop.at) == ([], 0, (0, 0))


@pytest.mark.parametrize(
    ("desktop", "options", "cause"),
    [
        (FakeDesktop(puzzle=changed(PUZZLE, r1c2="7")), [], "repeated"),
        (FakeDesktop(puzzle=SOLUTION), [], "within 0.3 seconds"),
        (FakeDesktop(), ["--region", "700,0,300,300"], "within 0.3 seconds"),
    ],
)
def test_nothing_is_typed_without_a_solved_reading(play, desktop, options, cause):
    result = play(desktop, *options)
    assert (result.exit_code, cause in result.stderr) == (1, True)
    assert (desktop.keys, desktop.clicks) == ([], 0)


def test_a_picture_that_is_no_game_gets_one_trial_digit(play):
    desktop = FakeDesktop("nothing")
    result = play(desktop)
    assert (result.exit_code, "did not appear" in result.stderr, desktop.keys) == (1, True, ["1"])


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        (lambda desktop: desktop.person(key="esc"), 130, "Esc"),
        (lambda desktop: desktop.move((700, 650)), 130, "mouse was moved"),
        (lambda desktop: setattr(desktop, "is_open", False), 1, "closed"),
        (lambda desktop: setattr(desktop, "cover", (400, 400, 560, 520)), 1, "covered"),
        (FakeDesktop.new_game, 1, "changed"),
    ],
)
def test_it_stops_at_once(play, change, status, cause):
    desktop = FakeDesktop()
    desktop.script[3] = lambda: change(desktop)
    result = play(desktop)
    assert (result.exit_code, cause in result.stderr) == (status, True)
    assert (len(desktop.keys), desktop.clicks) == (3, 3)


def test_it_follows_a_window_that_moves(play):
    desktop = nearly_won()
    desktop.script[3] = lambda: setattr(desktop, "place", (210, 80))
    assert (play(desktop).exit_code, desktop.wins) == (0, [PUZZLE])


def test_it_waits_for_a_different_puzzle(play):
    desktop = nearly_won()
    result = play(desktop, "--games", 2, "--new-game", "x")
    assert (result.exit_code, "No different puzzle" in result.stderr) == (1, True)


def test_a_new_game_is_recorded_and_repeated(play, monkeypatch):
    desktop, find = nearly_won(), session.Session._find

    def after_the_person(self, seconds, point=None):
        if len(desktop.wins) == 1 and desktop.puzzle == PUZZLE:
            desktop.person(point=(550, 295))
            desktop.person(key="n")
            desktop.new_game()
        return find(self, seconds, point)

    monkeypatch.setattr(session.Session, "_find", after_the_person)
    result = play(desktop, "--games", 3, "--new-game", "record")
    assert desktop.wins == [PUZZLE, SECOND, PUZZLE]
    assert "click 1.00" in result.stderr


def test_a_button_is_found_by_its_picture(play, tmp_path):
    desktop = nearly_won("pad")
    desktop._picture().crop((205, 565, 245, 605)).save(tmp_path / "three.png")
    play(desktop, "--games", 2, "--new-game", f"button {tmp_path / 'three.png'}")
    assert desktop.at == pytest.approx((225, 585), abs=1)


@pytest.mark.parametrize(("point", "wins"), [((300, 300), [PUZZLE]), ((750, 650), [])])
def test_only_the_picked_board_is_played(play, point, wins):
    desktop = nearly_won()
    desktop.on_sleep = lambda: desktop.time < 0.05 and desktop.person(point=point)
    play(desktop, "--pick")
    assert desktop.wins == wins


@pytest.mark.parametrize(
    "options",
    [["--new-game", "ctrl+"], ["--new-game", "click 1"], ["--new-game", "button none.png"],
     ["--region", "1,2,3"], ["--region", "5000,0,10,10"]],
)  # fmt: skip
def test_wrong_calls(play, options):
    assert play(FakeDesktop(), *options).exit_code == 2


@pytest.mark.skipif(sys.platform != "linux", reason="is about X11 and Wayland")
@pytest.mark.parametrize(("wayland", "cause"), [("", b"no display"), ("wayland-0", b"X11 session")])
def test_no_desktop_to_play_on(wayland, cause):
    done = process("play", DISPLAY="", WAYLAND_DISPLAY=wayland)
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_macos_without_its_permissions(monkeypatch):
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform="darwin"))
    refusing = SimpleNamespace(CGPreflightScreenCaptureAccess=lambda: False)
    monkeypatch.setitem(sys.modules, "Quartz", refusing)
    result = run("play")
    assert (result.exit_code, "Screen Recording" in result.stderr) == (2, True)


class LaggingDesktop(FakeDesktop):
    """As on macOS, the pointer arrives `lag` seconds after it is moved."""

    lag, _arrival = 0.05, None

    def move(self, point):
        self._arrival = self.time + self.lag, point

    def sleep(self, seconds):
        super().sleep(seconds)
        if self._arrival and self.time >= self._arrival[0]:
            self.at, self._arrival = self._arrival[1], None


def test_a_click_waits_for_the_pointer_to_arrive(play):
    desktop = LaggingDesktop()
    desktop.entries = nearly_won().entries
    assert (play(desktop).exit_code, desktop.wins) == (0, [PUZZLE])


def test_nothing_is_clicked_if_the_pointer_never_arrives(play):
    desktop = LaggingDesktop()
    desktop.lag = 60
    assert "can't be moved" in play(desktop).stderr
    assert (desktop.clicks, desktop.keys) == (0, [])
