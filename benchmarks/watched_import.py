"""Times an import in the real app, with its progress bar watched in Chromium and with the tab closed.

Usage: watched_import.py PHOTOS [--rounds N] [--collect-garbage]

Each import has a new app and library, and the two kinds take turns to go first. --collect-garbage turns Streamlit's
collection after each redraw back on, to show what it costs. The second opinion is off, and the photos need dates.
"""

import argparse
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from lifelog import Diary
from lifelog.diary._runs.health import last_finished, problems
from lifelog.diary._store.library import Library

APP = """
from lifelog.apps.review import _server
from lifelog.cli._main import main
if {collects}:
    _server._OPTIONS["runner.postScriptGC"] = True
main()
"""
WARM_UP_SECONDS = 20  # The app loads its caption model when it starts, which is no part of an import.


@dataclass
class Timing:
    seconds: float
    processor_seconds: float  # The app's, from its start.
    peak_megabytes: float


def timed_import(browser: Browser, photos: Path, is_watched: bool, collects: bool) -> Timing:
    with tempfile.TemporaryDirectory() as scratch:
        library = Path(scratch) / "library"
        Diary(library).change_setting("second-opinion", "off")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        options = ["review", "--no-browser", "--library", str(library), "--port", str(port)]
        app = subprocess.Popen([sys.executable, "-c", APP.format(collects=collects), *options], stdout=subprocess.PIPE)
        try:
            assert app.stdout and app.stdout.readline()
            seconds = add_photos(browser, f"http://localhost:{port}/import", photos, library, is_watched)
        finally:
            app.kill()
        usage = os.wait4(app.pid, 0)[2]
        return Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def add_photos(browser: Browser, url: str, photos: Path, folder: Path, is_watched: bool) -> float:
    with browser.new_page(viewport={"width": 1366, "height": 800}) as page, Library(folder) as library:
        page.set_default_timeout(300_000)
        page.goto(url)
        page.get_by_label("The camera's folder").fill(str(photos))
        time.sleep(WARM_UP_SECONDS)
        page.get_by_role("button", name="Add the photos").click()
        started = time.time()
        page.get_by_role("progressbar").wait_for()
        if not is_watched:
            page.close()
        while not last_finished(library):
            time.sleep(2)
            if failed := [problem for problem in problems(library) if "did not finish" in problem]:
                sys.exit(failed[0])
        return last_finished(library) - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--collect-garbage", action="store_true")
    given, ratios = parser.parse_args(), []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        for number in range(given.rounds):
            seconds = {}
            for is_watched in (False, True)[:: -1 if number % 2 else 1]:
                timing = timed_import(browser, given.photos.absolute(), is_watched, given.collect_garbage)
                seconds[is_watched] = timing.seconds
                print(
                    f"{'watched' if is_watched else 'unwatched':>9}: {timing.seconds:.1f} s; the app used "
                    f"{timing.processor_seconds:.1f} s of processor and at most {timing.peak_megabytes:.0f} MB",
                    flush=True,
                )
            ratios.append(seconds[True] / seconds[False])
    each = ", ".join(f"{ratio:.2f}" for ratio in ratios)
    print(f"Watched, it takes {statistics.median(ratios):.2f} times as long (by round: {each}).")


if __name__ == "__main__":
    main()
