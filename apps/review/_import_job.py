"""An import that goes on in the background, whatever the browser does."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from feature_extraction._errors import FAILURES, explain
from feature_extraction._reporting import Reporter
from lifelog.diary._app_diary import AppDiary, Night


class ImportJob(Reporter):
    """Does `work` on the diary, and keeps what it reports. `source` is the card or folder that it reads, if any."""

    def __init__(self, diary: AppDiary, work: Callable[[AppDiary], Night | None], source: Path | None = None) -> None:
        self.source = source
        self.messages: list[tuple[str, str]] = []  # Each with its tone.
        self.step, self.done, self.total = "Starting", 0, 0
        self.days: list[str] = []
        self._thread = threading.Thread(target=self._run, args=(diary, work), daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def warn(self, message: str) -> None:
        self.messages.append(("warning", message))

    def note(self, message: str) -> None:
        self.messages.append(("note", message))

    @contextmanager
    def progress(self, description: str, total: int) -> Iterator[Callable[[], None]]:
        def advance() -> None:
            self.done += 1

        self.step, self.done, self.total = description, 0, total
        yield advance
        self.step, self.done, self.total = "Getting ready for the next step", 0, 0

    def _run(self, diary: AppDiary, work: Callable[[AppDiary], Night | None]) -> None:
        try:
            night = work(diary.reporting_to(self))
            if night and night.unusable:
                self.warn("There was no photo or video that could be used.")
            self.days = night.days if night else []
        except FAILURES as error:
            self.warn(explain(error))
        except Exception:
            self.warn("The import stopped unexpectedly. What it had done is kept; please try again.")
            raise
