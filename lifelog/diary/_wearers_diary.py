"""The diary as other devices need it: the wearer's visits and their record, the PIN, and what phones send."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import islice
from pathlib import Path

from feature_extraction._atomic import is_held
from lifelog.diary._diary import Diary
from lifelog.diary._ingest.inbox import Inbox
from lifelog.diary._ingest.receipts import Receipt, settle_receipts
from lifelog.diary._ingest.sending import CHUNK_BYTES, LARGEST_FILE, MOST_FILES, DiskTooFull, Progress, Sender, SentFile
from lifelog.diary._output.export_recollections import recollections_as_csv
from lifelog.diary._recall import visits
from lifelog.diary._recall.acquaintances import Person
from lifelog.diary._recall.answering import Reply
from lifelog.diary._recall.visits import Occasion, Visit
from lifelog.diary._runs.health import RUN_LOCK
from lifelog.diary._store import devices, pin, viewings
from lifelog.diary._store.clock import diary_day
from lifelog.diary._store.devices import Device, Use
from lifelog.diary._store.records import read_event
from lifelog.diary._store.settings import wearers_time
from lifelog.diary._store.viewings import Cue

__all__ = [
    "CHUNK_BYTES",
    "LARGEST_FILE",
    "MOST_FILES",
    "Cue",
    "Device",
    "DiskTooFull",
    "SentFile",
    "Use",
    "WearersDiary",
]
_TIMES_SHOWN = 12


class WearersDiary(Diary):
    """Adds what only the wearer's page, paired phones and their settings use. None of it is public."""

    def photo(self, digest: str) -> bytes | None:
        with self._open() as library:
            is_held = library.value("SELECT 1 FROM photos WHERE digest = ?", digest)
            return path.read_bytes() if is_held and (path := library.copy_path(digest)).is_file() else None

    # The wearer's visits

    def wearers_clock(self) -> tuple[date, bool]:
        """Gives today as the diary counts it, and whether that day's midnight has passed."""
        with self._open() as library:
            now = wearers_time(library)
        today = date.fromisoformat(diary_day(now))
        return today, today != now.date()

    def visit(self, day: str | None, today: date) -> Visit | None:
        with self._open() as library:
            return visits.visit_to(library, day, today)

    def visits_before(self, day: date, most: int) -> list[Visit]:
        with self._open() as library:
            return list(islice(visits.visits_before(library, day), most))

    def occasions(self, event_ids: Iterable[int]) -> list[Occasion]:
        """Reads those of these events that are still there, and that the wearer may see."""
        with self._open() as library:
            held = (key for key in event_ids if library.value("SELECT 1 FROM events WHERE id = ?", key))
            return list(visits.as_occasions(library, (read_event(library, key) for key in held)))

    def has_people(self) -> bool:
        with self._open() as library:
            return bool(library.value("SELECT 1 FROM people WHERE role = 'companion' LIMIT 1"))

    def times_together(self, person: Person) -> list[Occasion]:
        """Reads the latest few."""
        with self._open() as library:
            return list(islice(visits.times_together(library, person), _TIMES_SHOWN))

    def wearers_photo(self, digest: str) -> bytes | None:
        with self._open() as library:
            may_see = visits.may_see_photo(library, library.value("SELECT id FROM photos WHERE digest = ?", digest))
        return self.photo(digest) if may_see else None

    def portrait_of(self, person: Person) -> int | None:
        with self._open() as library:
            return visits.portrait_of(library, person)

    def wearers_reply(self, question: str, today: date) -> Reply:
        return self._reply(question, today, for_wearer=True)

    def hear(self, recording: bytes) -> str:
        return self._hear(recording)

    def note_viewing(self, occasion: Occasion, today: date, cue: Cue | None) -> None:
        with self._open() as library:
            viewings.note_viewing(library, occasion.event, today, cue)

    def remembered_among(self, occasions: Iterable[Occasion], today: date) -> list[int]:
        """Lists the events of which the wearer has said today that they remember them."""
        with self._open() as library:
            return [own.event.id for own in occasions if viewings.is_remembered(library, own.event, today)]

    def has_recollections(self) -> bool:
        with self._open() as library:
            return viewings.has_record(library)

    def recollections_as_csv(self) -> bytes:
        with self._open() as library:
            return recollections_as_csv(library)

    def erase_recollections(self) -> None:
        with self._open() as library:
            viewings.erase_record(library)

    # Devices and the PIN

    def identity(self) -> str:
        """Gives what tells this library from any other."""
        with self._open() as library:
            return library.setting("identity") or ""

    def devices(self) -> list[Device]:
        with self._open() as library:
            return devices.list_devices(library)

    def device_with_key(self, key: str) -> Device | None:
        with self._open() as library:
            return devices.device_with_key(library, key)

    def add_wearers_device(self, name: str) -> str:
        """Gives the key that the browser must keep."""
        return self.pair_device(name, Use.HANDED_OVER)

    def pair_device(self, name: str, use: Use) -> str:
        """Gives the key that the browser must keep."""
        with self._open() as library:
            return devices.add_device(library, use, name)

    def change_use(self, device: Device, use: Use) -> None:
        with self._open() as library:
            devices.change_use(library, device.id, use)

    def revoke_device(self, device: Device) -> None:
        with self._open() as library:
            devices.revoke_device(library, device.id)
        self._sender(device).drop_unfinished()

    def has_pin(self) -> bool:
        with self._open() as library:
            return pin.has_pin(library)

    def set_pin(self, digits: str) -> None:
        with self._open() as library:
            pin.set_pin(library, digits)

    def is_the_pin(self, guess: str) -> bool:
        with self._open() as library:
            return pin.is_the_pin(library, guess)

    # What phones send. A caregiver's browser that is not paired has no device.

    def check_sending(self, device: Device | None, files: int, size: int) -> None:
        """Refuses at once so many files, of so many bytes in all, if they could not all be taken."""
        self._sender(device).check(files, size)

    def receive(self, device: Device | None, file: SentFile, offset: int, chunk: bytes) -> Progress:
        """Keeps a chunk if it is the next of its file, and says how much of the file is there."""
        return self._sender(device).receive(file, offset, chunk)

    def end_sending(self, device: Device | None, files: Iterable[SentFile]) -> list[Receipt | None]:
        """Closes the device's batch, and gives the receipts of those of these files that have arrived."""
        sender = self._sender(device)
        sender.close_batch()
        return [sender.receipt_for(file) for file in files]

    def waiting_batches(self, is_starting: bool = False) -> list[Path]:
        """Tidies the inbox, and lists the batches to import. When the app starts, that is all that it holds."""
        return self._phones_inbox.waiting_batches(is_starting)

    def is_being_added_to(self) -> bool:
        return is_held(self.folder / RUN_LOCK)

    def count_try(self, batch: Path) -> bool:
        """Notes that a batch's import is starting, unless its imports have kept ending with the app itself."""
        return self._phones_inbox.count_try(batch)

    def forget_tries(self, batch: Path) -> None:
        self._phones_inbox.forget_tries(batch)

    def settle_batch(self, batch: Path, warnings: Sequence[str]) -> None:
        """Writes in each file's receipt what its import, which gave these warnings, has made of it."""
        with self._open() as library:
            settle_receipts(library, self._phones_inbox.receipts(), batch, warnings)
        self._phones_inbox.unqueue(batch)

    @property
    def _phones_inbox(self) -> Inbox:
        return Inbox(self.folder / "inbox")

    def _sender(self, device: Device | None) -> Sender:
        return self._phones_inbox.sender(device.id if device else 0)
