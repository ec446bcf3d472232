"""Completes any prefix from a sentence's word graph, by error correction."""

from functools import cached_property

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from lifelog.decoding._completion import Feedback
from lifelog.phrase_based._graph import WordGraph
from lifelog.phrase_based._learning import in_usual_case
from lifelog.phrase_based._matching import NO_ITEM, Matcher, Pattern
from lifelog.phrase_based._model import PhraseModel
from lifelog.phrase_based._phrases import NO_WORD
from lifelog.phrase_based._statistics import DIRECT
from lifelog.phrase_based._tokens import GLUE, plain, text_of, tokens_of
from lifelog.text._numbering import END

_REPLACING, _INSERTING, _SKIPPING = 14.0, 12.0, 12.0
_CONTEXT = 1.0  # The weight of the language model's view of the next word, given what was really typed.
_UNRELATED = 0.002  # The chance of a word that no source word explains.


class GraphCompleter:
    def __init__(self, model: PhraseModel, source: list[str], graph: WordGraph) -> None:
        self._model, self._source, self._graph = model, source, graph
        self._plain = plain(graph.words)
        self._numbers = np.append(model.vocabulary.of(graph.words), END)

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self._graph)

    def __call__(self, feedback: Feedback) -> str:
        prefix, segments = feedback.prefix, [own for own in feedback.segments if own.strip()]
        if not prefix and not segments:
            return self._graph.best(1)[0].text
        typed = tokens_of(prefix)
        begun = typed.pop() if typed and not feedback.ends_a_word and not prefix[-1].isspace() else ""
        matching, inserting = [*self._as_typed(typed)], [_INSERTING] * len(typed)
        skipping = [_SKIPPING] * len(typed)
        # The word that is being typed, or the next, is one more item: any that starts with its letters meets it.
        has_open_word, guess = bool(begun or not segments), ""
        if has_open_word:
            costs, guess, cost_of_guess = self._open_word(typed, begun, prefix[-1].isspace())
            matching, inserting = [*matching, costs], [*inserting, _INSERTING + cost_of_guess]
            skipping.append(_SKIPPING)
        starts = {}
        for segment in segments:
            starts[len(matching)], tokens = segment, tokens_of(segment)
            matching += [*self._as_typed(tokens)]
            inserting += [_INSERTING] * len(tokens)
            skipping += [0] + [_SKIPPING] * (len(tokens) - 1)
        pattern = Pattern(np.array(matching), np.array(inserting), np.array([*skipping, 0.0]))
        written = [GLUE]  # What follows the prefix, as tokens. The first is the rest of its last word.
        for item, word, met in self._matcher.best(pattern):
            token = "" if word == NO_WORD else self._graph.words[word]
            if item in starts:
                written[-1:] = [GLUE + written[-1].strip() if len(written) == 1 else written[-1].rstrip(), starts[item]]
            elif has_open_word and item == len(typed):
                token = token if token and self._fits(token, begun, prefix[-1].isspace()) else guess
                written = [GLUE + token.lstrip()[len(begun.strip()) :]] if begun else [GLUE, token][: 1 + bool(token)]
            elif item == NO_ITEM and token and not pattern.skipping[met]:
                written.append(token)
        rest = text_of([f"x{written[0][1:]}", *written[1:]])[1:]
        return prefix + (rest.lstrip() if not prefix[-1:].strip() else rest)

    def _as_typed(self, tokens: list[str]) -> np.ndarray:
        """Another form of the same word costs less to put in its place."""
        alike = cdist(
            plain(tokens), self._plain, scorer=Indel.normalized_similarity, score_cutoff=0.5, dtype=np.float64
        )
        return np.pad(_REPLACING * (1 - alike**2), ((0, 0), (0, 1)), constant_values=np.inf)

    def _fits(self, token: str, begun: str, after_space: bool) -> bool:
        if not begun:
            return not (after_space and token[0] == GLUE)
        return token.lstrip().lower().startswith(begun.strip().lower())

    def _open_word(self, typed: list[str], begun: str, after_space: bool) -> tuple[np.ndarray, str, float]:
        """What each of the graph's words costs there; and the best guess from outside the graph, with its cost."""
        before = self._model.vocabulary.of(in_usual_case(self._model, typed)).tolist()
        costs = -_CONTEXT * np.log(self._model.next_words(before, self._numbers))
        fits = [self._fits(word, begun, after_space) for word in self._graph.words] + [not begun and not after_space]
        guess, chance = self._guess(before, begun) if begun else ("", 1e-9)
        cost = -_CONTEXT * float(np.log(chance))
        others = np.append(np.full(len(self._plain), _REPLACING + cost), np.inf)
        return np.where(fits, costs, others), guess, cost

    def _guess(self, before: list[int], begun: str) -> tuple[str, float]:
        """Of the words that it knows, and the source's own, the one that best suits the context and the source."""
        model, letters = self._model, begun.strip()
        starts = (letters, letters[0].lower() + letters[1:]) if not before else (letters,)
        own = [word for word in self._source if word.startswith(starts)]
        words = own + [word for word in model.vocabulary.words if word and word.startswith(starts)] or [begun]
        numbers = model.vocabulary.of(words)
        chances = model.next_words(before, numbers)
        related = model.emissions(DIRECT, model.vocabulary.of(plain(self._source)), numbers).max(1) + _UNRELATED
        related[: len(own)] += 0.1
        best = (chances * related).argmax()
        return words[best], chances[best]
