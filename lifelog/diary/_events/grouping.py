"""Keeps every photo in exactly one event, without disturbing what a person has done."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from sqlite3 import Row

import numpy as np

from lifelog.diary._events.cutting import cut_into_events
from lifelog.diary._events.judging import scene_kind
from lifelog.diary._store.features import load_features
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import Event, read_day
from lifelog.models._manifest import UNCLEAR_CAPTION


def cut_new_days(library: Library) -> None:
    for day in library.column("SELECT DISTINCT day FROM photos WHERE event_id IS NULL AND blankness IS NOT NULL"):
        _cut_day(library, day)


def reopen_days(library: Library, days: Iterable[str]) -> None:
    """Cuts these days again, after their photos have moved or gone."""
    days = sorted(days)
    with library.transaction():
        for day in days:
            # An event belongs to the day of its first photo.
            library.run(
                """UPDATE events SET day = coalesce(
                       (SELECT day FROM photos WHERE event_id = events.id ORDER BY taken LIMIT 1), day
                   ) WHERE day = ?""",
                day,
            )
        for day in days:
            _cut_day(library, day)


def _cut_day(library: Library, day: str) -> None:
    with library.transaction():
        fixed = [event for event in read_day(library, day) if event.fixed]
        photos = library.rows(
            """SELECT photos.id, taken, blankness, event_id, events.day AS event_day
               FROM photos LEFT JOIN events ON event_id = events.id
               WHERE photos.day = ? AND blankness IS NOT NULL AND NOT coalesce(fixed, 0) ORDER BY taken, photos.id""",
            day,
        )
        free = [photo for photo in photos if not _join_fixed_event(library, photo, fixed)]
        if free:
            # No event may reach across a fixed one.
            fixed_starts = [event.start.timestamp() for event in fixed]
            stretches = [bisect_right(fixed_starts, photo["taken"]) for photo in free]
            features = load_features(library, scene_kind(), [photo["id"] for photo in free])
            times, blankness = (np.array([photo[column] for photo in free]) for column in ("taken", "blankness"))
            numbers = cut_into_events(times, features, blankness, np.array(stretches), len(fixed))
            groups = groupby(zip(numbers, free, strict=True), lambda pair: pair[0])
            _assign(library, day, [[photo for _, photo in group] for _, group in groups])
        emptied = "NOT EXISTS (SELECT 1 FROM photos WHERE event_id = events.id)"
        for changed in {day, *(photo["event_day"] or day for photo in photos)}:
            library.run(f"DELETE FROM events WHERE day = ? AND {emptied}", changed)
            library.mark_changed([changed])


def _join_fixed_event(library: Library, photo: Row, fixed: list[Event]) -> bool:
    for event in fixed:
        if event.start.timestamp() <= photo["taken"] <= event.end.timestamp():
            # A late photo must not make a private event public by outnumbering its photos.
            library.run(
                "UPDATE photos SET event_id = ?, picture_rank = NULL, chosen_private = coalesce(?, chosen_private) "
                "WHERE id = ?",
                *(event.id, event.private or None, photo["id"]),
            )
            return True
    return False


def _assign(library: Library, day: str, groups: list[list[Row]]) -> None:
    """Each old id goes to the group that has most of its photos."""
    overlaps = Counter(
        (number, photo["event_id"])
        for number, group in enumerate(groups)
        for photo in group
        if photo["event_day"] == day
    )
    ids: dict[int, int] = {}
    for (number, old_id), _ in overlaps.most_common():
        if number not in ids and old_id not in ids.values():
            ids[number] = old_id
    for number, group in enumerate(groups):
        event_id = ids.get(number) or library.insert("events", day=day, caption=UNCLEAR_CAPTION)
        library.run_many("UPDATE photos SET event_id = ? WHERE id = ?", [(event_id, photo["id"]) for photo in group])
