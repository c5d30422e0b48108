"""The ways by which a puzzle gets onto the board."""

import pytest
from PIL import Image
from playwright.sync_api import expect

import sudokulens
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
from tests.films import sheet
from tests.web.page.actions import (
    cell,
    choose,
    give,
    is_called,
    listed,
    press,
    says,
    shows,
    turn,
    typed,
    write,
)
from training.synthetic.film import Pose, film

BLANK = Image.new("RGB", (300, 300), "white")


def covered_by_a_finger():
    [shot] = film([sheet()], lambda _: Pose(finger=(0.2, 0.1)), 1, (480, 400))
    return Image.fromarray(shot.pixels)


def test_a_large_turned_photo_is_shrunk_before_it_is_sent(page):
    exif = Image.Exif()
    exif[0x0112] = 6
    with Image.open(EXAMPLE) as photo:
        large = photo.resize((3000, 3250)).rotate(90, expand=True)
    with page.expect_response("**/api/read") as response:
        choose(page, large, "JPEG", exif=exif, quality=99)
    shows(page, PUZZLE)
    corners = response.value.json()["grids"][0]["corners"]
    assert corners[0][0] < corners[2][0] < 2000


@pytest.mark.parametrize("button", ["Take a photo", "Choose a file"])
def test_a_chosen_file(page, button):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files(EXAMPLE)
    shows(page, PUZZLE)


@pytest.mark.parametrize("way", ["drop", "paste"])
def test_a_dropped_or_pasted_picture(page, way):
    script = """async (way) => {
        const data = new DataTransfer();
        data.items.add(new File([await (await fetch("example.jpg")).blob()], "a.jpg"));
        const Kind = way === "drop" ? DragEvent : ClipboardEvent;
        const fields = { dataTransfer: data, clipboardData: data, bubbles: true };
        document.body.dispatchEvent(new Kind(way, fields));
    }"""
    page.evaluate(script, way)
    shows(page, PUZZLE)


def test_another_app_shares_a_picture(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.reload()
    script = """async () => {
        const { share_target: target } = await (await fetch("app.webmanifest")).json();
        const form = Object.assign(document.createElement("form"), target);
        const data = new DataTransfer();
        data.items.add(new File([await (await fetch("example.jpg")).blob()], "a.jpg"));
        const field = { type: "file", name: target.params.files[0].name, files: data.files };
        form.append(Object.assign(document.createElement("input"), field));
        document.body.appendChild(form).submit();
    }"""
    page.evaluate(script)
    shows(page, PUZZLE)


def test_a_text_that_is_no_puzzle_is_refused_where_it_was_typed(page):
    press(page, "Type a puzzle")
    page.locator("#text").fill("123")
    press(page, "Open")
    expect(page.locator("#typing .fault")).to_contain_text("no puzzle")


def test_a_text_of_several_puzzles_says_so_and_offers_each(page):
    typed(page, f"{PUZZLE}\n{SECOND}")
    says(page, "The text has 2 puzzles, and this is number 1")
    write(page, r1c2="8")
    page.locator("#puzzle input").fill("2")
    page.evaluate("import('./js/ui/state.js').then(({ update }) => update())")  # As a rating does.
    page.keyboard.press("Enter")
    shows(page, SECOND)
    turn(page, "#puzzle", 1)
    shows(page, changed(PUZZLE, r1c2="8"))


def test_a_text_of_several_puzzles_says_so_even_if_its_first_has_a_game(page):
    typed(page)
    give(page, f"{PUZZLE}\n{SECOND}".encode())
    expect(page.locator("#puzzle")).to_have_text("Puzzle of 2")
    choose(page, printed())
    expect(page.locator("#photo")).to_be_visible()
    give(page, f"{PUZZLE}\n{SECOND}".encode())
    press(page, "Open the next")
    shows(page, SECOND)
    turn(page, "#puzzle", 1)
    expect(page.locator("#photo")).to_be_visible()


def test_a_pdf_is_turned_there_and_back_and_a_declined_file_leaves_its_pages_alone(page):
    choose(page, BLANK, "PDF", save_all=True, append_images=[printed(), printed(SECOND)])
    turn(page, "#outlining-page", 2)
    write(page, r1c2="8")
    turn(page, "#page", 3)
    shows(page, SECOND)
    page.reload()
    expect(page.locator("#page input")).to_have_value("3")
    choose(page, BLANK, "PDF", save_all=True, append_images=[BLANK])
    press(page, "Close")
    expect(page.locator("#page")).to_have_text("Page of 3")
    turn(page, "#page", 2)
    shows(page, changed(PUZZLE, r1c2="8"))


def test_each_grid_of_a_picture_keeps_its_own_game(page):
    choose(page, with_solution())
    shows(page, SECOND)
    write(page, r1c1="7")
    page.get_by_role("button", name="Grid 1").evaluate("(b) => { b.click(); b.click(); }")
    shows(page, SOLUTION)
    page.reload()
    press(page, "Grid 2")
    shows(page, changed(SECOND, r1c1="7"))
    choose(page, printed(SECOND))
    press(page, "Go on with it")
    expect(games := listed(page)).to_have_count(2)
    games.last.click()
    press(page, "Grid 2")  # The old picture leads to the game, which keeps its new one.
    shows(page, changed(SECOND, r1c1="7"))
    expect(page.locator("#photo")).to_be_visible()
    expect(page.locator("#grids button")).to_have_count(0)


def test_corners_are_dragged_onto_a_grid_that_was_not_found(page):
    page.route("**/api/read", lambda route: route.fulfill(json={"grids": []}), times=1)
    choose(page, printed())
    expect(page.locator("#outlining")).to_be_visible()
    box = page.locator("#outlined").bounding_box()
    corners = ((0.07, 0.08), (0.93, 0.07), (0.92, 0.93), (0.08, 0.92))
    for handle, (x, y) in zip(page.locator(".handle").all(), corners, strict=True):
        handle.hover()
        page.mouse.down()
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
        page.mouse.up()
    press(page, "Read this grid")
    shows(page, PUZZLE)


def test_setting_the_corners_keeps_the_moves_whatever_is_then_read(page):
    choose(page, printed())
    write(page, r1c2="8")
    press(page, "Set the corners", "Read this grid")
    expect(page.locator("#outlining")).to_be_hidden()
    shows(page, changed(PUZZLE, r1c2="8"))

    def as_another_puzzle(route):
        [grid] = sudokulens.read(printed(SECOND))
        route.fulfill(json={"grids": [grid.to_dict() | {"axes": [[9, 9, 5, 0, 0, 5]] * 81}]})

    page.route("**/api/read", as_another_puzzle)
    press(page, "Set the corners", "Read this grid")
    shows(page, SECOND)
    page.go_back()
    shows(page, changed(PUZZLE, r1c2="8"))


def test_a_doubtful_reading_gets_no_answer_until_it_is_fixed(page):
    choose(page, covered_by_a_finger())
    press(page, "Solve")
    says(page, "hard to read")
    expect(page.locator(".cell.answer")).to_have_count(0)
    doubts = page.locator(".cell.doubt").count()
    press(page, "Show me")
    # The second half of a double tap confirms nothing.
    page.get_by_role("button", name="That's right").dispatch_event("click", {"detail": 2})
    expect(page.locator(".cell.doubt")).to_have_count(doubts)
    expect(page.locator("#crop")).to_be_visible()
    while (doubt := page.locator(".cell.doubt").first).count():
        clue, seen = PUZZLE[index_of(doubt.get_attribute("data-cell"))], doubt.text_content()
        doubt.click()
        press(page, "That's right" if clue == (seen or ".") else clue.replace(".", "Erase"))
    press(page, "Solve")
    shows(page, SOLUTION)


def test_a_clue_is_turned_into_an_entry_and_fixed(page):
    choose(page, played({"r1c2": "8"}, entry_ink="black"))
    press(page, "Check")
    says(page, "solution")
    cell(page, "r1c2").click()
    press(page, "It's my entry", "Check")
    says(page, "Wrong: r1c2")
    cell(page, "r1c1").click()
    press(page, "Fix clues", "9")
    is_called(page, "r1c1", "9, clue")


def test_a_missed_digit_is_an_entry_if_the_clues_are_proper_and_else_is_asked_about(page):
    choose(page, played({"r1c3": "9", "r1c4": "6", "r1c5": "8", "r1c7": "5"}))
    cell(page, "r1c2").click()
    press(page, "Misread?", "1")
    is_called(page, "r1c2", "1, your entry")
    write(page, r1c3="Erase")  # That is a move again.
    expect(page.locator("#fix")).to_have_attribute("aria-pressed", "false")
    press(page, "Fix clues")
    write(page, r1c1="Erase")
    press(page, "7")
    says(page, "Is the 7 in r1c1 a clue, or your entry?")
    press(page, "It's a clue")
    is_called(page, "r1c1", "7, clue")


def doubting(page, name):
    """Has the next reading doubt that cell."""

    def answer(route):
        reply = route.fetch().json()
        reply["grids"][0]["uncertain"] = [name]
        reply["grids"][0]["confidence"][index_of(name)] = 0.6
        route.fulfill(json=reply)

    page.route("**/api/check", answer, times=1)


def test_cells_confirmed_at_once_are_learnt_once_and_taken_back(page):
    choose(page, printed())
    doubting(page, "r1c1")
    press(page, "Check", "All are right")
    lessons = []
    page.on("response", lambda r: r.url.endswith("learn") and lessons.append(r))
    page.get_by_role("button", name="Learn my handwriting").dblclick()
    says(page, "Learnt from 1 cell.")
    press(page, "Take it back")
    says(page, "taken back")
    expect(page.locator("#learn")).to_be_visible()
    [learnt, unlearnt] = [response.json() for response in lessons]
    assert (learnt["cells"], unlearnt) == (1, {"was_there": True})


def test_the_live_view_draws_the_answer_hands_over_the_puzzle_and_reopens_in_check(page):
    press(page, "Live camera")
    expect(page.locator("#keep")).to_be_enabled()
    assert digits(sudokulens.read(page.locator("#view").screenshot())[0]) == PUZZLE
    press(page, "Hint")
    expect(page.locator("#advice")).to_have_text("Look at the 4s.")
    press(page, "More")
    expect(page.locator("#advice")).to_contain_text("Look at box 3")
    press(page, "More", "More")
    expect(page.locator("#advice")).to_contain_text("4 fits only in r1c9")
    expect(page.locator("#live-more")).to_be_hidden()
    press(page, "Answer")
    expect(page.locator("#advice")).to_be_empty()
    assert digits(sudokulens.read(page.locator("#view").screenshot())[0]) == SOLUTION
    press(page, "Use this puzzle")
    shows(page, PUZZLE)
    press(page, "New", "Live camera")
    expect(page.locator("#advice")).to_contain_text("No mistakes")
    assert digits(sudokulens.read(page.locator("#view").screenshot())[0]) == PUZZLE


@pytest.mark.parametrize("closes_at_once", [False, True])
def test_no_camera_is_left_running_after_a_double_tap(open_page, closes_at_once):
    page = open_page("""
        const devices = navigator.mediaDevices ?? {};
        const ask = devices.getUserMedia?.bind(devices);
        window.tracks = [];
        devices.getUserMedia = async (wish) => {
            const stream = await ask(wish);
            tracks.push(...stream.getTracks());
            return stream;
        };""")
    closing = "document.getElementById('living').close();" * closes_at_once
    page.locator("#go-live").evaluate(
        f"(button) => {{ button.click(); button.click(); {closing} }}"
    )
    if not closes_at_once:
        expect(page.locator("#keep")).to_be_enabled()
        press(page, "Close")
    page.wait_for_function("() => tracks.length && tracks.every((t) => t.readyState === 'ended')")


def test_without_a_camera_the_page_says_what_still_works(page):
    page.evaluate("delete Navigator.prototype.mediaDevices")
    press(page, "Live camera")
    expect(page.locator("#trouble")).to_contain_text("still take a photo")


def test_the_board_outlasts_a_bad_file_and_a_dropped_connection(page):
    typed(page)
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    give(page, b"\0\1\2" * 50)
    expect(page.locator("#trouble")).to_contain_text("not a picture")
    page.context.set_offline(True)
    page.reload()
    press(page, "Hint")
    expect(page.locator("#trouble")).to_contain_text("can't be reached")
    shows(page, PUZZLE)


def test_a_server_that_hangs_gets_a_message(open_page):
    page = open_page(service_workers="block")
    typed(page)
    held = []
    for address in ("**/api/hint", "**/healthz"):
        page.route(address, lambda route: held.append(route))
    press(page, "Hint")
    expect(page.locator("#trouble")).to_contain_text("doesn't answer")
    for route in held:
        route.abort()
