"""Runs the real app, and works it in Chromium."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from staging import paint_day, use_painted_models

from lifelog import Diary
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import read_day

DESKTOP = {"viewport": {"width": 1366, "height": 800}}
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
WCAG_22_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]}
expect.set_options(timeout=20_000)


@contextmanager
def running(library, *options, port=0, **environment):
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "lifelog", "review", "--no-browser", "--library", library, "--port", str(port)]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True, env=os.environ | environment) as app:
        try:
            assert app.stdout.readline() == f"The app is at http://localhost:{port}\n"
            yield port
        finally:
            app.kill()


class Served:
    """One app for several tests, each of which has a day of its own."""

    def __init__(self, folder, port):
        self.folder, self.port, self.days = folder, port, (f"2024-03-{day:02}" for day in range(1, 29))
        self.diary = Diary(folder, quiet=True)

    def nightly(self, start, *scenes, **more):
        with pytest.MonkeyPatch.context() as patch:
            use_painted_models(patch)
            self.diary.add_photos(paint_day(Path(start[:13]), start, *scenes, **more))

    def events(self):
        with Library(self.folder) as library:
            return read_day(library, self.day)


def card(page, position):
    return page.locator("[class*=st-key-event-]").nth(position)


def box(page, position):
    return card(page, position).get_by_role("textbox")


def press(within, name):
    within.get_by_role("button", name=name).first.click()


def eventually(page, condition):
    for _ in range(200):
        if condition():
            return
        page.wait_for_timeout(100)
    pytest.fail("It never came true.")


def assert_is_accessible(page):
    results = Axe().run(page, options=WCAG_22_AA)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
