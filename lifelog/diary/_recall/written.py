"""What is written about every event that is not private, read at once and reduced to stems."""

from collections import defaultdict
from dataclasses import dataclass

from lifelog.diary._captions.lessons import refresh_lessons
from lifelog.diary._recall.acquaintances import Person, read_people_without_faces
from lifelog.diary._recall.vocabulary import folded, split_words, stem, stems
from lifelog.diary._store.library import Library


@dataclass(frozen=True)
class Entry:
    """An event's words, without its photos."""

    event_id: int
    day: str
    is_left_out: bool
    is_confirmed: bool
    theirs: str  # What a person wrote or confirmed.
    drafted: str
    heard: str  # In its spoken notes, by a machine.
    place: str
    appearance: bytes


@dataclass(frozen=True)
class Written:
    """All that a question can be about, in order of days."""

    entries: list[Entry]
    words: dict[str, str]  # One spelling of each stem that the diary has.
    places: set[str]  # The stems of each name of a place or a town.
    people: list[Person]

    @property
    def days(self) -> set[str]:
        return {own.day for own in self.entries}


def read_written(library: Library) -> Written:
    """Only events that are not private have appearances."""
    refresh_lessons(library)
    rows = library.rows(
        """SELECT events.id, day, standing < 0, status = 'confirmed', caption, note, details, name, town, appearance
           FROM appearances JOIN events ON events.id = event_id LEFT JOIN places ON places.id = place_id ORDER BY day"""
    )
    heard = defaultdict(list)
    for key, transcript in library.rows(
        """SELECT event_id, transcript FROM recordings CROSS JOIN photos ON photos.id = photo_id
           CROSS JOIN appearances USING (event_id) WHERE transcript != ''"""
    ):
        heard[key].append(transcript)
    entries = [
        Entry(
            key,
            day,
            bool(is_left_out),
            bool(is_confirmed),
            _joined(caption * is_confirmed, note),
            _joined(caption * (not is_confirmed), details),
            _joined(*heard.get(key, ())),
            _joined(place, town),
            appearance,
        )
        for key, day, is_left_out, is_confirmed, caption, note, details, place, town, appearance in rows
    ]
    places = {name for row in rows for name in (row["name"], row["town"]) if name}
    texts = places.union(text for row in rows for text in (row["caption"], row["note"], row["details"]))
    texts.update(*heard.values())
    words = {stem(word): folded(word) for word in sorted(set(split_words(" ".join(texts))))}
    return Written(
        entries, words, {stems(name).removeprefix("the ") for name in places}, read_people_without_faces(library)
    )


def _joined(*texts: str | None) -> str:
    """No phrase runs from one text into the next."""
    return " | ".join([stems(text) for text in texts if text])
