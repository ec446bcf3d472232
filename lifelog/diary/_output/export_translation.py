"""The diary's words in another language."""

from dataclasses import replace
from pathlib import Path

from lifelog.diary._output.summary import ToldDay
from lifelog.diary._store.records import Event
from lifelog.models._config import Languages
from lifelog.models._lines import LineTranslator
from lifelog.models._opening import languages_of, open_translators
from lifelog.models._translator import Translator
from lifelog.phrase_based._opening import open_phrase_based
from lifelog.phrase_based._translator import PhraseTranslator

_MARK = "This diary was translated by a machine. It may contain mistakes."


def _open(model: Path, languages: Languages | None) -> tuple[Languages, LineTranslator]:
    if phrase_based := open_phrase_based([model], languages):
        return phrase_based.languages, PhraseTranslator(phrase_based)
    [neural] = open_translators([model], languages, None)
    assert neural.languages
    return neural.languages, Translator([neural], neural.search)


class DiaryTranslator:
    def __init__(self, model: Path, source_lang: str | None, target_lang: str | None) -> None:
        self.languages, self._translator = _open(model, languages_of(source_lang, target_lang))
        self._known: dict[str, str] = {}  # A diary says the same things on many days.
        # In English too, since the translation of the mark may itself be wrong.
        self.mark = f"Machine-translated from {self.languages}."
        if self.languages.source.lower().startswith("en"):
            self.mark = f"{self._translator.translate([_MARK])[0][0].text} ({self.mark})"

    def translated(self, day: ToldDay) -> ToldDay:
        """The summary is made again of the translated captions, without its English links."""
        texts = (text for event in day.events for text in (event.caption, event.note, *event.details))
        new = sorted({line for text in texts for line in text.split("\n")} - self._known.keys())
        self._known.update(zip(new, (best.text for best, *_ in self._translator.translate(new)), strict=True))
        events = {event.id: self._event(event) for event in day.events}
        told = [events[event.id] for event in day.told]
        return ToldDay(day.day, list(events.values()), told, " ".join(event.text for event in told))

    def _event(self, event: Event) -> Event:
        details = tuple(map(self._text, event.details))
        return replace(event, text=self._text(event.caption), note=self._text(event.note), details=details)

    def _text(self, text: str) -> str:
        return "\n".join(self._known[line] for line in text.split("\n"))
