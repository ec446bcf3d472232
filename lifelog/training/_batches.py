"""A training split as batches of captions of about one length, which wastes little on padding."""

import math
from functools import lru_cache

import numpy as np
import torch

from lifelog.datasets._items import Corpus, Item
from lifelog.models._captioner import Captioner
from lifelog.models._inputs import batch_inputs, pad
from lifelog.training._objective import Batch

_BATCHES_SORTED_TOGETHER = 25


class Batches:
    def __init__(self, corpus: Corpus, items: list[Item], model: Captioner, size: int, seed: int) -> None:
        self._corpus, self._model, self._seed = corpus, model, seed
        vocabulary = model.vocabulary
        self._pairs = [(item, [*vocabulary.encode(text), vocabulary.end]) for item in items for text in item.captions]
        self._lengths = np.array([len(tokens) for _, tokens in self._pairs])
        self.steps_a_pass = math.ceil(len(self._pairs) / size)
        self._plan = lru_cache(maxsize=1)(self._plan_of_pass)

    def __call__(self, step: int, process: int = 0, processes: int = 1) -> Batch:
        whole = self._plan(step // self.steps_a_pass)[step % self.steps_a_pass]
        # The previous caption is one of the previous event's references, and not always the same one.
        draws = np.random.default_rng([self._seed, step, 1]).integers(1 << 30, size=len(whole))
        own = range(len(whole))[process % len(whole) :: processes]
        events, captions = [], []
        for at in own:
            item, tokens = self._pairs[whole[at]]
            before = self._corpus.previous.get(item.id)
            events.append(self._corpus.event(item, before.captions[draws[at] % len(before.captions)] if before else ""))
            captions.append(torch.tensor(tokens))
        inputs = batch_inputs(events, self._model.network.config, self._model.vocabulary)
        return Batch(inputs, pad(captions), usual_tokens=self._lengths.sum() / self.steps_a_pass / processes)

    def _plan_of_pass(self, number: int) -> list[np.ndarray]:
        random = np.random.default_rng([self._seed, number])
        order = random.permutation(len(self._pairs))
        # With little data, sorting much of it would give the same batches in every pass.
        together = max(min(_BATCHES_SORTED_TOGETHER, self.steps_a_pass // 4), 1)
        batches = np.array_split(order, self.steps_a_pass)
        for first in range(0, len(batches), together):
            pool = np.concatenate(batches[first : first + together])
            pool = pool[np.argsort(self._lengths[pool], kind="stable")]
            batches[first : first + together] = np.array_split(pool, len(batches[first : first + together]))
        return [batches[at] for at in random.permutation(len(batches))]
