"""No game is lost: to another tab, another puzzle, an upgrade or a failing storage."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.boards import PUZZLE, SECOND, SOLUTION, changed, played, printed
from tests.web.page.actions import (
    cell,
    choose,
    give,
    is_called,
    listed,
    press,
    says,
    shows,
    typed,
    write,
)

FIXTURES = Path(__file__).parent.parent / "fixtures"
EMPTY_CELLS = [f"r{i // 9 + 1}c{i % 9 + 1}" for i, clue in enumerate(PUZZLE) if clue == "."]
STORED = """async (store) => {
    const opened = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
    const database = await opened(indexedDB.open("sudokulens"));
    return opened(database.transaction(store).objectStore(store).count());
}"""


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url.partition("#")[0])
    return other


@pytest.mark.parametrize("is_told", [True, False])
def test_ten_moves_in_a_second_tab_outlast_a_tap_and_a_reload_in_the_first(open_page, is_told):
    page = open_page("" if is_told else "BroadcastChannel.prototype.postMessage = () => {};")
    typed(page)
    other, moves = second_tab(page), dict.fromkeys(EMPTY_CELLS[:10], "1")
    write(other, **moves)
    if is_told:
        shows(page, changed(PUZZLE, **moves))
    write(page, r9c9="5")
    page.reload()
    shows(page, changed(PUZZLE, r9c9="5", **moves))


def test_steps_close_when_another_tab_moves(page):
    typed(page)
    other = second_tab(page)
    press(page, "Steps")
    expect(page.locator("#stepping")).to_be_visible()
    write(other, r1c2="1")
    expect(page.locator("#stepping")).to_be_hidden()


def test_a_new_picture_in_another_tab_takes_nothing_away(page):
    choose(page, printed())
    write(page, r1c2="8")
    other = second_tab(page)
    choose(other, printed(SECOND))
    shows(other, SECOND)
    page.reload()
    shows(page, changed(PUZZLE, r1c2="8"))
    expect(page.locator("#photo")).to_be_visible()


def test_a_game_of_marks_alone_outlasts_new_and_undo_never_leaves_a_game(page):
    typed(page)
    press(page, "Pencil")
    write(page, r1c2="8")
    press(page, "New")
    typed(page, SECOND)
    page.keyboard.press("Control+z")
    shows(page, SECOND)
    expect(games := listed(page)).to_have_count(2)
    expect(games.last).to_contain_text("Medium0 of 51 filled")
    games.last.click()
    is_called(page, "r1c2", "marks 8")


def test_the_same_puzzle_offers_its_game_and_a_fresh_photo_adds_to_it(page):
    typed(page)
    write(page, r1c2="8", r9c9="5")
    choose(page, played({"r1c2": "1", "r1c3": "9", "r1c4": "6", "r1c5": "8"}))
    expect(page.locator("#asking-text")).to_contain_text("3 digits written since")
    press(page, "Go on with it")
    says(page, "differs from your game in r1c2")
    shows(page, changed(PUZZLE, r1c2="8", r1c3="9", r1c4="6", r1c5="8", r9c9="5"))
    expect(page.locator("#photo")).to_be_visible()
    give(page, PUZZLE.encode())
    press(page, "Start afresh")
    shows(page, PUZZLE)
    expect(listed(page)).to_have_count(2)


def test_a_game_is_deleted_with_its_picture_only_after_a_question(page):
    choose(page, printed())
    shows(page, PUZZLE)
    games = listed(page)
    press(page, "Delete", "Keep it")
    assert (games.count(), page.evaluate(STORED, "files")) == (1, 1)
    press(page, "Delete", "Delete it")
    expect(games).to_have_count(0)
    assert [page.evaluate(STORED, store) for store in ("games", "sheets", "files")] == [0, 0, 0]


def test_one_file_carries_every_game_to_another_browser(page, open_page):
    typed(page, SECOND)
    choose(page, printed())
    shows(page, PUZZLE)
    write(page, r1c2="8", r1c3="9")
    press(page, "Undo")
    with page.expect_download() as download:
        press(page, "My puzzles", "Export all")
    content, other = download.value.path().read_bytes(), open_page()
    give(other, content[:-200])
    expect(other.locator("#trouble")).to_contain_text("Nothing was changed")
    for sentence in ("Imported 2 games.", "Imported 0 games. You had 2 already."):
        give(other, content)
        expect(other.locator("#imported")).to_have_text(sentence)
    other.locator("#shelf .saved").first.click()
    press(other, "Redo")
    shows(other, changed(PUZZLE, r1c2="8", r1c3="9"))
    expect(other.locator("#photo")).to_be_visible()


def test_what_version_0_1_saved_is_taken_over_whole(page):
    """The fixture is what that version's page stored after a text and a picture of two grids."""
    saved = json.loads((FIXTURES / "first-release.json").read_text())
    saved["bytes"] = list((FIXTURES / "first-release.png").read_bytes())
    home = page.url.partition("#")[0]
    page.goto(f"{home}healthz")
    script = """async ({ game, picture, bytes }) => {
        const done = (request) => new Promise((resolve) => (request.onsuccess = resolve));
        await done(indexedDB.deleteDatabase("sudokulens"));
        const opening = indexedDB.open("sudokulens", 1);
        opening.onupgradeneeded = () => opening.result.createObjectStore("pictures");
        await done(opening);
        const store = opening.result.transaction("pictures", "readwrite").objectStore("pictures");
        await done(store.put({ ...picture, file: new Blob([new Uint8Array(bytes)]) }, "last"));
        opening.result.close();
        localStorage.game = sessionStorage.game = game;
    }"""
    page.evaluate(script, saved)
    page.goto(home)
    is_called(page, "r1c2", "marks 2 4")
    page.reload()
    expect(page.locator("#photo")).to_be_visible()
    expect(page.locator("#learn")).to_be_visible()
    press(page, "Undo", "Undo", "Undo")
    shows(page, changed(SECOND, r1c1="7"))
    press(page, "Undo")
    shows(page, SECOND)
    press(page, "Grid 1")
    shows(page, SOLUTION)
    expect(games := listed(page)).to_have_count(3)
    games.last.click()
    shows(page, changed(PUZZLE, r1c2="1"))
    assert page.evaluate("localStorage.game ?? sessionStorage.game") is None
    with page.expect_download() as download:
        press(page, "My puzzles", "Export all")
    give(page, download.value.path().read_bytes())
    expect(page.locator("#imported")).to_contain_text("You had 3 already")


def test_the_browser_is_asked_to_keep_the_storage(open_page):
    page = open_page(
        "if (isSecureContext) navigator.storage.persist = async () => (window.wasAsked = true);"
    )
    typed(page)
    page.wait_for_function("() => window.wasAsked")


@pytest.mark.parametrize(
    ("method", "error", "words"),
    [
        ("IDBObjectStore.prototype.put", "QuotaExceededError", "storage is full"),
        ("IDBFactory.prototype.open", "SecurityError", "doesn't let the page store"),
    ],
)
def test_a_full_or_barred_database_is_named_and_the_game_goes_on(open_page, method, error, words):
    page = open_page(f"{method} = () => {{ throw new DOMException('', '{error}'); }};")
    typed(page)
    write(page, r1c2="8")
    expect(page.locator("#storage-trouble")).to_contain_text(words)
    page.reload()
    shows(page, changed(PUZZLE, r1c2="8"))


def test_playing_on_brings_back_a_game_that_another_tab_deleted(page):
    choose(page, printed())
    write(page, r1c2="8")
    other = second_tab(page)
    games = listed(other)
    press(other, "Delete", "Delete it")
    expect(games).to_have_count(0)
    expect(page.locator("#figure")).to_be_hidden()  # Its buttons would find no picture.
    cell(page, "r1c3").click()
    press(page, "9")
    expect(games).to_contain_text("2 of 51 filled")
