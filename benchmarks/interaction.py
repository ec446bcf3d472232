"""How long a caregiver waits, beside a search that starts from scratch. Usage: interaction.py PHOTOS

Run it on an idle machine, with Chromium on PATH.
"""

import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright
from typist import egoshots_diary, events_of, keystrokes, spread, timed, wanted_caption

from lifelog import Diary
from lifelog.decoding._constraint import Constraint
from lifelog.decoding._search import SearchSettings, beam_search
from lifelog.diary._captions.completing import SEARCH
from lifelog.diary._captions.drafting import with_features
from lifelog.diary._captions.lessons import appearance_of
from lifelog.diary._captions.personal import imagined_events
from lifelog.diary._public_records import DiaryEvent as Event
from lifelog.diary._store.records import read_event
from lifelog.language._language import english

PORT = 8599
# From the key going down until the frame that shows the server's suggestion for it.
STOPWATCH = """() => {
  const frame = () => new Promise(requestAnimationFrame);
  document.addEventListener("keydown", (event) => {
    window.waited = (async () => {
      do await frame(); while ([...window.lifelogBoxes.values()].some((box) => box.asking));
      await frame();
      return performance.now() - event.timeStamp;
    })();
  }, true);
}"""


def time_confirming(diary: Diary, events: list[Event]) -> list[float]:
    waits = []
    imagined_events(english())  # The app makes these as it starts.
    for event in events:
        with timed(waits):
            diary.confirm(event.id, wanted_caption(event))
    return waits


def time_completions(diary: Diary, events: list[Event]) -> tuple[list[float], list[float]]:
    reusing, from_scratch = [], []
    settings = SearchSettings(SEARCH.beam, results=4, max_tokens=SEARCH.max_tokens, margin=SEARCH.margin)

    def suggest(event: Event, typed: str) -> str:
        with diary._open() as library, diary._writer.model(library) as model:
            [seen] = with_features(library, model, [read_event(library, event.id)])
            alike = model.similar_lessons(library, appearance_of(seen.event, seen.scenes))
            with timed(from_scratch):
                constraint = Constraint(model.original.vocabulary.token_bytes, f" {typed}".encode(), goes_on=True)
                beam_search(model.decoder(seen.after(None), alike), settings, [constraint])
        with timed(reusing):
            return diary._offers(event.id, typed)[0]  # As the app asks.

    for event in events:
        keystrokes(wanted_caption(event), partial(suggest, event))
    return reusing, from_scratch


def time_browser(diary: Diary, events: list[Event]) -> list[float]:
    options = ["--no-browser", "--port", str(PORT), "--library", str(diary.folder)]
    waits = []
    with subprocess.Popen([sys.executable, "-m", "lifelog", "review", *options], stdout=subprocess.PIPE) as app:
        try:
            app.stdout.readline()
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                page.goto(f"http://localhost:{PORT}/?day={events[0].day}")
                page.wait_for_timeout(5000)
                page.evaluate(STOPWATCH)
                for event in events:
                    page.locator(f".st-key-event-{event.id}").get_by_role("textbox").click()
                    for letter in wanted_caption(event).replace("é", "e"):
                        page.keyboard.press(letter)
                        waits.append(page.evaluate("window.waited"))
        finally:
            app.terminate()
    return waits


def main(source: Path) -> None:
    with egoshots_diary(source) as diary:
        confirming = time_confirming(diary, events_of(diary, slice(3)))
        reusing, from_scratch = time_completions(diary, events_of(diary, slice(3, None)))
        rows = {
            "search from scratch": from_scratch,
            "completion": reusing,
            "keystroke in the browser": time_browser(diary, events_of(diary, slice(4, None))),
            "a caption, learnt, with drafts and pages": confirming,
        }
    for name, waits in rows.items():
        ratio = np.percentile(waits, 95) / np.percentile(from_scratch, 95)
        print(f"{name} ({len(waits)} times): {spread(waits)}, {ratio:.2f} times from scratch")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
