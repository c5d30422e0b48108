"""A new puzzle, a practice, a link and a printed page, on a small phone."""

import os
from pathlib import Path

import pypdfium2
from playwright.sync_api import expect

from tests.boards import PUZZLE
from tests.web.page.actions import cell, give, listed, press, says, shows, write

FAULTS = Path(__file__).with_name("layout-faults.js").read_text()
SMALL = {"width": 320, "height": 568}


def fits(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"))
    assert page.evaluate(FAULTS) == []


def test_a_new_puzzle_is_a_further_game_and_its_wish_is_remembered(open_page):
    page = open_page(viewport=SMALL)
    fits(page, "start")
    give(page, b"1234341221434.21")
    write(page, r4c2="3")
    press(page, "New puzzle")
    page.get_by_label("Size").select_option("4x4")
    page.get_by_label("Difficulty").select_option("Extreme")
    press(page, "Play")
    expect(page.locator("#making .fault")).to_contain_text("4x4")
    fits(page, "wish")
    page.get_by_label("Size").select_option("6x6")
    page.get_by_label("Difficulty").select_option("Easy")
    press(page, "Play")
    expect(page.locator("#grid .cell")).to_have_count(36)
    expect(page.locator("#difficulty")).to_contain_text("easy, ")
    page.reload()
    expect(listed(page)).to_have_count(2)
    press(page, "New", "New puzzle")
    expect(page.get_by_label("Size")).to_have_value("6")


def test_a_practice_judges_the_move_and_offers_another(open_page):
    page = open_page(viewport=SMALL)
    press(page, "Practise")
    press(page, "X-Wing")
    says(page, "Use X-Wing")
    fits(page, "practice")
    with page.expect_response("**/api/judge") as reply:
        press(page, "Show it")
    expect(page.locator("#hint-diagram svg")).to_be_visible()
    name, digit = reply.value.json()["step"]["eliminations"][0]
    page.reload()
    press(page, "Pencil")
    cell(page, name).click()
    press(page, digit, "Check my move")
    says(page, "follows by X-Wing")
    fits(page, "verdict")
    press(page, "X-Wing", "Practise it")
    says(page, "Use X-Wing")
    expect(listed(page)).to_contain_text(["Practice: X-Wing"] * 2)


def test_a_game_is_printed_on_one_page_and_its_link_loses_no_game(open_page):
    page = open_page("window.print = () => (window.printed = true)", viewport=SMALL)
    give(page, PUZZLE.encode())
    write(page, r1c2="1")
    press(page, "Share", "Copy a link", "Print")
    page.wait_for_function("() => window.printed")
    fits(page, "sharing")
    [sheet] = pypdfium2.PdfDocument(page.pdf(format="A4"))
    if folder := os.environ.get("SCREENSHOTS"):
        sheet.render(0.7).to_pil().save(Path(folder, "printed.png"))
    assert "Hint" not in sheet.get_textpage().get_text_range()
    link = page.evaluate("navigator.clipboard.readText()")
    press(page, "Close")
    page.goto(link[:-9])
    expect(page.locator("#trouble")).to_contain_text("This link is damaged")
    page.goto(link)
    press(page, "Go on with it")
    shows(page, "71" + PUZZLE[2:])
    page.goto("about:blank")
    page.goto(link)
    press(page, "Start afresh")
    shows(page, PUZZLE)
    expect(listed(page)).to_have_count(2)
