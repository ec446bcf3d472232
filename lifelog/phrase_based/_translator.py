"""Translates many lines with a phrase-based model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from feature_extraction._reporting import Reporter
from lifelog.models._lines import LineTranslator, Translation
from lifelog.phrase_based._config import LONGEST_SENTENCE
from lifelog.phrase_based._decoding import decode
from lifelog.phrase_based._model import PhraseModel
from lifelog.phrase_based._tokens import tokens_of
from lifelog.text._pieces import pieces_of


@dataclass(frozen=True)
class PhraseTranslator(LineTranslator):
    model: PhraseModel
    beam: int | None = None
    results: int = 1
    reporter: Reporter = field(default_factory=Reporter)

    def pieces(self, line: str) -> list[str]:
        return pieces_of(" ".join(line.split()), lambda text: len(tokens_of(text)) <= LONGEST_SENTENCE)

    def _translate_pieces(self, sources: Sequence[str]) -> Iterator[tuple[str, list[Translation]]]:
        for source in sources:
            found = decode(self.model, tokens_of(source), self.beam).best(self.results)
            yield source, [Translation(own.text, own.score, own.score) for own in found]
