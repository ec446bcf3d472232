"""Words dates, times and notices for the pages, the exports and the app."""

from collections.abc import Sequence
from datetime import date, datetime

from lifelog.diary._store.clock import is_timed
from lifelog.diary._store.records import Event

WHAT_IS_KEPT = {
    "people": (
        "Lifelog measures each face in the photos, to tell people apart, and keeps the measurements on this computer. "
        "Those of anyone whom you do not name are erased after 30 days. Ask the wearer first, and each person before "
        "you name them."
    ),
    "places": (
        "Lifelog keeps on this computer where each photo was taken, which shows where the wearer lives and goes. "
        "The diary gives only the names of places. Ask the wearer first."
    ),
}


def clock_time(moment: datetime) -> str:
    """Words a time so that it can follow "at" or "from"."""
    if not is_timed(moment):
        return "an unknown time"
    return f"{moment.hour % 12 or 12}:{moment.minute:02}\N{NO-BREAK SPACE}{'am' if moment.hour < 12 else 'pm'}"


def time_stamp(moment: datetime) -> str:
    """Words a time for the terminal."""
    return f"{moment:%Y-%m-%d %H:%M}" if is_timed(moment) else f"{moment:%Y-%m-%d} (time unknown)"


def long_date(day: str) -> str:
    parsed = date.fromisoformat(day)
    return f"{parsed:%A} {parsed.day} {parsed:%B %Y}"


def date_span(first: str, last: str) -> str:
    """Words a range of days, as in "8 to 14 May 2015"."""
    start, end = date.fromisoformat(first), date.fromisoformat(last)
    if start == end:
        return long_date(first)
    differing = f" {start:%B %Y}" if start.year != end.year else f" {start:%B}" if start.month != end.month else ""
    return f"{start.day}{differing} to {end.day} {end:%B %Y}"


def time_span(event: Event) -> str:
    if not event.time_is_known:
        return "time unknown"
    start, end = clock_time(event.start), clock_time(event.end)
    return start if start == end else f"{start} to {end}"


def part_of_day(event: Event) -> str:
    if not event.time_is_known:
        return "That day"
    hour = event.start.hour
    return "Night" if hour < 4 or hour >= 22 else "Morning" if hour < 12 else "Afternoon" if hour < 18 else "Evening"


def days_beside(day: str, days: Sequence[str]) -> tuple[str | None, str | None]:
    position = days.index(day)
    return days[position - 1] if position else None, next(iter(days[position + 1 :]), None)


def describe_shift(seconds: int) -> str:
    hours, minutes = divmod(round(abs(seconds) / 60), 60)
    return f"{'-' if seconds < 0 else '+'}{hours}:{minutes:02}"
