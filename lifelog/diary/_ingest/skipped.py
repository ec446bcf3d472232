"""Tells a person which files of a source were skipped and why, and asks about those that an answer would cure."""

from collections import defaultdict
from pathlib import Path

from feature_extraction._errors import UnreadableFile
from feature_extraction._reporting import Reporter, counted
from lifelog.diary._ingest.archives import is_there
from lifelog.diary._ingest.dating import Undated
from lifelog.diary._store.clock_questions import Kind, Waiting, note_waiting
from lifelog.diary._store.library import Library

_MOST_NAMED = 20  # For each cause. A folder can hold thousands with the same one.


class Skipped:
    """The files of one source that did not come in."""

    def __init__(self, source: Path, reporter: Reporter) -> None:
        self._source, self._reporter = source, reporter
        self.gone = 0
        self._undated: dict[Path, Undated] = {}
        self._by_cause: dict[tuple[str, str], list[Path]] = defaultdict(list)

    def add(self, path: Path, cause: Exception) -> None:
        if not is_there(path):
            self.gone += 1
        elif isinstance(cause, Undated):
            self._undated[path] = cause
            self._by_cause[f"with {cause}", cause.hint].append(path)
        elif isinstance(cause, UnreadableFile):
            self._reporter.warn(f"Skipped {cause}.")
        else:
            self._by_cause[f"that may be hidden in iCloud. {str(cause).rstrip('.')}", ""].append(path)

    def report(self, library: Library, is_from_phone: bool) -> list[Path]:
        """Gives the files that now wait for an answer."""
        for (cause, hint), paths in self._by_cause.items():
            names = [f"\n  {path.name if is_from_phone else path}" for path in paths[:_MOST_NAMED]]
            more = f"\n  and {len(paths) - len(names):,} more" if len(paths) > len(names) else ""
            self._reporter.warn(f"Skipped {counted(len(paths), 'file')} {cause}:{''.join(names)}{more}")
            if hint:
                self._reporter.hint(hint)
        if self.gone:
            self._reporter.warn(
                f"{counted(self.gone, 'file')} of {self._source} went before they could be read; "
                "plug the camera in again, and they will be added."
            )
        reset = sorted((own.wrong_clock.wall, path) for path, own in self._undated.items() if own.wrong_clock)
        waiting = Waiting(len(reset), reset[0][1], reset[0][0]) if reset else None
        if not note_waiting(library, Kind.RESET, self._source, waiting):
            reset = []
        # A folder's undated files may be of any days, and can be renamed. A few sent from a phone cannot.
        dayless = [path for path, own in self._undated.items() if is_from_phone and not own.wrong_clock]
        waiting = Waiting(len(dayless), dayless[0], None) if dayless else None
        if not note_waiting(library, Kind.DAY, self._source, waiting):
            dayless = []
        return [*(path for _, path in reset), *dayless]
