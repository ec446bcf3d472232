"""Tells a day in a few sentences, made only of its captions, and says which events are worth telling."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, groupby
from statistics import mean
from typing import Self

from lifelog.diary._store.records import Event, Photo
from lifelog.models._things import read_things

_LEAST_TOLD, _MOST_TOLD = 5, 8
_ROUTINE_BELOW = 1.6  # Of an event's worth.
_MOST_SENTENCES, _MOST_IN_A_SENTENCE = 4, 2
_MOST_ASKED, _ASKED_ABOVE = 3, 0.7
_FIRST_SENTENCE = re.compile(r".*?(?:(?<!\b[A-Z])(?<!\b(?:Dr|Mr|Ms|St))(?<!\bMrs)[.!?。]+(?=\s|$)|$)")
_COMMON_OPENING = re.compile(r"^(?:A|An|The|There|It|My|Our|We|Some|Someone)\b")


@dataclass(frozen=True)
class ToldDay:
    """A day as it is told: its summary, the events that this names, and the routine that is folded away."""

    day: str
    events: Sequence[Event]  # All that were read, in order.
    told: Sequence[Event]
    summary: str

    @classmethod
    def of(cls, day: str, events: Sequence[Event]) -> Self:
        """Private events may be among them, and shape nothing."""
        tellable = (event for event in events if event.text and not (event.private or event.left_out))
        told = _worth_telling([event.without_private_photos() for event in tellable])
        return cls(day, events, told, _summary(told))

    @property
    def is_draft(self) -> bool:
        return any(event.status != "confirmed" for event in self.told)

    @property
    def routine(self) -> list[Event]:
        told = {event.id for event in self.told}
        return [event for event in self.events if event.id not in told and not event.left_out]

    @property
    def best_first(self) -> list[Event]:
        return sorted(self.told, key=worth, reverse=True)

    @property
    def pictures(self) -> list[Photo]:
        """The best picture of each event that is told, best first."""
        return [photo for event in self.best_first for photo in event.pictures[:1]]


def worth(event: Event) -> float:
    """Says how much an event is worth telling: about 1 for a corridor, and 5 for a long party."""
    seen = [photo for photo in event.photos if not (photo.is_blank or photo.private)]
    interest = mean(photo.interest for photo in seen) if seen else 3 if event.is_added else 0
    minutes = (event.end.timestamp() - event.start.timestamp()) / 60  # Clock times go back when summer time ends.
    things = (read_things().things.get(name) for name in event.details[:2])
    extras = (
        0.35 * sum(thing.worth for thing in things if thing)
        + bool(event.note)
        + 0.5 * bool(event.people)
        + 100 * event.starred
    )
    return (interest + 0.3) * (0.8 + 0.15 * math.log1p(minutes)) + extras


def ask_first(events: Sequence[Event]) -> list[Event]:
    """Chooses the events where an answer is worth most: those that matter, and that the model is least sure of.

    This is the thesis's sampling by estimated quality (5.5). Events that have been answered keep their places.
    """
    values = {event.id: event.doubt * min(worth(event), 5) for event in events if not (event.private or event.left_out)}
    asked = sorted((key for key in values if values[key] > _ASKED_ABOVE), key=lambda key: -values[key])[:_MOST_ASKED]
    return [event for event in events if event.id in asked]


def _worth_telling(events: list[Event]) -> list[Event]:
    best: list[Event] = []
    for event in sorted(events, key=worth, reverse=True):
        # "I walked." adds nothing to "I walked, and saw a canal."
        if event.starred or not any(f"{other.text[:-1]},".startswith(f"{event.text[:-1]},") for other in best):
            best.append(event)
    count = min(max(sum(worth(event) >= _ROUTINE_BELOW for event in best), _LEAST_TOLD), _MOST_TOLD)
    chosen = {event.id for event in best[: max(count, sum(event.starred for event in best))]}
    return [event for event in events if event.id in chosen]


def _summary(told: Sequence[Event]) -> str:
    named = {event.id for event in sorted(told, key=worth, reverse=True)[:_MOST_TOLD]}
    told = _with_each_town_once([event for event in told if event.id in named])
    groups = [(lead, list(own)) for lead, own in groupby(told, _lead)]
    while groups and len(groups) < _MOST_SENTENCES:
        at = max(range(len(groups)), key=lambda at: len(groups[at][1]))
        lead, events = groups[at]
        if len(events) <= (_MOST_IN_A_SENTENCE if len(groups) > 1 else 1):
            break
        half = (len(events) + 1) // 2
        groups[at : at + 1] = [(lead, events[:half]), ("", events[half:])]
    links = cycle(["Later", "After that"])
    return " ".join(_sentence(lead or (next(links) if own[0].time_is_known else "Also"), own) for lead, own in groups)


def _with_each_town_once(events: list[Event]) -> list[Event]:
    return [
        replace(event, text=event.text.replace(f" in {event.town}", ""))
        if at and event.status == "draft" and event.town and event.town == events[at - 1].town
        else event
        for at, event in enumerate(events)
    ]


def _lead(event: Event) -> str:
    if not event.time_is_known:
        return "That day"
    hour = event.start.hour
    return "In the morning" if 4 <= hour < 12 else "In the afternoon" if 12 <= hour < 18 else "In the evening"


def _sentence(lead: str, events: Sequence[Event]) -> str:
    """Joins the first sentence of each caption. Short ones share their subject, and others get semicolons."""
    clauses = [as_clause(event.text) for event in events]
    subjects = {clause.partition(" ")[0] for clause in clauses}
    then = "then" if events[0].time_is_known else "and"
    if subjects in ({"I"}, {"we"}) and not any("," in clause for clause in clauses):
        return f"{lead}, {f', {then} '.join([clauses[0], *(clause.partition(' ')[2] for clause in clauses[1:])])}."
    return f"{lead}, {f'; {then} '.join(clauses)}."


def as_clause(caption: str) -> str:
    """Gives the first sentence of a caption, as a summary quotes it."""
    first = _FIRST_SENTENCE.match(" ".join(caption.split()))
    return _COMMON_OPENING.sub(lambda word: word[0].lower(), first[0].rstrip(".!?。") if first else "")
