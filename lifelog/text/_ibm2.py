"""IBM word alignment model 2 (Brown and others, 1993), trained by expectation maximisation."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np

Words = Sequence[str]
_EMPTY = ""  # The source word that stands for none.


class Ibm2:
    def __init__(self, pairs: Sequence[tuple[Words, Words]], iterations: int = 5) -> None:
        """Model 1 runs as many iterations first, since model 2 is only as good as its start."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        links: list[np.ndarray] = []  # For each target word and each source position: the two words, and the place.
        widths: list[int] = []
        for source, target in pairs:
            sources, targets = (np.array([numbers[word] for word in own], int) for own in ([_EMPTY, *source], target))
            places = len(sources) << 36 | len(targets) << 24 | np.arange(len(targets))[:, None] << 12
            links.append(np.stack([sources << 32 | targets[:, None], places | np.arange(len(sources))]).reshape(2, -1))
            widths += [len(sources)] * len(targets)
        self._numbers = dict(numbers)
        (self._pairs, pair_of), (places, place_of) = (np.unique(own, return_inverse=True) for own in np.hstack(links))
        word_of = np.repeat(np.arange(len(widths)), widths)
        givens = self._pairs >> 32, np.unique(places >> 12, return_inverse=True)[1]
        self._chances, alignments = np.ones(len(self._pairs)), np.ones(len(places))
        for iteration in range(2 * iterations):
            shares = _normalised(self._chances[pair_of] * alignments[place_of], word_of)
            self._chances = _normalised(np.bincount(pair_of, shares), givens[0])
            if iteration >= iterations:
                alignments = _normalised(np.bincount(place_of, shares), givens[1])

    def probability(self, target: str, source: str) -> float:
        if target not in self._numbers or source not in self._numbers:
            return 0.0
        key = self._numbers[source] << 32 | self._numbers[target]
        at = min(int(self._pairs.searchsorted(key)), len(self._pairs) - 1)
        return float(self._chances[at]) if self._pairs[at] == key else 0.0

    def confidence(self, target: str, source: Words) -> float:
        """Thesis eq. 5.17."""
        return max(self.probability(target, word) for word in (_EMPTY, *source))


def _normalised(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return values / np.maximum(np.bincount(groups, values), 1e-300)[groups]
