"""Typing, as a person does it."""

import re

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from staging import tiny_captioner

from lifelog.decoding._completion import Completer, Feedback
from lifelog.decoding._constraint import Constraint, Position
from lifelog.decoding._decoder import Step, spell
from lifelog.decoding._search import SearchSettings, beam_search
from lifelog.diary._events.judging import scene_index
from lifelog.language._language import english
from lifelog.models._folder import load_model
from lifelog.models._inputs import EventInput
from lifelog.models._manifest import starter_folder
from lifelog.text._subwords import Subwords
from lifelog.training._imagined_days import DayMaker
from lifelog.training._phrasebook import read_phrasebook

SETTINGS = SearchSettings(beam=3, max_tokens=4)
BYTES = tuple(bytes([byte]) for byte in b"ab .")
torch.manual_seed(0)
TINY = tiny_captioner().decoder([EventInput(np.ones((2, 6)))])


class Counting:
    def __init__(self, decoder):
        self._decoder, self.vocabulary, self.start, self.steps = decoder, decoder.vocabulary, decoder.start, 0

    def step(self, *arguments):
        self.steps += 1
        return self._decoder.step(*arguments)


@pytest.fixture(scope="module")
def starter():
    imagined = DayMaker(read_phrasebook(), scene_index().views, seed=0).examples(3000, 6, 3)
    event = next(example.event for example in imagined if example.truth.caption == "I walked on the beach.")
    return load_model(starter_folder()).decoder([event])


@given(st.text(max_size=12), st.lists(st.text(min_size=1, max_size=5), max_size=3), st.booleans())
def test_any_prefix_and_segments_are_kept_byte_for_byte(prefix, segments, whole_word):
    outputs = Completer(TINY, SETTINGS).complete(Feedback(prefix, tuple(segments), whole_word))
    pattern = re.escape(prefix) + ".*".join(["", *map(re.escape, segments)])
    assert outputs
    assert all(re.match(pattern, output, re.DOTALL) for output in outputs)


@given(
    st.text("ab ", max_size=2),
    st.lists(st.text("ab ", min_size=1, max_size=3), max_size=2),
    st.tuples(st.booleans(), st.booleans(), st.booleans()),
    st.lists(st.text("ab .", max_size=9), min_size=30, max_size=30),
)
def test_the_automaton_accepts_what_a_regular_expression_does(prefix, segments, flags, endings):
    whole_prefix, whole_segments, goes_on = flags
    whole_prefix &= not prefix.endswith(" ")
    options = {"whole_prefix": whole_prefix, "whole_segments": whole_segments, "goes_on": goes_on}
    constraint = Constraint(BYTES, prefix.encode(), [segment.encode() for segment in segments], **options)
    shares_space = prefix.endswith(" ") and segments and segments[0].startswith(" ")
    pattern = f"(?={prefix}){prefix[:-1]}" if shares_space else prefix
    pattern += "(?![ab])" * whole_prefix + "".join(f".*{part}" + "(?![ab])" * whole_segments for part in segments)
    pattern += "." * (goes_on and not segments)
    for text in [*endings, *(prefix + ending.join(segments) + ending[:1] for ending in endings)]:
        position, alive = Position(), True
        for letter in text:
            moves, token = constraint.moves(position), BYTES.index(letter.encode())
            alive, position = alive and moves.allowed[token], moves.after(token)
        assert bool(alive and constraint.is_met(position)) == bool(re.match(pattern, text)), text


@given(st.lists(st.sampled_from(["I", "I a", "I ate ", "I ate Zoë", "I slept w", " I", "We  ate", ""]), max_size=4))
def test_what_was_typed_before_does_not_change_a_search(prefixes):
    typist = Completer(TINY, SETTINGS)
    for prefix in prefixes:
        feedback = Feedback(prefix, ("walked",))
        assert typist.complete(feedback) == Completer(TINY, SETTINGS).complete(feedback)


@given(st.text(max_size=12), st.booleans())
def test_a_greedy_completion_keeps_any_prefix(prefix, whole_word):
    assert Completer(TINY, SETTINGS).complete_greedily(Feedback(prefix, (), whole_word)).startswith(prefix)


class Sentences:
    """A decoder that writes each of a few sentences with a given probability."""

    def __init__(self, chances):
        self.vocabulary = Subwords.learn(chances, 320)
        self._chances = {(*self.vocabulary.encode(text), self.vocabulary.end): own for text, own in chances.items()}

    def start(self, attention=False):
        return self._after([()])

    def step(self, state, parents, tokens, attention=False):
        return self._after([(*state[parent], token) for parent, token in zip(parents, tokens.tolist(), strict=True)])

    def _after(self, rows):
        chances = torch.full((len(rows), len(self.vocabulary)), 1e-12)
        for row, written in enumerate(rows):
            for tokens, chance in self._chances.items():
                if tokens[: len(written)] == written:
                    chances[row, tokens[len(written)]] += chance
        return Step((chances / chances.sum(1, keepdim=True)).log(), rows)


def test_a_greedy_completion_takes_the_likeliest_word_and_not_the_likeliest_sentence():
    completer = Completer(Sentences({"I sat down.": 0.4, "I saw Ann.": 0.35, "I saw Bob.": 0.25}), SearchSettings())
    assert completer.complete(Feedback("I s"))[0] == "I sat down."
    assert completer.complete_greedily(Feedback("I s")) == "I saw Ann."
    assert completer.complete_greedily(Feedback("I saw B")) == "I saw Bob."


def test_a_beam_of_one_follows_the_likeliest_token_past_a_likelier_ending():
    decoder = Sentences({"I sat": 0.4, "I sat down": 0.35, "I sat up": 0.1, "I sat down there": 0.15})
    for beam, text in (1, "I sat down"), (2, "I sat"):
        [[best]] = beam_search(decoder, SearchSettings(beam))
        assert spell(decoder.vocabulary, best.tokens) == text


def test_a_keystroke_reuses_the_work_of_the_one_before(starter):
    decoder, typed = Counting(starter), "Later on Zoë Muñoz and I walked al"
    typist = Completer(decoder, SearchSettings())
    [best, *_] = typist.complete(Feedback(typed))
    first = decoder.steps
    assert typist.complete(Feedback(best[: len(typed) + 1]))[0] == best
    assert decoder.steps == first
    typist.complete(Feedback(typed[:-1]))
    assert decoder.steps - first < first - 10


@pytest.mark.parametrize(
    "prefix", ["I saw Dr.", "I walked with Zoë", "we WALKED  on", "I ate 🍦", "I walked alo", "I "]
)
def test_a_completion_finishes_the_sentence(starter, prefix):
    abbreviation = english().grammar.reading.abbreviation
    outputs = Completer(starter, SearchSettings(beam=30), abbreviation=abbreviation).complete(Feedback(prefix))
    assert len(set(outputs)) == 4
    assert all(output.startswith(prefix) and output != prefix for output in outputs)
    assert outputs[0].endswith(".")


def test_half_a_word_is_finished_and_a_whole_one_is_not(starter):
    typist = Completer(starter, SearchSettings())
    assert typist.complete(Feedback("I walked along the be"))[0] == "I walked along the beach."
    assert re.match(r"I walked along the be\W", typist.complete(Feedback("I walked along the be", whole_word=True))[0])
    assert typist.complete(Feedback("I walked along the beach."))[0] == "I walked along the beach."


def test_kept_words_follow_the_prefix_without_a_doubled_space(starter):
    [best, *_] = Completer(starter, SearchSettings()).complete(Feedback("We walked ", ("along", "beach")))
    assert best == "We walked along the beach."


@pytest.mark.parametrize("prefix", ["I walked alo", "We s", "I was on the "])
def test_word_by_word_completion_finishes_a_word_and_then_takes_the_likeliest_token_each_time(starter, prefix):
    best, *others = Completer(starter, SearchSettings()).complete_word_by_word(Feedback(prefix), bool)
    assert all(text.startswith(prefix) for text in (best, *others)) and best.endswith(".")
    word_end = re.compile(r"[ .,]").search(best, len(prefix) + 1).start()
    tokens, step, likeliest = starter.vocabulary.encode(best), starter.start(), []
    for token in tokens:
        likeliest.append(int(step.log_probs.argmax()))
        step = starter.step(step.state, torch.tensor([0]), torch.tensor([token]))
    typed = len(starter.vocabulary.encode(best[:word_end]))
    assert likeliest[typed:] == tokens[typed:]
