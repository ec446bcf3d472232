"""Commands that write the diary."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from feature_extraction._discovery import as_text, check_source
from feature_extraction._errors import InputError, Unavailable
from feature_extraction._reporting import Reporter, counted, some_of
from lifelog._terminal import Terminal
from lifelog.cli._shared import DeviceOption, LibraryOption, SchedulerOption, WorkersOption, library_folder
from lifelog.diary._store.clock import find_zone, parse_day, parse_shift
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import read_day

commands = typer.Typer()


@commands.command()
def diary(
    sources: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[SOURCE]...", help="Cards, folders, photos or videos. Default: the folders given before."
        ),
    ] = None,
    timezone: Annotated[
        str | None, typer.Option(metavar="ZONE", help="The wearer's zone, such as Europe/London. Remembered.")
    ] = None,
    date: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="The date of photos that have only a time.")
    ] = None,
    clock_offset: Annotated[
        str | None, typer.Option(metavar="±H:MM", help="Added to the camera's time. Remembered for each folder.")
    ] = None,
    model: Annotated[str | None, typer.Option(metavar="DIR", help="A model folder, or 'starter'. Remembered.")] = None,
    weights: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[BACKBONE=]FILE", help="SigLIP's or another backbone's weights, not the hub's. Remembered."
        ),
    ] = None,
    device: DeviceOption = None,
    library: LibraryOption = None,
) -> None:
    """Import photos and video, then write each new day's diary."""
    zone = find_zone(timezone) if timezone else None
    day = parse_day(date) if date else None
    shift = parse_shift(clock_offset) if clock_offset else None
    for source in sources or ():
        check_source(source)
    from lifelog.diary._runs.health import one_run_at_a_time
    from lifelog.diary._runs.nightly import ImportRequest, run_night
    from lifelog.diary._store.choice_of_model import choose_model, choose_weights

    if device:
        from feature_extraction._devices import choose_device

        choose_device(device)
    terminal = Terminal()
    with Library(library_folder(library), create=bool(sources)) as opened, one_run_at_a_time(opened):
        if model:
            choose_model(opened, model)
        choose_weights(opened, weights or ())
        night = run_night(opened, ImportRequest(sources or (), zone, day, shift), terminal, device)
        print_days(opened, night.days)
    if night.useless:
        raise InputError(f"{', '.join(map(str, night.useless))} held no photo or video that could be used.")


@commands.command()
def study(
    photos: Annotated[Path, typer.Argument(metavar="PHOTOS", help="A folder with a folder for each wearer.")],
    libraries: Annotated[Path, typer.Option(metavar="DIR", help="Gets a library for each wearer.")],
    timezone: Annotated[str | None, typer.Option(metavar="ZONE", help="For wearers who have none yet.")] = None,
    model: Annotated[str | None, typer.Option(metavar="DIR", help="For wearers who have none yet.")] = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    device: DeviceOption = None,
) -> None:
    """Write the diaries of many wearers at once, on Dask."""
    from feature_extraction._cluster import connect
    from lifelog.diary._runs.cohort import Cohort, run_cohort
    from lifelog.diary._store.choice_of_model import STARTER

    model = model if model in (None, STARTER) else str(Path(model or "").resolve())
    plan = Cohort(photos.resolve(), libraries.resolve(), find_zone(timezone) if timezone else None, model, device)
    terminal, wearers, failed = Terminal(), plan.wearers(), []
    with connect(workers, scheduler) as cluster, terminal.progress("Wearers", len(wearers)) as advance:
        for wearer, outcome in run_cohort(plan, cluster):
            advance()
            if isinstance(outcome, Exception):
                failed.append(wearer)
                terminal.warn(f"{wearer} failed: {outcome}")
                continue
            for warning in outcome.warnings:
                terminal.warn(f"{wearer}: {warning}")
            print(f"{as_text(wearer)}: {counted(len(outcome.days), 'day')} written")
    if failed:
        raise Unavailable(f"The run failed for {some_of(sorted(failed))}. The next one goes on from where it stopped.")


@commands.command()
def demo(device: DeviceOption = None, library: LibraryOption = None) -> None:
    """Write the diary of a staged sample day, in a library of its own."""
    from lifelog.diary._ingest.dating import Dating
    from lifelog.diary._ingest.importing import import_source
    from lifelog.diary._ingest.sample_day import NOTICE, stage_sample_day
    from lifelog.diary._runs.health import one_run_at_a_time
    from lifelog.diary._runs.nightly import write_diary

    terminal = Terminal()
    with Library(library_folder(library, "demo"), create=True) as opened, one_run_at_a_time(opened):
        if not opened.setting("notice") and opened.value("SELECT 1 FROM photos LIMIT 1"):
            raise InputError(
                f"{opened.folder} holds a real diary, which a staged day must not join; use another --library."
            )
        opened.remember("notice", NOTICE)
        terminal.note(NOTICE)
        with tempfile.TemporaryDirectory() as card:
            stage_sample_day(Path(card))
            import_source(opened, Path(card), Dating(find_zone("UTC")), Reporter())
        print_days(opened, write_diary(opened, terminal, device))
        terminal.note(f'To try correcting it, run: lifelog review --library "{opened.folder}"')


def print_days(library: Library, days: list[str]) -> None:
    from lifelog.diary._output.pages import pages_folder

    for day in days:
        events = read_day(library, day)
        photos = sum(len(event.photos) for event in events)
        print(f"{day}: {counted(len(events), 'event')} from {counted(photos, 'photo')}")
    if library.value("SELECT 1 FROM events LIMIT 1"):
        print(f"The diary is at {as_text(pages_folder(library) / 'index.html')}")
