"""Which sentences are worth a person's time (thesis 5.5.2). The highest scores are chosen."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

import numpy as np

from lifelog.decoding._following import coverage
from lifelog.models._translator import Translator
from lifelog.text._ibm2 import Ibm2
from lifelog.text._words import words_of

Sampling = Literal["random", "quality", "coverage", "distraction", "committee"]
NEED_ALIGNMENTS = ("quality", "committee")
_COMMITTEE: tuple[Sampling, ...] = ("random", "quality", "coverage", "distraction")
_CONFIDENT = 0.4


def doubtful_share(alignments: Ibm2, source: str, translation: str) -> float:
    """Eq. 5.17 and 5.18."""
    confidences = alignments.probabilities(words_of(source.lower()), words_of(translation.lower())).max(1)
    return 1 - int((confidences > _CONFIDENT).sum()) / max(len(confidences), 1)


def lack_of_coverage(attention: np.ndarray) -> float:
    """Eq. 5.19 with its sign changed, so that the least covered sentence scores highest."""
    return -coverage(attention) / max(attention.shape[1], 1)


def distraction(attention: np.ndarray) -> float:
    """Eq. 5.20. Even attention has no kurtosis, and gets the least that there can be."""
    deviations = attention.astype(float) - 1 / max(attention.shape[1], 1)
    squares, fourths = (deviations**2).sum(1), (deviations**4).sum(1)
    return -float(np.where(squares > 1e-12, attention.shape[1] * fourths / np.maximum(squares, 1e-12) ** 2, 1).mean())


def vote_entropy(votes: np.ndarray) -> np.ndarray:
    """Of (members, sentences) of yes and no. Eq. 5.21 is not the entropy that its text names; this is."""
    shares = np.stack([votes.mean(0), 1 - votes.mean(0)])
    return -(shares * np.log(np.where(shares > 0, shares, 1))).sum(0)


class Block:
    """Sentences from a stream, and what a model makes of them before anyone has corrected one."""

    def __init__(
        self, sources: Sequence[str], translator: Translator, alignments: Ibm2 | None, random: np.random.Generator
    ) -> None:
        self._sources, self._translator, self._alignments, self._random = sources, translator, alignments, random

    @cached_property
    def _translations(self) -> list[str]:
        return [best.text for best, *_ in self._translator.translate(self._sources)]

    @cached_property
    def _attention(self) -> list[np.ndarray]:
        return [own.attention for own in self._translator.follow(self._sources, self._translations)]

    def chosen(self, sampling: Sampling, count: int) -> np.ndarray:
        """True for `count` of the sentences. Chance breaks ties."""
        order = np.lexsort([self._random.random(len(self._sources)), -np.array(self._scores(sampling, count))])
        return order.argsort() < count

    def _scores(self, sampling: Sampling, count: int) -> list[float]:
        match sampling:
            case "random":
                return [0.0] * len(self._sources)
            case "quality":
                assert self._alignments
                pairs = zip(self._sources, self._translations, strict=True)
                return [doubtful_share(self._alignments, *pair) for pair in pairs]
            case "coverage":
                return [*map(lack_of_coverage, self._attention)]
            case "distraction":
                return [*map(distraction, self._attention)]
            case "committee":
                votes = np.stack([self.chosen(member, count) for member in _COMMITTEE])
                return (vote_entropy(votes) + 1e-6 * votes.sum(0)).tolist()  # Between equals, the one with more votes.
