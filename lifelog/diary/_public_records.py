"""Events, photos and answers as `Diary` hands them out. Unlike the records inside, they are public."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from lifelog.diary._output.export import event_as_json
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import Event


@dataclass(frozen=True)
class DiaryPhoto:
    """One photo. `path` is the library's copy of it."""

    id: int
    name: str
    taken: datetime
    private: bool
    path: Path
    time_known: bool = True


@dataclass(frozen=True)
class DiaryEvent:
    """One event as it was when it was read, with the keys of a JSON export as attributes."""

    id: str
    day: str
    start: datetime
    end: datetime
    caption: str
    status: str
    private: bool
    note: str
    details: tuple[str, ...]
    starred: bool
    left_out: bool
    photos: tuple[DiaryPhoto, ...]
    people: tuple[str, ...]
    place: str | None
    time_known: bool = True  # Otherwise only its day is known, and `start` and `end` are noon.

    @classmethod
    def _of(cls, library: Library, event: Event) -> Self:
        photos = tuple(
            DiaryPhoto(own.id, own.name, own.taken, own.private, library.copy_path(own.digest), own.time_is_known)
            for own in event.real_photos
        )
        words = event.caption, event.status, event.private, event.note, event.named_details
        standing = event.starred, event.left_out
        names = tuple(own.name for own in event.people), event.place
        return cls(
            str(event.id), event.day, event.start, event.end, *words, *standing, photos, *names, event.time_is_known
        )

    def as_json(self) -> dict[str, Any]:
        """Gives the event as an export has it."""
        return event_as_json(self)


@dataclass(frozen=True)
class DiaryAnswer:
    """An answer to a question. `outcome` is found, not_seen, no_photos or not_understood."""

    answer: str
    outcome: str
    events: list[DiaryEvent]  # Those that show it, best first.

    def as_json(self) -> dict[str, Any]:
        return {"answer": self.answer, "outcome": self.outcome, "events": [own.as_json() for own in self.events]}
