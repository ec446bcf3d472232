"""Each export is read back by a library that did not write it."""

import csv
import html
import io
import json
import re
from pathlib import Path

import pypdf
import pytest
from markdown_it import MarkdownIt
from staging import paint_day

AWKWARD = ["<b>Zoë</b> &amp; **x**", "=1+1", "1. [a](b) `c` _d_ \\ | ~~e~~", "# Tea\n- cake", '@home, "quoted"']


def pdf_text(path):
    return "\n".join(page.extract_text() for page in pypdf.PdfReader(path).pages)


@pytest.fixture
def written(lifelog, diary):
    scenes = "cooking", "bus", "beach", "cat", "hall", "toilet", "supermarket"
    lifelog("diary", paint_day(Path("card"), "2024-03-01 12:00", *scenes))
    for event, caption in zip(diary.events(include_private=True), [*AWKWARD, "Secret."], strict=False):
        diary.confirm(event.id, caption)
    diary.write_note(1, "+<i>Note</i>")
    return lifelog


def test_csv_cells_are_never_formulas(written):
    rows = list(csv.DictReader(io.StringIO(written("export", "--format", "csv").out.removeprefix("\ufeff"))))
    assert [row["caption"] for row in rows[:5]] == [AWKWARD[0], "'=1+1", *AWKWARD[2:4], f"'{AWKWARD[4]}"]
    assert (len(rows), rows[0]["note"], rows[-1]["status"]) == (6, "'+<i>Note</i>", "draft")


def test_markdown_renders_as_the_text_that_was_typed_with_its_photos(written):
    path = Path(written("export", "--format", "markdown", "--out", "folder").out.strip())
    page = MarkdownIt().enable(["table", "strikethrough"]).render(path.read_text())
    for caption in AWKWARD:
        assert f"<p>{html.escape(caption)}</p>".replace("\n", "<br />\n") in page
    assert "Secret" not in page
    assert page.count("(draft)") == 1
    assert page.count("<img") == len(list(Path("folder/photos").iterdir())) >= 6


def test_a_pdf_has_the_text_as_it_was_typed_and_nothing_private(written):
    written("correct", 5, typst_markup := '#read("a") $x$ @b *c* // d')
    outcome = written("export", "--format", "pdf", "--from", "2024-03-01", "--to", "2024-03-02")
    text = pdf_text(outcome.out.strip())
    assert all(caption in text for caption in [*AWKWARD[:4], typst_markup, "Friday 1 March 2024", "+<i>Note</i>"])
    assert "Secret" not in text and "font" not in outcome.err
    assert "Secret. Private" in pdf_text(written("export", "--format", "pdf", "--include-private").out.strip())


def test_a_translated_export_is_marked_and_leaves_the_diary_as_it_was(written, translator):
    written("correct", 1, "Veo una casa roja.")
    exported = json.loads(written("export", "--format", "json", "--translate", translator).out)
    assert exported["machine_translated"] == {"source": "es", "target": "en"}
    assert exported["days"][0]["events"][0]["caption"] == "I see a red house."
    for kind, mark in ("html", "Machine-translated"), ("markdown", "translated from es to en"), ("csv", "es to en"):
        written(
            "export",
            "--format",
            kind,
            "--translate",
            translator,
            "--out",
            name := f"a.{kind.replace('markdown', 'md')}",
        )
        assert mark in Path(name).read_text() and "I see a red house." in Path(name).read_text()
    book = pdf_text(written("export", "--format", "pdf", "--translate", translator).out.strip())
    assert "Machine-translated" in book and "I see a red house." in book
    assert written.events()[0]["caption"] == "Veo una casa roja."


def test_two_kinds_of_export_share_a_folder_and_each_replaces_only_its_own(written, diary):
    def linked(name):
        return set(re.findall(r"photos/\w+\.jpg", Path("folder", name).read_text()))

    written("export", "--format", "html", "--out", "folder")
    page = Path("folder/2024-03-01.html").read_text()
    diary.set_private(1)
    assert "another kind" in written("export", "--format", "markdown", "--out", "folder").err
    assert Path("folder/2024-03-01.html").read_text() == page
    assert {f"photos/{path.name}" for path in Path("folder/photos").iterdir()} == linked("2024-03-01.html")
    written("export", "--format", "html", "--out", "folder")
    assert {f"photos/{path.name}" for path in Path("folder/photos").iterdir()} == linked("diary.md")
    assert len(linked("diary.md")) < len(set(re.findall(r"photos/\w+\.jpg", page)))
