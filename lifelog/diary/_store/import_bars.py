"""Keeps erased photos from being imported again, without keeping anything of what they showed."""

from collections.abc import Iterable
from datetime import datetime
from sqlite3 import Row

from lifelog.diary._store.digests import short_digest
from lifelog.diary._store.library import Library


def bar_photos(library: Library, photos: Iterable[Row]) -> None:
    """By their bytes and, since a copy saved again has other bytes, by what the camera's clock read."""
    marks = (mark for photo in photos for mark in (photo["digest"], _reading(datetime.fromisoformat(photo["clock"]))))
    library.run_many("INSERT OR IGNORE INTO erased_photos VALUES (?)", [(_one_way(mark),) for mark in marks])


def bar_span(library: Library, first: datetime, last: datetime) -> None:
    """Also photos of that time that are still on a camera. The future is never barred."""
    library.insert("erased_spans", first=first.timestamp(), last=min(last.timestamp(), datetime.now().timestamp()))


def is_erased(library: Library, mark: str) -> bool:
    return bool(library.value("SELECT 1 FROM erased_photos WHERE digest = ?", _one_way(mark)))


def is_erased_time(library: Library, clock: datetime, taken: datetime) -> bool:
    in_span = library.value("SELECT 1 FROM erased_spans WHERE ? BETWEEN first AND last", taken.timestamp())
    return bool(in_span) or is_erased(library, _reading(clock))


def _reading(clock: datetime) -> str:
    return f"{clock:%Y-%m-%d %H:%M:%S}"


def _one_way(mark: str) -> str:
    return short_digest(f"erased {mark}".encode())
