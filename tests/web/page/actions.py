"""What a person does on the page, and what they should then see."""

import io
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.boards import PUZZLE

ACCESSIBILITY_FAULTS = Path(__file__).with_name("accessibility-faults.js").read_text()


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def cell(page, name):
    return page.locator(f"[data-cell={name}]")


def write(page, **digits):
    for name, digit in digits.items():
        cell(page, name).click()
        press(page, digit)


def shows(page, board):
    expect(page.locator("#game")).to_be_visible()
    expect(page.locator("#grid .cell")).to_have_text([symbol.strip(".") for symbol in board])


def is_called(page, name, words):
    expect(cell(page, name)).to_have_accessible_name(f"Row {name[1]}, column {name[3]}: {words}")


def says(page, text):
    expect(page.locator("#note-text")).to_contain_text(text)


def give(page, content):
    name = "<img src=x onerror=alert(1)>"
    page.set_input_files("#any-file", {"name": name, "mimeType": "", "buffer": content})


def choose(page, image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    give(page, file.getvalue())


def typed(page, text=PUZZLE):
    press(page, "Type a puzzle")
    page.locator("#text").fill(text)
    press(page, "Open")
    expect(page.locator("#typing")).to_be_hidden()


def turn(page, field, number):
    page.locator(f"{field} input").fill(str(number))
    page.keyboard.press("Enter")


def setting(page, label):
    press(page, "Settings")
    page.get_by_label(label).click()
    press(page, "Close")


def listed(page):
    press(page, "My puzzles")
    return page.locator("#shelf .saved")


def is_accessible(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    assert page.evaluate(ACCESSIBILITY_FAULTS) == []
