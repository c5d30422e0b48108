"""The page in Chromium. Unless a test says otherwise, it is on a phone, in light colours."""

import pytest
from playwright.sync_api import expect

from benchmarks.browsers import PHONE, serving


@pytest.fixture(scope="package")
def link(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served")) as (link, _):
        yield link


@pytest.fixture
def open_page(browser, link):
    """Gives a function that opens the start screen in a browser profile of its own."""
    contexts, faults, asked = [], [], []

    def opened(script="", **options):
        allowed = ["camera", "clipboard-read", "clipboard-write"]
        context = browser.new_context(
            **PHONE | options, permissions=allowed, reduced_motion="reduce"
        )
        contexts.append(context)
        context.add_init_script(script)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("request", lambda request: asked.append(request.url))
        page = context.new_page()
        page.goto(link)
        expect(page.locator("#start")).to_be_visible()
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []
    assert all(address.removeprefix("blob:").startswith(link) for address in asked)


@pytest.fixture
def page(open_page):
    return open_page()
