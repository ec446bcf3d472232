"""The beam search, against trying every output."""

import itertools
from dataclasses import dataclass

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from lifelog.decoding._constraint import Constraint
from lifelog.decoding._decoder import Step
from lifelog.decoding._search import SearchSettings, beam_search
from lifelog.models._building import build_network
from lifelog.models._config import ModelConfig
from lifelog.models._inputs import pad
from lifelog.models._stepwise import StepwiseDecoder


@dataclass(frozen=True)
class Letters:
    # Tokens that straddle boundaries, and the two halves of "é".
    token_bytes: tuple = (b"", b"a", b"b", b"ab", b"\xc3", b"\xa9")
    end: int = 0


LETTERS = Letters()


def tiny_network(seed):
    torch.manual_seed(seed)
    config = ModelConfig(inputs={"frames": {"encoder_size": 4, "attention_size": 4}}, embedding_size=8, decoder_size=8)
    network = build_network(config, len(LETTERS.token_bytes), 3).eval()
    network.deep_output[-1].weight.data *= 4
    return network


def spelt(tokens):
    return b"".join(LETTERS.token_bytes[token] for token in tokens)


def obeys(output, prefix, segments):
    if output.decode(errors="ignore").encode() != output or not output.startswith(prefix):
        return False
    rest = output[len(prefix) :]
    for segment in segments:
        _, found, rest = rest.partition(segment)
        if not found:
            return False
    return True


@torch.no_grad()
def brute_force(network, frames, longest, penalty=0.0, prefix=b"", segments=()):
    """Scored by teacher forcing, which shares no code with the search."""
    every = (itertools.product(range(1, 6), repeat=length) for length in range(1, longest + 1))
    outputs = [tokens for tokens in itertools.chain(*every) if obeys(spelt(tokens), prefix, segments)]
    captions = pad([torch.tensor([*tokens, 0]) for tokens in outputs])
    scores = -network.token_losses({"frames": pad([frames] * len(outputs))}, captions).sum(1)
    order = (scores / captions.lengths**penalty).argsort(descending=True)
    return [(outputs[index], scores[index].item()) for index in order]


def assert_same(found, expected):
    assert [hypothesis.tokens for hypothesis in found] == [tokens for tokens, _ in expected]
    assert [hypothesis.log_prob for hypothesis in found] == pytest.approx([score for _, score in expected], abs=1e-4)


@pytest.mark.parametrize("penalty", [0.0, 1.0])
@pytest.mark.parametrize("seed", range(3))
def test_a_wide_beam_equals_brute_force_for_each_input_of_a_batch(seed, penalty):
    network, inputs = tiny_network(seed), [torch.randn(length, 3) * 3 for length in (1, 4, 2)]
    decoder = StepwiseDecoder(network, LETTERS, {"frames": pad(inputs)})
    results = beam_search(decoder, SearchSettings(beam=700, results=5, max_tokens=4, length_penalty=penalty))
    for frames, found in zip(inputs, results, strict=True):
        assert_same(found, brute_force(network, frames, 4, penalty)[:5])


@pytest.mark.parametrize(
    ("prefix", "segments"),
    [("a", []), ("ba", []), ("é", []), ("", ["ba"]), ("", ["aab"]), ("a", ["a", "b"]), ("b", ["é"]), ("", ["b", "b"])],
)
def test_a_wide_constrained_beam_equals_brute_force(prefix, segments):
    network, frames = tiny_network(7), torch.randn(3, 3)
    prefix, segments = prefix.encode(), [segment.encode() for segment in segments]
    constraint = Constraint(LETTERS.token_bytes, prefix, segments)
    settings = SearchSettings(beam=4000, results=3, max_tokens=5 - constraint.length)
    [found] = beam_search(StepwiseDecoder(network, LETTERS, {"frames": pad([frames])}), settings, [constraint])
    assert_same(found, brute_force(network, frames, 5, 0, prefix, segments)[:3])


@given(st.text("abé", max_size=6), st.lists(st.text("abé", min_size=1, max_size=4), max_size=3), st.integers(1, 3))
def test_even_a_narrow_beam_obeys_its_constraint(prefix, segments, beam):
    decoder = StepwiseDecoder(tiny_network(1), LETTERS, {"frames": pad([torch.ones(1, 3)])})
    prefix, segments = prefix.encode(), [segment.encode() for segment in segments]
    constraint = Constraint(LETTERS.token_bytes, prefix, segments)
    [[best]] = beam_search(decoder, SearchSettings(beam=beam, max_tokens=6), [constraint])
    assert obeys(spelt(best.tokens), prefix, segments)
    assert np.isfinite(best.log_prob)


class Stammering:
    """Writes "a" and ends. Seldom it goes on to "b", and then hardly stops."""

    vocabulary = LETTERS
    after = torch.tensor([[0, 0.5, 0, 0, 0, 0], [0.9, 0, 0.01, 0, 0, 0], [0.001, 0, 0.999, 0, 0, 0]]).log()

    def start(self):
        return Step(self.after[:1], None)

    def step(self, state, parents, tokens):
        return Step(self.after[tokens], None)


@pytest.mark.parametrize(("patience", "expected"), [(None, b"a" + b"b" * 59), (4, b"a")])
def test_limited_patience_does_not_wait_for_repetition_to_pay(patience, expected):
    # "a" has a mean log-probability of -0.8 / 2, and the longest output has -12.3 / 61.
    [[best]] = beam_search(Stammering(), SearchSettings(2, max_tokens=60, length_penalty=1, patience=patience))
    assert spelt(best.tokens) == expected
