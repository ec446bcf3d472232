"""The Kneser-Ney model, alone and joined to a decoder."""

from collections import Counter

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from staging import tiny_captioner

from lifelog.adaptation._word_model import WordModel
from lifelog.models._inputs import EventInput
from lifelog.text._kneser_ney import KneserNey
from lifelog.text._numbering import END, START, Numbering


def batch_probability(sentences, history, word, size):
    """Chen and Goodman's interpolated form, counted from the whole corpus at once."""
    padded = [(START, START, *sentence, END) for sentence in sentences]
    tables = [Counter(sentence[at : at + 3] for sentence in padded for at in range(len(sentence) - 2))]
    for _ in range(2):
        tables.append(Counter(gram[1:] for gram in tables[-1]))
    probability = 1 / size
    for length, table in enumerate(reversed(tables)):
        context = history[2 - length :]
        seen = [count for gram, count in table.items() if gram[:-1] == context]
        once, twice = (list(table.values()).count(count) + 1 for count in (1, 2))
        discount = once / (once + 2 * twice)
        if seen:
            probability = (max(table[*context, word] - discount, 0) + discount * len(seen) * probability) / sum(seen)
    return probability


@given(st.lists(st.text("abcd", max_size=6), max_size=8), st.text("abcde", max_size=3))
def test_the_incremental_model_equals_a_batch_one_and_sums_to_one(sentences, context):
    model, numbers = KneserNey(), Numbering()
    numbered = [numbers.add(sentence).tolist() for sentence in sentences]
    for sentence in numbered:
        model.learn(sentence)
    history, size = (START, START, *numbers.of(context).tolist())[-2:], len(numbers)
    expected = [batch_probability(numbered, history, word, size) for word in range(size)]
    assert model.probabilities(history, np.arange(size), size) == pytest.approx(expected)
    assert sum(expected) == pytest.approx(1)
    model.shrink(12)
    assert len(model) <= 12 and model.probabilities(history, np.arange(size), size).sum() == pytest.approx(1)


def test_a_word_that_follows_many_others_beats_one_that_is_merely_common():
    model, numbers = KneserNey(), Numbering()
    for sentence in ["San Francisco"] * 9 + ["my glasses", "reading glasses", "new glasses"]:
        model.learn(numbers.add(sentence.split()))
    glasses, francisco = model.probabilities(numbers.of(["glasses", "lost"]), numbers.of(["glasses", "Francisco"]), 8)
    assert glasses > francisco


def test_joined_to_a_decoder_it_sums_to_one_and_a_name_pays_its_weight_once():
    captioner = tiny_captioner()
    vocabulary, words = captioner.vocabulary, WordModel(captioner.vocabulary)
    words.learn("Zoë ate.")
    decoder = words.joined_to(captioner.decoder([EventInput(np.ones((2, 6)))]), 0.25)
    step, log_probs = decoder.start(), []
    for token in vocabulary.encode("Zoë ate. I x"):
        assert step.log_probs.exp().sum().item() == pytest.approx(1, abs=1e-4)
        log_probs.append(step.log_probs[0, token].item())
        step = decoder.step(step.state, torch.tensor([0]), torch.tensor([token]))
    spelling, first_words = len(vocabulary.encode("Zoë")), words.next_words(words.ngrams.start)
    assert spelling > 3
    expected = 0.25 * first_words[2]
    assert np.exp(sum(log_probs[:spelling])) == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize(("text", "weight"), [("I met Zoë Muñoz.", 0.5), ("I slept.", 0.01)])
def test_the_weight_that_foresees_a_text_best_is_high_only_if_it_repeats_the_lessons(text, weight):
    vocabulary = tiny_captioner().vocabulary
    words, weights = WordModel(vocabulary), np.array([0.01, 0.1, 0.5])
    for _ in range(3):
        words.learn("I met Zoë Muñoz.")
    likely = np.full(len(vocabulary.encode(text)) + 1, np.log(0.7))
    assert weights[words.log_likelihoods(text, likely, weights).argmax()] == weight
    assert words.log_likelihoods(text, likely, np.zeros(1)) == pytest.approx(likely.sum())
