"""Files that appear whole or not at all, and jobs that run one at a time."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from feature_extraction._errors import Unavailable


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a temporary path to write; once written, it is synced and renamed to `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.tmp")
    try:
        yield temporary
        with temporary.open("rb+") as file:
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(content)


@contextmanager
def alone(lock_path: Path, subject: Path) -> Iterator[None]:
    """Holds a lock that the system frees when the process ends, however it ends."""
    lock = FileLock(lock_path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise Unavailable(f"Another Lifelog is already running on {subject}; try again when it has finished.") from None
    try:
        yield
    finally:
        lock.release()
