"""Killers, jigsaws and the rest: drawn, played, set by hand and kept."""

import numpy as np
from playwright.sync_api import expect

from sudokulens import Reader
from sudokulens.web.service import Service
from tests import made_up_rules as made_up
from tests.boards import PUZZLE, SOLUTION, printed
from tests.vision.test_kinds import with_diagonals
from tests.web.page.actions import (
    cell,
    choose,
    is_accessible,
    is_called,
    listed,
    press,
    says,
    shows,
    typed,
    write,
)
from tests.web.variants import KILLER_TEXT, dug


def tap(page, *names):
    for name in names:
        cell(page, name).tap()


def drag(page, *names):
    """Draws a finger over the cells."""
    touch = page.context.new_cdp_session(page)
    for step, name in enumerate(names):
        box = cell(page, name).bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_killer_is_played_shared_and_known_again(page):
    typed(page, KILLER_TEXT)
    tap(page, "r1c3")
    is_called(page, "r1c3", "empty, in the 10 cage at r1c2 of 2 cells")
    expect(page.locator("#combinations")).to_have_text("10 cage: 19 · 28 · 37 · 46")
    write(page, r1c9="4")
    tap(page, "r1c3")
    expect(page.locator("#combinations")).to_have_text("10 cage: 19 · 28 · 37")
    is_accessible(page)
    press(page, "Solve")
    shows(page, SOLUTION)
    expect(page.locator("#difficulty")).not_to_be_empty()
    press(page, "Share")
    expect(page.get_by_role("link", name="Open in SudokuPad")).to_be_visible()
    shared = page.locator("#line").input_value()
    press(page, "Close", "New", "Type a puzzle")
    page.locator("#text").fill(shared)
    press(page, "Open", "Go on with it", "New")
    typed(page, KILLER_TEXT.replace('"sum": 10', '"sum": 11'))
    expect(listed(page).filter(has_text="killer")).to_have_count(2)


def test_cages_are_made_by_touch_and_keys_and_kept_while_they_are_wrong(page):
    press(page, "Type a puzzle", "Use an empty board", "Rules")
    drag(page, "r1c1", "r1c2", "r2c2")
    press(page, "2", "5")
    says(page, "The 25 cage at r1c1 has a sum that its cells can't make")
    tap(page, "r5c5")
    for key in ("ArrowRight", "Space", "7"):
        page.keyboard.press(key)
    page.reload()
    is_called(page, "r5c6", "empty, in the 7 cage at r5c5 of 2 cells")
    press(page, "Solve", "Mend the rules")
    tap(page, "r1c1", "r2c1", "r1c3", "r1c3")
    is_called(page, "r2c1", "empty, in the cage in hand, in the 25 cage at r1c1 of 4 cells")
    says(page, "A cage of 4 cells, with the sum 25")
    press(page, "Remove")
    is_called(page, "r2c1", "empty")
    press(page, "Undo", "Done")
    is_called(page, "r2c1", "empty, in the 25 cage at r1c1 of 4 cells")


def test_regions_are_painted_and_houses_switched(page):
    press(page, "Type a puzzle", "Use an empty board", "Rules", "Regions")
    tap(page, "r1c4")
    says(page, "the one at r1c1 has 10")
    press(page, "Region 2, 8 cells")
    tap(page, "r3c3")
    press(page, "Falling diagonal", "Windows", "Done")
    write(page, r3c3="5", r2c6="5")
    is_called(page, "r3c3", "5, clue, repeated, in region 2, in the falling diagonal, in window 1")


def test_missing_diagonals_are_offered_for_a_text_and_read_from_a_picture(open_page):
    clues, solution = dug(81, "diagonal")
    text, photo = open_page(), open_page()
    typed(text, clues)
    choose(photo, with_diagonals(printed(clues)))
    says(text, "exactly one solution if both diagonals")
    expect(text.locator("#note")).not_to_contain_text("--rules")
    press(text, "Add the diagonals")
    shows(photo, clues)
    for page in (text, photo):
        press(page, "Solve")
        shows(page, solution)


def test_a_samurai_zooms_in_on_the_board_that_is_tapped(page):
    clues, solution = dug(369)
    typed(page, clues)
    shows(page, clues)
    tap(page, "r20c20")
    for name in ("r13c13", "r21c21"):
        expect(cell(page, name)).to_be_in_viewport(ratio=0.9)
    assert cell(page, "r20c20").bounding_box()["width"] > 30
    press(page, "Solve")
    shows(page, solution)


def test_a_database_from_before_rules_opens_whole_and_then_shuts_its_pages_out(page):
    """Its page was given a puzzle with windows, which only the sheet kept."""
    home = page.url.partition("#")[0]
    page.goto(f"{home}healthz")
    script = """async (givens) => {
        const done = (request) => new Promise((resolve) => (request.onsuccess = resolve));
        const { boardOf } = await import("./js/game/board.js");
        const { newGame } = await import("./js/game/game.js");
        const entries = ".".repeat(81);
        const grid = { size: 9, box: [3, 3], symbols: "123456789", givens, entries };
        const { rules, suggestion, ...board } = boardOf(grid);
        await done(indexedDB.deleteDatabase("sudokulens"));
        const opening = indexedDB.open("sudokulens", 2);
        opening.onupgradeneeded = () => {
            const store = (name) => opening.result.createObjectStore(name, { keyPath: "id" });
            const place = { sheet: "s", grid: 0 };
            store("games").put(newGame({ id: "a", time: 0, board, place }));
            store("sheets").put({ id: "s", grids: [{ ...grid, rules: { windows: true } }] });
            store("files");
        };
        await done(opening);
        opening.result.close();
        const action = { type: "move", move: { kind: "enter", index: 1, digit: "1" } };
        const entry = { tab: "t", number: 1, time: 1, id: "a", action };
        localStorage["unsaved t 1"] = JSON.stringify(entry);
    }"""
    page.evaluate(script, PUZZLE)
    page.goto(home)
    is_called(page, "r1c2", "1, your entry")
    is_called(page, "r4c3", "empty, in window 1")
    assert page.evaluate("localStorage['unsaved t 1']") is None
    refusal = """() => new Promise((resolve) => {
        indexedDB.open("sudokulens", 2).onerror = ({ target }) => resolve(target.error.name);
    })"""
    assert page.evaluate(refusal) == "VersionError"


def scan(page, monkeypatch, rules_seen):
    """Chooses a picture, in which the server sees those rules."""
    made_up.show_everywhere(monkeypatch, rules_seen)
    answer = Service(Reader()).read(np.asarray(printed()))
    page.route("**/api/read*", lambda route: route.fulfill(json=answer))
    choose(page, printed())


def test_a_scanned_killer_waits_for_its_doubtful_sums_to_be_settled(page, monkeypatch):
    scan(page, monkeypatch, made_up.swapped_sums())
    press(page, "Solve")
    says(page, "3 sums or edges were hard to read")
    is_called(page, "r1c1", "empty, its sum is hard to read, in the 9 cage at r1c1 of 2 cells")
    press(page, "Show me")
    says(page, "The sum in r1c1 was hard to read. Is it 9?")
    is_accessible(page)
    press(page, "Change it", "8", "Done")
    page.reload()
    tap(page, "r1c3")
    press(page, "Change it", "9", "Done")
    tap(page, "r1c4")
    press(page, "That's right", "Solve")
    shows(page, SOLUTION)


def test_a_doubtful_edge_is_mended_by_a_tap(page, monkeypatch):
    scan(page, monkeypatch, made_up.seen(made_up.killer(), {("r1c1", "r1c2"): 0.3}))
    expect(page.locator("#outlines .doubts")).to_be_visible()
    tap(page, "r1c2")
    says(page, "Are r1c1 and r1c2 in one cage?")
    press(page, "No")
    is_called(page, "r1c2", "empty, in the cage at r1c2 of 1 cell")
    expect(page.locator("#outlines .doubts")).to_be_hidden()


def test_rules_that_no_puzzle_can_have_open_in_the_editor(page, monkeypatch):
    scan(page, monkeypatch, made_up.impossible_sums())
    says(page, "The 18 cage at r1c1 has a sum that its cells can't make")
    for name, total in (("r1c1", "8"), ("r1c3", "9")):
        tap(page, name)
        press(page, total)
    press(page, "Solve")
    shows(page, SOLUTION)
