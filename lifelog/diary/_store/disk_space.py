"""Keeps photos from filling the disk."""

import shutil
from pathlib import Path

from feature_extraction._errors import Unavailable

_BYTES_A_DAY = 200_000_000  # Of 1,500 photos (docs/storage.md).
_RESERVE = 1_000_000_000  # Correcting and erasing need room too.
_WARNING_DAYS = 30


class NoRoom(Unavailable):
    pass


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free


def require_room(folder: Path) -> None:
    if free_bytes(folder) < _RESERVE:
        raise NoRoom(
            f"The disk of {folder} is almost full, so some photos were not added. Keep them on the camera, "
            "and free some space or move the library."
        )


def space_warning(folder: Path) -> str | None:
    free = free_bytes(folder)
    days = max(free - _RESERVE, 0) // _BYTES_A_DAY
    if days >= _WARNING_DAYS:
        return None
    room = f"about {days} more days of photos" if days > 1 else "hardly any more photos"
    return f"The disk has {free / 1e9:.1f} GB free, which is room for {room}. Free some space, or move the library."
