"""Each flow of the page, in Chromium, at a phone's size and a desktop's."""

import io

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

import sudokulens
from benchmarks.browsers import CHROMIUM, DESKTOP, PHONE, browsing, serving, write_camera
from tests.boards import (
    EXAMPLE,
    PUZZLE,
    SECOND,
    SOLUTION,
    changed,
    digits,
    index_of,
    played,
    printed,
    with_solution,
)
from tests.films import frames, sheet
from training.synthetic.film import Pose, film

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def link(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served")) as (link, _):
        yield link


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    shots = frames(12, (480, 400))
    with browsing(write_camera(tmp_path_factory.mktemp("camera"), shots + shots[::-1])) as browser:
        yield browser


@pytest.fixture(params=["phone", "desktop"])
def page(request, browser, link):
    """The phone is light and the desktop dark."""
    size, scheme = (PHONE, "light") if request.param == "phone" else (DESKTOP, "dark")
    allowed = ["camera", "clipboard-read", "clipboard-write"]
    context = browser.new_context(
        **size, color_scheme=scheme, permissions=allowed, reduced_motion="reduce"
    )
    page, faults, asked = context.new_page(), [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: asked.append(request.url))
    page.goto(link)
    expect(page.locator("#start")).to_be_visible()
    yield page
    context.close()
    assert faults == []
    assert all(address.removeprefix("blob:").startswith(link) for address in asked)


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def cell(page, name):
    return page.locator(f"[data-cell={name}]")


def shows(page, board):
    expect(page.locator("#game")).to_be_visible()
    expect(page.locator(".cell")).to_have_text([symbol.strip(".") for symbol in board])


def says(page, text):
    expect(page.locator("#note-text")).to_contain_text(text)


def choose(page, image, button="Choose a file", kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    with page.expect_file_chooser() as chooser:
        press(page, button)
    name = "<img src=x onerror=alert(1)>"
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": file.getvalue()})


def typed(page, text=PUZZLE):
    press(page, "Type a puzzle")
    page.locator("#text").fill(text)
    press(page, "Open")


def is_accessible(page):
    found = Axe().run(page).response["violations"]
    serious = [v for v in found if v["impact"] in ("serious", "critical")]
    assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_example_is_solved_only_when_asked_and_downloaded(page):
    is_accessible(page)
    press(page, "Try the example")
    shows(page, PUZZLE)
    cell(page, "r1c2").click()
    press(page, "1", "Solve")
    shows(page, SOLUTION)
    is_accessible(page)
    with page.expect_download() as download:
        press(page, "Download the picture")
    assert digits(sudokulens.read(download.value.path())[0]) == SOLUTION
    press(page, "Solve", "Undo")
    shows(page, PUZZLE)


def test_a_large_turned_photo_is_shrunk_before_it_is_sent(page):
    exif = Image.Exif()
    exif[0x0112] = 6
    with Image.open(EXAMPLE) as photo:
        large = photo.resize((3000, 3250)).rotate(90, expand=True)
    with page.expect_response("**/api/read") as response:
        choose(page, large, "Take a photo", "JPEG", exif=exif, quality=99)
    shows(page, PUZZLE)
    corners = response.value.json()["grids"][0]["corners"]
    assert corners[0][0] < corners[2][0] < 2000


@pytest.mark.parametrize("way", ["drop", "paste"])
def test_a_dropped_or_pasted_picture(page, way):
    script = """async (way) => {
        const data = new DataTransfer();
        data.items.add(new File([await (await fetch("/example.jpg")).blob()], "a.jpg"));
        const Kind = way === "drop" ? DragEvent : ClipboardEvent;
        const fields = { dataTransfer: data, clipboardData: data, bubbles: true };
        document.body.dispatchEvent(new Kind(way, fields));
    }"""
    page.evaluate(script, way)
    shows(page, PUZZLE)


def test_a_pdf_is_turned_to_its_puzzle(page):
    choose(
        page,
        Image.new("RGB", (300, 300), "white"),
        kind="PDF",
        save_all=True,
        append_images=[printed()],
    )
    page.locator("#outlining .page input").fill("2")
    page.keyboard.press("Enter")
    shows(page, PUZZLE)


def test_playing_checking_and_undoing_outlast_a_reload(page):
    typed(page, "123")
    expect(page.locator("#typing .fault")).to_contain_text("no puzzle")
    is_accessible(page)
    page.locator("#text").fill(PUZZLE)
    press(page, "Open")
    cell(page, "r1c2").click()
    press(page, "8", "Check")
    says(page, "Wrong: r1c2.")
    is_accessible(page)
    cell(page, "r1c2").click()
    page.keyboard.press("ArrowRight")
    for key in " 91":
        page.keyboard.press(key)
    page.reload()
    expect(cell(page, "r1c3")).to_have_attribute("aria-label", "Row 1, column 3: marks 1 9")
    press(page, "Undo", "Undo", "Undo", "Check")
    says(page, "No mistakes")
    shows(page, PUZZLE)
    press(page, "Fill candidates")
    expect(cell(page, "r1c2")).to_have_text("158")


def test_a_hint_gives_a_level_more_with_each_tap(page):
    typed(page)
    press(page, "Hint")
    says(page, "Look at box 3")
    press(page, "More")
    says(page, "Hidden Single at r1c9")
    shows(page, PUZZLE)
    press(page, "More")
    says(page, "4 fits only in r1c9")
    is_accessible(page)
    press(page, "Apply this step")
    expect(cell(page, "r1c9")).to_have_text("4")


def test_steps_go_forward_and_back(page):
    typed(page)
    press(page, "Steps", "Next", "Next", "Back")
    expect(page.locator("#step-count")).to_contain_text("Step 2 of 54")
    expect(page.locator("#diagram svg .placed")).to_be_visible()
    is_accessible(page)
    press(page, "Apply this step", "Check")
    says(page, "No mistakes")
    expect(page.locator(".cell[aria-label*='your entry']")).to_have_count(2)


def test_a_doubtful_reading_gets_no_answer_until_it_is_fixed_and_is_learnt_from(page):
    [shot] = film([sheet()], lambda _: Pose(finger=(0.2, 0.1)), 1, (480, 400))
    picture = Image.fromarray(shot.pixels)
    assert sudokulens.read(picture)[0].status == "uncertain"
    choose(page, picture)
    press(page, "Solve")
    says(page, "hard to read")
    expect(page.locator(".cell.answer")).to_have_count(0)
    press(page, "Show me")
    expect(page.locator("#crop")).to_be_visible()
    is_accessible(page)
    while (doubt := page.locator(".cell.doubt").first).count():
        clue, seen = PUZZLE[index_of(doubt.get_attribute("data-cell"))], doubt.text_content()
        doubt.click()
        press(page, "That's right" if clue == (seen or ".") else clue.replace(".", "Erase"))
    press(page, "Solve")
    shows(page, SOLUTION)
    cell(page, "r1c1").click()
    press(page, "Fix clues", "7", "Learn my handwriting")
    says(page, "Learnt from")


def test_a_clue_is_turned_into_an_entry_and_fixed(page):
    choose(page, played({"r1c2": "8"}, entry_ink="black"))
    press(page, "Check")
    says(page, "solution")
    cell(page, "r1c2").click()
    press(page, "It's my entry", "Check")
    says(page, "Wrong: r1c2")
    cell(page, "r1c1").click()
    press(page, "Fix clues", "9")
    expect(cell(page, "r1c1")).to_have_attribute("aria-label", "Row 1, column 1: 9, clue")


def test_one_of_several_grids_is_picked_and_the_picture_is_kept(page):
    choose(page, with_solution())
    shows(page, SECOND)
    cell(page, "r1c1").click()
    press(page, "7", "Grid 1")
    shows(page, SOLUTION)
    page.reload()
    press(page, "Grid 2")
    shows(page, changed(SECOND, r1c1="7"))


def test_undo_brings_back_a_game_that_another_replaced(page):
    typed(page)
    cell(page, "r1c2").click()
    press(page, "8", "New")
    typed(page, SECOND)
    says(page, "Undo brings back")
    page.reload()
    press(page, "Undo")
    shows(page, changed(PUZZLE, r1c2="8"))


def test_another_tab_takes_no_game_away(page):
    typed(page)
    shows(page, PUZZLE)
    other = page.context.new_page()
    other.goto(page.url)
    press(other, "New")
    typed(other, SECOND)
    shows(other, SECOND)
    page.reload()
    shows(page, PUZZLE)


def test_the_board_and_its_buttons_fit_a_phone_on_its_side(page):
    page.set_viewport_size({"width": 740, "height": 360})
    press(page, "Try the example")
    for part in ("#grid", "#pad", "#hint"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_corners_are_dragged_onto_a_grid_that_was_not_found(page):
    page.route("**/api/read", lambda route: route.fulfill(json={"grids": []}), times=1)
    choose(page, printed())
    expect(page.locator("#outlining")).to_be_visible()
    is_accessible(page)
    box = page.locator("#outlined").bounding_box()
    corners = ((0.07, 0.08), (0.93, 0.07), (0.92, 0.93), (0.08, 0.92))
    for handle, (x, y) in zip(page.locator(".handle").all(), corners, strict=True):
        handle.hover()
        page.mouse.down()
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
        page.mouse.up()
    press(page, "Read this grid")
    shows(page, PUZZLE)


def test_the_puzzle_is_copied_and_linked(page):
    typed(page)
    press(page, "Share", "Copy as text")
    link = page.get_by_role("link", name="Open in SudokuPad").get_attribute("href")
    assert page.evaluate("navigator.clipboard.readText()") == PUZZLE
    assert sudokulens.solve(link).solution == SOLUTION
    is_accessible(page)


def test_the_board_outlasts_a_bad_file_and_a_dropped_connection(page):
    typed(page)
    shows(page, PUZZLE)
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.set_input_files("#any-file", {"name": "a.png", "mimeType": "", "buffer": b"\0\1\2" * 50})
    expect(page.locator("#trouble")).to_contain_text("not a picture")
    page.context.set_offline(True)
    page.reload()
    press(page, "Hint")
    expect(page.locator("#trouble")).to_contain_text("can't be reached")
    shows(page, PUZZLE)


def test_another_app_shares_a_picture(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.reload()
    script = """async () => {
        const { share_target: target } = await (await fetch("/app.webmanifest")).json();
        const form = Object.assign(document.createElement("form"), target);
        const data = new DataTransfer();
        data.items.add(new File([await (await fetch("/example.jpg")).blob()], "a.jpg"));
        const field = { type: "file", name: target.params.files[0].name, files: data.files };
        form.append(Object.assign(document.createElement("input"), field));
        document.body.appendChild(form).submit();
    }"""
    page.evaluate(script)
    shows(page, PUZZLE)


def test_the_live_view_draws_the_answer_and_hands_over_the_puzzle(page):
    press(page, "Live camera")
    expect(page.locator("#keep")).to_be_enabled()
    assert digits(sudokulens.read(page.locator("#view").screenshot())[0]) == PUZZLE
    press(page, "Answer")
    expect(page.locator("#advice")).to_be_empty()
    assert digits(sudokulens.read(page.locator("#view").screenshot())[0]) == SOLUTION
    press(page, "Hint")
    expect(page.locator("#advice")).to_contain_text("Look at")
    is_accessible(page)
    press(page, "Use this puzzle")
    shows(page, PUZZLE)


def test_without_a_camera_the_page_says_what_still_works(page):
    page.evaluate("delete Navigator.prototype.mediaDevices")
    press(page, "Live camera")
    expect(page.locator("#trouble")).to_contain_text("still take a photo")
