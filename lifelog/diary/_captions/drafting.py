"""Writes a day's drafts in order, each given the event before it, and chooses its pictures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from lifelog.diary._captions.lessons import appearance_of
from lifelog.diary._captions.personal import PersonalModel
from lifelog.diary._captions.recurring import draft_recurring
from lifelog.diary._events.judging import scene_kind
from lifelog.diary._events.pictures import choose_highlights, choose_pictures
from lifelog.diary._store import day_state
from lifelog.diary._store.features import event_features
from lifelog.diary._store.library import LISTED, Library
from lifelog.diary._store.records import Event, read_day
from lifelog.models._inputs import EventInput


@dataclass(frozen=True)
class EventFeatures:
    """An event as the models see it."""

    event: Event
    frames: np.ndarray  # The captioner's kind of features.
    scenes: np.ndarray  # SigLIP's.

    def after(self, previous: "EventFeatures | None") -> EventInput:
        if previous is None:
            return EventInput(self.frames, hour=self.event.hour)
        return EventInput(self.frames, previous.frames, previous.event.caption, self.event.hour)


def with_features(library: Library, model: PersonalModel, events: Sequence[Event]) -> list[EventFeatures]:
    events, kind = [event.as_shown() for event in events], model.original.feature_kind
    scenes = event_features(library, scene_kind(), events)
    frames = scenes if kind == scene_kind() else event_features(library, kind, events)
    return [EventFeatures(*parts) for parts in zip(events, frames, scenes, strict=True)]


def draft_day(library: Library, day: str, model: PersonalModel) -> None:
    """Drafts outside the write lock, and stores nothing if the day has changed or a lesson has gone meanwhile."""
    with library.transaction():
        revision, before = day_state.revision(library, day), read_day(library, day)
        with_rows = with_features(library, model, before)
    drafted = list(_captioned(library, with_rows, model))
    events, features = [seen.event for seen, _ in drafted], [seen.scenes for seen, _ in drafted]
    highlights = {event.id for event in choose_highlights(events, features)}
    pictures = [choose_pictures(event.photos, rows) for event, rows in zip(events, features, strict=True)]
    borrowed = sorted({lesson for _, lessons in drafted for lesson in lessons})
    with library.transaction():
        left = library.value(f"SELECT count(*) FROM lessons WHERE id {LISTED}", str(borrowed))
        if day_state.revision(library, day) != revision or left < len(borrowed):
            return
        for event, (_, lessons), chosen in zip(events, drafted, pictures, strict=True):
            library.run(
                "UPDATE events SET caption = ?, status = ?, drafted_from = ?, highlight = ? WHERE id = ?",
                *(event.text, event.status, str(lessons) if lessons else None, event.id in highlights, event.id),
            )
            library.run("UPDATE photos SET picture_rank = NULL WHERE event_id = ? AND picture_rank NOT NULL", event.id)
            ranks = enumerate(event.photos[index].id for index in chosen)
            library.run_many("UPDATE photos SET picture_rank = ? WHERE id = ?", ranks)
        to_check = sum(event.needs_checking for event in events)
        day_state.finish_drafting(library, day, model.fingerprint, to_check, read_day(library, day) != before)


def _captioned(
    library: Library, day: Sequence[EventFeatures], model: PersonalModel
) -> Iterator[tuple[EventFeatures, list[int]]]:
    """Gives each event with its draft, and the lessons whose words that uses."""
    previous = None
    for seen in day:
        lessons: list[int] = []
        if seen.event.status != "confirmed":
            text, lessons = _draft(library, seen, previous, model)
            seen = replace(seen, event=replace(seen.event, text=text, status="draft" if text else "unclear"))
        if not seen.event.private:
            previous = seen
        yield seen, lessons


def _draft(
    library: Library, seen: EventFeatures, previous: EventFeatures | None, model: PersonalModel
) -> tuple[str, list[int]]:
    if all(photo.is_blank for photo in seen.event.photos):
        return "", []
    event = seen.after(previous)
    alike = model.similar_lessons(library, appearance_of(seen.event, seen.scenes))
    if caption := draft_recurring(model, event, alike):
        return caption, [lesson.id for lesson in alike]
    # Where the family's captions say nothing, neither does anything that was learnt from them.
    return model.original_draft(event), []
