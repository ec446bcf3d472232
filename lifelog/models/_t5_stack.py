"""T5's decoder, on transformers' own weights. For a few rows, its forward pass spends half its time on bookkeeping."""

from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import rms_norm, scaled_dot_product_attention

from lifelog.models._hub_stack import Read


class _Cache(NamedTuple):
    """For each layer, keys and values: 2, rows, heads, positions and channels."""

    written: list[Tensor]
    source: list[Tensor]
    padding: Tensor  # Added to the scores of the source's positions.


class T5Stack:
    def __init__(self, network: Any, encoded: Tensor, mask: Tensor) -> None:
        self._decoder, self._head, self._config = network.decoder, network.lm_head, network.config
        self._layers = [tuple(block.layer) for block in self._decoder.block]
        source = [self._keys_and_values(cross.EncDecAttention, encoded) for _, cross, _ in self._layers]
        padding = torch.where(mask.bool(), 0.0, -torch.inf)[:, None, None]
        self._empty = _Cache([own[:, :, :, :0] for own in source], source, padding)
        self._biases = encoded.new_empty(0)

    def read(self, cache: _Cache | None, owners: Tensor, tokens: Tensor, attention: bool) -> Read:
        cache = cache or self._empty
        first = cache.written[0].shape[3]
        bias = self._bias(first, first + tokens.shape[1])
        hidden, written, looks = self._decoder.embed_tokens(tokens), [], []
        for (own, cross, dense), past, source in zip(self._layers, cache.written, cache.source, strict=True):
            normed = _normed(own.layer_norm, hidden)
            written.append(torch.cat([past, self._keys_and_values(own.SelfAttention, normed)], 3))
            hidden = hidden + _attend(own.SelfAttention, self._heads(own.SelfAttention.q, normed), written[-1], bias)
            queries = self._heads(cross.EncDecAttention.q, _normed(cross.layer_norm, hidden))
            hidden = hidden + _attend(cross.EncDecAttention, queries, source, cache.padding)
            if attention:
                looks.append((queries @ source[0].mT + cache.padding).softmax(3))
            hidden = hidden + dense.DenseReluDense(_normed(dense.layer_norm, hidden))
        hidden = _normed(self._decoder.final_layer_norm, hidden)
        scale = hidden.shape[2] ** -0.5 if self._config.scale_decoder_outputs else 1
        return Read(self._head(hidden * scale), cache._replace(written=written), looks)

    def reordered(self, cache: _Cache, parents: Tensor, has_same_owners: bool) -> _Cache:
        written = [own.index_select(1, parents) for own in cache.written]
        if has_same_owners:
            return cache._replace(written=written)
        return _Cache(written, [own.index_select(1, parents) for own in cache.source], cache.padding[parents])

    def cut(self, cache: _Cache, length: int) -> _Cache:
        return cache._replace(written=[own[:, :, :, :length] for own in cache.written])

    def _heads(self, linear: Any, hidden: Tensor) -> Tensor:
        return linear.forward(hidden).unflatten(2, (self._config.num_heads, -1)).transpose(1, 2)

    def _keys_and_values(self, attention: Any, hidden: Tensor) -> Tensor:
        return torch.stack([self._heads(attention.k, hidden), self._heads(attention.v, hidden)])

    def _bias(self, first: int, stop: int) -> Tensor:
        """Of the relative positions, and barring the later ones."""
        if stop > self._biases.shape[-1]:
            biases = self._layers[0][0].SelfAttention.compute_bias(stop + 32, stop + 32)
            self._biases = biases + torch.full_like(biases, -torch.inf).triu(1)
        return self._biases[:, :, first:stop, :stop]


def _normed(norm: Any, hidden: Tensor) -> Tensor:
    return rms_norm(hidden, hidden.shape[2:], norm.weight, norm.variance_epsilon)


def _attend(attention: Any, queries: Tensor, memory: Tensor, bias: Tensor) -> Tensor:
    mixed = scaled_dot_product_attention(queries, memory[0], memory[1], bias, scale=1.0)
    return attention.o.forward(mixed.transpose(1, 2).flatten(2))
