"""Keeps the personal model loaded while someone corrects the diary."""

import re
from dataclasses import replace
from threading import RLock

from feature_extraction._reporting import Reporter
from lifelog.decoding._completion import Completer, Feedback
from lifelog.decoding._search import SearchSettings
from lifelog.diary._captions.drafting import draft_day, with_features
from lifelog.diary._captions.lessons import appearance_of
from lifelog.diary._captions.personal import PersonalModel
from lifelog.diary._edits.editing import LONGEST_CAPTION, check_text
from lifelog.diary._output.pages import write_changed_pages
from lifelog.diary._store.choice_of_model import model_folder
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import Event, days_to_draft, read_day, read_event, start_of_latest

SEARCH = SearchSettings(beam=6, max_tokens=20, margin=3.5)
# After an edit, this many of the latest days are drafted again at once. The rest wait for the night, or to be opened.
_DAYS_AT_ONCE = 7
_OPEN_EVENTS = 8


class Reviewer:
    """Any thread may use it, each with its own connection to the library."""

    def __init__(self, library: Library) -> None:
        self._folder = model_folder(library)
        self.model = PersonalModel(self._folder)
        self._lock = RLock()
        self._open: dict[int, tuple[object, Completer]] = {}

    def complete(self, library: Library, event_id: int | str, feedback: Feedback) -> list[str]:
        """The best caption that obeys the feedback, then a few others."""
        check_text(feedback.prefix + "".join(feedback.segments), "caption", LONGEST_CAPTION)
        with self._lock:
            self.catch_up(library)
            event = read_event(library, event_id)
            completer = self._completer(library, event)
            captions = [text for text in completer.complete(feedback) if self._is_spelt_well(text, feedback.prefix)]
            captions = captions or completer.complete(replace(feedback, whole_word=True))
        # While the draft still fits what is typed, it stays the suggestion.
        fits = event.caption[:-1].startswith(feedback.prefix) and not (event.status == "unclear" and feedback.prefix)
        return list(dict.fromkeys([event.caption, *captions]))[:4] if fits and not feedback.segments else captions

    def follow_edits(self, library: Library, day: str | None = None, reporter: Reporter | None = None) -> None:
        """Learns, and writes drafts and pages again: those of this `day` and the latest, or else of all."""
        self.catch_up(library)
        days = days_to_draft(library, self.model.fingerprint, day)
        if day:
            latest = start_of_latest(library, _DAYS_AT_ONCE)
            days = [day, *(stale for stale in reversed(days) if stale != day and stale >= latest)]
        with (reporter or Reporter()).progress("Writing drafts", len(days)) as advance:
            for stale in days:
                self._draft_if_stale(library, stale)
                advance()
        write_changed_pages(library)

    def open_day(self, library: Library, day: str) -> None:
        """Brings its drafts and page up to date."""
        self._draft_if_stale(library, day)
        if library.value("SELECT 1 FROM days WHERE NOT page_is_current"):
            write_changed_pages(library)

    def catch_up(self, library: Library) -> None:
        with self._lock:
            if (folder := model_folder(library)) != self._folder:
                self._folder, self.model = folder, PersonalModel(folder)
                self._open.clear()
            self.model.catch_up(library)

    def _draft_if_stale(self, library: Library, day: str) -> None:
        """Holding the lock for one day at a time lets keystrokes in between."""
        with self._lock:
            self.catch_up(library)
            if day in days_to_draft(library, self.model.fingerprint, day):
                draft_day(library, day, self.model)

    def _is_spelt_well(self, caption: str, prefix: str) -> bool:
        """Tokens can run on from a word that the model has never read, and so make one up."""
        words = re.finditer(r"\w+", caption)
        return all(self.model.knows(word[0]) for word in words if word.start() < len(prefix) < word.end())

    def _completer(self, library: Library, event: Event) -> Completer:
        """An event is encoded once, and again only if it, its context or the model has changed."""
        state = self.model.version, [photo.private for photo in event.photos], _context(library, event)
        held, completer = self._open.pop(event.id, (None, None))
        if completer is None or held != state:
            day = read_day(library, event.day)
            earlier = [other for other in day if other.start < event.start and not other.private]
            *previous, seen = with_features(library, self.model, [*earlier[-1:], event])
            alike = self.model.similar_lessons(library, appearance_of(seen.event, seen.scenes))
            completer = Completer(self.model.decoder(seen.after(next(iter(previous), None)), alike), SEARCH)
        self._open[event.id] = state, completer
        if len(self._open) > _OPEN_EVENTS:
            del self._open[next(iter(self._open))]
        return completer


def _context(library: Library, event: Event) -> list[tuple]:
    """Far cheaper to read than the day's photos, and changes when they do."""
    return [tuple(row) for row in library.rows("SELECT id, caption FROM events WHERE day = ?", event.day)]
