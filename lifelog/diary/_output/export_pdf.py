"""The diary as a photo book."""

import io
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from xml.sax.saxutils import escape

from reportlab.lib.colors import dimgrey
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Flowable, Image, PageBreak, Paragraph, SimpleDocTemplate, Table

from feature_extraction._reporting import Reporter
from lifelog.diary._output.export import Selection
from lifelog.diary._output.wording import long_date, time_span
from lifelog.diary._store.records import Event

_MARGIN = 14 * mm
_COLUMN = (A4[0] - 2 * _MARGIN - 12) / 2
_TITLE = ParagraphStyle("title", fontName="DejaVuSans-Bold", fontSize=24, leading=30, spaceAfter=6)
_SMALL = ParagraphStyle("small", fontName="DejaVuSans", fontSize=12, leading=16, textColor=dimgrey, spaceAfter=4)
_WHEN = ParagraphStyle("when", _SMALL, spaceBefore=12, spaceAfter=0)
_CAPTION = ParagraphStyle("caption", fontName="DejaVuSans", fontSize=15, leading=19, spaceBefore=2, spaceAfter=4)
_SUMMARY = ParagraphStyle("summary", fontName="DejaVuSans", fontSize=14, leading=19, spaceAfter=6)
_LONGEST_BESIDE = 250  # Characters. A table's cell cannot run over a page, so longer words go below their row.
_DRAFTS = "The computer wrote the words marked Draft. Nobody has checked them yet, and they may be wrong."


def as_pdf(selection: Selection, reporter: Reporter) -> bytes:
    selection.require_one_file()
    drawable = _register_fonts()
    story: list[Flowable] = []
    undrawable: set[str] = set()
    for told in selection:
        events = [*told.told, *told.routine]
        story += [PageBreak(), _text(long_date(told.day), _TITLE)]
        story.append(_text(told.summary + " (Draft)" * told.is_draft, _SUMMARY))
        explanations = [selection.notice, _DRAFTS if any(event.status == "draft" for event in events) else None]
        story += [_text(explanation, _SMALL) for explanation in explanations if explanation]
        story += _in_pairs(selection, told.told)
        story += [_text("The rest of the day", _WHEN)] * bool(told.routine)
        story += [_text(f"{_when(event)}: {event.caption} {event.note}", _SMALL) for event in told.routine]
        words = "".join(event.caption + event.note for event in events)
        undrawable |= set(filter(str.isprintable, words)) - drawable
    if undrawable:
        reporter.warn(
            f"The PDF's font cannot draw {' '.join(sorted(undrawable)[:20])}; to keep them, export html and print that."
        )
    content = io.BytesIO()
    margins = dict.fromkeys(["leftMargin", "rightMargin", "topMargin", "bottomMargin"], _MARGIN)
    book = SimpleDocTemplate(content, pagesize=A4, title="My diary", author="", **margins)  # type: ignore[arg-type]
    book.build(story[1:] or [_text("There are no days yet.", _CAPTION)])
    return content.getvalue()


@cache
def _register_fonts() -> set[str]:
    """Gives the characters that they can draw."""
    package = find_spec("matplotlib")
    assert package and package.origin
    for name in ("DejaVuSans-Bold", "DejaVuSans"):
        font = TTFont(name, Path(package.origin).parent / "mpl-data" / "fonts" / "ttf" / f"{name}.ttf")
        pdfmetrics.registerFont(font)
    return set(map(chr, font.face.charToGlyph))


def _text(text: str, style: ParagraphStyle) -> Paragraph:
    return Paragraph("<br/>".join(map(escape, text.splitlines())), style)


def _when(event: Event) -> str:
    return time_span(event) + " · Draft" * (event.status == "draft") + " · Private" * event.private


def _in_pairs(selection: Selection, events: Sequence[Event]) -> Iterator[Flowable]:
    style = [
        ("LEFTPADDING", (0, 0), (-1, -1), 0),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 10),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
    ]
    for first in range(0, len(events), 2):
        cells, below = [], []
        for event in events[first : first + 2]:
            files = [io.BytesIO(selection.jpeg(photo)) for photo in event.as_shown().pictures[:1]]
            images = [Image(file, _COLUMN - 14, 0.75 * (_COLUMN - 14), kind="proportional") for file in files]
            words = [_text(event.caption, _CAPTION), _text(event.note, _SMALL)]
            is_short = len(said := event.caption + event.note) <= _LONGEST_BESIDE and said.count("\n") < 5
            cells.append([_text(_when(event), _SMALL), *images, *(words if is_short else [])])
            below += [] if is_short else [_text(_when(event), _WHEN), *words]
        yield Table([cells], _COLUMN, style=style, hAlign="LEFT")
        yield from below
