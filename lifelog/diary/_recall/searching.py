"""Finds events by what was written about them, and by what their photos show."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from sqlite3 import Row

import numpy as np

from feature_extraction._errors import InputError
from lifelog.diary._captions.lessons import refresh_lessons, stack_appearances
from lifelog.diary._edits.words import LONGEST_CAPTION, check_text
from lifelog.diary._events.judging import scene_index, scene_kind
from lifelog.diary._recall.acquaintances import read_people, times_with
from lifelog.diary._store.features import event_features
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import Event, Photo, read_event
from lifelog.models._scene_index import unit_rows

Embed = Callable[[Sequence[str]], np.ndarray]
MOST_RESULTS = 30
_SHORTLISTED = 100
_ASKING = frozenset(
    """a an and any are at by day did do does find for from get go going gone had has have how i in is it last me my
    of on or our photo photos picture pictures saw see seen show some that the there time to us visit was we went
    were what when where which who with you""".split()  # noqa: SIM905
)
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|e|s)$")
# A photo shows something if that describes it about as well as the phrasebook's best few views do.
_RIVAL_VIEWS = 10


@dataclass(frozen=True)
class Found:
    event: Event  # Without its private photos.
    photo: Photo | None  # The one that best shows what was asked for.


def search(library: Library, query: str, embed: Embed | None) -> list[Found]:
    """Best first. Without `embed`, only words are searched."""
    check_text(query, "search", LONGEST_CAPTION)
    words = _words(query)
    words = [word for word in words if word.lower() not in _ASKING] or words
    if not words:
        raise InputError("There is nothing to search for; give a word or two, such as 'beach'.")
    refresh_lessons(library)
    rows = library.rows(
        """SELECT events.id, caption, status, note, details, appearance, town, name
           FROM appearances JOIN events ON events.id = event_id LEFT JOIN places ON places.id = place_id"""
    )
    stems = {_stem(word) for word in words}
    company = _company_asked_for(library, stems)
    written = np.array([_share_written(stems, row, company.get(row["id"], "")) for row in rows])
    wanted = embed([f"a photo of {' '.join(words)}"])[0] if embed else None
    glance = 0 if wanted is None else stack_appearances([row["appearance"] for row in rows]) @ wanted
    likeliest = np.argsort(-(written + glance), kind="stable")[:_SHORTLISTED]
    events = [read_event(library, rows[index]["id"]).without_private_photos() for index in likeliest]
    scored = []
    for index, event, features in zip(likeliest, events, event_features(library, scene_kind(), events), strict=True):
        shown, photo = (0.0, None) if wanted is None else _best_photo(event, features, wanted)
        if written[index] > 0 or photo:
            scored.append((written[index] + 4 * shown, Found(event, photo)))
    return [found for _, found in sorted(scored, key=lambda pair: -pair[0])[:MOST_RESULTS]]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s.,;:!?\"'\N{RIGHT SINGLE QUOTATION MARK}()]+", text)


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    """Zoe finds Zoë, and walking finds walked."""
    plain = (letter for letter in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(letter))
    return _ENDING.sub("", "".join(plain))


def _company_asked_for(library: Library, stems: set[str]) -> dict[int, str]:
    """Gives, for the latest events of each person whom the words name or describe, who was there."""
    company: dict[int, str] = defaultdict(str)
    for person in read_people(library):
        who = f" {person.name} {person.relation}"
        if stems & {_stem(word) for word in _words(who)}:
            for event in islice(times_with(library, person), MOST_RESULTS):
                company[event.id] += who
    return company


def _share_written(stems: set[str], event: Row, company: str) -> float:
    """A person's words count for more than a draft's, or than the details that were noticed."""
    caption, status, note = event["caption"], event["status"], event["note"]
    names = " ".join(filter(None, [company, event["name"], event["town"]]))
    theirs = {_stem(word) for word in _words(f"{caption if status == 'confirmed' else ''} {note} {names}")}
    drafted = {_stem(word) for word in _words(" ".join([caption, *json.loads(event["details"])]))}
    return sum(1 if stem in theirs else 0.3 if stem in drafted else 0 for stem in stems) / len(stems)


def _best_photo(event: Event, features: np.ndarray, wanted: np.ndarray) -> tuple[float, Photo | None]:
    directions = unit_rows(features)
    scores = np.where([photo.is_blank for photo in event.photos], 0, directions @ wanted)
    best = int(scores.argmax())
    rival = np.sort(scene_index().views @ directions[best])[-_RIVAL_VIEWS]
    return float(scores[best]), event.photos[best] if scores[best] > max(rival, 0.04) else None
