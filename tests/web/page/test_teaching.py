"""Hints, the player's questions, lessons and the walk-through."""

import json

from playwright.sync_api import expect

import sudokulens
from sudokulens.tutor.lessons import lesson_on
from tests.boards import PUZZLE, SOLUTION, changed, index_of
from tests.solvers.test_sukaku import MARKS, SUKAKU
from tests.web.page.actions import (
    cell,
    give,
    is_called,
    press,
    says,
    setting,
    shows,
    typed,
    write,
)
from tests.web.positions import HARD, at_a_chain, in_progress, stuck

IN_FULL = ("Hint", "More", "More", "More")


def test_a_hint_gives_a_level_more_with_each_tap(page):
    typed(page)
    press(page, "Hint")
    says(page, "Look at the 4s.")
    expect(page.locator(".cell.twin")).to_have_text(["4"] * PUZZLE.count("4"))
    expect(page.locator(".cell.shaded, .cell.pointed")).to_have_count(0)
    press(page, "More")
    says(page, "Look at box 3")
    press(page, "More")
    says(page, "Hidden Single at r1c9")
    expect(page.locator("#hint-diagram")).to_be_hidden()
    press(page, "More")
    expect(page.locator("#hint-diagram .placed")).to_have_text("4")
    shows(page, PUZZLE)
    press(page, "Apply this step")
    shows(page, changed(PUZZLE, r1c9="4"))
    expect(page.locator("#hint-diagram")).to_be_hidden()


def test_a_hint_of_several_steps_is_walked_and_applied(page):
    text, _ = stuck()
    steps = sudokulens.hint(text, 3).steps
    typed(page, text)
    press(page, *IN_FULL)
    says(page, steps[0].text)
    expect(page.locator("#walk-place")).to_have_text(f"Step 1 of {len(steps)}")
    expect(page.locator("#hint-diagram .gone")).to_have_count(len(steps[0].eliminations))
    place = page.locator("#walk-next").bounding_box()
    press(page, "Next")
    says(page, steps[1].text)
    assert page.locator("#walk-next").bounding_box() == place
    page.keyboard.press("b")
    says(page, steps[0].text)
    press(page, "Apply")
    [[name, digit]] = steps[-1].placements
    is_called(page, name, f"{digit}, your entry")


def test_a_chain_goes_link_by_link_and_may_show_its_notation(page):
    board = json.dumps(at_a_chain())
    [step] = sudokulens.hint(board, 3).steps
    give(page, board.encode())
    press(page, *IN_FULL)
    arrows = []
    for number, stage in enumerate(step.stages):
        if number:
            press(page, "Next")
        says(page, stage["text"])
        arrows.append(page.locator("#hint-diagram :is(.strong, .weak)").count())
    assert arrows == sorted(arrows)
    assert len(set(arrows)) > 2
    expect(page.locator("#walk-finish")).to_be_focused()
    expect(page.locator("#hint-eureka")).to_be_empty()
    setting(page, "Show chains in Eureka notation too")
    expect(page.locator("#hint-eureka")).to_have_text(step.eureka)


def test_a_hint_stays_while_its_eliminations_are_made_by_hand(page):
    typed(page, stuck()[0])
    press(page, "Fill candidates", *IN_FULL)
    struck = page.locator(".marks s")
    expect(struck.first).to_be_visible()
    count, text = struck.count(), page.locator("#note-text").text_content()
    digit = struck.first.text_content()
    page.locator(".cell", has=struck).first.click()
    page.keyboard.type(f" {digit}")
    expect(struck).to_have_count(count - 1)
    expect(page.locator("#hint-diagram")).to_be_hidden()
    says(page, text)
    press(page, "Hint")  # The next one starts at the first level, and gives nothing away.
    says(page, "Look ")


def test_a_hint_does_not_blame_marks_that_an_erased_entry_had_cleared(page):
    typed(page)
    press(page, "Fill candidates")
    write(page, r1c2="9")
    press(page, "Erase", "Hint")
    says(page, "Look at")
    press(page, "Pencil")
    write(page, r1c2="1")
    press(page, "Hint")
    is_called(page, "r1c2", "marks 5 8, lacks the right digit")
    write(page, r1c2="1")
    is_called(page, "r1c2", "marks 1 5 8")


def test_the_player_asks_how_and_why_not(page):
    typed(page)
    cell(page, "r1c2").click()
    press(page, "Ask about this cell")
    page.locator("#why-not").get_by_role("button", name="7").click()
    says(page, sudokulens.hint(PUZZLE, why_not="r1c2=7").steps[0].text)
    press(page, "Done")
    shows(page, PUZZLE)
    cell(page, "r1c2").click()
    press(page, "Ask about this cell", "How do I get this cell?")
    expect(page.locator("#hint-diagram svg")).to_be_visible()
    page.locator("#walk-finish").click()
    expect(cell(page, "r1c2")).to_have_text(SOLUTION[1])


def test_a_wrong_entry_gets_its_contradiction_when_asked(page):
    typed(page)
    write(page, r1c2="8")
    press(page, "Hint")
    is_called(page, "r1c2", "8, your entry, wrong entry")
    expect(page.locator("#hint-diagram")).to_be_hidden()
    press(page, "Why is r1c2 wrong?")
    expect(page.locator("#hint-diagram svg")).to_be_visible()
    press(page, "Done")
    cell(page, "r1c2").click()
    press(page, "Why?")
    expect(page.locator("#hint-diagram svg")).to_be_visible()
    shows(page, changed(PUZZLE, r1c2="8"))


def test_a_hint_asks_only_about_a_doubtful_entry_that_it_needs(open_page):
    def doubt_r9c1(route):
        asked = route.request.post_data_json
        asked["confidence"][index_of("r9c1")], asked["uncertain"] = 0.6, ["r9c1"]
        route.continue_(post_data=json.dumps(asked))

    page = open_page(service_workers="block")
    typed(page)
    write(page, r9c1=SOLUTION[index_of("r9c1")])
    page.route("**/api/hint", doubt_r9c1)
    press(page, "Hint", "More")
    says(page, "Look at")
    expect(page.locator(".cell.doubt, #note-actions button")).to_have_count(0)
    give(page, in_progress(PUZZLE, SOLUTION).encode())
    press(page, "Go on with it")
    shows(page, SOLUTION)
    press(page, "Hint", "Show me r9c1")
    says(page, "r9c1 was hard to read")


def test_a_sukaku_keeps_its_own_marks_as_clues(page):
    typed(page, SUKAKU)
    press(page, "Pencil")
    write(page, r1c1=SOLUTION[0])
    press(page, "Hint")
    says(page, "Look ")
    press(page, "Fill candidates")
    is_called(page, "r1c1", f"marks {' '.join(MARKS['r1c1'])}")
    press(page, "Solve")
    shows(page, SOLUTION)


def test_the_candidates_are_drawn_into_the_photo(page):
    press(page, "Try the example")
    pixels = page.locator("#photo")
    expect(pixels).to_be_visible()
    seen = [pixels.evaluate("(canvas) => canvas.toDataURL()")]
    for _ in range(2):
        press(page, "Show candidates")
        seen.append(pixels.evaluate("(canvas) => canvas.toDataURL()"))
    assert seen[0] == seen[2] != seen[1]


def test_steps_open_with_a_summary_that_leads_to_lessons_and_the_crux(page):
    explanation = sudokulens.explain(HARD)
    typed(page, HARD)
    press(page, "Steps")
    expect(page.locator("#stepping-title")).to_contain_text(explanation.rating_text)
    expect(page.locator("#step-text")).to_contain_text(explanation.summary)
    counts = [f"{name} \N{MULTIPLICATION SIGN} {n}" for name, n in explanation.techniques.items()]
    expect(page.locator("#step-text li")).to_have_text(counts)
    press(page, "Go to the crux")
    crux = explanation.steps[explanation.crux]
    expect(page.locator("#step-count")).to_contain_text(f"Step {explanation.crux + 1} of")
    press(page, crux.title)
    expect(page.locator("#technique-text")).to_contain_text(lesson_on(crux.technique).paragraphs[0])
    expect(page.locator("#technique-diagram svg")).to_be_visible()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Escape")
    expect(page.locator("#step-name")).to_have_text(crux.title)


def test_steps_fold_singles_and_ask_before_they_rub_out(page):
    typed(page)
    write(page, r1c2="8")
    run = sudokulens.explain(PUZZLE).runs()[0]
    press(page, "Steps", "Next")
    expect(page.locator("#step-count")).to_contain_text(f"Steps 1 to {len(run)} of")
    expect(page.locator("#diagram svg .placed")).to_have_count(len(run))
    press(page, "Show them one by one", "Next", "Next", "Back")
    expect(page.locator("#step-count")).to_contain_text("Step 2 of")
    press(page, "Apply this step")
    expect(page.locator("#asking-text")).to_contain_text("what you wrote in r1c2")
    press(page, "Keep them")
    shows(page, changed(PUZZLE, r1c2="8"))
    press(page, "Apply this step", "Rub out and apply", "Check")
    says(page, "No mistakes")
    expect(page.locator(".cell[aria-label*='your entry']")).to_have_count(2)
