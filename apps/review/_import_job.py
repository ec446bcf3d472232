"""An import that goes on in the background, whatever the browser does."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from feature_extraction._errors import InputError, Unavailable
from feature_extraction._reporting import Reporter
from lifelog.diary._runs.health import one_run_at_a_time
from lifelog.diary._runs.nightly import ImportRequest, run_night
from lifelog.diary._store.library import Library


class ImportJob(Reporter):
    def __init__(self, folder: Path, request: ImportRequest) -> None:
        self.messages: list[tuple[str, str]] = []  # Each with its tone.
        self.step, self.done, self.total = "Starting", 0, 0
        self.days: list[str] = []
        self._thread = threading.Thread(target=self._run, args=(folder, request), daemon=True)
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

    def _run(self, folder: Path, request: ImportRequest) -> None:
        try:
            with Library(folder) as library, one_run_at_a_time(library):
                night = run_night(library, request, self)
            for source in night.useless:
                self.warn(f"{source} held no photo or video that could be used.")
            self.days = night.days
        except (InputError, Unavailable, OSError, sqlite3.DatabaseError) as error:
            self.warn(str(error))
        except Exception:
            self.warn("The import stopped unexpectedly. What it had done is kept; please try again.")
            raise
