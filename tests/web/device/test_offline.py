"""Everything works in Chromium after one visit, with the file server stopped."""

import io
import json
import struct
import zlib

import openpyxl
import pytest
from PIL import Image
from playwright.sync_api import expect

import sudokulens
from benchmarks.app import IS_READY
from benchmarks.browsers import PHONE
from benchmarks.static_site import FileServer
from benchmarks.variant_pictures import render
from tests.boards import PUZZLE, SECOND, SOLUTION, digits, played, printed
from tests.hands import ENTRIES, handwritten
from tests.web.page.actions import cell, choose, give, press, says, shows, turn, write
from tests.web.positions import stuck

FORGET_THE_GAMES = """async () => {
    const { library } = await import("./js/ui/games.js");
    for (const { id } of library.games()) await library.delete(id);
}"""
READ = """async (bytes) => {
    const { engine } = await import("./js/engine/engine.js");
    return (await engine.read(new Blob([new Uint8Array(bytes)])))[0].entries;
}"""


@pytest.fixture(scope="module")
def installed(browser, site):
    """One page serves all the tests, since its engine takes seconds to start."""
    context = browser.new_context(**PHONE, permissions=["camera"], reduced_motion="reduce")
    faults, asked = [], []
    context.on("weberror", lambda fault: faults.append(fault.error))
    context.on("request", lambda request: asked.append(request.url))
    page = context.new_page()
    with FileServer(site) as server:
        page.goto(server.link)
        page.wait_for_function(IS_READY, timeout=120_000)
    page.reload()
    yield page
    context.close()
    assert faults == []
    assert [
        url for url in asked if not url.removeprefix("blob:").startswith(server.link[:22])
    ] == []


@pytest.fixture
def page(installed):
    installed.keyboard.press("Escape")
    installed.evaluate(FORGET_THE_GAMES)
    installed.evaluate("document.getElementById('new').click()")
    return installed


def complains(page, words):
    expect(page.locator("#trouble")).to_contain_text(words)


def test_a_photo_is_read_checked_taught_solved_and_saved(page):
    expect(page.locator("#privacy")).to_be_visible()
    press(page, "Try the example")
    write(page, r1c2="8")
    press(page, "Check")
    says(page, "Wrong: r1c2")
    press(page, "Undo", "Hint", "More")
    says(page, "Look at box 3")
    press(page, "Steps", "Next")
    expect(page.locator("#diagram svg .placed").first).to_be_visible()
    press(page, "Close", "Set the corners", "Read this grid")
    expect(page.locator("#outlining")).to_be_hidden()
    press(page, "Solve")
    with page.expect_download() as download:
        press(page, "Download the picture")
    assert digits(sudokulens.read(download.value.path())[0]) == SOLUTION


def test_a_hint_is_walked_and_leads_to_its_lesson(page):
    give(page, stuck()[0].encode())
    expect(page.locator("#game")).to_be_visible()
    press(page, "Hint", "More", "More", "More", "Next", "Back")
    expect(page.locator("#walk-place")).to_contain_text("Step 1 of")
    expect(page.locator("#hint-diagram svg")).to_be_visible()
    page.locator("#note-text .term").click()
    expect(page.locator("#technique-diagram svg")).to_be_visible()
    expect(page.locator("#technique-text")).to_contain_text("In this example")


def test_a_picture_of_a_killer_is_read_and_solved(page, fonts):
    pixels, _, solution = render("killer", "dev 3")
    choose(page, Image.fromarray(pixels))
    expect(page.locator("#grid .sum").first).to_be_visible()
    press(page, "Solve")
    shows(page, "".join(map(str, solution)))


def test_the_drawn_picture_is_shared_where_the_system_can(page):
    page.evaluate("""() => {
        navigator.canShare = () => true;
        navigator.share = async ({ files }) => (window.shared = await files[0].arrayBuffer());
    }""")
    choose(page, printed())
    press(page, "Solve", "Share the picture")
    page.wait_for_function("() => window.shared")
    shared = bytes(page.evaluate("[...new Uint8Array(shared)]"))
    assert digits(sudokulens.read(shared)[0]) == SOLUTION


def test_a_real_photo_is_solved(page, data):
    folder = data / "pictures" / "wicht-test"
    label = json.loads((folder / "labels.jsonl").read_text().splitlines()[0])
    give(page, (folder / label["file"]).read_bytes())
    press(page, "Solve")
    shows(page, sudokulens.solve(label["grids"][0]["givens"]).solution)


def test_screenshots_with_entries_or_on_nothing(page):
    choose(page, played({"r1c2": "8", "r1c3": "9", "r9c1": "6"}))
    press(page, "Check")
    says(page, "Wrong: r1c2.")
    choose(page, printed(SECOND, paper=(0, 0, 0, 0), ink="white", mode="RGBA"))
    shows(page, SECOND)


def test_a_pdf_is_read_page_by_page(page):
    choose(page, printed(), "PDF", save_all=True, append_images=[printed(SECOND)])
    shows(page, PUZZLE)
    turn(page, "#page", 2)
    shows(page, SECOND)


def test_texts_sheets_and_links(page):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for start in range(0, 81, 9):
        book.active.append([int(each) if each != "." else None for each in PUZZLE[start:][:9]])
    book.save(file)
    give(page, file.getvalue())
    shows(page, PUZZLE)
    press(page, "Share")
    link = page.get_by_role("link", name="Open in SudokuPad").get_attribute("href")
    give(page, SECOND.encode("utf-16"))
    shows(page, SECOND)
    give(page, link.encode())
    shows(page, PUZZLE)


def test_the_live_view_follows_the_puzzle(page):
    press(page, "Live camera", "Answer")
    expect(page.locator("#keep")).to_be_enabled()
    expect(page.locator("#advice")).to_be_empty()
    assert digits(sudokulens.read(page.locator("#view").screenshot())[0]) == SOLUTION
    press(page, "Use this puzzle")
    shows(page, PUZZLE)


def test_a_lesson_outlasts_a_reload_and_is_taken_back(page):
    handwritten(1).save(file := io.BytesIO(), "PNG")
    before = page.evaluate(READ, list(file.getvalue()))
    sevens = [f"r{at // 9 + 1}c{at % 9 + 1}" for at, digit in enumerate(ENTRIES) if digit == "7"]
    assert before != ENTRIES
    give(page, file.getvalue())
    press(page, "Fix clues")
    for name in sevens:
        cell(page, name).click()
        press(page, "7")
    press(page, "Learn my handwriting")
    says(page, f"Learnt from {len(sevens)} cells")
    page.reload()
    assert page.evaluate(READ, list(file.getvalue())) == ENTRIES
    press(page, "Take the lesson back")
    says(page, "taken back")
    assert page.evaluate(READ, list(file.getvalue())) == before


def png_of_size(width, height):
    def chunk(name, content):
        return len(content).to_bytes(4) + name + content + zlib.crc32(name + content).to_bytes(4)

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress(bytes((width // 8 + 1) * height)))
    return b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND", b"")


def test_what_cannot_be_read_gets_a_message_and_costs_no_game(page):
    give(page, PUZZLE.encode())
    write(page, r1c2="1")
    Image.new("L", (9, 9)).save(tiff := io.BytesIO(), "TIFF")
    for content, words in (
        (b"\0\0\0\x18ftypheic" + bytes(99), "For a HEIC photo"),
        (tiff.getvalue(), "can't open a TIFF"),
        (b"%PDF-1.4 and no more", "PDF is damaged"),
        (png_of_size(16_320, 12_240), "has 200 megapixels"),
        (b"no puzzle here", "no puzzle"),
    ):
        give(page, content)
        complains(page, words)
    expect(cell(page, "r1c2")).to_have_text("1")


def test_a_worker_that_runs_out_of_memory_or_is_cancelled_is_replaced(page):
    give(page, PUZZLE.encode())
    shows(page, PUZZLE)
    # The device has no more memory to give.
    page.workers[-1].evaluate(
        "WebAssembly.Memory.prototype.grow = () => { throw RangeError(); }; 0"
    )
    choose(page, Image.new("L", (3900, 3900)))
    complains(page, "ran out of memory")
    press(page, "Hint", "More")
    says(page, "Look at box 3")
    give(page, ("." * 256 + "\n").encode() * 700)
    press(page, "Cancel")
    complains(page, "Cancelled")
    press(page, "More")
    says(page, "Hidden Single at r1c9")
