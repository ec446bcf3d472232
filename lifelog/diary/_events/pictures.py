"""Chooses each event's pictures."""

from collections.abc import Sequence

import numpy as np

from lifelog.diary._events.judging import thing_index
from lifelog.diary._store.records import Photo
from lifelog.models._scene_index import unit_rows

# A cosine of SigLIP features. Photos taken half a minute apart are typically at 0.82.
_ALIKE_PICTURES = 0.88


def choose_pictures(photos: Sequence[Photo], features: np.ndarray, appeal: np.ndarray) -> list[int]:
    """Gives indices of photos, best first: appealing, sharp, typical and unlike each other, and never a blank one."""
    candidates = np.array([index for index, photo in enumerate(photos) if not photo.is_blank], int)
    if len(candidates) == 0:
        return []
    directions = unit_rows(features[candidates])
    sharpness = np.log([photos[index].sharpness + 0.5 for index in candidates])
    merit = (
        appeal[candidates]
        + 3 * directions @ unit_rows(directions.mean(0))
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


def appeal_of(features: np.ndarray, scene: np.ndarray, details: Sequence[np.ndarray]) -> np.ndarray:
    """Scores each photo for showing what the caption says, with faces and not backs, and nothing over the lens.

    `scene` is each photo's share of the caption's place, and each of its `details` has every photo's strength.
    """
    faces, obstructed = (thing_index().sign(name, features) for name in ("faces", "obstructed"))
    appeal = 0.7 * scene + 12 * np.clip(faces, -0.02, 0.04) - 40 * np.maximum(obstructed - 0.005, 0)
    return appeal + sum(2.5 / rank * strengths / strengths.max() for rank, strengths in enumerate(details, 1))
