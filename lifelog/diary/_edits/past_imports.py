"""Past imports: listing them, correcting their clocks, and undoing them."""

import os
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from feature_extraction._errors import InputError
from feature_extraction._reporting import counted
from lifelog.diary._edits.photo_removal import remove_photos, sweep_files
from lifelog.diary._events.grouping import reopen_days
from lifelog.diary._store.clock import diary_day, parse_time, true_time
from lifelog.diary._store.library import Library


@dataclass(frozen=True)
class ImportSummary:
    id: int
    source: Path
    photos: int
    first: datetime
    last: datetime
    shift: int


def list_imports(library: Library) -> list[ImportSummary]:
    rows = library.rows(
        """SELECT imports.id, source, count(*), min(taken), max(taken), zone, clock_shift
           FROM imports JOIN photos ON import_id = imports.id GROUP BY imports.id"""
    )
    return [
        ImportSummary(
            number,
            Path(os.fsdecode(source)),
            count,
            datetime.fromtimestamp(first, ZoneInfo(zone)),
            datetime.fromtimestamp(last, ZoneInfo(zone)),
            shift,
        )
        for number, source, count, first, last, zone, shift in rows
    ]


def fix_clock(
    library: Library,
    import_id: int,
    shift: int | None = None,
    zone: ZoneInfo | None = None,
    starts_at: str | None = None,
    day: date | None = None,
) -> int:
    """Replaces the shift or zone of an import's photos, or of those of one `day`. Confirmed events move with them."""
    with library.transaction():
        photos = [photo for photo in _photos_of(library, import_id) if day is None or photo["day"] == day.isoformat()]
        if not photos:
            raise InputError(f"Import {import_id} has no photos of {day}; 'lifelog imports' gives its dates.")
        if starts_at:
            first_zone = zone or ZoneInfo(photos[0]["zone"])
            clock = datetime.fromisoformat(photos[0]["clock"])
            # A clock without an offset is moved by wall time, which differs from elapsed time across daylight saving.
            wanted = parse_time(starts_at, first_zone).astimezone(first_zone)
            shift = int(((wanted if clock.tzinfo else wanted.replace(tzinfo=None)) - clock).total_seconds())
        days = set()
        for photo in photos:
            new_zone = zone or ZoneInfo(photo["zone"])
            new_shift = photo["clock_shift"] if shift is None else shift
            taken = true_time(datetime.fromisoformat(photo["clock"]), new_shift, new_zone)
            library.run(
                "UPDATE photos SET clock_shift = ?, zone = ?, taken = ?, day = ? WHERE id = ?",
                *(new_shift, new_zone.key, int(taken.timestamp()), diary_day(taken), photo["id"]),
            )
            days |= {photo["day"], photo["event_day"] or photo["day"], diary_day(taken)}
        _release_from_mixed_events(library, photos)
        reopen_days(library, days)
    return len(photos)


def undo_import(library: Library, import_id: int, even_if_only_copy: bool = False) -> tuple[int, int]:
    """The numbers of photos removed and kept. Those of events that a person has worked on are kept."""
    with library.transaction():
        photos = _photos_of(library, import_id)
        removed = [photo for photo in photos if not photo["fixed"]]
        only_copies = sum(not Path(os.fsdecode(photo["original"])).is_file() for photo in removed)
        if only_copies and not even_if_only_copy:
            raise InputError(
                f"The library may hold the only copy of {counted(only_copies, 'photo')}, whose originals are not "
                "where they were; plug the card in, or add --yes to lose them."
            )
        remove_photos(library, [photo["id"] for photo in removed])
        library.run("UPDATE seen_files SET undone = 1 WHERE import_id = ? OR import_id IS NULL", import_id)
    sweep_files(library)
    return len(removed), len(photos) - len(removed)


def _photos_of(library: Library, import_id: int) -> list:
    photos = library.rows(
        """SELECT photos.*, fixed, events.day AS event_day FROM photos LEFT JOIN events ON event_id = events.id
           WHERE import_id = ? ORDER BY taken""",
        import_id,
    )
    if not photos:
        raise InputError(f"There is no import {import_id}; 'lifelog imports' lists them.")
    return photos


def _release_from_mixed_events(library: Library, moved: list) -> None:
    """Where only some of a fixed event's photos have moved, the event stays with the greater part."""
    moved_ids = {photo["id"] for photo in moved}
    for event_id in {photo["event_id"] for photo in moved if photo["fixed"]}:
        members = set(library.column("SELECT id FROM photos WHERE event_id = ?", event_id))
        fewer = min(members & moved_ids, members - moved_ids, key=len)
        library.run_many("UPDATE photos SET event_id = NULL WHERE id = ?", [(photo_id,) for photo_id in fewer])
