"""A transformers encoder-decoder behind the Decoder protocol."""

import copy
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor
from transformers import Cache
from transformers.modeling_outputs import BaseModelOutput

from feature_extraction._errors import InputError
from lifelog.decoding._decoder import Step
from lifelog.models._hub_vocabulary import HubVocabulary

TYPED_ONLY = -30.0  # The log-probability of a byte that the network has no token for.


class _State(NamedTuple):
    caches: dict[str, Any]  # The one cache, under the keyword that the network takes it by.
    owners: Tensor  # The input that each row belongs to.
    length: int


class HubDecoder:
    @torch.inference_mode()
    def __init__(
        self, network: Any, vocabulary: HubVocabulary, sources: Any, first_tokens: tuple[int, ...], positions: int
    ) -> None:
        self._network, self._first_tokens, self._positions = network, first_tokens, positions
        self.vocabulary = vocabulary
        self._mask = sources["attention_mask"]
        self._encoded = network.get_encoder()(sources["input_ids"], attention_mask=self._mask).last_hidden_state

    @torch.inference_mode()
    def start(self, attention: bool = False) -> Step:
        owners = torch.arange(len(self._mask), device=self._mask.device)
        return self._advance(_State({}, owners, 0), owners.new_tensor([self._first_tokens] * len(owners)), attention)

    @torch.inference_mode()
    def step(self, state: _State, parents: Tensor, tokens: Tensor, attention: bool = False) -> Step:
        if state.length == self._positions:
            raise InputError(f"The text is longer than the {self._positions:,} tokens that this model can write.")
        parents, tokens = parents.to(state.owners.device), tokens.to(state.owners.device)
        owners = state.owners[parents]
        # Most steps only reorder each input's own hypotheses, which all remember the same of it.
        is_same = torch.equal(owners, state.owners)
        [(keyword, cache)] = state.caches.items()
        cache = copy.copy(cache)
        cache.self_attention_cache = _mapped(cache.self_attention_cache, lambda rows: rows[parents])
        if not is_same:
            cache.cross_attention_cache = _mapped(cache.cross_attention_cache, lambda rows: rows[parents])
        tokens = torch.where(tokens < self.vocabulary.size, tokens, self.vocabulary.unknown)
        return self._advance(_State({keyword: cache}, owners, state.length), tokens.unsqueeze(1), attention)

    def _advance(self, state: _State, tokens: Tensor, attention: bool) -> Step:
        output = self._network(
            encoder_outputs=BaseModelOutput(self._encoded[state.owners]),
            attention_mask=self._mask[state.owners],
            decoder_input_ids=tokens,
            use_cache=True,
            output_attentions=attention,
            **state.caches,
        )
        log_probs = torch.nn.functional.pad(output.logits[:, -1].float().log_softmax(1), (0, 256), value=TYPED_ONLY)
        length, end = state.length + tokens.shape[1], self.vocabulary.end
        if length == self._positions:
            log_probs[:, :end] = log_probs[:, end + 1 :] = -torch.inf
        looks = None
        if attention:  # The later layers follow the source's words more closely than the first ones.
            later = output.cross_attentions[len(output.cross_attentions) // 2 :]
            looks = {"source": torch.stack(later)[:, :, :, -1].mean((0, 2))}
        caches = {keyword: value for keyword, value in output.items() if isinstance(value, Cache)}
        return Step(log_probs, _State(caches, state.owners, length), looks)


def _mapped(cache: Any, change: Callable[[Tensor], Tensor]) -> Any:
    """transformers changes a cache in place, and a state must stay as it is."""
    cache = copy.copy(cache)
    cache.layers = [copy.copy(layer) for layer in cache.layers]
    for layer in cache.layers:
        if layer.is_initialized:
            layer.keys, layer.values = change(layer.keys), change(layer.values)
    return cache
