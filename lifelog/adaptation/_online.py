"""A model as an interactive system: it completes what is typed, and can learn from each result (thesis 5.2)."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import torch

from lifelog.adaptation._word_model import WordModel
from lifelog.decoding._completion import Completer, Feedback
from lifelog.decoding._ensemble import ensemble_of
from lifelog.decoding._search import SearchSettings
from lifelog.models._captioner import Captioner
from lifelog.models._inputs import EventInput, batch_inputs, pad_captions


@dataclass(frozen=True)
class OnlineSettings:
    learning_rate: float = 0.03
    updates: int = 1
    clip_norm: float = 5.0
    word_model_weight: float = 0.2


class OnlineSystem:
    """Several models are an ensemble. Those that it is given are never changed."""

    def __init__(self, models: Sequence[Captioner], search: SearchSettings, settings: OnlineSettings) -> None:
        self._models = [replace(model, network=copy.deepcopy(model.network).eval()) for model in models]
        self._search, self._settings = search, settings
        self._words = WordModel(models[0].vocabulary)

    def open(self, source: EventInput) -> Callable[[Feedback], str]:
        decoder = ensemble_of([model.decoder([source]) for model in self._models])
        decoder = self._words.joined_to(decoder, self._settings.word_model_weight)
        completer = Completer(decoder, self._search, alternatives=0, needs_full_stop=False)
        return lambda feedback: completer.complete(feedback)[0]

    def learn(self, source: EventInput, text: str) -> None:
        if self._settings.word_model_weight:
            self._words.learn(text)
        for model in self._models:
            network = model.network
            inputs, caption = (
                batch_inputs([source], network.config, model.vocabulary),
                pad_captions([text], model.vocabulary),
            )
            optimizer = torch.optim.SGD(network.parameters(), self._settings.learning_rate)
            for _ in range(self._settings.updates):
                network.token_losses(inputs, caption).mean().backward()
                torch.nn.utils.clip_grad_norm_(network.parameters(), self._settings.clip_norm)
                optimizer.step()
                optimizer.zero_grad()
