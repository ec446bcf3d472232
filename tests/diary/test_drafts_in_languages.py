"""Drafts, summaries and completion in Spanish and German, and in languages that are not shipped."""

from pathlib import Path

import pytest
from staging import paint_day

from lifelog import InputError
from lifelog.diary._captions.naming_things import with_details
from lifelog.diary._captions.other_languages import continuations
from lifelog.diary._captions.phrases import people_in
from lifelog.diary._store.mentions import with_mentions
from lifelog.language._language import english, languages
from lifelog.models._model import Draft
from lifelog.models._things import read_things
from lifelog.training._phrasebook import said_in

ES, DE = languages()["es"], languages()["de"]
DAY = "2024-03-01"


@pytest.mark.parametrize(
    ("language", "sentence", "things", "people", "place", "town", "wanted"),
    [
        (ES, "I had lunch with someone.", [], ["Ana"], None, None, "Almorcé con Ana."),
        (
            ES,
            "I was at a café.",
            ["coffee"],
            ["Ana", "Inés"],
            "Café Sol",
            None,
            "Estuve en el Café Sol con Ana e Inés, y había café.",
        ),
        (
            ES,
            "I was in a park.",
            ["a dog", "cows"],
            [],
            None,
            "Soria",
            "Estuve en un parque en Soria, y vi un perro y vacas.",
        ),
        (
            ES,
            "We had a barbecue.",
            [],
            ["Ana", "Luis"],
            "casa",
            None,
            "Hicimos una barbacoa en casa. Ana y Luis estuvieron allí.",
        ),
        (DE, "I had lunch with others.", [], ["Anna"], None, None, "Ich habe mit Anna und anderen zu Mittag gegessen."),
        (
            DE,
            "I looked at old photos.",
            [],
            ["Anna"],
            "die Tagespflege",
            None,
            "Ich habe mir mit Anna in der Tagespflege alte Fotos angesehen.",
        ),
        (
            DE,
            "I was in a park.",
            ["a dog"],
            [],
            "Stadtpark",
            "Ulm",
            "Ich war in Ulm im Stadtpark, und ich habe einen Hund gesehen.",
        ),
        (DE, "I went shopping.", [], [], "Edeka", None, "Ich war einkaufen. Der Ort heißt Edeka."),
        (
            DE,
            "There was music and dancing.",
            [],
            ["Anna"],
            None,
            None,
            "Es gab Musik und Tanz. Ich war mit Anna zusammen.",
        ),
        (DE, "I made the bed at home.", [], [], None, "Ulm", "Ich habe in Ulm das Bett gemacht."),
    ],
)
def test_names_places_and_details_stand_where_the_language_puts_them(
    language, sentence, things, people, place, town, wanted
):
    draft = with_details(language, language.saying(sentence), [read_things().things[name] for name in things])
    assert with_mentions(language, draft, people, place, town) == wanted


def test_a_meal_is_named_by_the_languages_own_hours():
    assert [said_in(ES, "I had a meal.", 15), said_in(ES, "I had dinner.", 18)] == ["Almorcé.", "Comí algo."]
    assert said_in(DE, "I had dinner.", 18) == "Ich habe zu Abend gegessen."


def test_company_is_read_in_each_language_and_a_german_noun_is_nobody():
    assert people_in("Comí con mi hija Ana e Inés en Soria.", ES) == ["Ana", "Inés"]
    assert people_in("Ich habe mit Joost und Rose Brot mit Butter gegessen.", DE, ["Rose"]) == ["Joost", "Rose"]
    assert people_in("Anna und ich waren mit Freunden da.", DE) == ["Anna"]


def test_changing_the_language_redrafts_what_nobody_has_confirmed_and_back(lifelog, diary, painted):
    painted.odds["a rainbow"] = 9
    diary.add_photos(paint_day(Path("card"), f"{DAY} 09:00", "cat", "rainbow", "bus", "ceiling"))
    diary.confirm(diary.events()[0].id, "I fed Quillon.")
    diary.confirm(diary.events()[3].id, diary.events()[3].caption)
    before = lifelog.days()
    for typed, language, ending in (
        ("Spanish", ES, ", y vi un arcoíris."),
        ("de-AT", DE, ", und ich habe einen Regenbogen gesehen."),
    ):
        lifelog("settings", "language", typed)
        lifelog("diary")
        cat, beach, bus, ceiling = lifelog.events()
        assert cat["caption"] == "I fed Quillon." and beach["caption"].endswith(ending)
        assert bus["caption"] == language.saying(before[0]["events"][2]["caption"]) != before[0]["events"][2]["caption"]
        assert "photos" not in ceiling["caption"]
    with pytest.raises(InputError, match="choose among en, de, es"):
        diary.change_setting("language", "Klingon")
    diary.change_setting("language", "en")
    diary.add_photos()
    assert lifelog.days() == before


@pytest.mark.parametrize(
    ("code", "captions", "summary"),
    [
        (
            "es",
            ["Paseé por la playa.", "Vimos al Dr. Ruiz. Fue bien.", "Ana vino a verme."],
            "Por la mañana, paseé por la playa, luego vimos al Dr. Ruiz. Más tarde, Ana vino a verme.",
        ),
        (
            "de",
            ["Ich war am Meer.", "Wir haben Dr. Lang besucht. Gut.", "Anna kam vorbei."],
            "Am Morgen war ich am Meer, dann haben wir Dr. Lang besucht. Später: Anna kam vorbei.",
        ),
    ],
)
def test_a_summary_keeps_the_languages_word_order(diary, code, captions, summary):
    diary.change_setting("language", code)
    diary.add_photos(paint_day(Path("card"), f"{DAY} 09:00", "beach", "cat", "bus"))
    for event, caption in zip(diary.events(), captions, strict=True):
        diary.confirm(event.id, caption)
    assert diary.summary(DAY) == summary


def test_a_sentence_that_the_starter_makes_up_is_never_offered_in_english(diary, monkeypatch):
    found = [Draft("I walked a cat on my walk.", 0.9), Draft("I spent time with a cat.", 0.001)]
    monkeypatch.setattr("lifelog.diary._captions.personal.PersonalModel.recognised", lambda *_: found)
    diary.change_setting("language", "es")
    diary.add_photos(paint_day(Path("card"), f"{DAY} 09:00", "cat"))
    assert diary.suggestions(diary.events()[0].id) == ["Pasé un rato con un gato."]


def three_days(diary, code, *captions):
    """Confirms a caption for the hall on each of the first days, and gives the last day's event."""
    diary.change_setting("language", code)
    for day in 1, 2, 3:
        diary.add_photos(paint_day(Path(f"card {day}"), f"2024-03-0{day} 10:00", "hall"))
    for event, caption in zip(diary.events(), captions, strict=False):
        diary.confirm(event.id, caption)
    return diary.events()[2]


@pytest.mark.parametrize(
    ("code", "captions", "draft", "typed", "completed"),
    [
        (
            "es",
            ["Estuve en el club Olmo con Zoë.", "Estuve en el club Olmo con Ana."],
            "Estuve en el club Olmo.",
            "Paseé por la pl",
            "Paseé por la playa",
        ),
        (
            "de",
            ["Ich habe mit Zoë im Treff gesungen.", "Ich habe mit Ana im Treff gesungen."],
            "Ich habe im Treff gesungen.",
            "Ich war am Str",
            "Ich war am Strand",
        ),
        (
            "de",
            ["Ich habe im Haus Ulme gesungen.", "Ich habe im Haus Ulme gemalt."],
            "Ich war im Haus Ulme.",
            "Wir waren mit Z",
            "Wir waren mit Z",
        ),
    ],
)
def test_it_completes_and_learns_and_never_repeats_who_was_there(diary, code, captions, draft, typed, completed):
    event = three_days(diary, code, *captions)
    assert event.caption == draft
    assert (offered := diary.complete(event.id, typed)).startswith(completed) and offered.endswith(".")


@pytest.mark.parametrize(
    ("caption", "typed"),
    [
        ("我和小王去了活动中心。", "我"),
        ("デイサービスで歌いました。", "デ"),
        ("Я пела в клубе для Ани.", "Я п"),
        ("Ik zong in het buurthuis.", "Ik z"),
    ],
)
def test_a_language_that_is_not_shipped_is_completed_and_lends_no_words_to_a_draft(diary, caption, typed):
    event = three_days(diary, "en", caption, caption)
    assert diary.complete(event.id, typed) == caption
    assert english().grammar.mentions.takes_names.search(event.caption) and caption[2:-1] not in event.caption


def test_kept_words_of_an_unspaced_script_get_no_space(diary):
    event = three_days(diary, "en", "我在公园散步。")
    assert diary.suggestions(event.id, "我", keep=["公园"])[0] == "我在公园散步。"
    assert diary.suggestions(event.id, "她在", keep=["海边"])[0] == "她在海边"


def test_the_longest_context_and_then_the_weightiest_way_on_is_offered():
    texts = [("我去了公园。", 1), ("我去了商店。", 1), ("我去了商场。", 1.5), ("他到了医院。", 9)]
    assert continuations("我去了", texts, 3) == ["我去了商场。", "我去了公园。"]
    assert continuations("今天她到", texts, 3) == ["今天她到了医院。"]
    assert continuations("猫", texts, 3) == []
