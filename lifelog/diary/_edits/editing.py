"""What a caregiver can change. Each change is stored at once; drafts, pages and the model follow afterwards."""

import re
from collections.abc import Iterable, Sequence

from feature_extraction._atomic import write_whole
from feature_extraction._errors import InputError
from lifelog.diary._edits.history import absorb, extend, record
from lifelog.diary._ingest.copies import turned_copy
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import Event, Photo, read_day, read_event
from lifelog.models._manifest import UNCLEAR_CAPTION

LONGEST_CAPTION, LONGEST_NOTE, LONGEST_NAME = 1000, 20_000, 100  # Characters.
MOST_NAMES = 2000


def check_text(text: str, what: str, longest: int) -> None:
    if len(text) > longest:
        raise InputError(f"A {what} can have {longest:,} characters at most, and this one has {len(text):,}.")
    if re.search("[\ud800-\udfff\0]", text):
        raise InputError(f"The {what} holds bytes that are not text; type it again, in UTF-8.")


def confirm(library: Library, event_id: int | str, caption: str) -> None:
    check_text(caption, "caption", LONGEST_CAPTION)
    if not caption.strip():
        raise InputError("The caption is empty; write what happened, or erase the event.")
    with library.transaction():
        event = read_event(library, event_id)
        if (event.status, event.caption) != ("confirmed", caption):
            record(library, "confirmed", [event], caption)
        library.run(
            "UPDATE events SET caption = ?, status = 'confirmed', typed = '', drafted_from = NULL WHERE id = ?",
            *(caption, event.id),
        )


def confirm_drafts(library: Library, drafts: Iterable[Event]) -> None:
    """As they were read by whoever confirms them. One that someone has worked on since is left alone."""
    with library.transaction():
        for draft in drafts:
            if library.value("SELECT status != 'confirmed' AND typed = '' FROM events WHERE id = ?", draft.id):
                confirm(library, draft.id, draft.caption)


def keep_typed(library: Library, event_id: int, text: str) -> None:
    """An event that someone is writing about must not be cut again under their hands."""
    check_text(text, "caption", LONGEST_NOTE)
    library.run("UPDATE events SET typed = ?, fixed = fixed OR ? WHERE id = ?", text, bool(text), event_id)


def write_note(library: Library, event_id: int, note: str) -> None:
    check_text(note, "note", LONGEST_NOTE)
    with library.transaction():
        if (event := read_event(library, event_id)).note != note:
            extend(library, "note", event, note)
            library.run("UPDATE events SET note = ? WHERE id = ?", note, event_id)


def set_event_private(library: Library, event_id: int, private: bool) -> None:
    with library.transaction():
        record(library, "made private" if private else "made not private", [read_event(library, event_id)])
        # Taking off a person's mark does not also uncover the odd bathroom photo among the others.
        library.run("UPDATE photos SET chosen_private = ? WHERE event_id = ?", private or None, event_id)
        if not private and read_event(library, event_id).private:
            library.run("UPDATE photos SET chosen_private = 0 WHERE event_id = ?", event_id)


def set_photos_private(library: Library, photo_ids: Sequence[int], private: bool) -> None:
    """They are all of one event."""
    with library.transaction():
        event, _ = _find(library, photo_ids[0])
        record(library, "photos made private" if private else "photos made not private", [event])
        library.run_many("UPDATE photos SET chosen_private = ? WHERE id = ?", [(private, key) for key in photo_ids])


def choose_picture(library: Library, photo_id: int) -> None:
    with library.transaction():
        event, _ = _find(library, photo_id)
        record(library, "picture chosen", [event])
        library.run("UPDATE events SET picture_id = ? WHERE id = ?", photo_id, event.id)


def turn_photo(library: Library, photo_id: int, degrees: int) -> None:
    """Anticlockwise. The next nightly run looks at it afresh."""
    with library.transaction():
        path = library.copy_path(_find(library, photo_id)[1].digest)
        library.run("UPDATE photos SET turn = (turn + ?) % 360, newly_turned = 1 WHERE id = ?", degrees % 360, photo_id)
        write_whole(path, turned_copy(path, degrees))


def split_before(library: Library, photo_id: int) -> None:
    """What was written stays with the first part."""
    with library.transaction():
        event, photo = _find(library, photo_id)
        if photo == event.photos[0]:
            raise InputError("The event already starts with this photo; choose a later one.")
        record(library, "split", [event])
        later = library.insert("events", day=event.day, caption=UNCLEAR_CAPTION, fixed=1)
        moved = [(later, photo.id) for photo in event.photos[event.photos.index(photo) :]]
        library.run_many("UPDATE photos SET event_id = ? WHERE id = ?", moved)


def merge_with_next(library: Library, event_id: int) -> None:
    """Whatever was written about either is kept."""
    with library.transaction():
        first = read_event(library, event_id)
        day = read_day(library, first.day)
        if first == day[-1]:
            raise InputError("This is the day's last event, so there is none to join it with.")
        both = first, second = first, day[day.index(first) + 1]
        if first.private != second.private:
            raise InputError("Only one of the two events is private; make both private, or neither, to join them.")
        confirmed = [event.caption for event in both if event.status == "confirmed"]
        caption = _joined(" ", (text for text in confirmed if text != UNCLEAR_CAPTION))
        record(library, "joined", both)
        absorb(library, first.id, second.id)
        library.run(
            "UPDATE events SET caption = ?, status = ?, note = ?, typed = ?, picture_id = ? WHERE id = ?",
            *(caption or UNCLEAR_CAPTION, "confirmed" if caption else "unclear"),
            *(_joined("\n", [first.note, second.note]), _joined(" ", [first.typed, second.typed])),
            *(first.picture_id or second.picture_id, first.id),
        )


def list_names(library: Library, kind: str) -> list[str]:
    return library.column("SELECT name FROM names WHERE kind = ? ORDER BY name COLLATE NOCASE", kind)


def add_names(library: Library, kind: str, names: Iterable[str]) -> None:
    """`kind` is person or place."""
    with library.transaction():
        for name in filter(None, map(str.strip, names)):
            check_text(name, "name", LONGEST_NAME)
            library.run("INSERT OR REPLACE INTO names VALUES (?, ?)", name, kind)
        if library.value("SELECT count(*) FROM names") > MOST_NAMES:
            raise InputError(f"The list can hold {MOST_NAMES:,} names at most; remove some first.")
        library.run("UPDATE days SET drafted_with = NULL WHERE day IN (SELECT day FROM events WHERE drafted_from > '')")


def remove_name(library: Library, name: str) -> None:
    if not library.run("DELETE FROM names WHERE name = ?", name).rowcount:
        raise InputError(f"{name!r} is not on the list; 'lifelog names' shows it.")


def _joined(separator: str, texts: Iterable[str]) -> str:
    return separator.join(dict.fromkeys(filter(None, texts)))


def _find(library: Library, photo_id: int) -> tuple[Event, Photo]:
    event_id = library.value("SELECT event_id FROM photos WHERE id = ?", photo_id)
    if event_id is None:
        raise InputError("That photo is no longer in the diary.")
    event = read_event(library, event_id)
    return event, next(photo for photo in event.photos if photo.id == photo_id)
