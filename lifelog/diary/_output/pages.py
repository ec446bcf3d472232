"""The diary as web pages that open from disk."""

import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

import jinja2

from feature_extraction._atomic import write_whole
from lifelog.diary._output.wording import days_beside, long_date, part_of_day, time_span
from lifelog.diary._store import day_state
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import Event, Photo, list_days, read_day

PhotoUrl = Callable[[Photo], str]


@dataclass(frozen=True)
class DayCard:
    """What the index shows of a day."""

    day: str
    cover: Event | None

    @classmethod
    def of(cls, day: str, events: Sequence[Event]) -> "DayCard":
        pictured = (event for event in events if event.pictures and not event.private)
        cover = max(pictured, key=lambda event: (event.highlight, len(event.photos)), default=None)
        return cls(day, cover)


def render(template: str, notice: str | None, url: PhotoUrl, **values: object) -> bytes:
    page = _templates().get_template(template)
    return page.render(url=url, notice=notice, **values).encode()


def render_day(notice: str | None, day: str, events: Sequence[Event], days: Sequence[str], url: PhotoUrl) -> bytes:
    earlier, later = days_beside(day, days)
    return render("day.html", notice, url, day=day, events=events, earlier=earlier, later=later)


def pages_folder(library_folder: Path) -> Path:
    return library_folder / "pages"


def write_changed_pages(library: Library) -> list[str]:
    """Brings the library's own pages up to date, and gives the days whose pages had changed."""
    try:
        return _write_changed_pages(library)
    except (OSError, sqlite3.OperationalError):
        # An outdated page may show what is now private, and deleting it needs no room on the disk.
        for name in ["index", *day_state.days_with_outdated_pages(library)]:
            (pages_folder(library.folder) / f"{name}.html").unlink(missing_ok=True)
        raise


def _write_changed_pages(library: Library) -> list[str]:
    folder, notice = pages_folder(library.folder), library.setting("notice")

    def url(photo: Photo) -> str:
        return f"../{library.copy_path(photo.digest).relative_to(library.folder).as_posix()}"

    with library.transaction():
        days = list_days(library)
        written = {path.stem for path in folder.glob("????-??-??.html")}
        held = set(days)
        changed = set(day_state.days_with_outdated_pages(library)) | (held - written)
        # A page links to the days on each side, so it changes when they come or go.
        everything = sorted({*days, *written})
        stale = set(changed)
        for position, day in enumerate(everything):
            if (day in written) != (day in held):
                stale.update(everything[max(position - 1, 0) : position + 2])
        for day in stale:
            if day in held:
                events = read_day(library, day, include_private=False)
                write_whole(folder / f"{day}.html", render_day(notice, day, events, days, url))
                card = render("card.html", notice, url, card=DayCard.of(day, events))
                day_state.finish_page(library, day, card.decode())
            else:
                (folder / f"{day}.html").unlink(missing_ok=True)
                day_state.drop_empty_day(library, day)
        if stale or not (folder / "index.html").exists():
            # Cards are kept, so that the index of years of days does not read them all again.
            cards = day_state.index_cards(library)
            write_whole(folder / "index.html", render("index.html", notice, url, cards=cards))
    return sorted(changed & held)


def sweep_pages(library: Library) -> None:
    write_changed_pages(library)
    for unfinished in pages_folder(library.folder).glob(".*.tmp"):
        unfinished.unlink(missing_ok=True)


def outdate_all_pages(library: Library) -> None:
    day_state.mark_all_pages(library)
    (pages_folder(library.folder) / "index.html").unlink(missing_ok=True)


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("lifelog.apps", "diary_pages"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        long_date=long_date,
        month=lambda day: f"{date.fromisoformat(day):%B %Y}",
        time_span=time_span,
        part_of_day=part_of_day,
    )
    return environment
