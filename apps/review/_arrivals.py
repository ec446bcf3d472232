"""Imports the batches that phones have sent, one at a time, whenever no other import is going on."""

import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from feature_extraction._errors import FAILURES
from lifelog.diary._app_diary import AppDiary, Night

from ._import_job import ImportJob

_SECONDS_BETWEEN_LOOKS = 10
_SECONDS_AFTER_FAILURE = 600


class _HasImportJob(Protocol):
    import_job: ImportJob | None


class Arrivals:
    """Works through the inbox in a thread, and puts each import where the Add photos page shows it."""

    def __init__(self, diary: AppDiary, backend: _HasImportJob) -> None:
        self._diary, self._backend = diary, backend
        self.held_up: dict[Path, float] = {}  # The batches whose imports failed, and when each is next tried.
        self._warnings: dict[Path, list[str]] = {}  # Of all the tries of a batch, since a file is read by only one.
        self._woken = threading.Event()

    def start(self) -> None:
        with suppress(*FAILURES):
            self._diary.waiting_batches(is_starting=True)
        threading.Thread(target=self._run, daemon=True).start()

    def wake(self) -> None:
        self._woken.set()

    def try_again(self) -> None:
        for batch in list(self.held_up):
            self._diary.forget_tries(batch)
        self.held_up = {}
        self.wake()

    def take_up(self) -> None:
        """Imports the batches that are due, and waits for that."""
        batches = self._diary.waiting_batches()
        self.held_up = {batch: due for batch, due in self.held_up.items() if batch in batches}
        for batch in batches:
            if self.held_up.get(batch, 0) <= time.time() and not self._is_busy():
                self._import(batch)

    def _run(self) -> None:
        while True:
            self._woken.clear()
            with suppress(*FAILURES):  # The batches stay in the queue, for the next look.
                self.take_up()
            self._woken.wait(_SECONDS_BETWEEN_LOOKS)

    def _is_busy(self) -> bool:
        job = self._backend.import_job
        return bool(job and job.is_running) or self._diary.is_being_added_to()

    def _import(self, batch: Path) -> None:
        is_done = False

        def work(diary: AppDiary) -> Night | None:
            nonlocal is_done
            night = None
            if batch.exists():
                night = diary.add_received(batch)
            else:  # An earlier try took the files in, and stopped before their days were written.
                diary.catch_up()
            is_done = True
            return night

        if not self._diary.count_try(batch):
            self.held_up[batch] = float("inf")
            return
        job = self._backend.import_job = ImportJob(self._diary, work)
        while job.is_running:
            time.sleep(0.1)
        self._warnings.setdefault(batch, []).extend(message for tone, message in job.messages if tone == "warning")
        if is_done:
            self._diary.settle_batch(batch, self._warnings.pop(batch))
            self.held_up.pop(batch, None)
            return
        self._diary.forget_tries(batch)
        if not self._is_busy():  # Otherwise another run took the lock first, and nothing is wrong.
            self.held_up[batch] = time.time() + _SECONDS_AFTER_FAILURE
