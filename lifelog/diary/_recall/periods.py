"""Reads the time that a question is about. A time without a year, a month or a week is the latest that has been."""

import re
from calendar import monthrange
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from lifelog.diary._store.clock import DayOnly

WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905
MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_COUNTS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen".split()  # noqa: SIM905
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split()  # noqa: SIM905
# A diary day runs from hour 4 to hour 28.
_PARTS = {
    "after lunch": (13, 18),
    "before lunch": (4, 12.5),
    "after (?:dinner|supper)": (19, 28),
    "(?:at |around )?(?:lunch ?time|noon|midday)": (11.5, 15),
    "(?:at |around )?(?:dinner|supper|tea) ?time": (17, 22),
    "mornings?": (4, 12),
    "afternoons?": (12, 18),
    "evenings?": (17.5, 28),
    "nights?": (18, 28),
}
_FEASTS = {"christmas eve": (12, 24), "(?:at|on) christmas(?: day)?|christmas day": (12, 25)}
_FEASTS |= {"new year(?: s|s)? eve": (12, 31), "new year(?: s|s)? day": (1, 1)}
_OTHER_WORDS = """yesterday today tonight tomorrow morning afternoon evening night weekend week weeks month months year
    days last before after since between recently lately lunchtime fortnight often times""".split()  # noqa: SIM905
TIME_WORDS = frozenset([*WEEKDAYS, *MONTHS, *_COUNTS, *_ORDINALS, *_OTHER_WORDS])

_MONTH = rf"(?P<month>{'|'.join(MONTHS)}|{'|'.join(month[:3] for month in MONTHS)}|sept)"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"
_YEAR = r"(?: (?P<year>(?:19|20)\d\d))?"
_COUNT = rf"(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)}|an?|(?:a )?couple(?: of)?|(?:a )?few)"
_UNIT = r"(?P<unit>day|night|week|fortnight|month|year)s?"
_DAYS_IN = {"day": 1, "night": 1, "week": 7, "fortnight": 14, "month": 30, "year": 365}
_CLOCK = re.compile(
    r"\b(?:(?P<lead>at|around|about|before|after) )?(?P<hour>[012]?\d|" + "|".join(_COUNTS[:12]) + r")"
    r"(?:[:.](?P<minute>[0-5]\d))? ?(?P<half>[ap] ?m|o ?clock)?(?!\S)"
)
_Days = tuple[date, date]


class UnclearDate(ValueError):
    """The words give no date, or could give two."""


@dataclass(frozen=True)
class Period:
    """Some diary days, and perhaps some hours of each."""

    first: date
    last: date
    hours: tuple[float, float] | None = None
    part: str = ""  # The hours, as they were asked for.
    moment: float | None = None  # The hour, if a clock time was given.

    @property
    def has_days(self) -> bool:
        return self.first > date.min

    def holds(self, start: datetime, end: datetime) -> bool:
        return overlaps(self.hours, start, end)

    def hours_from(self, start: datetime, end: datetime) -> float:
        """Says how far its moment is from a stretch of time."""
        begins, ends = _hours_of(start, end)
        return 0 if self.moment is None else max(begins - self.moment, self.moment - ends, 0)


def overlaps(hours: tuple[float, float] | None, start: datetime, end: datetime) -> bool:
    """Says whether some of the time from `start` to `end` falls in these hours of a diary day."""
    if hours is None:
        return True
    begins, ends = _hours_of(start, end)
    return begins < hours[1] and ends >= hours[0] and not isinstance(start, DayOnly)


def _hours_of(start: datetime, end: datetime) -> tuple[float, float]:
    begins = (start.hour - 4) % 24 + 4 + start.minute / 60
    return begins, begins + (end - start) / timedelta(hours=1)


def read_period(text: str, today: date, days: Container[str]) -> tuple[Period, str]:
    """Takes words in lower case, and gives their period and the other words. `days` are those that have photos."""
    text = _with_digits(text)
    text = re.sub(r"\b(last|to|this|yesterday) ?(night|morning|afternoon|evening)\b", _day_and_part, text)
    weekdays = "|".join([*WEEKDAYS, r"(?:(?<=\bon )|(?<=last ))(?:sat|sun|wed)"])
    named = list(re.finditer(rf"\b(?:(last|this|past) )?({weekdays})s?\b(?! school)", text))
    for weekday in named:
        text = _blank(text, weekday)
    spans: list[tuple[int, _Days]] = []
    for pattern, resolve in _rules(today):
        while found := re.search(rf"\b(?:{pattern})(?!\S)", text):
            try:
                spans.append((found.start(), resolve(found)))
            except (ValueError, OverflowError) as error:
                raise UnclearDate(found[0]) from error
            text = _blank(text, found)
    is_range = bool(re.search(r"\b(between|from|until|till)\b", text))
    if named and (not spans or (is_range and len(spans) == 1)):
        spans += [(own.start(), (_weekday(own, today, days),) * 2) for own in named]
        if is_range and len(named) == 2 and spans[0][1] > spans[1][1]:  # From Friday to Monday, asked on a Saturday.
            spans[0] = spans[0][0], (spans[0][1][0] - timedelta(7),) * 2
    elif named and len(spans) == 1 and (own := spans[0][1])[0] < own[1] <= own[0] + timedelta(6):
        inside = [own[0] + timedelta((_number_of(one[2], WEEKDAYS) - own[0].weekday()) % 7) for one in named]
        spans = [(spans[0][0], (min(inside), max(inside)))]
    period = Period(date.min, today)
    if spans:
        period = Period(min(own[0] for _, own in spans), max(own[1] for _, own in spans))
        if found := re.search(r"\b(since|before|after)(?: the)?$", text[: min(spans)[0]].rstrip()):
            period, text = _beside(period, found[1], today), _blank(text, found)
    return _with_hours(period, " ".join(re.sub(r"\b(between|until|till)\b", "", text).split()))


def _rules(today: date) -> Iterator[tuple[str, Callable[[re.Match[str]], _Days]]]:
    def back(first: int, last: int) -> _Days:
        return today - timedelta(first), today - timedelta(last)

    def dated(found: re.Match[str]) -> _Days:
        parts = found.groupdict()
        month = parts.get("month") and _number_of(parts["month"], MONTHS) + 1
        return (_latest(today, int(parts["day"]), month or None, parts.get("year")),) * 2

    def numbered(found: re.Match[str]) -> _Days:
        low, high = sorted((int(found[1]), int(found[2])))
        if low != high and high <= 12:
            raise ValueError("Either number could be the month.")
        return (_latest(today, high, low, found[3]),) * 2

    def month_named(found: re.Match[str]) -> _Days:
        first = _latest(today, 1, _number_of(found["month"], MONTHS) + 1, found["year"])
        return _month(first, 12 * (found[0].startswith("last") and first == today.replace(day=1)))

    def ago(found: re.Match[str]) -> _Days:
        count, unit = _count(found["count"]), found["unit"]
        if unit in ("month", "year"):
            return _month(today, count * (12 if unit == "year" else 1))
        days = count * _DAYS_IN[unit]
        slack = 2 if "few" in found["count"] else 3 if days > 7 and unit != "day" and not found["exactly"] else 0
        return back(days + slack, days - slack)

    weekday, since_saturday = today.weekday(), (today.weekday() - 5) % 7
    yield r"([12]\d{3})[-/.](\d\d?)[-/.](\d\d?)", lambda found: (date(*map(int, found.groups())),) * 2
    yield r"(\d\d?)(?:/|[-.](?=\d\d?[-.]))(\d\d?)(?:[-/.]([12]\d{3}|\d\d))?", numbered
    yield rf"{_DAY} (?:of )?{_MONTH}{_YEAR}", dated
    yield rf"{_MONTH} (?:the )?{_DAY}{_YEAR}", dated
    yield r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)(?! time)(?: of this month)?", dated
    yield r"on the (?P<day>[0-3]?\d)(?! o clock)", dated
    for feast, (month, day) in _FEASTS.items():
        yield feast, lambda _: (_latest(today, day, month),) * 2  # noqa: B023 (each is used before the next is made)
    # May, June and April are also people.
    yield rf"(?:(?:in|during|last|this|of) |(?<=since )|(?<=from )|^(?=\w+( \d+)?$)){_MONTH}{_YEAR}", month_named
    yield r"(?:in|during) ((?:19|20)\d\d)", lambda found: (date(int(found[1]), 1, 1), date(int(found[1]), 12, 31))
    yield r"day before (?:yesterday|last)", lambda _: back(2, 2)
    yield rf"{_COUNT} {_UNIT} (?:ago|back)(?P<exactly> today)?", ago
    yield rf"(?:last|past) {_COUNT} {_UNIT}", lambda own: back(_count(own["count"]) * _DAYS_IN[own["unit"]], 0)
    yield r"week before last", lambda _: back(weekday + 14, weekday + 8)
    yield r"weekend before last", lambda _: back(*(since_saturday + 7 + 7 * (weekday > 4) - own for own in (0, 1)))
    yield rf"(?:past|the last(?! day)|last(?= fortnight)) {_UNIT}", lambda found: back(_DAYS_IN[found["unit"]], 0)
    yield r"last week ?end", lambda _: back(*(since_saturday + 7 * (weekday > 4) - own for own in (0, 1)))
    yield r"week ?end", lambda _: back(since_saturday, since_saturday - 1)
    yield r"last week", lambda _: back(weekday + 7, weekday + 1)
    yield r"(?:this|my|the) week", lambda _: back(weekday, 0)
    yield r"(last|this) month", lambda found: _month(today, found[1] == "last")
    yield r"last year", lambda _: (date(today.year - 1, 1, 1), date(today.year - 1, 12, 31))
    yield r"this year", lambda _: (date(today.year, 1, 1), today)
    yield r"(?<!most )recently|lately|the other day", lambda _: back(14, 0)
    yield r"yesterdays?", lambda _: back(1, 1)
    yield r"todays?", lambda _: back(0, 0)


def _with_digits(text: str) -> str:
    """Speech gives "the seventeenth". "The first" is a date only where nothing else follows, or a month does."""

    def number(found: re.Match[str]) -> str:
        tens = {"twenty": 20, "thirty": 30}.get(found[1], 0)
        return f"{tens + _ORDINALS.index(found[2]) + 1}th"

    text = re.sub(rf"\b(?:(twenty|thirty) )?({'|'.join(_ORDINALS[2:])})\b", number, text.replace("thirtieth", "30th"))
    text = re.sub(r"\b(twenty|thirty) (first|second)\b", number, text)
    text = re.sub(rf"\b(half past|half|quarter past|quarter to) (\d\d?|{'|'.join(_COUNTS)})\b", _clock_time, text)
    return re.sub(rf"(?<=\bthe )()(first|second)(?=$| (?:of )?(?:{'|'.join(MONTHS)}))", number, text)


def _clock_time(found: re.Match[str]) -> str:
    hour = _count(found[2])
    return {"quarter past": f"{hour}:15", "quarter to": f"{hour - 1 or 12}:45"}.get(found[1], f"{hour}:30")


def _day_and_part(found: re.Match[str]) -> str:
    return f"{'yesterday' if found[1] in ('last', 'yesterday') else 'today'} {found[2]}"


def _blank(text: str, found: re.Match[str]) -> str:
    """Keeps the places of the other words."""
    return text[: found.start()] + " " * len(found[0]) + text[found.end() :]


def _number_of(name: str, names: list[str]) -> int:
    return [own[:3] for own in names].index(name[:3])


def _count(words: str) -> int:
    if words in _COUNTS:
        return _COUNTS.index(words) + 1
    return int(words) if words.isdecimal() else 2 if "couple" in words else 4 if "few" in words else 1


def _weekday(found: re.Match[str], today: date, days: Container[str]) -> date:
    """On a Sunday, "Sunday" is a week ago, unless today's photos are in already."""
    is_today = found[1] == "this" or (not found[1] and today.isoformat() in days)
    return today - timedelta((today.weekday() - _number_of(found[2], WEEKDAYS)) % 7 or (0 if is_today else 7))


def _latest(today: date, day: int, month: int | None = None, year: str | None = None) -> date:
    if year and month:
        return date(int(year) + 2000 * (len(year) == 2), month, day)
    for first, last in (_month(today, back) for back in range(12 * 8)):  # Leap days are at most eight years apart.
        if month in (None, first.month) and day <= last.day and first.replace(day=day) <= today:
            return first.replace(day=day)
    raise ValueError(day)


def _month(day: date, back: int) -> _Days:
    year, month = divmod(day.year * 12 + day.month - 1 - back, 12)
    return date(year, month + 1, 1), date(year, month + 1, monthrange(year, month + 1)[1])


def _beside(period: Period, side: str, today: date) -> Period:
    if side == "before":
        return Period(date.min, period.first - timedelta(1))
    return Period(period.first if side == "since" else period.last + timedelta(1), today)


def _with_hours(period: Period, text: str) -> tuple[Period, str]:
    for pattern, hours in _PARTS.items():
        if found := re.search(rf"\b{pattern}\b", text):
            period, text = replace(period, hours=hours, part=found[0]), _blank(text, found)
            break
    for found in _CLOCK.finditer(text):
        hour, half = _count(found["hour"]), (found["half"] or " ")[0]
        is_bare_hour = found["lead"] and not text[found.end() :].strip().startswith(("of", "time"))
        if hour > 23 or not (found["minute"] or found["half"] or is_bare_hour):
            continue
        is_late = half == "p" or (half != "a" and (period.hours[0] >= 12 if period.hours else hour < 7 or hour == 12))
        hour = hour % 12 + 12 * is_late if 0 < hour <= 12 else hour
        at = (hour - 4) % 24 + 4 + int(found["minute"] or 0) / 60
        hours = {"before": (4, at), "after": (at, 28)}.get(found["lead"], (at - 0.5, at + 0.5))
        lead = found["lead"] if found["lead"] in ("before", "after") else "around"
        part = f"{lead} {hour % 12 or 12}:{found['minute'] or '00'}\N{NO-BREAK SPACE}{'am' if hour < 12 else 'pm'}"
        return replace(period, hours=hours, part=part, moment=at if lead == "around" else None), _blank(text, found)
    return period, text
