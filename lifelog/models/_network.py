"""The multi-input attention network. ABiViRNet and the TMA models are configs of it (thesis 6.1.3, 6.2.3)."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from lifelog.models._config import ModelConfig
from lifelog.models._inputs import CLOCK_SIZE, Padded
from lifelog.models._layers import Attention, Encoder, Memory, SceneMix


class Recurrence(NamedTuple):
    hidden: Tensor
    cell: Tensor


class AttentionNetwork(nn.Module):
    def __init__(self, config: ModelConfig, vocabulary_size: int, feature_size: int) -> None:
        super().__init__()
        self.config = config
        self.embedding = nn.Embedding(vocabulary_size, config.embedding_size)
        self.scene_mix = SceneMix(config.scene_mix, feature_size) if config.scene_mix else None
        frame_size = config.scene_mix.size if config.scene_mix else feature_size
        input_sizes = {"previous_caption": config.embedding_size, "time_of_day": CLOCK_SIZE}
        self.encoders, self.norms, self.attentions = nn.ModuleDict(), nn.ModuleDict(), nn.ModuleDict()
        sizes = []
        for name, part in config.inputs.items():
            encoder = Encoder(input_sizes.get(name, frame_size), part.encoder_size, name != "previous_caption")
            self.encoders[name] = encoder
            self.norms[name] = self._norm(encoder.size) if part.encoder_size else nn.Identity()
            self.attentions[name] = Attention(encoder.size, config.decoder_size, part.attention_size)
            sizes.append(encoder.size)
        self.initial = nn.Linear(sizes[0], 2 * config.decoder_size)
        self.cell = nn.LSTMCell(config.embedding_size + sum(sizes), config.decoder_size)
        self.deep_output = nn.Sequential(
            nn.Linear(config.decoder_size + sum(sizes) + config.embedding_size, config.embedding_size),
            self._norm(config.embedding_size),
            nn.Tanh(),
            nn.Dropout(config.dropout),
            nn.Linear(config.embedding_size, vocabulary_size),
        )
        self.dropout = nn.Dropout(config.dropout)

    @property
    def output(self) -> nn.Module:
        return self.deep_output[-1]

    def _norm(self, size: int) -> nn.Module:
        return nn.LayerNorm(size) if self.config.layer_norm else nn.Identity()

    def encode(self, inputs: dict[str, Padded]) -> dict[str, Memory]:
        memories = {}
        for name, attention in self.attentions.items():
            values, lengths = (part.to(self.embedding.weight.device) for part in inputs[name])
            if name == "previous_caption":
                values = self.embedding(values)  # Shared with the decoder.
            elif name != "time_of_day" and self.scene_mix:
                values = self.scene_mix(values)
            annotations = self.norms[name](self.encoders[name](values, lengths))
            assert isinstance(attention, Attention)
            memories[name] = attention.remember(self.dropout(annotations), lengths)
        return memories

    def begin(self, memories: dict[str, Memory]) -> tuple[Recurrence, Tensor]:
        """The initial state, and the zero embedding that stands for no previous word."""
        hidden, cell = torch.tanh(self.initial(next(iter(memories.values())).mean())).chunk(2, dim=1)
        return Recurrence(hidden, cell), hidden.new_zeros(len(hidden), self.config.embedding_size)

    def advance(
        self, memories: dict[str, Memory], recurrence: Recurrence, embedded: Tensor
    ) -> tuple[Recurrence, Tensor, dict[str, Tensor]]:
        """One step: the new state, what the deep output reads, and each input's attention weights."""
        attended = {name: self.attentions[name](recurrence.hidden, memory) for name, memory in memories.items()}
        read = torch.cat([embedded, *(context for context, _ in attended.values())], dim=1)
        recurrence = Recurrence(*self.cell(read, recurrence))
        weights = {name: weights for name, (_, weights) in attended.items()}
        return recurrence, torch.cat([recurrence.hidden, read], dim=1), weights

    def forward(self, inputs: dict[str, Padded], targets: Tensor) -> Tensor:
        """Teacher forcing: the logits of each target token, given those before it."""
        return self.output(self.readings(inputs, targets))

    def readings(self, inputs: dict[str, Padded], targets: Tensor) -> Tensor:
        """What the output layer reads before each target token."""
        memories = self.encode(inputs)
        recurrence, nothing = self.begin(memories)
        outputs = []
        for embedded in [nothing, *self.dropout(self.embedding(targets[:, :-1])).unbind(1)]:
            recurrence, output, _ = self.advance(memories, recurrence, embedded)
            outputs.append(output)
        return self.deep_output[:-1](torch.stack(outputs, dim=1))

    def token_losses(self, inputs: dict[str, Padded], captions: Padded) -> Tensor:
        """(batch, positions) of negative log-probabilities, zero past each caption's end."""
        targets, lengths = (part.to(self.embedding.weight.device) for part in captions)
        losses = nn.functional.cross_entropy(self(inputs, targets).flatten(0, 1), targets.flatten(), reduction="none")
        return losses.view_as(targets) * (torch.arange(targets.shape[1], device=lengths.device) < lengths.unsqueeze(1))
