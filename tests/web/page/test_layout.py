"""Every screen fits, at a small phone's size, on its side and on a desktop, light and dark."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.boards import SECOND, SOLUTION
from tests.web.page.actions import give, is_accessible, listed, press, says, shows, write

FAULTS = Path(__file__).with_name("layout-faults.js").read_text()
SCREENS = [(320, 568, "light"), (375, 553, "dark"), (568, 320, "dark"), (740, 360, "light")]


@pytest.mark.parametrize(("width", "height", "scheme"), [*SCREENS, (1280, 860, "dark")])
def test_every_screen_fits(open_page, width, height, scheme):
    """With SCREENSHOTS set to a folder, it saves each one there."""
    viewport = {"width": width, "height": height}
    page = open_page(viewport=viewport, color_scheme=scheme, is_mobile=False)

    def fits(name, waits_for=None):
        if waits_for:
            expect(page.locator(waits_for).first).to_be_visible()
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{width}-{name}.png"))
        assert (name, page.evaluate(FAULTS)) == (name, [])
        if width < 400:  # One light screen and one dark.
            is_accessible(page)

    fits("start")
    press(page, "Type a puzzle")
    fits("typing")
    press(page, "Close", "Live camera")
    fits("live", "#keep:enabled")
    press(page, "Close")
    give(page, ("123456789ABCDEFG" + "." * 240).encode())
    press(page, "Fill candidates")
    page.locator("[data-cell=r9c9]").click()
    fits("large")
    press(page, "Zoom in on the board")
    fits("zoomed")
    press(page, "Rules")
    fits("cages")
    press(page, "Regions")
    fits("regions")
    give(page, SECOND.encode())
    shows(page, SECOND)
    press(page, "New", "Try the example")
    expect(page.locator("#photo")).to_be_visible()
    tops = set()
    for tap in ("[data-cell=r1c1]", "[data-cell=r1c2]", "#pencil", "#pad :first-child", "#pencil"):
        page.click(tap)
        tops.add(page.locator("#pad").evaluate("(pad) => pad.offsetTop"))
    assert len(tops) == 1, "The pad moves from under the finger."
    press(page, "Ask about this cell")
    fits("question", "#why-not")
    press(page, "Close")
    write(page, r1c2="7")
    fits("game")
    press(page, "Solve")
    shows(page, SOLUTION)
    fits("answer")
    press(page, "Solve", "Undo", "Undo", "Fill candidates", "Hint", "More", "More")
    says(page, "Hidden Single at")
    page.evaluate("scrollTo(0, 0)")
    if width > height:
        for part in ("#grid", "#pad", "#hint"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    press(page, "More")
    fits("hint", "#hint-diagram svg")
    for part in ("#grid", "#walk", "#note-text"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    press(page, "Hidden Single")
    fits("lesson", "#technique-diagram svg")
    press(page, "Close", "Steps")
    fits("summary", "#step-text li")
    dialogs = {"Next": "#diagram svg", "Share": "#sites a", "Settings": "#setting"}
    for button, part in (dialogs | {"Set the corners": "#outlined"}).items():
        press(page, button)
        fits(button.lower().split()[-1], part)
        if part in ("#diagram svg", "#outlined"):
            assert page.locator(part).bounding_box()["width"] > 0.45 * min(width, height)
        press(page, "Close")
    listed(page)
    fits("puzzles", "#shelf li")
    page.get_by_role("button", name="Delete").first.click()
    fits("asking", "#asking")


@pytest.mark.parametrize(("scheme", "is_dark"), [("light", False), ("dark", True)])
def test_diagrams_follow_the_colour_scheme(open_page, scheme, is_dark):
    page = open_page(color_scheme=scheme)
    give(page, SECOND.encode())
    press(page, "Steps", "Next")
    script = "(svg) => Number(getComputedStyle(svg).backgroundColor.match(/\\d+/)[0])"
    assert (page.locator("#diagram svg").evaluate(script) < 128) == is_dark
