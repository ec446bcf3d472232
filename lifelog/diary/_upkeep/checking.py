"""Finds what is damaged in a library, and repairs what can be made again."""

from feature_extraction._messages import tr
from lifelog.diary._steps import Run, refresh_all
from lifelog.diary._store.library import DATABASE


def check_library(run: Run) -> list[str]:
    """Gives the faults that remain."""
    if not run.library.is_sound():
        return [tr("{file} is damaged; restore it from a backup.", file=run.library.folder / DATABASE)]
    refresh_all(run, repair=True)
    return run.faults
