"""Completes one input again and again, as a person types (thesis 4.3)."""

import re
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor

from lifelog.decoding._constraint import Constraint
from lifelog.decoding._decoder import Decoder, Step, spell
from lifelog.decoding._search import SearchSettings, beam_search

_SENTENCE_END = re.compile(r"[.!?…。][\"'”)]*\s*$")
_ABBREVIATION = re.compile(r"\b(dr|mr|mrs|ms|prof|rev|fr|sr|sra|st|mt|[^\W\d])\.\s*$", re.IGNORECASE)


@dataclass(frozen=True)
class Feedback:
    prefix: str = ""
    segments: tuple[str, ...] = ()  # Runs of whole words to keep, in order, somewhere after the prefix.
    whole_word: bool = False  # The prefix's last word is finished, not half typed.

    @property
    def is_unfinished(self) -> bool:
        return not _SENTENCE_END.search(self.prefix) or bool(_ABBREVIATION.search(self.prefix))


class Completer:
    """For a decoder that is bound to one input. If it `needs_full_stop`, an unfinished prefix is always added to."""

    def __init__(
        self, decoder: Decoder, settings: SearchSettings, alternatives: int = 3, needs_full_stop: bool = True
    ) -> None:
        self._decoder, self._alternatives, self._needs_full_stop = decoder, alternatives, needs_full_stop
        self._settings = replace(settings, results=2 * alternatives + 1, min_tokens=0)
        self._tokens: list[int] = []
        self._steps = [decoder.start()]  # One before each of the tokens, and one after the last.
        self._last: tuple[Feedback, list[str]] | None = None

    def complete(self, feedback: Feedback) -> list[str]:
        """Whole outputs that obey the feedback: the best one, then a few others."""
        outputs = self._still_best(feedback) or self._search(feedback)
        self._last = feedback, outputs
        return outputs

    def _still_best(self, feedback: Feedback) -> list[str]:
        """Typing what was suggested only rules out its rivals."""
        if self._last is None or feedback.segments or feedback.whole_word:
            return []
        earlier, outputs = self._last
        if earlier != Feedback(feedback.prefix[: len(earlier.prefix)]):
            return []
        fitting = [output for output in outputs if output.startswith(feedback.prefix) and output != feedback.prefix]
        return fitting if fitting[:1] == outputs[:1] else []

    def _search(self, feedback: Feedback) -> list[str]:
        vocabulary = self._decoder.vocabulary
        # Finished words have one spelling in tokens. The last word may yet become any that starts as it does.
        finished = feedback.prefix.rpartition(" ")[0]
        rest = feedback.prefix[len(finished) :] if finished else feedback.prefix and f" {feedback.prefix}"
        self._force(vocabulary.encode(finished))
        constraint = Constraint(
            vocabulary.token_bytes,
            rest.encode(),
            [f" {segment}".encode() for segment in feedback.segments if segment],
            whole_prefix=feedback.whole_word and feedback.prefix[-1:].isalnum(),
            whole_segments=True,
            goes_on=feedback.is_unfinished and (self._needs_full_stop or not feedback.prefix),
        )
        [found] = beam_search(_Resumed(self._decoder, self._steps[-1]), self._settings, [constraint])
        outputs = [spell(vocabulary, [*self._tokens, *hypothesis.tokens]) for hypothesis in found]
        return _most_different(outputs, len(feedback.prefix), self._alternatives + 1)

    def _force(self, tokens: list[int]) -> None:
        """Steps only through the tokens that the last keystroke did not."""
        while self._tokens != tokens[: len(self._tokens)]:
            del self._tokens[-1], self._steps[-1]
        for token in tokens[len(self._tokens) :]:
            self._steps.append(self._decoder.step(self._steps[-1].state, torch.tensor([0]), torch.tensor([token])))
            self._tokens.append(token)


class _Resumed:
    """A decoder that starts partway through its output."""

    def __init__(self, decoder: Decoder, start: Step) -> None:
        self._decoder, self._start = decoder, start
        self.vocabulary = decoder.vocabulary

    def start(self, attention: bool = False) -> Step:
        return self._start

    def step(self, state: Any, parents: Tensor, tokens: Tensor, attention: bool = False) -> Step:
        return self._decoder.step(state, parents, tokens, attention)


def _most_different(outputs: list[str], typed: int, count: int) -> list[str]:
    """Outputs that go on with other words come before those that differ only at their ends."""
    firsts: dict[tuple[str, ...], str] = {}
    for output in outputs:
        firsts.setdefault(tuple(re.findall(r"\w+", output[typed:])[:2]), output)
    return list(dict.fromkeys([*firsts.values(), *outputs]))[:count]
