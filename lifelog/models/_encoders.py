"""The parts that each input has: an encoder and an attention."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from lifelog.models._config import SceneMixConfig


class Memory(NamedTuple):
    """One encoded input, ready to be attended to."""

    annotations: Tensor  # (batch, positions, size)
    keys: Tensor  # (batch, positions, attention size)
    padding: Tensor  # (batch, positions), true past the end.

    def select(self, rows: Tensor) -> "Memory":
        # One input is broadcast over its hypotheses instead of copied for each.
        return self if len(self.keys) == 1 else Memory(*(part[rows] for part in self))

    def mean(self) -> Tensor:
        present = ~self.padding.unsqueeze(2)
        return (self.annotations * present).sum(1) / present.sum(1)


class SceneMix(nn.Module):
    """Photos and text share SigLIP's space but lie apart in it; which views a frame is nearest is the same for both."""

    views: Tensor

    def __init__(self, config: SceneMixConfig, feature_size: int) -> None:
        super().__init__()
        self._temperature = config.temperature
        self.register_buffer("views", torch.zeros(config.views, feature_size))
        self.meanings = nn.Parameter(torch.randn(config.views, config.size))
        # Text cannot train this path. It is zero in the starter, and is there for training on real photos.
        self.raw = nn.Parameter(torch.zeros(feature_size, config.size))

    def forward(self, features: Tensor) -> Tensor:
        features = normalize(features, dim=-1)
        return (features @ self.views.T / self._temperature).softmax(-1) @ self.meanings + features @ self.raw


class Encoder(nn.Module):
    """A BLSTM. For frames, its states are joined to the features that they came from (thesis 6.1.3)."""

    def __init__(self, input_size: int, units: int, keep_input: bool) -> None:
        super().__init__()
        self.blstm = nn.LSTM(input_size, units, batch_first=True, bidirectional=True) if units else None
        self._keep_input = keep_input or not units
        self.size = 2 * units + (input_size if self._keep_input else 0)

    def forward(self, values: Tensor, lengths: Tensor) -> Tensor:
        if self.blstm is None:
            return values
        if int(lengths.min()) == values.shape[1]:
            states = self.blstm(values)[0]  # Much faster, where there is no padding to skip.
        else:
            packed = pack_padded_sequence(values, lengths.cpu(), batch_first=True, enforce_sorted=False)
            states = pad_packed_sequence(self.blstm(packed)[0], batch_first=True)[0]
        return torch.cat([values, states], dim=-1) if self._keep_input else states


class Attention(nn.Module):
    """Additive attention, asked by the decoder's previous state."""

    def __init__(self, annotation_size: int, state_size: int, size: int) -> None:
        super().__init__()
        self.key = nn.Linear(annotation_size, size)
        self.query = nn.Linear(state_size, size, bias=False)
        self.energy = nn.Linear(size, 1, bias=False)

    def remember(self, annotations: Tensor, lengths: Tensor) -> Memory:
        padding = torch.arange(annotations.shape[1], device=lengths.device) >= lengths.unsqueeze(1)
        return Memory(annotations, self.key(annotations), padding)

    def forward(self, state: Tensor, memory: Memory) -> tuple[Tensor, Tensor]:
        """The context, and the weights that made it."""
        energies = self.energy(torch.tanh(memory.keys + self.query(state).unsqueeze(1))).squeeze(2)
        weights = energies.masked_fill(memory.padding, -torch.inf).softmax(1)
        return (weights.unsqueeze(1) @ memory.annotations).squeeze(1), weights
