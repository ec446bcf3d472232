"""Every edit is kept, with what it replaced, so that it can be undone."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from feature_extraction._errors import InputError
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import Event, read_event
from lifelog.models._manifest import UNCLEAR_CAPTION

_NOT_UNDONE = "FROM edits WHERE event_id = ? AND NOT undone"


@dataclass(frozen=True)
class Edit:
    made: datetime
    action: str
    text: str | None
    undone: bool

    def describe(self) -> str:
        text = f": {self.text}" if self.text else ""
        return f"{self.made:%Y-%m-%d %H:%M} {self.action}{' (undone)' if self.undone else ''}{text}"


def record(library: Library, action: str, events: Sequence[Event], text: str | None = None) -> None:
    """Call it just before the change, in the same transaction. The edit belongs to the first event."""
    before = [
        {
            "id": event.id,
            # A draft may hold words of another event, which erasing that one would never find here.
            "caption": event.caption if event.status == "confirmed" else None,
            "note": event.note,
            "picture_id": event.picture_id,
            "photos": [*map(tuple, library.rows("SELECT id, chosen_private FROM photos WHERE event_id = ?", event.id))],
            "edits": library.column("SELECT id FROM edits WHERE event_id = ?", event.id),
        }
        for event in events
    ]
    made = int(time.time())
    library.insert("edits", event_id=events[0].id, made=made, action=action, text=text, before=json.dumps(before))
    library.run("UPDATE events SET fixed = 1 WHERE id = ?", events[0].id)
    library.mark_changed([events[0].day])


def extend(library: Library, action: str, event: Event, text: str) -> None:
    """Like `record`, for text that is stored as it is typed: a minute's additions to it count as one edit."""
    grew = library.run(
        f"""UPDATE edits SET text = ?2, made = ?3
            WHERE id = (SELECT max(id) {_NOT_UNDONE.replace("?", "?1")})
            AND action = ?4 AND made > ?3 - 60 AND instr(?2, text) = 1""",
        *(event.id, text, int(time.time()), action),
    )
    if grew.rowcount:
        library.mark_changed([event.day])
    else:
        record(library, action, [event], text)


def read_edits(library: Library, event: Event) -> list[Edit]:
    """Latest first."""
    rows = library.rows("SELECT made, action, text, undone FROM edits WHERE event_id = ? ORDER BY id DESC", event.id)
    return [Edit(datetime.fromtimestamp(made, event.start.tzinfo), *rest) for made, *rest in rows]


def can_undo(library: Library, event_id: int) -> bool:
    return bool(library.value(f"SELECT 1 {_NOT_UNDONE} LIMIT 1", event_id))


def undo(library: Library, event_id: int | str) -> str:
    """Takes back the event's latest edit, and gives what that was."""
    with library.transaction():
        event = read_event(library, event_id)
        edits = library.rows(f"SELECT id, action, before {_NOT_UNDONE} ORDER BY id DESC LIMIT 1", event.id)
        if not edits:
            raise InputError(f"Event {event.id} has no change to undo.")
        [(edit_id, action, before)] = edits
        for state in json.loads(before):
            _take_back_photos(library, event, state)
            _restore(library, event.day, state)
        library.run("UPDATE edits SET undone = 1 WHERE id = ?", edit_id)
        library.mark_changed([event.day])
    return action


def absorb(library: Library, event_id: int, other_id: int) -> None:
    """The other event goes, and leaves its photos and its history to this one."""
    for table in ("photos", "edits"):
        library.run(f"UPDATE {table} SET event_id = ? WHERE event_id = ?", event_id, other_id)
    library.run("DELETE FROM events WHERE id = ?", other_id)


def drop_edits_about(library: Library, photo_ids: Sequence[int]) -> None:
    """Splitting and merging move photos away from the history of what was written about them."""
    library.run(
        """DELETE FROM edits WHERE event_id IN (
               SELECT event_id FROM edits, json_each(before) AS state, json_each(state.value, '$.photos') AS photo
               WHERE json_extract(photo.value, '$[0]') IN (SELECT value FROM json_each(?))
           )""",
        str(list(photo_ids)),
    )


def _take_back_photos(library: Library, event: Event, state: dict) -> None:
    """Dissolves the part that a split made, unless someone has worked on it since."""
    for other_id in library.column(
        "SELECT DISTINCT event_id FROM json_each(?) JOIN photos ON photos.id = value WHERE event_id != ?",
        *(str([photo_id for photo_id, _ in state["photos"]]), event.id),
    ):
        other = read_event(library, other_id)
        if other.day != event.day:
            raise InputError("Some of this event's photos have moved to another day, so the change cannot be undone.")
        if other.typed or other.status == "confirmed" or can_undo(library, other_id):
            raise InputError("The other part of this event has been changed since; undo that first, or join the two.")
        absorb(library, event.id, other_id)


def _restore(library: Library, day: str, state: dict) -> None:
    event_id, caption = state["id"], state["caption"]
    library.run("INSERT OR IGNORE INTO events (id, day, caption, fixed) VALUES (?, ?, '', 1)", event_id, day)
    library.run(
        "UPDATE events SET caption = ?, status = ?, note = ?, picture_id = ? WHERE id = ?",
        *(caption or UNCLEAR_CAPTION, "confirmed" if caption else "unclear"),
        *(state["note"], state["picture_id"], event_id),
    )
    photos = [(event_id, private, photo_id) for photo_id, private in state["photos"]]
    library.run_many("UPDATE photos SET event_id = ?, chosen_private = ? WHERE id = ?", photos)
    library.run_many("UPDATE edits SET event_id = ? WHERE id = ?", [(event_id, edit) for edit in state["edits"]])
