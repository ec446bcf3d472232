"""The attention network behind the Decoder protocol."""

from typing import NamedTuple

import torch
from torch import Tensor

from lifelog.decoding._decoder import Step
from lifelog.models._inputs import Padded
from lifelog.models._network import AttentionNetwork, Recurrence
from lifelog.text._subwords import Subwords


class _State(NamedTuple):
    recurrence: Recurrence
    owners: Tensor  # The input that each row belongs to.


class StepwiseDecoder:
    """Encodes its inputs once, however many searches follow."""

    @torch.inference_mode()
    def __init__(self, network: AttentionNetwork, vocabulary: Subwords, inputs: dict[str, Padded]) -> None:
        self._network = network
        self.vocabulary = vocabulary
        self._memories = network.encode(inputs)

    @torch.inference_mode()
    def start(self, attention: bool = False) -> Step:
        recurrence, nothing = self._network.begin(self._memories)
        return self._advance(_State(recurrence, torch.arange(len(nothing), device=nothing.device)), nothing, attention)

    @torch.inference_mode()
    def step(self, state: _State, parents: Tensor, tokens: Tensor, attention: bool = False) -> Step:
        parents, tokens = parents.to(state.owners.device), tokens.to(state.owners.device)
        reordered = _State(Recurrence(*(part[parents] for part in state.recurrence)), state.owners[parents])
        return self._advance(reordered, self._network.embedding(tokens), attention)

    def _advance(self, state: _State, embedded: Tensor, attention: bool) -> Step:
        memories = {name: memory.select(state.owners) for name, memory in self._memories.items()}
        recurrence, output, weights = self._network.advance(memories, state.recurrence, embedded)
        log_probs = self._network.deep_output(output).log_softmax(1)
        return Step(log_probs, _State(recurrence, state.owners), weights if attention else None)
