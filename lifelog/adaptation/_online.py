"""A model as an interactive system: it completes what is typed, and can learn from each result (thesis 5.2)."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch

from lifelog.adaptation._word_model import WordModel
from lifelog.decoding._completion import Completer, Feedback
from lifelog.decoding._ensemble import ensemble_of
from lifelog.decoding._search import SearchSettings
from lifelog.models._captioner import Captioner
from lifelog.models._inputs import EventInput, batch_inputs, pad_captions

_CLIP_NORM = 5.0
_WORD_MODEL_ORDER, _TRUST_OUT_OF_CONTEXT = 5, 0.5
# An n-gram model of the results helps with one person's days, and harms with strangers' photos. So it gets whichever
# of these weights would have foreseen the results best.
_WORD_MODEL_WEIGHTS = np.array([0.01, 0.03, 0.06, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5])


@dataclass(frozen=True)
class OnlineSettings:
    learning_rate: float = 0.02
    updates: int = 1


class OnlineSystem:
    """Several models are an ensemble. Those that it is given are never changed."""

    def __init__(self, models: Sequence[Captioner], search: SearchSettings, settings: OnlineSettings) -> None:
        self._models = [replace(model, network=copy.deepcopy(model.network).eval()) for model in models]
        self._search, self._settings = search, settings
        self._words = WordModel(models[0].vocabulary, _WORD_MODEL_ORDER, _TRUST_OUT_OF_CONTEXT)
        self._foresight = np.zeros(len(_WORD_MODEL_WEIGHTS))

    def open(self, source: EventInput) -> Callable[[Feedback], str]:
        decoder = ensemble_of([model.decoder([source]) for model in self._models])
        decoder = self._words.joined_to(decoder, _WORD_MODEL_WEIGHTS[self._foresight.argmax()])
        completer = Completer(decoder, self._search, alternatives=0, needs_full_stop=False)

        def complete(feedback: Feedback) -> str:
            # The first output is the model's ordinary one, and a greedy search would rush to each segment.
            is_prefix = feedback.prefix and not feedback.segments
            return completer.complete_greedily(feedback) if is_prefix else completer.complete(feedback)[0]

        return complete

    def learn(self, source: EventInput, text: str) -> None:
        before = np.mean([self._update(model, source, text) for model in self._models], axis=0)
        self._foresight += self._words.log_likelihoods(text, before, _WORD_MODEL_WEIGHTS)
        self._words.learn(text)

    def _update(self, model: Captioner, source: EventInput, text: str) -> np.ndarray:
        """Gives each token's log-probability from before the update."""
        network, caption = model.network, pad_captions([text], model.vocabulary)
        inputs = batch_inputs([source], network.config, model.vocabulary)
        optimizer = torch.optim.SGD(network.parameters(), self._settings.learning_rate)
        losses = []
        for _ in range(self._settings.updates):
            losses.append(network.token_losses(inputs, caption)[0])
            losses[-1].mean().backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), _CLIP_NORM)
            optimizer.step()
            optimizer.zero_grad()
        return -losses[0].detach().cpu().numpy()
