import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from staging import paint_day, use_painted_models

from lifelog import Diary, InputError

MONDAY = "2024-03-04"
JUMBLE = "who what did i last the first 0 99 31st 3pm may ago s since after before years % ( on lunch Maria how often"


@pytest.fixture(scope="module")
def family(tmp_path_factory):
    """Friday has a bus and a beach with Maria. Sunday has a toilet, cooking, a windmill, a beach and a cat."""
    folder = tmp_path_factory.mktemp("family")
    paint_day(folder / "card", "2024-03-01 09:00", "bus")
    paint_day(folder / "card", "2024-03-01 15:00", "beach", faces=[1])
    for hour, scene in [(8, "toilet"), (12, "cooking"), (15, "windmill"), (17, "beach"), (20, "cat")]:
        paint_day(folder / "card", f"2024-03-03 {hour:02}:00", scene)
    with pytest.MonkeyPatch.context() as patch:
        use_painted_models(patch)
        diary = Diary(folder / "library", quiet=True)
        diary.change_setting("people", "on")
        diary.change_setting("places", "on")
        diary.add_photos(folder / "card", timezone="UTC")
        diary.name_face("Maria", diary.events()[1].photos[0].name, "my daughter")
        diary.name_place(diary.events()[0].id, "Willow Park")
        diary.add_event("2024-03-02 13:00", "I had a hot dog for lunch with Tom.")
        diary.add_event("2024-03-02 18:00", "I had my tablets out.")
        yield diary


def asked(diary, question, today=MONDAY):
    """The outcome, and the day and hour of the best event."""
    answer = diary.ask(question, today)
    return answer.outcome, f"{answer.events[0].start:%a %H}" if answer.events else None


@pytest.mark.parametrize(
    ("question", "when", "said"),
    [
        ("When did I see the windmill?", "Sun 15", "Yesterday, Sunday 3 March, from 3:00.pm"),
        ("wen did i see teh windmil", "Sun 15", "windmill"),
        ("When was I last at the seaside?", "Sun 17", "The last time"),
        ("How many times did I go to the beach yesterday?", "Sun 17", "once"),
        ("When did I first go to the beach?", "Fri 15", "The first time"),
        ("How often did I go to the beach in March?", "Sun 17", "on 2 days.*Friday 1 March and Sunday 3 March"),
        ("What did I do on Friday morning?", "Fri 09", "bus"),
        ("what did i do last nite", "Sun 20", "cat"),
        ("My memory is dreadful. What was I doing at half past eight last night, love?", "Sun 20", "cat"),
        ("What did Mum do after cooking yesterday?", "Sun 15", "windmill"),
        ("Who did I see on Friday?", "Fri 15", "with Maria"),
        ("Who did I have lunch with?", "Sat 13", "with Tom"),
        ("Did I see my daughter at the beach?", "Fri 15", "Maria"),
        ("Have I taken my pills?", "Sat 18", "The last time in your diary was on Saturday"),
        ("Who is Maria?", "Fri 15", "Maria is your daughter"),
        ("was i at willow park", "Fri 09", "Willow Park"),
        ("Where was I on Friday?", "Fri 09", "Willow Park"),
        ("Did I see any animals?", "Sun 20", "cat"),
    ],
)
def test_what_the_diary_holds_is_found(family, question, when, said):
    assert asked(family, question) == ("found", when)
    assert re.search(said, family.ask(question, MONDAY).answer)


@pytest.mark.parametrize(
    ("question", "outcome"),
    [
        ("Did I see a windmill on Friday?", "not_seen"),
        ("Did I see Maria yesterday?", "not_seen"),
        ("Did I see Mario?", "not_seen"),
        ("who is margaret", "not_seen"),
        ("Was I at the beach with Margaret?", "not_seen"),
        ("Did I see a florbix at the beach?", "not_seen"),
        ("Did I see a dog on Saturday?", "not_seen"),
        ("Did I have dinner on Saturday?", "not_seen"),
        ("Did I go to the toilet yesterday?", "not_seen"),
        ("Who did I see yesterday?", "not_seen"),
        ("Did I go to the beach on Thursday?", "no_photos"),
        ("What did I do this morning?", "no_photos"),
        ("What did I do on Friday evening?", "no_photos"),
        ("What is the capital of France?", "not_understood"),
        ("How old am I?", "not_understood"),
        ("Will I go to the beach tomorrow?", "not_understood"),
        ("What did I do on 2/3?", "not_understood"),
    ],
)
def test_nothing_is_claimed_that_was_not_seen(family, question, outcome):
    assert asked(family, question) == (outcome, None)
    assert not re.search(r"^no\b|you did(n't| not)", family.ask(question, MONDAY).answer, re.IGNORECASE)


def test_a_meal_at_another_hour_is_mentioned(family):
    assert "but I saw a meal at 1:00" in family.ask("Did I have dinner on Saturday?", MONDAY).answer


def test_nothing_after_today_is_told(family):
    assert asked(family, "When was I last at the beach?", "2024-03-02") == ("found", "Fri 15")


def test_only_what_nobody_has_checked_is_called_a_draft(family):
    assert "draft" in family.ask("Did I see a cat?", MONDAY).answer
    assert "draft" not in family.ask("When did I see Tom?", MONDAY).answer


@pytest.mark.parametrize("day", ["Thursday", "Friday", "Saturday"])
@pytest.mark.parametrize("deed", ["take my pills", "have lunch", "turn off the cooker", "lock the door"])
def test_what_could_do_harm_is_to_be_checked_whatever_was_seen(family, deed, day):
    answer = family.ask(f"Did I {deed} on {day}?", MONDAY).answer
    assert "check with someone" in answer and not answer.startswith(("Yes", "No,"))


@given(st.lists(st.sampled_from(JUMBLE.split())))
def test_any_jumble_gets_an_answer(family, words):
    assert family.ask(" ".join([*words, "?"]), MONDAY).answer.endswith((".", "”"))


def test_a_question_that_is_empty_or_endless_is_refused(family):
    for question, cause in [(" ", "no question"), ("why " * 9000, "characters at most")]:
        with pytest.raises(InputError, match=cause):
            family.ask(question)


def test_the_command_gives_events_as_an_export_does(lifelog, diary):
    diary.add_photos(paint_day(Path("card"), "2024-03-03 12:00", "cat"))
    answer = json.loads(lifelog("ask", "What did I do yesterday?", "--today", MONDAY, "--json").out)
    assert answer.keys() == {"answer", "outcome", "events"} and answer["events"] == lifelog.events()
    assert lifelog("ask", "any", "cats", "--today", MONDAY).out.startswith("Yesterday, Sunday 3 March")


def test_answers_follow_what_is_hidden_struck_or_left_out(diary):
    diary.add_photos(paint_day(Path("card"), "2024-03-03 12:00", "cat", "bus", "cooking", "rainbow"))
    cat, bus, _, rainbow = diary.events()
    questions = ["Did I see a cat?", "Did I take the bus?", "Did I see a rainbow?"]
    assert [asked(diary, own)[0] for own in questions] == ["found"] * 3
    diary.set_private(cat.id)
    diary.leave_out(bus.id)
    diary.strike_detail(rainbow.id, "a rainbow")
    assert [asked(diary, own)[0] for own in questions] == ["not_seen"] * 3


@pytest.mark.parametrize(("drafts", "outcome"), [("photos", "found"), ("nothing", "not_seen")])
def test_a_wearer_who_is_kept_from_drafts_hears_none(diary, drafts, outcome):
    diary.add_photos(paint_day(Path("card"), "2024-03-03 12:00", "cat", "bus"))
    diary.change_setting("wearer-sees-drafts", drafts)
    day = diary._reply("What did I do on 3 March 2024?", for_wearer=True)
    assert day.outcome == outcome and "cat" not in day.answer
    assert diary._reply("Did I see a cat?", for_wearer=True).outcome == "not_seen"
    diary.write_note(diary.events()[1].id, "It rained. The bus was late.")
    diary.confirm(diary.events()[1].id, "I went to town.")
    assert "“I went to town. The bus was late.”" in diary._reply("Did I take the bus?", for_wearer=True).answer


def test_one_uncle_is_not_taken_for_another(diary):
    diary.change_setting("people", "on")
    diary.add_photos(paint_day(Path("card"), "2024-03-01 12:00", "beach", faces=[1]))
    diary.name_face("Uncle Bob", diary.events()[0].photos[0].name, "my uncle")
    diary.add_event("2024-03-03 12:00", "Uncle Jim came round.")
    assert asked(diary, "When did I last see Bob?") == ("found", "Fri 12")


def test_many_likely_photos_do_not_hide_what_a_person_wrote_long_ago(diary, monkeypatch):
    monkeypatch.setattr("lifelog.diary._recall.matching._MOST_READ", {True: 1, False: 1})
    diary.add_photos(paint_day(Path("card"), "2024-03-03 12:00", "cat", "bus", "beach"))
    diary.add_event("2023-06-02 10:00", "I saw the doctor.")
    assert asked(diary, "When did I last see the doctor?") == ("found", "Fri 10")
