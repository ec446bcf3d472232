"""What the personal model may learn from: the confirmed captions of events that are not private."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lifelog.diary._events.judging import scene_kind
from lifelog.diary._store.features import event_features
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import Event, read_day, start_of_latest
from lifelog.models._manifest import UNCLEAR_CAPTION
from lifelog.models._scene_index import unit_rows

# The cosine of two events' looks above which they are taken to be in the same place (docs/learning.md).
ALIKE_ABOVE = 0.87
_RECENT_DAYS = 30  # A lesson reaches older days only when they are opened, or its cost would grow with the diary.


@dataclass(frozen=True)
class Lesson:
    id: int
    event_id: int
    day: str
    caption: str
    hour: float
    photo_ids: list[int]


def appearance_of(event: Event, features: np.ndarray) -> np.ndarray:
    """One vector for what an event shows. It is zero if all its photos are blank."""
    telling = features[[not photo.is_blank for photo in event.photos]]
    return unit_rows(unit_rows(telling).sum(0))


def stack_appearances(stored: Sequence[bytes]) -> np.ndarray:
    return np.frombuffer(b"".join(stored), np.float16).reshape(-1, scene_kind().size).astype(np.float32)


def read_lessons(library: Library, after: int) -> tuple[list[Lesson], np.ndarray]:
    """Those with later ids, and their looks."""
    rows = library.rows("SELECT * FROM lessons WHERE id > ? ORDER BY id", after)
    lessons = [
        Lesson(row["id"], row["event_id"], row["day"], row["caption"], row["hour"], json.loads(row["photo_ids"]))
        for row in rows
    ]
    return lessons, stack_appearances([row["look"] for row in rows])


def refresh_lessons(library: Library) -> None:
    """Brings their looks and lessons up to date, and marks for drafting the days that those lessons bear on."""
    for day in library.column("SELECT day FROM days WHERE NOT studied"):
        with library.transaction():
            events = read_day(library, day, include_private=False)
            features = event_features(library, scene_kind(), events)
            looks = {event.id: appearance_of(event, rows) for event, rows in zip(events, features, strict=True)}
            library.run("DELETE FROM looks WHERE event_id IN (SELECT id FROM events WHERE day = ?)", day)
            library.run_many("INSERT INTO looks VALUES (?, ?)", [(key, _stored(look)) for key, look in looks.items()])
            _update_lessons(library, day, events, looks)
            library.run("UPDATE days SET studied = 1 WHERE day = ?", day)


def _update_lessons(library: Library, day: str, events: Sequence[Event], looks: dict[int, np.ndarray]) -> None:
    wanted = {event.id: event for event in events if event.status == "confirmed" and event.caption != UNCLEAR_CAPTION}
    for row in library.rows("SELECT id, event_id, caption, photo_ids FROM lessons WHERE day = ?", day):
        event = wanted.get(row["event_id"])
        intact = event is not None and {photo.id for photo in event.photos}.issuperset(json.loads(row["photo_ids"]))
        if event and intact and event.caption == row["caption"]:
            del wanted[event.id]
        else:
            _drop(library, row["id"], secret=not intact)
    for event in wanted.values():
        library.insert(
            "lessons",
            event_id=event.id,
            day=day,
            caption=event.caption,
            hour=event.hour,
            photo_ids=str([photo.id for photo in event.photos]),
            look=_stored(looks[event.id]),
        )
    if wanted:
        recent = start_of_latest(library, _RECENT_DAYS)
        library.run("UPDATE days SET could_improve = 1 WHERE day < ? AND to_check AND NOT could_improve", recent)
        drafts = library.rows(
            "SELECT day, look FROM events CROSS JOIN looks ON id = event_id WHERE day >= ? AND status != 'confirmed'",
            recent,
        )
        likeness = stack_appearances([draft["look"] for draft in drafts]) @ np.stack([looks[key] for key in wanted]).T
        _redraft(library, {drafts[index]["day"] for index in np.flatnonzero(likeness.max(1) > ALIKE_ABOVE)})


def _drop(library: Library, lesson_id: int, secret: bool) -> None:
    """Drafts that borrowed `secret` words lose them at once, without waiting to be written again."""
    borrowed = "status != 'confirmed' AND ? IN (SELECT value FROM json_each(drafted_from))"
    days = set(library.column(f"SELECT day FROM events WHERE {borrowed}", lesson_id))
    if secret:
        blank = "caption = ?, status = 'unclear', drafted_from = NULL"
        library.run(f"UPDATE events SET {blank} WHERE {borrowed}", UNCLEAR_CAPTION, lesson_id)
        library.run_many("UPDATE days SET page_is_current = 0, card = '' WHERE day = ?", [(day,) for day in days])
    _redraft(library, days)
    library.run("DELETE FROM lessons WHERE id = ?", lesson_id)


def _redraft(library: Library, days: set[str]) -> None:
    library.run_many("UPDATE days SET drafted_with = NULL WHERE day = ?", [(day,) for day in days])


def _stored(look: np.ndarray) -> bytes:
    return look.astype(np.float16).tobytes()
