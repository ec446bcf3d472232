import re
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from staging import paint_day

from lifelog.adaptation._updating import updated
from lifelog.diary._captions.personal import imagined_events
from lifelog.language._language import english
from lifelog.models._folder import load_model
from lifelog.models._inputs import batch_inputs, pad_captions
from lifelog.models._manifest import starter_folder


@pytest.fixture
def week(lifelog, painted):
    """Each day's events, by scene."""
    scenes = ["cooking", "bus", "hall", "beach"]
    for day in range(1, 6):
        paint_day(Path("card"), f"2024-03-0{day} 12:00", *scenes, each=6)
    lifelog("diary", "card")
    return lambda: [dict(zip(scenes, day["events"], strict=True)) for day in lifelog.days()]


def captions(days, scene):
    return [day[scene]["caption"] for day in days]


def loss(model, examples):
    events, texts = zip(*examples, strict=True)
    inputs = batch_inputs(events, model.network.config, model.vocabulary)
    return model.network.token_losses(inputs, pad_captions(texts, model.vocabulary)).sum(1).mean().item()


def test_gradient_steps_learn_a_caption_and_replay_keeps_the_rest():
    starter, imagined = load_model(starter_folder()), imagined_events(english())
    lessons = [(event, f"We {word} at the day centre.") for (event, _), word in zip(imagined, "abcdef", strict=False)]
    with_replay = without = starter
    for index, lesson in enumerate(lessons):
        with_replay = updated(with_replay, starter, lesson, lessons[:index], imagined[10 + 24 * index :][:24])
        without = updated(without, starter, lesson, [], [])
    assert loss(with_replay, lessons) < 0.7 * loss(starter, lessons)
    before, after, forgetful = (loss(model, imagined[200:]) for model in (starter, with_replay, without))
    assert after - before < 0.2 * (forgetful - before)
    assert loss(starter, lessons) == loss(load_model(starter_folder()), lessons)


def test_a_name_is_offered_after_one_correction_and_leaks_into_no_draft(lifelog, week):
    before = week()
    assert "Zoë" not in lifelog("complete", before[1]["cooking"]["id"], "I cooked with Z").out
    lifelog("correct", before[0]["beach"]["id"], "I walked on the beach with Zoë Muñoz.")
    assert lifelog("complete", before[1]["cooking"]["id"], "I cooked with Z").out.startswith("I cooked with Zoë Muñoz")
    assert "Zoë" not in lifelog("complete", before[1]["bus"]["id"], "I t").out
    lifelog("diary")
    assert week()[1:] == before[1:]


def test_a_listed_name_is_offered_before_any_correction(lifelog, week):
    event = week()[0]["bus"]["id"]
    assert lifelog("names", "--person", "Siobhán", "--place", "Oakwood House").out.count("\n") == 2
    assert lifelog("complete", event, "I was on the bus with Si").out.startswith("I was on the bus with Siobhán")
    assert "Oakwood House" in lifelog("complete", event, "I took the bus to O").out
    lifelog("names", "--remove", "Siobhán")
    assert "Siobhán" not in lifelog("complete", event, "I was on the bus with Si").out


@pytest.mark.parametrize(
    ("corrections", "draft"),
    [
        (["I went to the day centre."] * 3, r"I went to the day centre\."),
        (["We sang at Oakwood with Ann and Bob."] * 3, r"We sang at Oakwood\."),
        (
            ["I played bingo at the day centre.", "Ann and I sang at the day centre.", "Tea at the day centre!"],
            r"I was at the day centre\.",
        ),
    ],
)
def test_a_recurring_place_is_drafted_without_what_happened_only_once(lifelog, week, corrections, draft):
    before = week()
    for day, text in zip(before, corrections, strict=False):
        lifelog("correct", day["hall"]["id"], text)
    after = week()
    assert captions(after, "hall")[:3] == corrections
    assert all(re.fullmatch(draft, caption) for caption in captions(after, "hall")[3:]), after[3]["hall"]
    assert after[4]["hall"]["status"] == "draft"
    assert captions(after, "cooking") + captions(after, "bus") == captions(before, "cooking") + captions(before, "bus")


def test_someones_place_is_drafted_only_once_it_has_come_up_on_two_days(lifelog, week):
    lifelog("diary", paint_day(Path("card"), "2024-02-29 18:00", "hall"))
    lifelog("diary", paint_day(Path("card"), "2024-02-29 20:00", "hall"))
    *corrected, second_day = [event["id"] for event in lifelog.events() if "hall" in event["photos"][0]["name"]][:3]
    for event in corrected:
        lifelog("correct", event, "We chatted at Inés's flat.")
    assert not any("Inés" in event["caption"] for event in lifelog.events("--from", "2024-03-01"))
    lifelog("correct", second_day, "We chatted at Inés's flat.")
    assert lifelog.events("--day", "2024-03-05")[2]["caption"] == "We chatted at Inés's flat."


def test_a_meal_is_not_repeated_at_another_hour(lifelog, week):
    for day in week()[:3]:
        lifelog("correct", day["cooking"]["id"], "I made lunch in our galley.")
    lifelog("diary", paint_day(Path("card"), "2024-03-09 07:30", "cooking"))
    *_, noon, _, _, _, morning = lifelog.events()
    assert noon["caption"] == "I made lunch in our galley."
    assert "lunch" not in morning["caption"]


def test_a_confirmed_caption_is_the_next_events_context(lifelog, week, monkeypatch):
    contexts, real = [], batch_inputs

    def spy(events, *rest):
        contexts.extend(event.previous_caption for event in events)
        return real(events, *rest)

    monkeypatch.setattr("lifelog.models._model.batch_inputs", spy)
    lifelog("correct", week()[0]["bus"]["id"], "I took the 42.")
    assert contexts.count("I took the 42.") == 1


def test_a_superseded_caption_leaves_the_model_as_if_it_had_never_been(lifelog, week):
    weights, [first, *_] = lifelog.library / "personal/weights.safetensors", week()
    lifelog("correct", first["bus"]["id"], "I took the 42.")
    lifelog("correct", first["beach"]["id"], "I swam.")
    expected = safetensors.numpy.load(weights.read_bytes())
    lifelog("correct", first["beach"]["id"], "I swam with Xavier.")
    assert "Xavier" in lifelog("complete", first["hall"]["id"], "I sat with X").out
    lifelog("history", first["beach"]["id"], "--undo")
    assert "Xavier" not in lifelog("complete", first["hall"]["id"], "I sat with X").out
    assert all(
        np.array_equal(expected[key], rows) for key, rows in safetensors.numpy.load(weights.read_bytes()).items()
    )


def test_nothing_overwrites_a_confirmed_caption(lifelog, week):
    event, text = week()[0]["bus"], "  the  BUS 🚌\u00a0=1+1 "
    lifelog("correct", event["id"], text)
    lifelog("diary", paint_day(Path("card"), "2024-03-01 12:03:10", "cat", each=4))
    lifelog("fix-clock", 1, "--clock-offset", "+24:00")
    lifelog("undo-import", 1)
    lifelog("check")
    assert [(e["id"], e["caption"]) for e in lifelog.events() if e["status"] == "confirmed"] == [(event["id"], text)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["correct", "1", "  "], "empty"),
        (["correct", "1", "x" * 1001], "1,000 characters"),
        (["correct", "1", "caf\udce9"], "not text"),
        (["names", "--remove", "caf\udce9"], "not text"),
        (["private", "999"], "no event 999"),
        (["settings", "colour", "red"], "no setting"),
        (["settings", "wearer-sees-drafts", "red"], "marked, photos, nothing"),
        (["correct", "999", "Hello."], "no event 999"),
        (["complete", "1.0", "I"], "no event 1.0"),
        (["history", "1", "--undo"], "no change to undo"),
    ],
)
def test_a_mistake_gets_one_sentence(lifelog, painted, arguments, cause):
    lifelog("diary", paint_day(Path("card"), "2024-03-01 12:00", "cat"))
    [line] = lifelog(*arguments, code=2).err.splitlines()
    assert cause in line
