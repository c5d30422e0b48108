"""The first download and later versions: whole or not at all, and never at a game's cost."""

import pytest
from app.build import service_worker
from playwright.sync_api import expect

from benchmarks.app import IS_READY
from benchmarks.browsers import PHONE
from benchmarks.static_site import FileServer
from tests.web.page.actions import cell, press, says

LARGE_FILE = "runtime/onnxruntime/ort-wasm-simd-threaded.wasm"
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const next = registration.installing ?? registration.waiting;
    while (next?.state === "installing") await new Promise((done) => setTimeout(done, 50));
    return next?.state ?? "redundant";
}"""
EVICT = """async (part) => {
    const cache = await caches.open((await caches.keys())[0]);
    for (const key of await cache.keys()) if (key.url.includes(part)) await cache.delete(key);
}"""


@pytest.fixture
def server(site):
    with FileServer(site) as server:
        yield server


@pytest.fixture
def page(browser):
    context = browser.new_context(**PHONE, reduced_motion="reduce")
    yield context.new_page()
    context.close()


def status(page):
    return expect(page.locator("#engine-text"))


def type_a_clue(page):
    press(page, "Type a puzzle", "Use an empty board")
    cell(page, "r1c1").click()
    press(page, "7")


def has_the_clue(page):
    expect(cell(page, "r1c1")).to_have_text("7")


def test_a_download_that_is_cut_off_leaves_the_board_playable_and_is_resumed(page, server):
    server.cut_off.add(LARGE_FILE)
    page.goto(server.link)
    type_a_clue(page)
    status(page).to_contain_text("cut off")
    server.cut_off.clear()
    server.asked.clear()
    press(page, "Try again")
    status(page).to_contain_text("%")
    press(page, "Check")
    says(page, "more than one solution")
    assert LARGE_FILE in server.asked
    assert "runtime/libraries.pack" not in server.asked


def test_a_new_version_arrives_whole_or_not_at_all(page, server, site):
    page.goto(server.link)
    page.wait_for_function(IS_READY, timeout=120_000)
    type_a_clue(page)
    paths = [path for path in site.rglob("[!.]*.*") if path != site / "worker.js"]
    files = {path.relative_to(site).as_posix(): path.read_bytes() for path in paths}
    changed = {
        "index.html": files["index.html"].replace(b"<title>", b"<title>New "),
        "js/main.js": files["js/main.js"] + b"// new",
    }
    server.replaced = {"worker.js": service_worker(files | changed)}
    server.replaced["index.html"] = changed["index.html"]  # The other file isn't there yet.
    assert page.evaluate(UPDATE) == "redundant"
    page.reload()
    expect(page).to_have_title("sudokulens")
    server.replaced |= changed
    server.asked.clear()
    assert page.evaluate(UPDATE) == "installed"
    assert LARGE_FILE not in server.asked
    press(page, "Use it now")
    expect(page).to_have_title("New sudokulens")
    has_the_clue(page)
    assert len(page.evaluate("caches.keys()")) == 1


def test_evicted_files_are_named_and_fetched_again(page, server):
    page.goto(server.link)
    page.wait_for_function(IS_READY, timeout=120_000)
    type_a_clue(page)
    page.evaluate(EVICT, "pyodide.asm.wasm")
    server.cut_off.add("runtime/pyodide/pyodide.asm.wasm")
    page.reload()
    status(page).to_contain_text("couldn't be loaded")
    has_the_clue(page)
    server.cut_off.clear()
    press(page, "Try again")
    page.wait_for_function(IS_READY, timeout=120_000)
    page.evaluate(EVICT, "")
    server.stop()
    page.reload()
    expect(page.locator("body")).to_contain_text("has cleared this app's files")


def test_with_full_storage_it_works_from_the_network_and_says_so(page, server):
    origin = server.link.partition("/some")[0]
    tools = page.context.new_cdp_session(page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 5_000_000})
    page.goto(server.link)
    status(page).to_contain_text("needs the network each time")
    type_a_clue(page)
    press(page, "Check")
    says(page, "more than one solution")


def test_a_browser_that_is_too_old_is_told_so(page, server):
    unknown_version = b"\0asm\2\0\0\0"
    server.replaced["runtime/pyodide/pyodide.asm.wasm"] = unknown_version
    page.add_init_script("delete Navigator.prototype.serviceWorker;")
    page.goto(server.link)
    status(page).to_contain_text("too old to read or solve")
    type_a_clue(page)
    page.add_init_script("delete window.OffscreenCanvas;")
    page.reload()
    expect(page.locator("#storage-trouble")).to_contain_text("too old for sudokulens")
