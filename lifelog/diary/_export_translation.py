"""The diary's words in another language."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lifelog.diary._records import Event
from lifelog.models._config import Languages
from lifelog.models._opening import open_translators
from lifelog.models._translator import Translator

_MARK = "This diary was translated by a machine. It may contain mistakes."


class DiaryTranslator:
    def __init__(self, model: Path, languages: Languages | None) -> None:
        [opened] = open_translators([model], languages, None)
        assert opened.languages
        self.languages = opened.languages
        self._translator = Translator([opened], opened.search)
        self._known: dict[str, str] = {}  # A diary says the same things on many days.
        # In English too, since the translation of the mark may itself be wrong.
        self.mark = f"Machine-translated from {self.languages}."
        if self.languages.source.lower().startswith("en"):
            self.mark = f"{self._translator.translate([_MARK])[0][0].text} ({self.mark})"

    def translated(self, events: Sequence[Event]) -> list[Event]:
        lines = {line for event in events for line in f"{event.caption}\n{event.note}".split("\n")}
        new = sorted(lines - self._known.keys())
        self._known.update(zip(new, (best.text for best, *_ in self._translator.translate(new)), strict=True))
        return [replace(event, caption=self._text(event.caption), note=self._text(event.note)) for event in events]

    def _text(self, text: str) -> str:
        return "\n".join(self._known[line] for line in text.split("\n"))
