"""Chooses which clock reading to believe for a file, or says why none will do."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from lifelog.diary._ingest import capture_time
from lifelog.diary._store.clock import true_time

# A flat battery resets a clock to 1970, 1980 or 2000.
_EARLIEST_YEAR = 2001
_FUTURE_ALLOWED = timedelta(days=2)


class Undated(Exception):
    """The message is the cause and the cure, and reads the same for every file that it applies to."""


@dataclass
class Dating:
    zone: ZoneInfo
    shift: int = 0
    given_day: date | None = None
    _day_of_wrong_clock: date | None = None

    def clock_of(self, path: Path, recorded: datetime | None) -> datetime:
        """`recorded` is the time inside the file."""
        readings = [reading for reading in (recorded, capture_time.from_path(path)) if reading]
        for reading in readings:
            if self._is_possible(reading):
                return reading
        if readings:
            return self._on_given_day(readings[0])
        time_of_day = capture_time.time_in_name(path)
        if time_of_day is None:
            raise Undated("no capture time; put the date and time in the name, as in 20260131_143000")
        if self.given_day is None:
            raise Undated("a time in the name but no date; run again with --date YYYY-MM-DD")
        return datetime.combine(self.given_day, time_of_day)

    def _is_possible(self, reading: datetime) -> bool:
        try:
            moment = true_time(reading, self.shift, self.zone)
        except OverflowError:
            return False
        return moment.year >= _EARLIEST_YEAR and moment < datetime.now(UTC) + _FUTURE_ALLOWED

    def _on_given_day(self, wrong: datetime) -> datetime:
        """One --date can speak for only one of the camera's days."""
        self._day_of_wrong_clock = self._day_of_wrong_clock or wrong.date()
        if self.given_day and wrong.date() == self._day_of_wrong_clock:
            return datetime.combine(self.given_day, wrong.time())
        raise Undated(
            f"the date {wrong.date()}, so the camera's clock is wrong; run again with the true day as "
            "--date YYYY-MM-DD, then set the hour with 'lifelog fix-clock'"
        )
