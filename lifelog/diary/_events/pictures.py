"""Chooses each event's pictures, and each day's highlights."""

import math
from collections.abc import Sequence

import numpy as np

from lifelog.diary._store.records import Event, Photo
from lifelog.models._scene_index import unit_rows

# Cosines of SigLIP features. Photos taken half a minute apart are typically at 0.82.
_ALIKE_PICTURES = 0.88
_ALIKE_EVENTS = 0.85
_MOST_HIGHLIGHTS = 4


def choose_pictures(photos: Sequence[Photo], features: np.ndarray) -> list[int]:
    """Indices of photos, best first: sharp, typical of the event, and unlike each other. Never a blank one."""
    candidates = np.array([index for index, photo in enumerate(photos) if not photo.is_blank], int)
    if len(candidates) == 0:
        return []
    directions = unit_rows(features[candidates])
    sharpness = np.log([photos[index].sharpness + 0.5 for index in candidates])
    merit = (
        4 * directions @ unit_rows(directions.mean(0))
        + 0.8 * np.minimum(sharpness - np.median(sharpness), 0.4)
        + np.array([0.15 * photos[index].interest - photos[index].blankness for index in candidates])
    )
    wanted = 1 if len(candidates) < 3 else 2 if len(candidates) < 6 else 3 if len(candidates) < 40 else 4
    chosen = [int(merit.argmax())]
    while len(chosen) < wanted:
        likeness = (directions @ directions[chosen].T).max(1)
        if likeness.min() > _ALIKE_PICTURES:
            break
        chosen.append(int(np.where(likeness > _ALIKE_PICTURES, -np.inf, merit - 3 * likeness).argmax()))
    return candidates[chosen].tolist()


def choose_highlights(events: Sequence[Event], features: Sequence[np.ndarray]) -> list[Event]:
    """The few events most worth remembering, each unlike the others. `features` has each event's."""
    worth = {}
    for index, event in enumerate(events):
        telling = [photo.interest for photo in event.photos if not photo.is_blank]
        if telling and event.status != "unclear" and not event.private:
            worth[index] = (np.mean(telling) + 0.2) * math.log(2 + len(telling))
    means = [unit_rows(unit_rows(rows).mean(0)) for rows in features]
    chosen: list[int] = []
    for index in sorted(worth, key=lambda index: -worth[index]):
        repeats = (
            means[index] @ means[other] > _ALIKE_EVENTS or events[index].caption == events[other].caption
            for other in chosen
        )
        # A day with few events needs no summary of them.
        if len(chosen) < min(_MOST_HIGHLIGHTS, len(events) // 3) and not any(repeats):
            chosen.append(index)
    return [events[index] for index in chosen]
