"""The diary as web pages that open from disk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from pathlib import Path

import jinja2

from feature_extraction._atomic import write_whole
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


def long_date(day: str) -> str:
    parsed = date.fromisoformat(day)
    return f"{parsed:%A} {parsed.day} {parsed:%B %Y}"


def time_span(event: Event) -> str:
    start, end = clock_time(event.start), clock_time(event.end)
    return start if start == end else f"{start} to {end}"


def part_of_day(event: Event) -> str:
    hour = event.start.hour
    return "Night" if hour < 4 or hour >= 22 else "Morning" if hour < 12 else "Afternoon" if hour < 18 else "Evening"


def days_beside(day: str, days: Sequence[str]) -> tuple[str | None, str | None]:
    position = days.index(day)
    return days[position - 1] if position else None, next(iter(days[position + 1 :]), None)


def render(template: str, notice: str | None, url: PhotoUrl, **values: object) -> bytes:
    page = _templates().get_template(template)
    return page.render(url=url, notice=notice, **values).encode()


def render_day(notice: str | None, day: str, events: Sequence[Event], days: Sequence[str], url: PhotoUrl) -> bytes:
    earlier, later = days_beside(day, days)
    return render("day.html", notice, url, day=day, events=events, earlier=earlier, later=later)


def pages_folder(library: Library) -> Path:
    return library.folder / "pages"


def write_changed_pages(library: Library) -> list[str]:
    """Brings the library's own pages up to date, and gives the days whose pages had changed."""
    folder, notice = pages_folder(library), library.setting("notice")

    def url(photo: Photo) -> str:
        return f"../{library.copy_path(photo.digest).relative_to(library.folder).as_posix()}"

    with library.transaction():
        days = list_days(library)
        written = {path.stem for path in folder.glob("????-??-??.html")}
        held = set(days)
        changed = set(library.column("SELECT day FROM days WHERE NOT page_is_current")) | (held - written)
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
                library.run("UPDATE days SET page_is_current = 1, card = ? WHERE day = ?", card.decode(), day)
            else:
                (folder / f"{day}.html").unlink(missing_ok=True)
                library.run("DELETE FROM days WHERE day = ?", day)
        if stale or not (folder / "index.html").exists():
            # Cards are kept, so that the index of years of days does not read them all again.
            cards = library.rows("SELECT day, card FROM days ORDER BY day DESC")
            write_whole(folder / "index.html", render("index.html", notice, url, cards=cards))
    return sorted(changed & held)


def clock_time(moment: datetime) -> str:
    return f"{moment.hour % 12 or 12}:{moment.minute:02}\N{NO-BREAK SPACE}{'am' if moment.hour < 12 else 'pm'}"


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
