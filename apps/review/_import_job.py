"""An import that goes on in the background, whatever the browser does."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from feature_extraction._errors import FAILURES, explain
from feature_extraction._reporting import Reporter
from lifelog.diary._app_diary import AppDiary


class ImportJob(Reporter):
    def __init__(
        self, diary: AppDiary, source: Path | None = None, zone: str | None = None, day: date | None = None
    ) -> None:
        self.source = source  # Without one, it only applies the settings to the days already there.
        self.messages: list[tuple[str, str]] = []  # Each with its tone.
        self.step, self.done, self.total = "Starting", 0, 0
        self.days: list[str] = []
        self._thread = threading.Thread(target=self._run, args=(diary, source, zone, day), daemon=True)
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

    def _run(self, diary: AppDiary, source: Path | None, zone: str | None, day: date | None) -> None:
        try:
            if source is None:
                diary.reporting_to(self).catch_up()
                return
            night = diary.reporting_to(self).add_photos(source, timezone=zone, date=day)
            if night.unusable:
                self.warn(f"{source} held no photo or video that could be used.")
            self.days = night.days
        except FAILURES as error:
            self.warn(explain(error))
        except Exception:
            self.warn("The import stopped unexpectedly. What it had done is kept; please try again.")
            raise
