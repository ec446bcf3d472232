"""What a camera's clock read when a file was made. A file's own dates say only when it was copied, so none is used."""

import re
from datetime import UTC, date, datetime, time
from pathlib import Path
from typing import Any

from PIL.ExifTags import Base

_DATE = r"(?<!\d)(?P<year>(?:19|20)\d\d)[-_.:/]?(?P<month>\d\d)[-_.:/]?(?P<day>\d\d)"
_TIME = (
    r"(?P<hour>\d\d?(?=\D)|\d\d)[-_.:h]?(?P<minute>\d\d)[-_.:m]?(?P<second>\d\d)"
    r"(?:\d{3})?(?!\d)(?:\s?(?P<half>[ap])m\b)?"
)
_TIMESTAMP = re.compile(rf"{_DATE}(?:[-_ T]|[ _]at[ _])?{_TIME}", re.IGNORECASE)
_TIME_IN_NAME = re.compile(rf"(?<!\d){_TIME}", re.IGNORECASE)


def from_exif(exif: dict[int, Any]) -> datetime | None:
    """Of EXIF's several dates and offsets, only these two are about the moment of capture."""
    clock = _timestamp(str(exif.get(Base.DateTimeOriginal, "")))
    offset = re.match(r"[+-](0\d|1[0-4]):[0-5]\d", str(exif.get(Base.OffsetTimeOriginal, "")), re.ASCII)
    return datetime.fromisoformat(f"{clock.isoformat()}{offset[0]}") if clock and offset else clock


def from_video_tags(tags: dict[str, str]) -> datetime | None:
    try:
        clock = datetime.fromisoformat(tags.get("com.apple.quicktime.creationdate") or tags.get("creation_time", ""))
    except ValueError:
        return None
    if not 1900 <= clock.year < 2100:  # As in names and EXIF.
        return None
    # GoPro writes its local time, and calls it UTC.
    return clock.replace(tzinfo=None) if "gopro" in tags.get("handler_name", "").lower() else clock


def from_path(path: Path) -> datetime | None:
    """A timestamp in the name, or a name that is a time inside folders that are a date."""
    if clock := _timestamp(path.stem):
        return clock.replace(tzinfo=UTC) if path.stem.upper().startswith("PXL_") else clock
    # Only a name that starts with a time counts here: IMG_101530 may be a counter.
    time_of_day = _time(_TIME_IN_NAME.match(path.stem))
    folders = path.absolute().parts[-4:-1]
    if time_of_day is None:
        return None
    if day := _date(re.fullmatch(_DATE, "/".join(folders))):
        return datetime.combine(day, time_of_day, UTC)  # The Narrative Clip's layout, which is in UTC.
    days = (_date(re.match(rf"{_DATE}(?!\d)", folder)) for folder in reversed(folders[-2:]))
    return next((datetime.combine(day, time_of_day) for day in days if day), None)


def time_in_name(path: Path) -> time | None:
    return next(filter(None, map(_time, _TIME_IN_NAME.finditer(path.stem))), None)


def _timestamp(text: str) -> datetime | None:
    for match in _TIMESTAMP.finditer(text):
        day, time_of_day = _date(match), _time(match)
        if day and time_of_day:
            return datetime.combine(day, time_of_day)
    return None


def _date(match: re.Match | None) -> date | None:
    try:
        return date(*map(int, match.group("year", "month", "day"))) if match else None
    except ValueError:
        return None


def _time(match: re.Match | None) -> time | None:
    if match is None:
        return None
    hour, minute, second = map(int, match.group("hour", "minute", "second"))
    if match["half"]:
        hour = hour % 12 + (12 if match["half"].lower() == "p" else 0)
    return time(hour, minute, second) if hour < 24 and minute < 60 and second < 60 else None
