"""An interpolated Kneser-Ney language model that learns a sentence at a time (Ortiz-Martínez 2014, feature h1)."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

# The numbers of the words that every model has. START is only ever part of a history.
START, UNKNOWN, END = -1, 0, 1
History = tuple[int, ...]


class KneserNey:
    """It keeps sufficient statistics, so a sentence costs the same to learn however many came before."""

    def __init__(self, order: int = 3, most_discount: float = 1.0) -> None:
        self.order, self._most_discount = order, most_discount
        self.start: History = (START,) * (order - 1)
        self._numbers: dict[Hashable, int] = {}
        # After the longest histories, how often each word came. After shorter ones, in how many longer ones.
        self._followers: dict[History, Counter[int]] = defaultdict(Counter)
        # For each length of history, how many entries have each count. The discounts follow from these.
        self._counts_of_counts: list[Counter[int]] = [Counter() for _ in range(order)]

    def __len__(self) -> int:
        return len(self._numbers) + 2

    def number(self, word: Hashable) -> int:
        return self._numbers.get(word, UNKNOWN)

    def after(self, history: History, number: int) -> History:
        return (*history, number)[1:]

    def learn(self, words: Sequence[Hashable], whole: bool = True) -> None:
        """Words that are not a `whole` sentence teach nothing of how one starts or ends."""
        numbers = [self._numbers.setdefault(word, len(self)) for word in words]
        history = self.start if whole else (UNKNOWN,) * (self.order - 1)
        for number in [*numbers, END] if whole else numbers:
            self._count(history, number)
            history = self.after(history, number)

    def distribution(self, history: History) -> np.ndarray:
        """The probability of each word, by its number."""
        probabilities = np.full(len(self), 1 / len(self))
        for length in range(self.order):
            if followers := self._followers.get(history[len(history) - length :]):
                counts = np.fromiter(followers.values(), float)
                discount, total = self._discount(length), counts.sum()
                probabilities *= discount * len(counts) / total
                probabilities[np.fromiter(followers, int)] += (counts - discount) / total
        return probabilities

    def seen_after(self, history: History) -> list[int]:
        """The words that have ever come after the history's last one."""
        return list(self._followers.get(history[-1:], ()))

    def _count(self, history: History, number: int) -> None:
        followers, counts_of_counts = self._followers[history], self._counts_of_counts[len(history)]
        counts_of_counts[followers[number]] -= 1
        followers[number] += 1
        counts_of_counts[followers[number]] += 1
        if history and followers[number] == 1:
            self._count(history[1:], number)

    def _discount(self, length: int) -> float:
        """Ney's estimate. One more of each count keeps it between 0 and 1 from the first sentence on."""
        once, twice = (self._counts_of_counts[length][count] + 1 for count in (1, 2))
        return min(once / (once + 2 * twice), self._most_discount)
