"""What stood out, what a draft says when the model is unsure, and the day in a few sentences."""

import re
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pypdf
import pytest
from staging import paint, paint_day

from lifelog import InputError, Unavailable
from lifelog.diary._captions import telling
from lifelog.diary._captions.naming_things import with_details
from lifelog.diary._captions.phrases import finished, places_in
from lifelog.diary._events.details import Evidence, choose_details
from lifelog.diary._events.judging import thing_index
from lifelog.language._language import english
from lifelog.models._folder import load_model
from lifelog.models._inputs import EventInput
from lifelog.models._manifest import starter_folder
from lifelog.models._model import Draft
from lifelog.models._things import read_things

DAY = "2024-03-01"
THINGS = read_things().things


def beach_with(folder, day, **glimpses):
    for at, scene in enumerate(scene for scene, count in glimpses.items() for _ in range(count)):
        paint(Path(folder, f"{scene}{day}-{at}.jpg"), scene, f"{day} 12:0{at // 2}:{at % 2}5")
    return paint_day(Path(folder), f"{day} 12:00", "beach")


def test_the_things_are_those_that_the_starter_was_built_from():
    assert len(THINGS) > 250
    assert len(thing_index()._vectors) == len(read_things().texts)


def test_a_thing_in_several_photos_is_told_pictured_completed_and_found(diary, monkeypatch):
    monkeypatch.setattr("lifelog.diary._diary.load_text_embedder", lambda *_: None)
    diary.change_setting("second-opinion", "off")
    diary.add_photos(beach_with("card", DAY, rainbow=3))
    [event] = diary.events()
    assert event.details == ("a rainbow",) and event.caption.endswith(", and saw a rainbow.")
    first_picture = re.search(r"photos/../(\w+\.jpg)", (diary.folder / f"pages/{DAY}.html").read_text())[1]
    assert first_picture in [photo.path.name for photo in event.photos if photo.name.startswith("rainbow")]
    assert diary.complete(event.id, "We paddled under a r").startswith("We paddled under a rainbow")
    diary.confirm(event.id, "A lovely day.")
    assert [found.id for found in diary.search("rainbows")] == [event.id]


@pytest.mark.parametrize(("odds", "details"), [(5, ("a windmill",)), (-2, ())])
def test_a_thing_in_one_photo_needs_the_second_model_to_agree(diary, painted, odds, details):
    painted.odds["a windmill"] = odds
    diary.add_photos(beach_with("card", DAY, windmill=1))
    assert diary.events()[0].details == details
    diary.retell()
    assert painted.asked.count("a windmill") == 1


def test_without_the_second_model_the_night_runs_and_says_what_it_lacks(lifelog, painted, monkeypatch):
    def missing(name, _):
        raise Unavailable(f"The model {name} could not be loaded.")

    lifelog("settings", "second-opinion", "someone/larger")
    with monkeypatch.context() as patch:
        patch.setattr("lifelog.diary._events.noticing.load_questioner", missing)
        assert "someone/larger could not be loaded" in lifelog("diary", beach_with("card", DAY, windmill=1)).err
    assert [(event["status"], event["details"]) for event in lifelog.events()] == [("draft", [])]
    painted.odds["a windmill"] = 5
    lifelog("retell", "--from", DAY)
    assert lifelog.events()[0]["details"] == ["a windmill"]


def test_a_detail_goes_when_it_is_struck_out_or_its_photos_are_hidden(diary):
    diary.change_setting("second-opinion", "off")
    diary.add_photos(beach_with("card", DAY, rainbow=3))
    [event] = diary.events()
    diary.strike_detail(event.id, "a rainbow")
    diary.add_photos(paint(Path("late.jpg"), "rainbow", f"{DAY} 12:02:10"))
    assert "rainbow" not in f"{diary.summary(DAY)} {diary.events()[0].details}"
    diary.undo(event.id)
    assert "rainbow" in diary.summary(DAY)
    diary.set_photos_private(photo.id for photo in diary.events()[0].photos if not photo.name.startswith("beach"))
    assert "rainbow" not in f"{diary.summary(DAY)} {diary.events()[0].details}"


def test_a_detail_that_was_confirmed_twice_is_not_drafted_where_no_photo_shows_it(diary):
    diary.change_setting("second-opinion", "off")
    for day in DAY, "2024-03-02":
        diary.add_photos(beach_with("card", day, rainbow=3))
        diary.confirm(diary.events()[-1].id, diary.events()[-1].caption)
    diary.add_photos(beach_with("card", "2024-03-03"))
    assert ["rainbow" in event.caption for event in diary.events()] == [True, True, False]


def evidence(name, photo_ids, strength):
    return Evidence(THINGS[name], SimpleNamespace(id=photo_ids[0]), photo_ids, [strength] * len(photo_ids), None)


def test_what_is_rare_in_this_life_comes_first_and_a_look_alike_is_not_claimed():
    found = [evidence("a dog", [1, 2], 0.1), evidence("pancakes", [3, 4], 0.09), evidence("pizza", [4, 5], 0.08)]
    assert [own.thing.name for own in choose_details(found, Counter())] == ["a dog", "pancakes"]
    assert [own.thing.name for own in choose_details(found, Counter({"a dog": 30}))] == ["pancakes", "a dog"]


@pytest.mark.parametrize(
    ("sentence", "things", "caption"),
    [
        ("I had lunch.", ["pancakes", "tea", "cake"], "I had lunch, and there were pancakes and tea."),
        ("I saw cows on a farm.", ["cows", "a tractor"], "I saw cows on a farm, and also saw a tractor."),
        ("There was music and dancing.", ["a dog"], "There was music and dancing. I saw a dog."),
        ("", ["a rainbow"], "I saw a rainbow."),
        ("I " + "went " * 14 + "on.", ["cows", "a rainbow"], "I " + "went " * 14 + "on, and saw cows."),
    ],
)
def test_details_are_worded_into_at_most_twenty_words(sentence, things, caption):
    assert with_details(english(), sentence, [THINGS[name] for name in things]) == caption


@pytest.mark.parametrize(
    ("beam", "has_company", "sentence"),
    [
        ({"I was in a pub.": 7, "I sat in a café.": 3}, False, "I was in a pub."),
        ({"I was in a pub.": 4, "I sat in a café.": 4, "I was in a car.": 2}, False, "I was out for a drink."),
        (
            {
                "I talked with someone in an office.": 4,
                "I walked along the street with others.": 3,
                "I rode in a car with someone.": 3,
            },
            True,
            "I was with several people.",
        ),
        ({"I was in the kitchen with someone.": 8, "I was in the kitchen.": 1}, False, "I was in the kitchen."),
    ],
)
def test_a_draft_says_what_its_rivals_share_and_claims_no_unseen_company(beam, has_company, sentence, monkeypatch):
    monkeypatch.setattr(telling, "shows_company", lambda _: has_company)
    monkeypatch.setattr(telling, "_LEAST_VOTE", 1000)  # So that the photos have no say.
    found, event = [Draft(text, weight / 10) for text, weight in beam.items()], EventInput(np.ones((1, 768)), hour=13)
    assert telling.choose_sentences(load_model(starter_folder()), found, event.frames, event)[0].text == sentence


@pytest.mark.parametrize("lead", ["I walked to", "We drove past", "Ann came from", "At", "I sat outside the"])
def test_a_place_typed_once_is_offered_after_any_preposition(diary, lead):
    diary.add_photos(paint_day(Path("card"), f"{DAY} 12:00", "hall", "beach", "ceiling"))
    hall, *others = diary.events()
    diary.confirm(hall.id, "I sang at Willowbank Day Centre with Ann.")
    for event in others:
        assert diary.complete(event.id, f"{lead} W").startswith(f"{lead} Willowbank Day Centre")
        assert not [text for text in diary.suggestions(event.id, f"{lead} T") if "photos" in text or "…" in text]


def test_places_are_found_in_a_caption_and_finished_from_any_letter():
    caption = "We drove from Ann's flat to the Isle of Wight, then ate at St. Mary's with Bob."
    assert places_in(english(), caption) == ["Ann's flat", "Isle of Wight", "St. Mary's"]
    assert finished(english(), "Off to Isle o", places_in(english(), caption), []) == ["Off to Isle of Wight"]
    assert finished(english(), "Then I", places_in(english(), caption), []) == []


@pytest.fixture
def told(diary):
    """A day of twelve confirmed events, an hour apart from 09:00."""
    scenes = ["cooking", "hall", "ceiling", "beach", "bus", "cat"] * 2
    for hour, scene in enumerate(scenes, 9):
        paint_day(Path("card"), f"{DAY} {hour:02}:00", scene, each=2)
    diary.add_photos("card")
    return diary.events()


def test_the_summary_is_made_of_the_captions_and_follows_every_edit(lifelog, diary, told):
    def named():
        return [int(number) for number in re.findall(r"thing (\d+)", diary.summary(DAY))]

    assert len(told) == 12 and lifelog.days()[0]["summary_is_draft"]
    for at, event in enumerate(told):
        diary.confirm(event.id, f"I did thing {at}. It was fine.")
    [day] = lifelog.days()
    assert day["summary"] == diary.summary(DAY) and not day["summary_is_draft"]
    assert 2 <= day["summary"].count(".") <= 4 and "fine" not in day["summary"]
    assert 5 <= len(named()) <= 8 and named() == sorted(named()) and {1, 3, 5} <= set(named()) and 2 not in named()
    diary.star(told[2].id)
    diary.leave_out(told[1].id)
    diary.set_private(told[3].id)
    assert {1, 2, 3} & set(named()) == {2}
    assert lifelog.days("--include-private")[0]["summary"] == diary.summary(DAY)
    page = (diary.folder / f"pages/{DAY}.html").read_text()
    above, folded = page.split("<details")
    assert "thing 2." in above and "thing 8." in folded and "thing 1." not in page
    assert len(pypdf.PdfReader(diary.export("pdf", "day.pdf")).pages) <= 3  # With its cover.


def test_a_worked_summary(diary):
    for clock, caption in [
        ("09:00", "I saw Dr. Okafor. She was late."),
        ("10:00", "I bought stamps!"),
        ("13:00", "We had soup"),
        ("14:00", "Ann and I sang."),
        ("19:00", "The cat came home."),
    ]:
        diary.change_setting("timezone", "UTC")
        diary.add_event(f"{DAY} {clock}", caption)
    assert diary.summary(DAY) == (
        "In the morning, I saw Dr. Okafor, then bought stamps. In the afternoon, we had soup; then Ann and I sang. "
        "In the evening, the cat came home."
    )


def test_weeks_and_months_have_their_highlights(diary):
    for day in "04", "05", "12", "13":
        paint_day(Path("card"), f"2024-03-{day} 12:00", "bus", "cooking", each=4)
    diary.add_photos("card")
    bus = diary.events()[2]
    diary.confirm(bus.id, "I took the <42>.")
    diary.star(bus.id)
    assert [event.id for event in diary.highlights("2024-03-01", "2024-03-31", most=1)] == [bus.id]
    month, later_week, week = diary.index_page.read_text().split("<h3>")
    assert ["&lt;42&gt;" in part for part in (month, later_week, week)] == [True, False, True]


def test_an_event_without_photos_is_kept_learnt_hidden_and_erased_as_any_is(lifelog, diary, painted):
    diary.add_photos(paint_day(Path("card"), f"{DAY} 12:00", "hall"), timezone="Europe/Madrid")
    added = diary.add_event(f"{DAY} 12:02", "Quirinus rang from Xanadu.")
    diary.add_photos(paint(Path("late.jpg"), "hall", f"{DAY} 12:02:00"))
    hall, call = lifelog.events()
    assert (call["id"], call["start"], call["photos"], len(hall["photos"])) == (added, f"{DAY}T12:02:00+01:00", [], 9)
    assert "Xanadu" in diary.complete(hall["id"], "I went to X")
    assert diary.back_up("stick") == 9 and diary.check() == [] and len(diary.imports()) == 2
    diary.set_private(added)
    diary.restore("stick")
    assert "Quirinus" not in diary.summary(DAY)
    diary.erase(diary.plan_erasure(added))
    diary.restore("stick")
    assert [len(event.photos) for event in diary.events(include_private=True)] == [9]
    assert not [path for path in diary.folder.rglob("*.*") if b"Quirinus" in path.read_bytes()]
    with pytest.raises(InputError, match="check the year"):
        diary.add_event("9999-12-31 23:59", "Later.")


def test_the_wearers_own_hands_are_not_someone_else_cooking(diary):
    diary.add_photos(paint_day(Path("card"), f"{DAY} 12:00", "chopping"))
    [event] = diary.events()
    assert event.caption.startswith("I cooked") and "someone" not in event.caption


def test_an_event_across_the_end_of_summer_time_is_told(diary):
    for clock, offset in [("01:55", "+01:00"), ("01:05", "+00:00")]:
        paint(Path(f"card/{offset[2]}.jpg"), "hall", f"2024-10-27 {clock}:00", offset)
    diary.add_photos("card", timezone="Europe/London")
    [event] = diary.events()
    assert event.caption.removesuffix(".") in diary.summary(event.day)
