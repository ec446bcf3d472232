"""What a family keeps follows the library's language, and what the app is told follows the interface's."""

import html
import json
import re
from pathlib import Path
from types import SimpleNamespace

import pypdf
import pytest
from catalogues import messages
from lifelog.apps.review._arrivals import Arrivals
from phoning import checksum
from staging import paint, paint_day

from feature_extraction._errors import explain
from feature_extraction._hub import download_failed
from feature_extraction._messages import Catalogue, choose_catalogue
from lifelog import InputError
from lifelog.diary._app_diary import AppDiary
from lifelog.diary._devices_diary import SentFile
from lifelog.diary._store.library import Library
from lifelog.language._language import languages
from lifelog.models._config import Languages

ENGLISH_DATES = r"Friday|Saturday|Monday|March|February|:\d\d\s[ap]m\b|\d to \d"
EXPECTED = {
    "es": ("Viernes 1 de marzo de 2024", "Borrador", "Privado", "Mi diario", "Las personas de este libro"),
    "de": ("Freitag, 1. März 2024", "Entwurf", "Privat", "Mein Tagebuch", "Die Menschen in diesem Buch"),
}


@pytest.fixture
def app(lifelog, painted):
    return AppDiary(lifelog.library)


@pytest.fixture
def speak():
    yield lambda code: choose_catalogue(lambda: languages()[code])
    choose_catalogue(Catalogue)


def english_in(text):
    """Finds English dates, and the longest fixed part of any label of a page, an export or the book."""
    labels = [
        max(re.split(r"\{\w+\}", label), key=len).strip()
        for label, files in messages().items()
        if isinstance(label, str) and any("diary_pages" in file or "_output" in file for file in files)
    ]
    patterns = [rf"\b{re.escape(label)}(?!\w)" for label in labels if len(label) > 4]
    return re.findall("|".join([ENGLISH_DATES, *patterns]), text)


def words_of(page):
    """Gives all that is read or read out."""
    body = re.sub(r"(?s)<style>.*</style>", "", page)
    return html.unescape(" ".join([re.sub(r"<[^>]*>", " ", body), *re.findall(r'(?:alt|label)="([^"]*)"', body)]))


def pages_of(diary):
    return {path.name: path.read_text() for path in diary.index_page.parent.iterdir()}


@pytest.mark.parametrize("code", EXPECTED)
def test_pages_exports_and_the_book_are_in_the_librarys_language_from_the_command_line(lifelog, diary, code):
    date, draft, private, title, people = EXPECTED[code]
    diary.change_setting("language", code)
    diary.change_setting("people", "on")
    paint_day(Path("card"), "2024-03-01 12:00", "cooking", "rainbow", "toilet", faces=[0])
    assert "new photos" in lifelog("diary", paint_day(Path("card"), "2024-03-02 15:00", "cat")).err
    first = diary.events()[0]
    diary.name_face("Ana", first.photos[0].name)
    diary.write_note(first.id, "Zoë")
    with Library(diary.folder) as library:
        library.remember("notice", "It is the sample.")
    diary.check()

    pages = [*pages_of(diary).values(), diary.export("html", include_private=True).decode()]
    assert all(f'<html lang="{code}">' in page for page in pages)
    book = pypdf.PdfReader(diary.export("pdf", "book.pdf", include_private=True))
    printed = " ".join(" ".join(page.extract_text() for page in book.pages).split())
    markdown = diary.export("markdown", include_private=True).decode()
    for text in [*map(words_of, pages), printed, markdown]:
        assert not english_in(text) and "staged" not in text and draft in text
    assert all(date in text and private.lower() in text.lower() for text in (words_of(pages[-1]), printed, markdown))
    assert people in printed and book.metadata.title.startswith(title)
    assert book.root_object["/Lang"] == f"{code}-{code.upper()}"


def test_details_are_named_in_the_language_and_struck_by_either_name(lifelog, diary):
    diary.change_setting("language", "de")
    diary.add_photos(paint_day(Path("card"), "2024-03-01 12:00", "rainbow"))
    [event], [exported] = diary.events(), lifelog.events()
    assert exported == event.as_json() and exported["status"] == "draft" and "ein Regenbogen" in exported["details"]
    for name in "ein Regenbogen", "a rainbow":
        diary.strike_detail(event.id, name)
        assert "ein Regenbogen" not in diary.events()[0].details
        diary.undo(event.id)


def test_no_page_or_card_stays_in_the_old_language(diary, app):
    app.catch_up()
    diary.change_setting("language", "es")
    app.catch_up()
    assert "Todavía no hay ningún día." in diary.index_page.read_text()
    diary.change_setting("language", "en")
    for day in 1, 2:
        paint_day(Path("card"), f"2024-03-{day:02} 12:00", "cat", each=2)
    diary.add_photos("card")
    diary.confirm(diary.events()[0].id, "Zoë.")
    before = pages_of(diary)
    diary.change_setting("language", "de")
    diary.add_photos()
    assert pages_of(diary).keys() == before.keys()
    assert not english_in(" ".join(map(words_of, pages_of(diary).values())))
    diary.change_setting("language", "en")
    diary.add_photos()
    assert pages_of(diary) == before


@pytest.mark.parametrize(
    ("target", "labels", "detail", "mark"),
    [
        ("de", EXPECTED["de"], "ein Regenbogen", "Dieses Tagebuch wurde maschinell übersetzt"),
        ("fr", EXPECTED["es"], "un arcoíris", "ESTE DIARIO LO HA TRADUCIDO UNA MÁQUINA"),
    ],
)
def test_a_translated_export_has_the_targets_labels_or_else_the_librarys(
    diary, monkeypatch, target, labels, detail, mark
):
    shouting = SimpleNamespace(translate=lambda lines: [[SimpleNamespace(text=line.upper())] for line in lines])
    opened = Languages(source="es", target=target), shouting
    monkeypatch.setattr("lifelog.diary._output.export_translation._open", lambda *_: opened)
    diary.change_setting("language", "es")
    diary.add_photos(paint_day(Path("card"), "2024-03-01 12:00", "rainbow"))
    [event] = json.loads(diary.export("json", translate="model"))["days"][0]["events"]
    assert event["caption"] == diary.events()[0].caption.upper() and detail in event["details"]
    book = pypdf.PdfReader(diary.export("pdf", "book.pdf", translate="model"))
    printed = " ".join(book.pages[1].extract_text().split())
    for text in words_of(diary.export("html", translate="model").decode()), printed:
        assert all(words in text for words in (*labels[:2], mark)) and not english_in(text)


def test_refusals_plans_and_history_are_in_the_interfaces_language(diary, speak):
    diary.add_photos(paint_day(Path("card"), "2024-03-01 12:00", "cat", each=2))
    [event] = diary.events()
    diary.confirm(event.id, "{Zoë}")
    speak("de")
    with pytest.raises(InputError, match=r"^Ein Satz darf höchstens 1\.000 Zeichen haben, dieser hat 1\.001\.$"):
        diary.confirm(event.id, "x" * 1001)
    with pytest.raises(InputError, match=r"nichts vom 5\. März 2024"):
        diary.export("pdf", first="2024-03-05", last="2024-03-05")
    plan = diary.plan_erasure(event.id)
    assert plan.summary == "2 Fotos und alle Texte zu 1 Ereignis" and plan.spared.startswith("Die Originale")
    assert plan.lines == ("1. März 2024, 12:00 Uhr bis 12:00 Uhr (UTC), 2 Fotos: „{Zoë}“ (bestätigt)",)
    speak("es")
    assert diary.undo(event.id).subject == "la frase"
    assert diary.history(event.id)[0].describe().endswith(" confirmado (deshecho): {Zoë}")
    with pytest.raises(OSError) as failure:
        Path("nowhere").read_bytes()
    assert explain(failure.value) == "nowhere: no existe ese archivo o esa carpeta."


def test_what_failed_in_the_night_is_english_in_its_log_and_the_familys_in_the_app(lifelog, app, monkeypatch, speak):
    def fail(*_):
        raise download_failed("siglip", ConnectionError())

    app.change_setting("language", "es")
    Path("disk").mkdir()
    app.back_up_into(Path("disk/backup").absolute())
    Path("disk").rename("unplugged")
    with pytest.raises(InputError, match="is the backup's disk plugged in"):
        app.back_up_into(Path("disk/backup").absolute())
    monkeypatch.setattr("lifelog.diary._steps.load_extractor", fail)
    card = paint_day(Path("card"), "2024-03-01 12:00", "cat", each=2)
    assert "Could not download the weights of siglip (ConnectionError)" in lifelog("diary", card, code=1).err
    speak("es")
    assert "No se pudo descargar el modelo siglip; conéctese una vez a internet. Vuelva" in app.problems()[0]
    assert app.routine().backup.failure.endswith("¿está conectado el disco de la copia de seguridad?")
    with Library(app.folder) as library:  # As an earlier Lifelog stored it.
        library.remember("unfinished run", json.dumps({"day": "2024-03-01", "cause": "The {disk} is full."}))
    assert "The {disk} is full. Vuelva" in app.problems()[0]


def test_a_phones_file_is_named_alone_and_its_receipt_has_the_cause_in_any_language(app, speak):
    whole = paint(Path("a.jpg"), "cat", "2024-03-01 10:00:00").read_bytes()
    contents = {"a.jpg": whole, "cut.jpg": whole[:-200]}
    files = [SentFile(name, len(content), checksum(content)) for name, content in contents.items()]
    for file in files:
        app.receive(None, file, 0, contents[file.name])
    app.end_sending(None, [])
    speak("de")
    Arrivals(app, backend := SimpleNamespace(import_job=None)).take_up()
    cause = "die Datei ist beschädigt oder unvollständig"
    assert backend.import_job.messages == [
        ("warning", f"cut.jpg wurde übersprungen: {cause}."),
        ("note", "1 neues Foto von einem Handy."),
    ]
    assert [(own.outcome, own.cause) for own in app.end_sending(None, files)] == [("added", ""), ("unusable", cause)]
