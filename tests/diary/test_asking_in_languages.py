import re
from pathlib import Path

import numpy as np
import pytest
from staging import paint_day, use_painted_models

from lifelog import Diary
from lifelog.diary._events.judging import scene_index
from lifelog.diary._recall.phrasing import QUESTIONS, read_phrasing
from lifelog.diary._recall.questions import is_question
from lifelog.diary._recall.vocabulary import read_topics, read_vocabulary
from lifelog.language._language import english, languages
from lifelog.models._things import read_things

MONDAY = "2024-03-04"
OTHERS = {code: own for code, own in languages().items() if own is not english()}
# Maria's relation, a place, and what was written of Saturday at 1, 3 and 6.
FAMILY = {
    "es": ["mi hija", "Parque Sauce", "Comí con Tom.", "Vino Marta a la fiesta del puerto.", "Saqué las pastillas."],
    "de": [
        "meine Tochter",
        "Quillon",
        "Ich habe mit Tom zu Mittag gegessen.",
        "Auf Martas Geburtstagsfeier gab es Kuchen.",
        "Ich habe Tabletten eingekauft.",
    ],
}
FOREIGN = {
    "我们和小明在公园里散步。": ["公园", "小明", "在公园散步", "公园？"],  # noqa: RUF001
    "パンを食べて、海へ行きました。": ["パン", "海", "ﾊﾟﾝ"],
    "딸과 공원에서 산책했어요.": ["공원", "공원을", "딸"],
    "เราไปเที่ยวทะเลกัน": ["ทะเล"],
    "हमने दाल खाई।": ["दाल", "खाई"],
    "Мы гуляли в парке с собакой.": ["парк", "СОБАКА"],  # noqa: RUF001
    "Πήγαμε στην παραλία.": ["παραλια", "ΠΑΡΑΛΙΑΣ"],
    "ذهبنا إلى الحديقة، ثم عدنا.": ["حديقة"],
    "הלכנו למסעדה.": ["מסעדה"],
    "Het kind was bij de molen op de fiets.": ["fiets", "kind", "was", "molen"],
}


@pytest.fixture(scope="module")
def families(tmp_path_factory):
    """Friday has a bus and a beach with Maria. Sunday has cooking, a windmill and a cat."""
    folder = tmp_path_factory.mktemp("families")
    paint_day(folder / "card", "2024-03-01 09:00", "bus")
    paint_day(folder / "card", "2024-03-01 15:00", "beach", faces=[1])
    for hour, scene in [(12, "cooking"), (15, "windmill"), (21, "cat")]:
        paint_day(folder / "card", f"2024-03-03 {hour:02}:00", scene)
    with pytest.MonkeyPatch.context() as patch:
        use_painted_models(patch)
        diaries = {code: Diary(folder / code, quiet=True) for code in FAMILY}
        for code, (relation, place, *captions) in FAMILY.items():
            diary = diaries[code]
            for key, value in {"language": code, "people": "on", "places": "on"}.items():
                diary.change_setting(key, value)
            diary.add_photos(folder / "card", timezone="UTC")
            diary.name_face("Maria", diary.events()[1].photos[0].name, relation)
            diary.name_place(diary.events()[0].id, place)
            patch.setattr(diary, "_follow", lambda *_: None)  # Answers need no pages.
            diary.confirm(diary.events()[2].id, "Hm.")  # Only its photos then tell of the kitchen.
            for hour, caption in zip((13, 15, 18), captions, strict=True):
                diary.add_event(f"2024-03-02 {hour}:00", caption)
            diary.add_event("2024-02-29 10:00", "I was at the hairdresser with Quentin.")
        yield diaries


@pytest.mark.parametrize("language", OTHERS.values(), ids=OTHERS)
def test_a_language_has_every_field_topic_and_kind(language):
    assert (language.folder / QUESTIONS).exists(), f"{language.folder} lacks {QUESTIONS}"
    phrasing, source, own = read_phrasing(language), read_vocabulary(english()), read_vocabulary(language)
    topic_words = (word for words in source.phrasing.topics.values() for word in words[1:])
    translated = set(map(source.stems, [*phrasing.words, *topic_words, *map(source.bare, read_things().things)]))
    kinds = {kind for topic in read_topics().values() for kind in topic.get("kinds", ())}
    faults = [f"lacks a word for {kind!r}" for kind in sorted(kinds) if source.stems(kind) not in translated]
    faults += [f"would drop {own.english[phrase]!r} as a filler" for phrase in own.fillers & own.subjects.keys()]
    assert not faults, f"{language.folder / QUESTIONS}:\n" + "\n".join(faults)


@pytest.mark.parametrize("language", OTHERS.values(), ids=OTHERS)
def test_the_name_of_each_thing_leads_to_it(language):
    own = read_vocabulary(language)
    names = {name: own.stems(own.bare(language.thing(name))) for name in read_things().things}
    assert [name for name, phrase in names.items() if name not in own.subjects[phrase].things] == []


@pytest.mark.parametrize(
    ("code", "question", "when", "said"),
    [
        ("es", "¿Cuándo vi el molino?", "Sun 15", r"^Ayer, domingo 3 de marzo, de 15:00 a 15:\d\d, .*molino.*borrador"),
        ("es", "cuando estube en la costa por ultima vez", "Fri 15", "^La última vez en su diario fue el viernes 1 de"),
        ("es", "¿Qué hice el viernes por la mañana?", "Fri 09", "a las 09:00, su diario dice: «"),
        ("es", "Tengo mala memoria. ¿Qué hizo mamá anoche, cariño?", "Sun 21", "gato"),
        ("es", "¿Con quién almorcé?", "Sat 13", "estuvo con Tom"),
        ("es", "¿Vino mi hija el 1/3?", "Fri 15", "Maria"),
        ("es", "¿Quién es Maria?", "Fri 15", "^Maria es su hija"),
        ("es", "¿Dónde estuve el viernes?", "Fri 09", "en el Parque Sauce"),
        ("es", "¿Me he tomado la medicación?", "Sat 18", "^La última vez.*pregunte a alguien"),
        ("es", "¿Cuántas veces vi animales ayer?", "Sun 21", "una vez"),
        ("es", "¿Estuve en la cocina?", "Sun 12", "parece verse esto: algo como «cocina»"),
        ("es", "¿Cuándo fui a la peluquería?", "Thu 10", "hairdresser"),
        (
            "de",
            "Wann habe ich die Windmuehle gesehen?",
            "Sun 15",
            r"^Gestern, am Sonntag, 3\. März, von 15:00.*Entwurf",
        ),
        ("de", "wan war ich zuletzt am meer", "Fri 15", "^Das letzte Mal in Ihrem Tagebuch war am Freitag"),
        ("de", "Was habe ich am Freitagmorgen gemacht?", "Fri 09", "um 9:00.Uhr, steht in Ihrem Tagebuch: „"),
        ("de", "Was hat Mama gestern Abend um halb zehn gemacht?", "Sun 21", "Katze"),
        ("de", "Mit wem habe ich vorgestern gegessen?", "Sat 13", "mit Tom zusammen"),
        ("de", "Habe ich meine Tochter am 1.3. gesehen?", "Fri 15", "Maria"),
        ("de", "Wer ist Maria?", "Fri 15", "^Maria ist Ihre Tochter"),
        ("de", "Wo war ich am Freitag?", "Fri 09", "am Ort „Quillon“"),
        ("de", "Habe ich meine Pillen genommen?", "Sat 18", "^Das letzte Mal.*fragen Sie"),
        ("de", "Wann war Martas Geburtstag?", "Sat 15", "Geburtstagsfeier"),
        ("de", "Wann war ich einkaufen?", "Sat 18", "eingekauft"),
        ("de", "War ich in der Küche?", "Sun 12", "etwas wie „Küche“"),
        ("de", "Wann war ich beim Friseur?", "Thu 10", "hairdresser"),
    ],
)
def test_what_the_diary_holds_is_found_and_told_in_its_language(families, code, question, when, said):
    answer = families[code].ask(question, MONDAY)
    assert [f"{event.start:%a %H}" for event in answer.events[:1]] == [when], answer.answer
    assert re.search(said, answer.answer)


@pytest.mark.parametrize(
    ("spanish", "german", "outcome"),
    [
        ("¿Vi a Mario?", "Habe ich Mario gesehen?", "not_seen"),
        ("¿Vi a mi marido?", "Habe ich meine Nichte gesehen?", "not_seen"),
        ("¿Había vino el sábado?", "War ich am Samstag in der Küche?", "not_seen"),
        ("¿Cerré la puerta?", "War ich in einer Burg?", "not_seen"),
        ("Creo que vi un florbix. ¿Cuándo fue?", "Habe ich am 3. Florbixe gesehen?", "not_seen"),
        ("¿Qué hice esta mañana?", "Was habe ich heute Morgen gemacht?", "no_photos"),
        ("¿Qué hago mañana?", "Was mache ich morgen?", "not_understood"),
        ("¿Cuál es la capital de Francia?", "Wie alt bin ich?", "not_understood"),
        ("¿Qué hice el 31 de febrero?", "Was habe ich am 2.13. gemacht?", "not_understood"),
    ],
)
def test_nothing_is_claimed_that_was_not_seen(families, spanish, german, outcome):
    for answer in (families["es"].ask(spanish, MONDAY), families["de"].ask(german, MONDAY)):
        assert answer.outcome == outcome and not re.match(r"(No|Nein|Sí|Ja)\b", answer.answer), answer.answer


@pytest.mark.parametrize(
    ("code", "day", "deeds", "warning"),
    [
        ("es", "el sábado", "Tomé las pastillas|Cené|Apagué el fuego|Eché la llave", "pregunte a alguien"),
        ("de", "am Samstag", "Pillen genommen|Gefrühstückt|Herd ausgemacht|Abgeschlossen", "fragen Sie"),
    ],
)
def test_what_could_do_harm_is_to_be_checked(families, code, day, deeds, warning):
    assert [own for own in deeds.split("|") if warning not in families[code].ask(f"{own} {day}?", MONDAY).answer] == []


def test_the_text_model_is_given_english(families, monkeypatch):
    given = []

    def embed(texts):
        given.extend(texts)
        return np.zeros_like(scene_index().views[:1])

    monkeypatch.setattr(Diary, "_embedder", lambda *_: embed)
    families["es"].search("las cometas rojas en la playa")
    families["de"].search("Drachen, rote, am Strand")
    assert given == ["a photo of kites red the beach"] * 2


def test_a_question_is_told_from_a_search_in_each_language():
    spanish, german = languages()["es"], languages()["de"]
    assert (
        is_question("con quien comi", spanish) and is_question("¿Comí", spanish) and is_question("wo war ich", german)
    )
    assert not is_question("con Tom en la playa", spanish) and not is_question("mit Tom am Strand", german)


def test_words_are_found_in_a_language_that_is_not_shipped(diary, monkeypatch):
    monkeypatch.setattr(Diary, "_embedder", lambda *_: None)
    monkeypatch.setattr(Diary, "_follow", lambda *_: None)
    diary.add_photos(paint_day(Path("card"), "2024-03-03 12:00", "bus"))
    for hour, caption in enumerate([*FOREIGN, "I took the train."], 8):
        diary.add_event(f"2024-03-02 {hour:02}:00", caption)
    for code in ("en", "de"):
        diary.change_setting("language", code)
        for caption, words in FOREIGN.items():
            assert {own: [event.caption for event in diary.search(own)] for own in words} == {
                own: [caption] for own in words
            }
        # Each is one mark or letter from a word that is written.
        assert [own for own in ("ハン", "バン", "दिल", "公司", "trein") if diary.search(own)] == []
