"""One running app for each file of tests, and its tabs."""

import re

import pytest
from browsing import DESKTOP, Served, running


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app") / "library"
    with running(folder) as port:
        yield Served(folder, port)


@pytest.fixture
def visit(served, browser):
    served.day, contexts, faults = next(served.days), [], []
    served.nightly(f"{served.day} 12:00", "cooking", "beach", "toilet", "ceiling", "bus")

    def open_tab(path="", device=DESKTOP):
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: re.match(r"(blob:)?http://localhost|data:", sent.url) or faults.append(sent))
        page.goto(f"http://localhost:{served.port}/{path}?day={served.day}")
        return page

    yield open_tab
    for context in contexts:
        assert context.pages[0].get_by_test_id("stException").count() == 0
        context.close()
    assert faults == []
