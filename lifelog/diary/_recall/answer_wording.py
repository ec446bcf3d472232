"""The sentences of answers. They quote the diary and never say yes or no, since a camera misses things."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby

from feature_extraction._reporting import counted
from lifelog.diary._output.wording import clock_time, long_date
from lifelog.diary._recall.acquaintances import Person
from lifelog.diary._recall.matching import Ground, Match
from lifelog.diary._recall.questions import Question
from lifelog.diary._recall.vocabulary import pattern_of, stems
from lifelog.diary._store.records import Event

_UNCHECKED = "Nobody has checked this draft yet."
_ASK_SOMEONE = "Photos are no proof, so please check with someone."
_MOST_LISTED = 4
_PARTS = {own: f"in the {own}" for own in ("morning", "afternoon", "evening")} | {"night": "at night"}


@dataclass(frozen=True)
class Wording:
    """Words the answers to one question."""

    question: Question
    today: date

    @staticmethod
    def beyond_the_diary(today: date | None) -> str:
        opening = f"Today is {long_date(today.isoformat())}." if today else "I can only tell you what is in your diary."
        return f"{opening} You could ask me, “What did I do yesterday?”"

    @staticmethod
    def unclear_date(words: str) -> str:
        return f"I am not sure which day “{words}” is. Please give the day and the month's name, as in “17 May”."

    def no_photos(self) -> str:
        return self._ended(f"There are no photos {self._of_period() or 'in your diary yet'}.")

    def not_seen(self, checked_only: bool, meals: Sequence[Match]) -> str:
        where = "the checked part of your diary" if checked_only else "the photos"
        told = f"I didn't see that in {where} {self._of_period()}".rstrip()
        times = [clock_time(start) for start, _ in sorted(map(_span, meals))]
        told += f", but I saw a meal at {_listed(times, 'other times')}." if meals else "."
        return self._ended(told, any(own.ground < Ground.PERSON for own in meals))

    def nobody_known(self) -> str:
        return self._ended(f"I didn't see anyone whose name I know in the photos {self._of_period()}".rstrip() + ".")

    def only_photos(self) -> str:
        return f"Here are some photos {self._of_period()}".rstrip() + ". Nobody has written about them yet."

    def highlights(self, events: Sequence[Event], placed: Sequence[Event] = ()) -> str:
        days = [[*own] for _, own in groupby(sorted(events, key=lambda own: own.start), lambda own: own.day)]
        at = f", at {clock_time(events[0].start)}" if len(events) == 1 else ""
        told = [
            f"{self._on(own[0].day)}{at}{'' if count else ', your diary says'}: {_quoted(*(one.text for one in own))}"
            for count, own in enumerate(days)
        ]
        if places := list(dict.fromkeys(map(_where, placed))):
            told.append(f"It puts you {_listed(places, 'elsewhere')}.")
        return self._ended(" ".join(told), any(own.status != "confirmed" for own in events))

    def occasion(self, match: Match, others: Sequence[Match], things: Sequence[str]) -> str:
        """Tells the event that answers, with any `things` that its words lack, and says when the others were."""
        event, words, is_best = match.event, self._words_of(match), self.question.order == "best"
        start, end = map(clock_time, _span(match))
        when = f"{self._on(event.day, is_best)}, {f'at {start}' if start == end else f'from {start} to {end}'}"
        if self.question.wish == "where" and event.place:
            when += f", {_where(event)}"
        seen = [sign.label for sign in match.signs if sign.ground == Ground.PHOTOS]
        seen = [*(own for own in things if own not in seen and own.split()[-1] not in words), *seen]
        parts = [f"your diary says: {_quoted(words)}"] if words else []
        parts += [f"the photos seem to show {_listed(seen)}."] if seen else []
        opening = f"{when}, {parts.pop(0)}" if is_best else f"The {self.question.order} time in your diary was {when}."
        if others and all(own.event.day == event.day for own in others):
            times = [clock_time(start) for start, _ in sorted(map(_span, others))]
            parts.append(f"I saw that at {_listed(times, 'other times')} too.")
        elif others:
            parts.append(f"I saw that on {self._days([own for own in others if own.event.day != event.day])} too.")
        is_draft = bool(seen) or any(own.ground < Ground.PERSON for own in [match, *others])
        return self._ended(" ".join([opening, *map(_capital, parts)]), is_draft)

    def count(self, occasions: Sequence[Match], is_complete: bool) -> str:
        times = {1: "once", 2: "twice"}.get(len(occasions), f"{len(occasions)} times")
        least, days = "" if is_complete else "at least ", self._days(occasions)
        told = f"I saw that {least}{times} in your diary, on {days}."
        if self.question.counts_days:
            told = f"I saw that on {least}{counted(len(occasions), 'day')} of your diary: {days}."
        return self._ended(told, any(own.ground < Ground.PERSON for own in occasions))

    def company(self, present: Sequence[str], mentioned: Sequence[str], events: Sequence[Event], is_draft: bool) -> str:
        when = self._on(events[0].day) if len({own.day for own in events}) == 1 else self._in_period()
        at = f", at {clock_time(events[0].start)}" if self.question.subjects and len(events) == 1 else ""
        parts = [f"has you with {_listed(present, most=6)}"] if present else []
        parts += [f"mentions {_listed(mentioned)}"] if mentioned else []
        return self._ended(f"{when}{at}, your diary {', and '.join(parts)}.", is_draft)

    @staticmethod
    def identity(person: Person) -> str:
        """Gives a sentence and a space, or nothing if their relation is not known."""
        relation = re.sub(r"^my ", "", person.relation, flags=re.IGNORECASE)
        owner = "" if re.match(r"(an?|the|our) |[A-Z]", relation) else "your "
        return f"{person.name} is {owner}{relation}. " if relation else ""

    def _words_of(self, match: Match) -> str:
        """Gives what is written that bears on the question: the caption, and the sentences of a note that name it."""
        event, patterns = match.event, [pattern_of(own.phrases) for own in self.question.subjects]
        if all(sign.ground == Ground.PHOTOS for sign in match.signs):
            return event.confirmed_text
        lacking = [own for own in patterns if not own.search(stems(event.confirmed_text))]
        noted = [own for own in re.split(r"(?<=[.!?])\s+|\n", event.note) if any(p.search(stems(own)) for p in lacking)]
        is_drafted = any(sign.ground == Ground.DRAFT for sign in match.signs)
        return " ".join(filter(None, [event.text if is_drafted else event.confirmed_text, *noted[:2]]))

    def _ended(self, told: str, is_draft: bool = False) -> str:
        return " ".join([told, *[_UNCHECKED] * is_draft, *[_ASK_SOMEONE] * self.question.needs_checking])

    def _days(self, matches: Sequence[Match]) -> str:
        days = sorted({own.event.day for own in matches})
        return _listed([self._day(day) for day in (days if len(days) <= _MOST_LISTED else days[::-1])], "earlier days")

    def _day(self, day: str) -> str:
        return long_date(day).removesuffix(f" {self.today.year}")

    def _on(self, day: str, begins: bool = True) -> str:
        words = {0: "today, ", 1: "yesterday, "}.get((self.today - date.fromisoformat(day)).days, "on ")
        return (_capital(words) if begins else words) + self._day(day)

    def _in_period(self) -> str:
        return _capital(self._of_period()) if self.question.period.has_days else "Lately"

    def _of_period(self) -> str:
        period = self.question.period
        part = period.part.removesuffix("s")
        first, last = (self._day(day.isoformat()) for day in (period.first, min(period.last, self.today)))
        if period.first >= min(period.last, self.today):
            days = f"of {self._on(period.first.isoformat(), False).removeprefix('on ')}"
            return f"{days}, {_PARTS.get(part, part)}" if part else days
        if period.has_days:
            return f"from {first} to {last}"
        return f"up to {last}" if period.last < self.today else ""


def _span(match: Match) -> tuple[datetime, datetime]:
    """What only the photos show has their times, since it may be a moment in a long event."""
    shown = [photo.taken for sign in match.signs for photo in sign.photos if sign.ground == Ground.PHOTOS]
    return (min(shown), max(shown)) if shown else (match.event.start, match.event.end)


def _where(event: Event) -> str:
    return f"at {event.named_place}" if event.named_place else f"in {event.town}"


def _quoted(*texts: str) -> str:
    sentences = (" ".join(text.split()) for text in texts)
    return "“" + " ".join(own + "." * own[-1].isalnum() for own in sentences) + "”"


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]


def _listed(items: Sequence[str], more: str = "others", most: int = _MOST_LISTED) -> str:
    *first, last = [*items[:most], *[more] * (len(items) > most)]
    return f"{', '.join(first)} and {last}" if first else last
