"""Commands that search a library, erase from it, check it and back it up."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from feature_extraction._discovery import as_text
from feature_extraction._errors import InputError, Unavailable
from feature_extraction._reporting import counted
from lifelog._terminal import Terminal
from lifelog.cli._shared import LibraryOption, library_folder
from lifelog.diary._store.clock import parse_span
from lifelog.diary._store.library import Library

commands = typer.Typer()


@commands.command()
def search(
    query: Annotated[list[str], typer.Argument(metavar="QUERY", help="Words, or a question.")],
    as_json: Annotated[bool, typer.Option("--json", help="A list of events, as in an export.")] = False,
    library: LibraryOption = None,
) -> None:
    """Find events by what was seen and by what was written, best first."""
    terminal = Terminal()
    with Library(library_folder(library)) as opened:
        from lifelog.diary._output.export import event_as_json
        from lifelog.diary._recall import searching
        from lifelog.diary._store.choice_of_model import load_text_embedder

        embed = load_text_embedder(opened, terminal)
        events = [found.event for found in searching.search(opened, " ".join(query), embed)]
    if as_json:
        sys.stdout.buffer.write(f"{json.dumps([*map(event_as_json, events)], indent=1, ensure_ascii=False)}\n".encode())
        return
    for event in events:
        print(f"{event.id}\t{event.start:%Y-%m-%d %H:%M}\t{event.status}\t{' '.join(event.caption.split())}")
    if not events:
        terminal.note("Nothing was found.")


@commands.command()
def forget(
    event: Annotated[str | None, typer.Option(metavar="ID", help="The event to erase.")] = None,
    first: Annotated[
        str | None, typer.Option("--from", metavar="TIME", help="As '2026-01-31 14:30', or a day.")
    ] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="TIME", help="The last minute, or day, to erase.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    library: LibraryOption = None,
) -> None:
    """Erase an event or a span of time for good: photos, captions, and what was learnt from them."""
    if (bool(first), bool(last)) != (not event, not event):
        raise InputError("Give --event ID, or both --from TIME and --to TIME.")
    with Library(library_folder(library)) as opened:
        from lifelog.diary._edits.erasing import UNTOUCHED, Erasure, finish_erasing
        from lifelog.diary._runs.nightly import wearers_zone
        from lifelog.diary._runs.reviewing import Reviewer

        finish_erasing(opened)
        if first and last:
            erasure = Erasure.of_span(opened, *parse_span(first, last, wearers_zone(opened)))
        else:
            erasure = Erasure.of_event(opened, event or "")
        subject = erasure.describe(opened)
        if not yes and not _agrees(f"Erase {subject}, for good? [y/N] "):
            raise InputError(f"Nothing was erased; add --yes to erase {subject}.")
        erasure.carry_out(opened)
        print(f"Erased {subject}. {UNTOUCHED}")
        Reviewer(opened).follow_edits(opened, reporter=Terminal())


@commands.command()
def check(library: LibraryOption = None) -> None:
    """Verify the library, and repair what can be made again."""
    terminal = Terminal()
    with Library(library_folder(library)) as opened:
        from lifelog.diary._runs.health import one_run_at_a_time
        from lifelog.diary._upkeep.checking import check_library

        with one_run_at_a_time(opened):
            faults = check_library(opened, terminal)
    _report(faults, terminal)


@commands.command()
def backup(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder on another disk, or an earlier backup.")],
    library: LibraryOption = None,
) -> None:
    """Copy the library. A later backup into the same folder copies only what has changed."""
    from lifelog.diary._upkeep.backup import back_up

    with Library(library_folder(library)) as opened:
        photos = back_up(opened, folder.expanduser(), Terminal())
    print(f"{as_text(folder)} holds the diary and its {counted(photos, 'photo')}.")


@commands.command()
def restore(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="What 'lifelog backup' wrote.")],
    library: LibraryOption = None,
) -> None:
    """Put a backup back. What the library held before is kept beside it."""
    from lifelog.diary._upkeep import restoring

    terminal = Terminal()
    _report(restoring.restore(folder.expanduser(), library_folder(library), terminal), terminal)


def _report(faults: list[str], terminal: Terminal) -> None:
    for fault in faults:
        terminal.warn(fault)
    if faults:
        raise Unavailable("The library has faults that could not be repaired.")
    print("The library is sound.")


def _agrees(question: str) -> bool:
    print(question, end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
