"""Writes a day's drafts in order, each given the event before it, and chooses its pictures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from feature_extraction._reporting import Reporter
from lifelog.diary._captions.lessons import appearance_of
from lifelog.diary._captions.personal import PersonalModel
from lifelog.diary._captions.recurring import draft_recurring
from lifelog.diary._events.judging import scene_kind
from lifelog.diary._events.pictures import choose_highlights, choose_pictures
from lifelog.diary._store.features import event_features
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import Event, read_day
from lifelog.models._inputs import EventInput
from lifelog.models._manifest import UNCLEAR_CAPTION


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


def draft_days(library: Library, days: Sequence[str], model: PersonalModel, reporter: Reporter) -> None:
    with reporter.progress("Writing drafts", len(days)) as advance:
        for day in days:
            draft_day(library, day, model)
            advance()


def draft_day(library: Library, day: str, model: PersonalModel) -> None:
    # Under the write lock, so that no caption can be confirmed between being read and being replaced.
    with library.transaction():
        before = read_day(library, day)
        drafted = list(_captioned(library, with_features(library, model, before), model))
        events = [seen.event for seen in drafted]
        highlights = {event.id for event in choose_highlights(events, [seen.scenes for seen in drafted])}
        for event, seen in zip(events, drafted, strict=True):
            library.run("UPDATE events SET highlight = ? WHERE id = ?", event.id in highlights, event.id)
            library.run("UPDATE photos SET picture_rank = NULL WHERE event_id = ? AND picture_rank NOT NULL", event.id)
            pictures = [event.photos[index].id for index in choose_pictures(event.photos, seen.scenes)]
            library.run_many("UPDATE photos SET picture_rank = ? WHERE id = ?", enumerate(pictures))
        to_check = sum(event.needs_checking for event in events)
        library.run(
            """UPDATE days SET drafted_with = ?, could_improve = 0, to_check = ?,
               page_is_current = page_is_current AND ? WHERE day = ?""",
            *(model.fingerprint, to_check, read_day(library, day) == before, day),
        )


def _captioned(library: Library, day: Sequence[EventFeatures], model: PersonalModel) -> Iterator[EventFeatures]:
    previous = None
    for seen in day:
        if seen.event.status != "confirmed":
            caption, lessons = _draft(library, seen, previous, model)
            status = "unclear" if caption == UNCLEAR_CAPTION else "draft"
            library.run(
                "UPDATE events SET caption = ?, status = ?, drafted_from = ? WHERE id = ?",
                *(caption, status, str(lessons) if lessons else None, seen.event.id),
            )
            seen = replace(seen, event=replace(seen.event, caption=caption, status=status))
        if not seen.event.private:
            previous = seen
        yield seen


def _draft(
    library: Library, seen: EventFeatures, previous: EventFeatures | None, model: PersonalModel
) -> tuple[str, list[int]]:
    """The caption, and the lessons whose words it uses."""
    if all(photo.is_blank for photo in seen.event.photos):
        return UNCLEAR_CAPTION, []
    event = seen.after(previous)
    alike = model.similar_lessons(library, appearance_of(seen.event, seen.scenes))
    if caption := draft_recurring(model, event, alike):
        return caption, [lesson.id for lesson in alike]
    # Where the family's captions say nothing, neither does anything that was learnt from them.
    return model.original_draft(event), []
