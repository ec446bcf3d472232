"""Keystrokes to correct the last two Egoshots days, after the first three. Usage: effort.py PHOTOS"""

import sys
from pathlib import Path

from typist import egoshots_library, events_of, keystrokes, wanted_caption

from lifelog.decoding._completion import Feedback
from lifelog.diary._edits.editing import confirm
from lifelog.diary._runs.reviewing import Reviewer
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import Event


def correct(library: Library, events: list[Event], learning: bool) -> int:
    reviewer, total = Reviewer(library), 0
    for event in events:
        reviewer.follow_edits(library, event.day)
        wanted = wanted_caption(event)
        total += keystrokes(wanted, lambda typed, at=event.id: reviewer.complete(library, at, Feedback(typed))[0])
        if learning:
            confirm(library, event.id, wanted)
    return total


def main(source: Path) -> None:
    with egoshots_library(source) as library:
        earlier, later = events_of(library, slice(3)), events_of(library, slice(3, None))
        counts = {"typing everything": sum(len(wanted_caption(event)) + 1 for event in later)}
        counts["completion, no learning"] = correct(library, later, learning=False)
        correct(library, earlier, learning=True)
        counts["learning from the first three days"] = correct(library, later, learning=False)
        counts["and from each caption since"] = correct(library, later, learning=True)
    print(f"{len(later)} events measured, after {len(earlier)} corrected")
    for name, count in counts.items():
        print(f"{name}: {count} keystrokes, {count / counts['typing everything']:.0%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
