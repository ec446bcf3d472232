"""Writes a day's drafts in order, each given the event before it, and chooses its pictures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from feature_extraction._kind import FeatureKind
from feature_extraction._reporting import Reporter
from lifelog.diary._features import load_features
from lifelog.diary._library import Library
from lifelog.diary._looking import scene_kind
from lifelog.diary._pictures import choose_highlights, choose_pictures
from lifelog.diary._records import Event, read_day
from lifelog.models._captioner import UNCLEAR_CAPTION, Captioner
from lifelog.models._inputs import EventInput


def draft_changed_days(library: Library, captioner: Captioner, fingerprint: str, reporter: Reporter) -> list[str]:
    days = library.column("SELECT day FROM days WHERE drafted_with IS NOT ? ORDER BY day", fingerprint)
    with reporter.progress("Writing drafts", len(days)) as advance:
        for day in days:
            draft_day(library, day, captioner, fingerprint)
            advance()
    return days


def draft_day(library: Library, day: str, captioner: Captioner, fingerprint: str) -> None:
    # Under the write lock, so that no caption can be confirmed between being read and being replaced.
    with library.transaction():
        before = read_day(library, day)
        events = [as_shown(event) for event in before]
        looks = event_features(library, scene_kind(), events)
        same_kind = captioner.feature_kind == scene_kind()
        frames = looks if same_kind else event_features(library, captioner.feature_kind, events)
        events = list(_captioned(events, frames, captioner))
        highlights = {event.id for event in choose_highlights(events, looks)}
        for event, features in zip(events, looks, strict=True):
            library.run(
                "UPDATE events SET caption = ?, status = ?, highlight = ? WHERE id = ?",
                *(event.caption, event.status, event.id in highlights, event.id),
            )
            library.run("UPDATE photos SET picture_rank = NULL WHERE event_id = ? AND picture_rank NOT NULL", event.id)
            ranks = [
                (rank, event.photos[index].id) for rank, index in enumerate(choose_pictures(event.photos, features))
            ]
            library.run_many("UPDATE photos SET picture_rank = ? WHERE id = ?", ranks)
        library.run(
            "UPDATE days SET drafted_with = ?, page_is_current = page_is_current AND ? WHERE day = ?",
            *(fingerprint, read_day(library, day) == before, day),
        )


def as_shown(event: Event) -> Event:
    """A private photo must not shape the caption of an event that others will see."""
    return event if event.private else event.without_private_photos()


def event_features(library: Library, kind: FeatureKind, events: Sequence[Event]) -> list[np.ndarray]:
    features = load_features(library, kind, [photo.id for event in events for photo in event.photos])
    return np.split(features, np.cumsum([len(event.photos) for event in events], dtype=int))[:-1]


def event_input(event: Event, frames: np.ndarray, previous: tuple[Event, np.ndarray] | None) -> EventInput:
    middle = event.photos[len(event.photos) // 2].taken
    hour = middle.hour + middle.minute / 60
    return EventInput(frames, previous[1], previous[0].caption, hour) if previous else EventInput(frames, hour=hour)


def _captioned(events: Sequence[Event], frames: Sequence[np.ndarray], captioner: Captioner) -> Iterator[Event]:
    previous = None
    for event, features in zip(events, frames, strict=True):
        if event.status != "confirmed":
            [draft] = captioner.draft([event_input(event, features, previous)])
            if captioner.is_unclear(draft) or all(photo.is_blank for photo in event.photos):
                event = replace(event, caption=UNCLEAR_CAPTION, status="unclear")
            else:
                event = replace(event, caption=draft.text, status="draft")
        if not event.private:
            previous = event, features
        yield event
