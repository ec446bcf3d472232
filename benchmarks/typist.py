"""A simulated caregiver, and the library that they correct."""

import shutil
import subprocess
import sys
import tempfile
import time
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import yaml

from lifelog.diary._store.library import Library
from lifelog.diary._store.records import Event, list_days, read_day

_CORRECTIONS = yaml.safe_load((Path(__file__).parent / "corrections.yaml").read_bytes())


@contextmanager
def egoshots_library(source: Path) -> Iterator[Library]:
    """A temporary library, from the photos or, to save time, from an uncorrected library of them."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, "library")
        if (source / "library.sqlite").exists():
            shutil.copytree(source, folder)
        else:
            options = ["--timezone", "Europe/Amsterdam", "--library", str(folder)]
            subprocess.run([sys.executable, "-m", "lifelog", "diary", str(source), *options], check=True)
        with Library(folder) as library:
            yield library


def events_of(library: Library, days: slice) -> list[Event]:
    return [event for day in list_days(library)[days] for event in read_day(library, day, include_private=False)]


def wanted_caption(event: Event) -> str:
    starts = list(_CORRECTIONS)
    return _CORRECTIONS[starts[bisect_right(starts, f"{event.photos[len(event.photos) // 2].taken:%F %H:%M}") - 1]]


def keystrokes(wanted: str, suggest: Callable[[str], str]) -> int:
    """With the app's keys: a letter, the arrow for a word, Tab for all of it, and Enter."""
    typed, keys = "", 1
    while typed != wanted:
        suggestion = suggest(typed)
        if suggestion == wanted:
            return keys + bool(typed)
        rest = suggestion[len(typed) :]
        word_end = len(typed) + len(rest[:1] + rest[1:].replace(".", " ").partition(" ")[0])
        word_is_right = rest and wanted.startswith(suggestion[:word_end])
        typed, keys = wanted[: word_end if word_is_right else len(typed) + 1], keys + 1
    return keys


@contextmanager
def timed(milliseconds: list[float]) -> Iterator[None]:
    start = time.perf_counter()
    yield
    milliseconds.append(1000 * (time.perf_counter() - start))


def spread(milliseconds: list[float]) -> str:
    return "median {:.1f} ms, 95th percentile {:.1f} ms".format(*np.percentile(milliseconds, [50, 95]))
