"""Completes captions as a person types them."""

import re
from dataclasses import replace

from lifelog.decoding._completion import Completer, Feedback
from lifelog.decoding._search import SearchSettings
from lifelog.diary._captions.drafting import with_features
from lifelog.diary._captions.lessons import appearance_of
from lifelog.diary._captions.personal import PersonalModel
from lifelog.diary._store import day_state
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import Event, read_day

SEARCH = SearchSettings(beam=6, max_tokens=20, margin=3.5)
_OPEN_EVENTS = 8


class Completions:
    """Holds the few events that are being typed about, so that each is encoded once."""

    def __init__(self) -> None:
        self._open: dict[int, tuple[object, Completer]] = {}

    def complete(self, library: Library, model: PersonalModel, event: Event, feedback: Feedback) -> list[str]:
        """Gives the best caption that obeys the feedback, then a few others."""
        completer = self._completer(library, model, event)
        captions = [text for text in completer.complete(feedback) if _is_spelt_well(model, text, feedback.prefix)]
        captions = captions or completer.complete(replace(feedback, whole_word=True))
        # While the draft still fits what is typed, it stays the suggestion.
        fits = event.caption[:-1].startswith(feedback.prefix) and (event.text or not feedback.prefix)
        return list(dict.fromkeys([event.caption, *captions]))[:4] if fits and not feedback.segments else captions

    def _completer(self, library: Library, model: PersonalModel, event: Event) -> Completer:
        """An event is encoded again only if its day or the model has changed."""
        captions = library.column("SELECT caption FROM events WHERE day = ?", event.day)
        state = model, model.version, day_state.revision(library, event.day), captions
        held, completer = self._open.pop(event.id, (None, None))
        if completer is None or held != state:
            earlier = [
                other for other in read_day(library, event.day) if other.start < event.start and not other.private
            ]
            *previous, seen = with_features(library, model, [*earlier[-1:], event])
            alike = model.similar_lessons(library, appearance_of(seen.event, seen.scenes))
            completer = Completer(model.decoder(seen.after(next(iter(previous), None)), alike), SEARCH)
        self._open[event.id] = state, completer
        if len(self._open) > _OPEN_EVENTS:
            del self._open[next(iter(self._open))]
        return completer


def _is_spelt_well(model: PersonalModel, caption: str, prefix: str) -> bool:
    """Tokens can run on from a word that the model has never read, and so make one up."""
    return all(model.knows(word[0]) for word in re.finditer(r"\w+", caption) if word.start() < len(prefix) < word.end())
