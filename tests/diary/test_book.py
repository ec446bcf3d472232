"""The book, read back by Poppler and pypdf."""

import io
import re
import shutil
import subprocess
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdf
import pytest
import typst
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from staging import paint_day, require

from lifelog import InputError
from lifelog.diary._output import book_layout, export_pdf
from lifelog.diary._output.book_layout import Block, lay_out
from lifelog.diary._output.wording import date_span

SCENES = "cooking", "bus", "beach", "cat", "hall", "supermarket"
ANN, BOB, CAL = 0, 1, 2


def poppler(program, *arguments):
    require(shutil.which(program), "needs Poppler's programs on PATH")
    return subprocess.run([program, *map(str, arguments)], capture_output=True, check=True).stdout


def pages_of(path):
    return [" ".join(page.split()) for page in poppler("pdftotext", "-raw", path, "-").decode().split("\f")[:-1]]


def words_of(path):
    """Each word's letters from left to right, with its left and right edges, in points."""
    words = ElementTree.fromstring(poppler("pdftotext", "-bbox", path, "-")).iterfind(".//{*}word")
    return [(word.text, float(word.get("xMin")), float(word.get("xMax"))) for word in words]


def rendered(path, page):
    return np.asarray(Image.open(io.BytesIO(poppler("pdftoppm", "-r", 50, "-f", page, "-l", page, path))), int)


def add_day(diary, number, *scenes, **more):
    diary.add_photos(paint_day(Path(f"card{number}"), f"2024-03-{number:02} 12:00", *scenes, **more))
    return diary.events(f"2024-03-{number:02}")


def test_a_book_has_a_cover_full_numbered_pages_dates_and_tags(diary):
    for at, event in enumerate(add_day(diary, 1, *SCENES)):
        diary.confirm(event.id, f"I did thing {at}.")
        diary.star(event.id)
    add_day(diary, 2, "beach")
    add_day(diary, 3, "toilet")
    cover, *pages = pages_of(path := diary.export("pdf", "book.pdf"))
    assert cover == "My diary 1 to 2 March 2024"
    assert [page.partition(" March")[0] for page in pages] == ["Friday 1", "Friday 1", "Saturday 2"]
    assert [page.split()[-1] for page in pages] == ["2", "3", "4"]
    assert [page.count("March 2024") for page in pages] == [1, 1, 1] and diary.summary("2024-03-01") in pages[0]
    assert ["Draft" in page and "may be wrong" in page for page in pages] == [False, False, True]
    for number in 2, 3:
        is_inked = (rendered(path, number) < 200).any(axis=(1, 2))
        assert is_inked.mean() > 0.6
    reader = pypdf.PdfReader(path)
    assert [entry.title for entry in reader.outline] == ["Friday 1 March 2024", "Saturday 2 March 2024"]
    assert b"pdfuaid:part>1<" in reader.root_object["/Metadata"].get_data()
    tags = poppler("pdfinfo", "-struct", path).decode()
    assert tags.count("H1") == 2 and tags.count("Figure") == len(poppler("pdfimages", "-list", path).splitlines()) - 2
    said = " ".join(str(own.get("/Alt")) for own in every_object(reader) if isinstance(own, dict))
    assert all(re.search(rf"A photo from 12:\d\d.pm: I did thing {at}\.", said) for at in range(len(SCENES)))


def every_object(reader):
    return (reader.get_object(number) for number in range(1, reader.trailer["/Size"]))


def test_hebrew_and_arabic_run_from_the_right_with_no_system_font_and_the_rest_is_named(lifelog, diary, monkeypatch):
    monkeypatch.setattr(typst, "Fonts", partial(typst.Fonts, include_system_fonts=False))
    [event] = add_day(diary, 1, "beach")
    diary.write_note(event.id, "\n".join(["שלום Ann עולם", "ذهبت Bob اليوم", "Καλημέρα бабушка"]))
    assert "font" not in lifelog("export", "--format", "pdf", "--out", "book.pdf").err
    edges = {word: (left, right) for word, left, right in words_of("book.pdf")}
    for first, name, last in ("שלום", "Ann", "עולם"), ("ذهبت", "Bob", "اليوم"):
        assert edges[last[::-1]] < edges[name] < edges[first[::-1]] and edges[first[::-1]][1] > 530
    assert edges["Καλημέρα"][0] < 60 < edges["бабушка"][0]
    diary.confirm(event.id, "お茶 🪁")
    warning = " ".join(lifelog("export", "--format", "pdf", "--out", "book.pdf").err.split())
    assert "has お, 茶, 🪁, so" in warning and "fonts-noto-cjk" in warning
    assert pypdf.PdfReader("book.pdf").root_object["/MarkInfo"]["/Marked"]


def test_chinese_hindi_and_emoji_are_set_in_the_computers_fonts(lifelog, diary):
    needed = {"Noto Serif CJK SC", "Noto Serif Devanagari", "Noto Color Emoji"}
    require(needed <= set(typst.Fonts().families()), "needs the Noto fonts")
    add_day(diary, 2, "beach")
    event = diary.add_event("2024-03-01 12:00", "我们去了公园")
    diary.write_note(event, "किताब\n🍀\nதமிழ்")
    assert "font" not in lifelog("export", "--format", "pdf", "--out", "book.pdf").err
    assert all(text in pages_of("book.pdf")[1] for text in ("我们去了公园", "किताब", "🍀"))
    fonts = poppler("pdffonts", "book.pdf").decode()
    assert all(f"NotoSerif{script}" in fonts for script in ("CJK", "Devanagari", "Tamil"))
    red, green, blue = rendered("book.pdf", 2).transpose(2, 0, 1)
    assert ((green > red + 30) & (green > blue + 30)).any()  # The page has no photo, so this is the clover.


def test_the_longest_words_are_printed_whole(diary):
    first, second, third = add_day(diary, 1, *SCENES[:3])
    numbered = [f"w{number}" for number in range(2500)]
    diary.write_note(first.id, " ".join(numbered[:2400]) + "\n\x07" + "\n".join(numbered[2400:]))
    diary.confirm(second.id, "W" * 1000)
    diary.write_note(third.id, "M" * 27)
    pages = pages_of(path := diary.export("pdf", "book.pdf"))
    assert re.findall(r"w\d+", " ".join(pages)) == numbered
    assert "".join(pages).count("W") >= 2000  # In the summary, too.
    assert all(page.startswith("Friday 1 March 2024") for page in pages[1:])
    assert all(left > 40 and right < 555 for _, left, right in words_of(path))


def test_the_last_page_has_only_those_in_the_book_and_no_face_if_it_is_blurred(diary, monkeypatch):
    diary.change_setting("people", "on")
    for number, (who, name) in enumerate([(ANN, "Ann"), (BOB, "Bob"), (CAL, "Cal")], 1):
        [event] = add_day(diary, number, "beach", faces=[who])
        diary.name_face(name, event.photos[0].name, f"my friend {number}")
    add_day(diary, 4, "cat")
    diary.set_private(diary.events("2024-03-02")[0].id)
    diary.leave_out(event.id)
    assert pages_of(path := diary.export("pdf", "book.pdf"))[-1] == "The people in this book Ann my friend 1 4"
    assert len(pypdf.PdfReader(path).pages[-1].images) == 1
    assert "people" not in pages_of(diary.export("pdf", "book.pdf", first="2024-03-02"))[-1]

    class SeesOneScreen:
        def find(self, _):
            return [], [(0, 0, 1, 1)]

    def sharpest_edge(path):
        pictures = (own.image.convert("L") for page in pypdf.PdfReader(path).pages for own in page.images)
        return max(np.abs(np.diff(np.asarray(picture, int)[30:])).max(initial=0) for picture in pictures)

    monkeypatch.setattr("lifelog.diary._output.blurring.HeadAndScreenFinder", SeesOneScreen)
    blurred = diary.export("pdf", "blurred.pdf", blur=True)
    assert "Ann my friend 1" in pages_of(blurred)[-1] and not pypdf.PdfReader(blurred).pages[-1].images
    assert sharpest_edge(blurred) < 40 < sharpest_edge(diary.export("pdf", "book.pdf"))


def test_a_long_list_of_routine_loses_only_drafts(diary, monkeypatch):
    monkeypatch.setattr(export_pdf, "_MOST_LISTED", 0)
    events = add_day(diary, 1, *SCENES[:3])
    for hour in range(14, 22):
        diary.star(diary.add_event(f"2024-03-01 {hour}:00", f"I rang at {hour}."))
    diary.confirm(events[0].id, "I made toast.")
    diary.write_note(events[1].id, "It was late.")
    listed = " ".join(pages_of(diary.export("pdf", "book.pdf"))).partition("The rest of the day")[2]
    assert "I made toast." in listed and "It was late." in listed and len(re.findall(r"\d\spm", listed)) == 2


def test_a_lost_photo_is_named_and_too_many_days_are_refused(lifelog, diary, monkeypatch):
    add_day(diary, 1, "beach")
    for copy in diary.folder.glob("photos/*/*.jpg"):
        copy.unlink()
    assert "beach-01" in lifelog("export", "--format", "pdf", "--out", "book.pdf").err
    assert "Friday 1 March" in pages_of("book.pdf")[1]
    monkeypatch.setattr(export_pdf, "MOST_DAYS_IN_A_BOOK", 0)
    with pytest.raises(InputError, match="0 days at most"):
        diary.export("pdf")


BLOCKS = st.builds(
    Block,
    st.floats(8, 45) | st.floats(45, 900),
    st.none() | st.floats(8, 300),
    st.lists(st.sampled_from([0.1, 0.56, 0.75, 1.33, 1.78, 9.0]), max_size=4),
)


@given(st.lists(BLOCKS, max_size=12))
def test_any_day_is_laid_out_in_order_with_its_pictures_on_the_page(blocks):
    rows = lay_out(blocks)
    assert [number for row in rows for number in row.frames] == list(range(len(blocks)))
    for row in rows:
        assert row.picture_height < book_layout.HEIGHT
        for number, frames in row.frames.items():
            assert bool(frames) == bool(blocks[number].aspects)
            for (left, top, width, height), aspect in zip(frames, blocks[number].aspects, strict=False):
                assert min(left, top) > -0.01 and left + width < book_layout.WIDTH + 0.01
                assert top + height < row.picture_height + 0.01 and 0.79 < width / height / aspect < 1.26


@pytest.mark.parametrize(
    ("first", "last", "worded"),
    [
        ("2015-05-08", "2015-05-08", "Friday 8 May 2015"),
        ("2015-04-28", "2015-05-04", "28 April to 4 May 2015"),
        ("2015-05-08", "2016-05-07", "8 May 2015 to 7 May 2016"),
    ],
)
def test_the_cover_words_its_dates(first, last, worded):
    assert date_span(first, last) == worded
