"""The playing screen: moves, help and settings."""

import json
import re

from playwright.sync_api import expect

import sudokulens
from tests.boards import PUZZLE, SOLUTION, changed, digits, index_of, played
from tests.web.page.actions import (
    cell,
    choose,
    is_called,
    press,
    says,
    setting,
    shows,
    typed,
    write,
)
from tests.web.positions import in_progress

RATED = "{0.difficulty}, {0.rating_text}".format(sudokulens.explain(PUZZLE))


def test_the_example_is_solved_only_when_asked_and_downloaded(page):
    press(page, "Try the example")
    shows(page, PUZZLE)
    write(page, r1c2="1")
    press(page, "Solve")
    shows(page, SOLUTION)
    with page.expect_download() as download:
        press(page, "Download the picture")
    assert digits(sudokulens.read(download.value.path())[0]) == SOLUTION
    press(page, "Solve", "Undo")
    shows(page, PUZZLE)


def test_the_answer_strikes_out_only_a_sure_mistake_and_takes_no_move(page):
    def doubt_r1c3(route):
        asked = route.request.post_data_json
        asked["confidence"][index_of("r1c3")] = 0.6
        route.continue_(post_data=json.dumps(asked))

    choose(page, played({"r1c2": "5", "r1c3": "8", "r1c4": "6", "r1c7": "5"}))
    page.route("**/api/check", doubt_r1c3)
    press(page, "Solve")
    is_called(page, "r1c2", "1, answer, in place of your wrong 5")
    is_called(page, "r1c3", "9, answer, hard to read")
    expect(page.locator(".cell.wrong, #pad :enabled, .tools :enabled:visible")).to_have_count(0)
    cell(page, "r1c5").click()
    page.keyboard.press("2")
    press(page, "Hide the answer")
    is_called(page, "r1c5", "empty")


def test_the_keyboard_plays_checks_hints_undoes_and_redoes_across_a_reload(page):
    typed(page)
    cell(page, "r1c2").click()
    page.keyboard.type("8c")
    says(page, "Wrong: r1c2.")
    page.keyboard.press("ArrowRight")
    page.keyboard.type(" 91")
    is_called(page, "r1c2", "8, your entry, wrong entry")
    page.reload()
    is_called(page, "r1c3", "marks 1 9")
    page.keyboard.type("uuuu")
    shows(page, PUZZLE)
    page.keyboard.type("h")
    says(page, "Look at the 4s")
    page.reload()
    shows(page, PUZZLE)
    page.keyboard.press("Control+y")
    shows(page, changed(PUZZLE, r1c2="8"))


def test_a_late_reply_is_dropped_once_the_player_has_moved_on(open_page):
    page = open_page(service_workers="block")
    typed(page)
    expect(page.locator("#difficulty")).to_have_text(RATED)
    held, slow = [], re.compile("api/(solve|explain)")
    page.route(slow, lambda route: held.append(route))
    for buttons in (["Solve", "Hint"], ["Steps", "New"]):
        with page.expect_request(slow):
            press(page, *buttons)
        while not held:
            page.wait_for_timeout(20)
        held.pop().continue_()
        expect(page.locator("#busy")).to_be_empty()
        expect(page.locator(".cell.answer, dialog[open]")).to_have_count(0)


def test_asking_for_help_ends_the_typing_of_clues(page):
    press(page, "Type a puzzle", "Use an empty board")
    address = page.url
    press(page, "New", "Type a puzzle", "Use an empty board")
    expect(page).to_have_url(address)  # An unused board is used again.
    cell(page, "r1c1").click()
    for index, clue in enumerate(PUZZLE):
        page.keyboard.type(clue.strip("."))
        page.keyboard.press("ArrowRight")
        if index % 9 == 8:
            page.keyboard.press("ArrowDown")
    page.reload()
    expect(page.locator("#fix")).to_have_attribute("aria-pressed", "true")
    press(page, "Hint")
    says(page, "Look at the 4s")
    write(page, r1c2="1")
    is_called(page, "r1c2", "1, your entry")
    press(page, "Undo", "Undo")
    says(page, "changed the clues")


def test_the_last_digit_is_greeted_only_if_all_is_right(page):
    typed(page, in_progress(PUZZLE, changed(SOLUTION, r1c2=".")))
    write(page, r1c2="2")
    says(page, "doesn't work out yet")
    press(page, "1")
    says(page, "Congratulations")
    page.context.set_offline(True)
    press(page, "Undo", "Redo")
    says(page, "Finished")


def test_a_filled_puzzle_of_several_solutions_is_called_complete(page):
    typed(page, in_progress(changed(PUZZLE, r2c3="."), changed(SOLUTION, r1c2=".")))
    write(page, r1c2="1")
    says(page, "complete and correct")
    for button in ("Check", "Hint", "Steps", "Solve"):
        cell(page, "r1c1").click()
        press(page, button)
        says(page, "complete and correct")


def test_counts_clashes_and_automatic_marks_follow_the_settings(page):
    typed(page)
    write(page, r1c2="7")
    expect(page.locator("#pad [aria-label='7']")).to_have_attribute("title", "3 left")
    expect(page.locator(".cell.clash")).to_have_count(2)
    setting(page, "Show digits that clash")
    expect(page.locator(".cell.clash")).to_have_count(0)
    setting(page, "Mark every candidate automatically")
    page.reload()
    write(page, r1c2="Erase")
    is_called(page, "r1c2", "marks 1 5 8")


def test_the_timer_counts_the_play_and_can_be_hidden(page):
    page.clock.install()
    page.reload()
    typed(page)
    expect(page.locator("#difficulty")).to_have_text(RATED)
    page.clock.run_for("01:05")
    press(page, "New")
    page.clock.run_for("05:00")
    press(page, "Back to your puzzle")
    page.reload()
    expect(page.locator("#clock")).to_have_text(re.compile(r"1:\d\d"))
    setting(page, "Show the timer")
    expect(page.locator("#clock")).to_be_empty()


def test_a_large_board_lists_the_chosen_marks_and_zooms(page):
    typed(page, "123456789ABCDEFG" + "." * 240)
    press(page, "Fill candidates")
    cell(page, "r16c16").click()
    expect(page.locator("#chosen-marks")).to_have_text(" ".join("123456789ABCDEF"))
    small = cell(page, "r16c16").bounding_box()["width"]
    press(page, "Zoom in on the board")
    assert cell(page, "r16c16").bounding_box()["width"] > 2 * small
    expect(cell(page, "r16c16")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#row-numbers span").last).to_be_in_viewport()


def test_the_puzzle_is_copied_and_linked(page):
    typed(page)
    press(page, "Share", "Copy as text")
    link = page.get_by_role("link", name="Open in SudokuPad").get_attribute("href")
    assert page.evaluate("navigator.clipboard.readText()") == PUZZLE
    assert sudokulens.solve(link).solution == SOLUTION


def test_back_closes_a_dialog_and_a_closed_one_leaves_no_step_behind(page):
    typed(page)
    press(page, "Share")
    page.go_back()
    expect(page.locator("#sharing")).to_be_hidden()
    shows(page, PUZZLE)
    press(page, "Settings", "Close")
    page.wait_for_function("() => !history.state")
    page.go_back()
    expect(page.locator("#start")).to_be_visible()
