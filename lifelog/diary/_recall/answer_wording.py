"""The sentences of answers. They quote the diary and never say yes or no, since a camera misses things."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from lifelog.diary._output.wording import clock_time, long_date
from lifelog.diary._recall.acquaintances import Person
from lifelog.diary._recall.matching import Ground, Match
from lifelog.diary._recall.questions import Question
from lifelog.diary._recall.vocabulary import pattern_of, stems
from lifelog.diary._store.records import Event

_UNCHECKED = "Nobody has checked this draft yet."
_ASK_SOMEONE = "Photos are no proof, so please check with someone."
_MOST_LISTED = 4
_PARTS_OF_A_DAY = ("morning", "afternoon", "evening", "night")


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

    def not_seen(self, checked_only: bool) -> str:
        where = "the checked part of your diary" if checked_only else "the photos"
        return self._ended(f"I didn't see that in {where} {self._of_period()}".rstrip() + ".")

    def nobody_known(self) -> str:
        return self._ended(f"I didn't see anyone whose name I know in the photos {self._of_period()}".rstrip() + ".")

    def only_photos(self) -> str:
        return f"Here are some photos {self._of_period()}".rstrip() + ". Nobody has written about them yet."

    def highlights(self, events: Sequence[Event], places: Sequence[str] = ()) -> str:
        events = sorted(events, key=lambda own: own.start)
        if len({own.day for own in events}) == 1:
            at = f", at {clock_time(events[0].start)}," if len(events) == 1 else ","
            told = f"{self._on(events[0].day)}{at} your diary says: {_quoted(*(own.text for own in events))}"
        else:
            told = "Your diary says, " + " ".join(
                f"{self._on(own.day, at > 0)}: {_quoted(own.text)}" for at, own in enumerate(events)
            )
        where = f"The places that I know are {_listed(places)}. " if len(places) > 1 else ""
        where = f"The place that I know is {places[0]}. " if len(places) == 1 else where
        return self._ended(f"{told} {where}".rstrip(), any(own.status != "confirmed" for own in events))

    def occasion(self, matches: Sequence[Match], others: Sequence[Sequence[Match]], things: Sequence[str]) -> str:
        """Tells the occasion that answers, by its best event, and when the others were."""
        match, event = matches[0], matches[0].event
        lead = {"first": "The first time in your diary was ", "last": "The last time in your diary was "}
        opening = lead.get(self.question.order, "") + self._on(event.day, self.question.order == "best")
        opening += f", {self._times(matches)}"
        place = f", at {event.named_place}" if event.named_place else f", in {event.town}" if event.town else ""
        opening += place if self.question.wish == "where" else ""
        words = self._words_of(match)
        seen = [sign.label for sign in match.signs if sign.ground == Ground.PHOTOS]
        seen = [*(own for own in things if own not in seen and own.split()[-1] not in words), *seen]
        link = ". " if self.question.order != "best" else ", "
        parts = [f"your diary says: {_quoted(words)}"] if words else []
        parts += [f"the photos seem to show {_listed(seen)}."] if seen else []
        told = opening + link + " ".join(_capital(own) if at or link == ". " else own for at, own in enumerate(parts))
        if others:
            is_same_day = all(own[0].event.day == event.day for own in others)
            times = [clock_time(_span(own)[0]) if is_same_day else self._day(own[0].event.day) for own in others]
            told += f" See also {_listed(list(dict.fromkeys(times)), 'other times')}."
        is_draft = any(own.ground < Ground.PERSON for own in (matches if others == [] else [match]))
        return self._ended(told, is_draft or bool(seen))

    def count(self, occasions: Sequence[Sequence[Match]], is_complete: bool) -> str:
        times = {1: "once", 2: "twice"}.get(len(occasions), f"{len(occasions)} times")
        days = list(dict.fromkeys(own[0].event.day for own in occasions))
        when = [self._day(day) for day in (days[::-1] if len(days) <= _MOST_LISTED else days)]
        told = f"I saw that {'' if is_complete else 'at least '}{times} in your diary: {_listed(when, 'other days')}."
        return self._ended(told, any(own[0].ground < Ground.PERSON for own in occasions))

    def company(self, names: Mapping[str, bool], events: Sequence[Event]) -> str:
        """`names` says of each whether a person wrote it."""
        when = self._on(events[0].day) if len({own.day for own in events}) == 1 else "In those days"
        at = f", at {clock_time(events[0].start)}" if self.question.subjects and len(events) == 1 else ""
        told = f"{when}{at}, your diary has you with {_listed(list(names), 'others', most=6)}."
        return self._ended(told, not all(names.values()))

    def identity(self, person: Person | None, matches: Sequence[Match]) -> str:
        relation = re.sub(r"^my ", "", person.relation, flags=re.IGNORECASE) if person else ""
        owner = "" if re.match(r"(an?|the|our) |[A-Z]", relation) else "your "
        return (f"{person.name} is {owner}{relation}. " if person and relation else "") + self.occasion(matches, [], [])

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

    def _times(self, matches: Sequence[Match]) -> str:
        start, end = map(clock_time, _span(matches))
        return f"at {start}" if start == end else f"from {start} to {end}"

    def _day(self, day: str) -> str:
        return long_date(day).removesuffix(f" {self.today.year}")

    def _on(self, day: str, begins: bool = True) -> str:
        words = {0: "today, ", 1: "yesterday, "}.get((self.today - date.fromisoformat(day)).days, "on ")
        return (_capital(words) if begins else words) + self._day(day)

    def _of_period(self) -> str:
        period = self.question.period
        part = period.part.removesuffix("s")
        first, last = (self._day(day.isoformat()) for day in (period.first, min(period.last, self.today)))
        if period.first >= min(period.last, self.today):
            days = f"of {self._on(period.first.isoformat(), False).removeprefix('on ')}"
            return f"of the {part} {days}" if part in _PARTS_OF_A_DAY else f"{days}, {part}" if part else days
        if period.has_days:
            return f"from {first} to {last}"
        return f"up to {last}" if period.last < self.today else ""


def _span(matches: Sequence[Match]) -> tuple[datetime, datetime]:
    """What only the photos show has their times, since it may be a moment in a long event."""
    times = [
        moment
        for own in matches
        for moment in (
            [photo.taken for sign in own.signs for photo in sign.photos if own.ground == Ground.PHOTOS]
            or [own.event.start, own.event.end]
        )
    ]
    return min(times), max(times)


def _quoted(*texts: str) -> str:
    sentences = (" ".join(text.split()) for text in texts)
    return "“" + " ".join(own + "." * own[-1].isalnum() for own in sentences) + "”"


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]


def _listed(items: Sequence[str], more: str = "others", most: int = _MOST_LISTED) -> str:
    *first, last = [*items[:most], *[more] * (len(items) > most)]
    return f"{', '.join(first)} and {last}" if first else last
