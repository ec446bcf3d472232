"""Finds out which of the library's photos an original could give again."""

from pathlib import Path

from feature_extraction._discovery import is_video
from feature_extraction._errors import UnreadableFile
from lifelog.diary._ingest.copies import file_digest
from lifelog.diary._ingest.video_copies import digests_of_frames


def digests_in(original: Path) -> set[str]:
    """Gives the digests of the photos that a file could give again. A camera may have reused its name for others."""
    try:
        digest = file_digest(original)
    except UnreadableFile:
        return set()
    return digests_of_frames(digest) if is_video(original) else {digest}
