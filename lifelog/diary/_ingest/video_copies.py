"""Turns a video into the library's own copies."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from feature_extraction._reporting import Reporter
from feature_extraction._video import MAX_HOURS, frames_every
from lifelog.diary._ingest.copies import Copy, copy_image, file_digest
from lifelog.diary._store.digests import short_digest
from lifelog.diary._store.library import Library

_INTERVAL_SECONDS = 30


def copy_video(path: Path, speed: float = 1) -> Iterator[Copy]:
    """Gives its chosen frames, in order. In a time-lapse, a second of video is `speed` seconds of life."""
    digest = file_digest(path)
    for index, frame in enumerate(frames_every(path, _INTERVAL_SECONDS / speed)):
        yield copy_image(frame.image, _frame_digest(digest, index), frame.seconds)


def digests_of_frames(video_digest: str) -> set[str]:
    """Gives every digest that a frame of this video could have."""
    return {_frame_digest(video_digest, index) for index in range(MAX_HOURS * 3600 // _INTERVAL_SECONDS + 1)}


def keep_clips(library: Library, path: Path, frames: Sequence[tuple[int, float]], reporter: Reporter) -> None:
    """Keeps clips of a video that has just been imported. `frames` has each new photo's id and its second."""


def _frame_digest(video_digest: str, index: int) -> str:
    return short_digest(f"{video_digest}/{index}".encode())
