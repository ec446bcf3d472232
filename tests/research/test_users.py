"""The simulated users, against the worked sessions of the thesis's chapter 4."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from staging import tiny_captioner
from test_models import some_events

from lifelog.adaptation._online import OnlineSystem
from lifelog.adaptation._rules import Rule
from lifelog.decoding._completion import Feedback
from lifelog.decoding._search import SearchSettings
from lifelog.evaluation._simulation import effort_measures
from lifelog.evaluation._users import correct_interactively, post_edit

WANTED = "They will be asked to provide a clean catch urine sample."  # 57 characters, and 12 words with the stop.
FIRST = "They will be invited to provide a clean urine sample."
CLEAN = "They will be asked to provide a clean "


def replay(wanted, outputs, level, segments=False):
    asked, script = [], iter(outputs)

    def complete(feedback):
        asked.append(feedback)
        return next(script)

    effort = correct_interactively(wanted, complete, level, segments)
    assert next(script, None) is None
    return effort, asked[1:]


def counts(effort):
    return effort.word_strokes, effort.keystrokes, effort.mouse_actions


def test_figure_4_8_takes_six_word_corrections():
    outputs = [
        "They will be invited to provide a panel of urine clean.",
        "They will be asked requested to provide clean urine sample.",
        "They will be asked to provide a panel of urine clean.",
        *(CLEAN + rest for rest in ["urine sample.", "catch (urine sample.", "catch urine.", "catch urine sample."]),
    ]
    effort, asked = replay(WANTED, outputs, "word")
    assert [own.prefix.split()[-1] for own in asked] == ["asked", "to", "clean", "catch", "urine", "sample"]
    assert effort_measures([effort])["WSR"].overall == pytest.approx(100 * 6 / 12)
    assert effort.mouse_actions == 3  # To "asked", to "clean", and to accept.


def test_figure_4_9_takes_four_words_of_23_characters():
    outputs = [FIRST, *(CLEAN + rest for rest in ["urine sample.", "catch.", "catch urine.", "catch urine sample."])]
    effort, _ = replay(WANTED, outputs, "word")
    assert counts(effort) == (4, 23, 3)
    scores = {name: own.overall for name, own in effort_measures([effort]).items()}
    assert scores == pytest.approx({"WSR": 100 * 4 / 12, "MAR": 100 * 3 / 57, "KSMR": 100 * 26 / 57})


def test_figure_4_10_keeps_three_segments_and_takes_two_words():
    effort, asked = replay(WANTED, [FIRST, CLEAN + "urine sample.", WANTED], "word", segments=True)
    assert asked == [
        Feedback("They will be asked", ("to provide a clean", "urine sample."), whole_word=True),
        Feedback(CLEAN + "catch", ("urine sample.",), whole_word=True),
    ]
    assert counts(effort) == (2, 10, 3 * 2 + 2 + 1)


def test_figure_4_11_takes_six_characters():
    rests = ["urine sample.", "cholesterol sample.", "capillary sample.", "cateter.", "catch sample."]
    effort, asked = replay(WANTED, [FIRST, *(CLEAN + rest for rest in rests), WANTED], "character")
    assert "".join(own.prefix[-1] for own in asked) == "acatcu"
    assert counts(effort) == (3, 6, 4)
    assert effort_measures([effort])["KSMR"].overall == pytest.approx(100 * 10 / 57)


def test_figure_4_2_gives_the_feedback_of_its_caption():
    wanted = "The pain may also wake you up during the night"
    _, [asked] = replay(wanted, ["The pain may also awaken during the night", wanted], "word", segments=True)
    assert (asked.prefix, asked.segments) == ("The pain may also wake", ("during the night",))


def test_figure_4_4_gives_the_feedback_of_its_caption():
    wanted = "It's going from intention to action ."
    effort, [asked] = replay(wanted, ["It's going from interest to action .", wanted], "character")
    assert (asked, counts(effort)) == (Feedback("It's going from inten"), (1, 1, 2))


@pytest.mark.parametrize(
    ("outputs", "level", "segments", "expected"),
    [
        (["a dog runs"], "character", False, (0, 0, 1)),
        (["a dog runs home"], "character", False, (1, 1, 2)),
        (["a dog runs home"], "word", True, (1, 1, 2)),
        (["a dog run", "a dog runs home"], "character", False, (2, 2, 2)),
        (["a dogs runs", "a dog runs"], "word", False, (1, 3, 2)),
        (["a dogs runs", "a dog runs"], "character", False, (1, 1, 2)),
        (["a big black dog runs", "a dog runs"], "word", True, (1, 1, 1 + 2 + 2 + 1)),
    ],
)
def test_sessions_that_the_thesis_does_not_show(outputs, level, segments, expected):
    assert counts(replay("a dog runs", outputs, level, segments)[0]) == expected


def test_post_editing_counts_the_fewest_edits():
    assert counts(post_edit("a dog runs home", "a cat runs", "character")) == (2, 3 + 5, 3)
    assert counts(post_edit("a dog runs home", "a cat runs", "word")) == (2, 3 + 5, 3)
    assert counts(post_edit("a dog", "a big black dog", "word")) == (2, 2, 2)


def test_ratios_are_of_totals_and_not_means_of_ratios():
    efforts = [post_edit("ab", "ab", "character"), post_edit("abcdefgh", "abcdefgX", "character")]
    assert effort_measures(efforts)["KSMR"].overall == pytest.approx(100 * (1 + 3) / 10)


PHRASES = st.lists(st.sampled_from(["a", "an", "dog", "dogs", "it's", ".", "é,", "(a)"]), max_size=6).map(" ".join)


@given(PHRASES.filter(bool), st.data(), st.sampled_from(["character", "word"]), st.booleans())
def test_any_obedient_system_is_brought_to_the_wanted_text(wanted, data, level, segments):
    asked = []

    def complete(feedback):
        asked.append(feedback)
        assert re.fullmatch(".* ".join(map(re.escape, [feedback.prefix, *feedback.segments])) + ".*", wanted)
        glue = " " if feedback.whole_word else ""
        kept = [text for segment in feedback.segments for text in (segment, data.draw(PHRASES))]
        return " ".join(filter(None, [feedback.prefix + (glue + data.draw(PHRASES)).rstrip(), *kept]))

    effort = correct_interactively(wanted, complete, level, segments)
    lengths = [len(own.prefix) for own in asked]
    assert lengths == sorted(set(lengths))
    assert len(asked) - 1 <= effort.keystrokes <= len(wanted) + len(asked)


@pytest.mark.parametrize("decoder", ["conditional_lstm", "transformer"])
@pytest.mark.parametrize("level", ["character", "word"])
@pytest.mark.parametrize("segments", [False, True])
def test_learning_online_spares_effort_and_leaves_the_model_as_it_was(decoder, level, segments):
    model, [event, _] = tiny_captioner(decoder=decoder), some_events()
    before = model.network.output.weight.clone()
    system = OnlineSystem([model], SearchSettings(2, max_tokens=12), Rule("sgd", 0.5, updates=20))
    wanted = "I met Zoë, “twice”."
    first = correct_interactively(wanted, system.open(event), level, segments)
    system.learn(event, wanted)
    assert correct_interactively(wanted, system.open(event), level, segments).keystrokes < first.keystrokes / 2
    assert (model.network.output.weight == before).all()
