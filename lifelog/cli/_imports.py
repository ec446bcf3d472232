"""Commands that correct what was imported."""

import os
from pathlib import Path
from typing import Annotated

import typer

from feature_extraction._discovery import as_text
from feature_extraction._errors import InputError
from feature_extraction._reporting import counted
from lifelog._terminal import Terminal
from lifelog.cli._diary import print_days
from lifelog.cli._shared import LibraryOption, library_folder
from lifelog.diary._store.clock import describe_shift, find_zone, parse_day, parse_shift
from lifelog.diary._store.library import Library

commands = typer.Typer()
ImportArgument = Annotated[int, typer.Argument(metavar="IMPORT", max=2**62, help="Its number, from 'lifelog imports'.")]


@commands.command()
def imports(
    stop_watching: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="No longer look in this folder. Its photos stay.")
    ] = None,
    library: LibraryOption = None,
) -> None:
    """List past imports, and the folders that the nightly run looks in."""
    from lifelog.diary._edits.past_imports import list_imports
    from lifelog.diary._runs.nightly import remembered_sources

    with Library(library_folder(library)) as opened:
        if stop_watching:
            removal = opened.run("DELETE FROM sources WHERE path = ?", os.fsencode(stop_watching.resolve()))
            if not removal.rowcount:
                raise InputError(f"{stop_watching} is not being watched; 'lifelog imports' lists the folders that are.")
        for item in list_imports(opened):
            print(
                f"{item.id}: {counted(item.photos, 'photo')}, {item.first:%Y-%m-%d %H:%M} to {item.last:%Y-%m-%d %H:%M}"
                f" {item.first.tzinfo}, clock offset {describe_shift(item.shift)}, from {as_text(item.source)}"
            )
        for folder, shift in remembered_sources(opened).items():
            print(f"Watching {as_text(folder)}, clock offset {describe_shift(shift)}")


@commands.command()
def fix_clock(
    number: ImportArgument,
    clock_offset: Annotated[str | None, typer.Option(metavar="±H:MM", help="What to add to the camera's time.")] = None,
    starts_at: Annotated[
        str | None, typer.Option(metavar="TIME", help="When the first photo was really taken, as '2026-01-31 09:00'.")
    ] = None,
    timezone: Annotated[str | None, typer.Option(metavar="ZONE", help="The zone that the wearer was in.")] = None,
    day: Annotated[str | None, typer.Option(metavar="D", help="Only the photos that are now on this day.")] = None,
    library: LibraryOption = None,
) -> None:
    """Correct the clock or the zone of an import."""
    if (clock_offset and starts_at) or not (clock_offset or starts_at or timezone):
        raise InputError("Give --clock-offset or --starts-at (not both), or --timezone.")
    shift = parse_shift(clock_offset) if clock_offset else None
    zone = find_zone(timezone) if timezone else None
    from lifelog.diary._edits import past_imports
    from lifelog.diary._runs.health import one_run_at_a_time
    from lifelog.diary._runs.nightly import write_diary

    with Library(library_folder(library)) as opened, one_run_at_a_time(opened):
        moved = past_imports.fix_clock(opened, number, shift, zone, starts_at, parse_day(day) if day else None)
        print(f"Corrected {counted(moved, 'photo')}. Later imports follow the options of 'lifelog diary'.")
        print_days(opened, write_diary(opened, Terminal()))


@commands.command()
def undo_import(
    number: ImportArgument,
    yes: Annotated[bool, typer.Option("--yes", help="Even where the originals cannot be found.")] = False,
    library: LibraryOption = None,
) -> None:
    """Take an import out of the library. The originals are untouched."""
    from lifelog.diary._edits import past_imports
    from lifelog.diary._runs.health import one_run_at_a_time
    from lifelog.diary._runs.nightly import write_diary

    with Library(library_folder(library)) as opened, one_run_at_a_time(opened):
        removed, kept = past_imports.undo_import(opened, number, yes)
        print(f"Removed {counted(removed, 'photo')}. The originals are untouched.")
        if kept:
            print(f"Kept {counted(kept, 'photo')} of events that someone has worked on.")
        print_days(opened, write_diary(opened, Terminal()))
