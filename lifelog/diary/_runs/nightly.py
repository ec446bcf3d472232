"""The nightly run: import, look, cut, draft, write. Each step does only what is not yet done."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from feature_extraction._errors import InputError
from feature_extraction._recipe import Recipe, load_extractor
from feature_extraction._reporting import Reporter
from lifelog.diary._captions.lessons import refresh_lessons
from lifelog.diary._edits.erasing import finish_erasing
from lifelog.diary._events.grouping import cut_new_days
from lifelog.diary._events.judging import judge_new_photos, scene_kind
from lifelog.diary._ingest.dating import Dating
from lifelog.diary._ingest.importing import import_source
from lifelog.diary._output.pages import write_changed_pages
from lifelog.diary._runs.health import watched
from lifelog.diary._store.choice_of_model import model_folder, recipe_for
from lifelog.diary._store.clock import describe_shift, find_zone
from lifelog.diary._store.disk_space import NoRoom, space_warning
from lifelog.diary._store.features import extract_missing
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import days_to_draft
from lifelog.models._manifest import model_fingerprint, read_manifest

if TYPE_CHECKING:
    from feature_extraction._extractor import Extractor

Load = Callable[[Recipe], "Extractor"]


@dataclass(frozen=True)
class ImportRequest:
    sources: Sequence[Path] = ()  # With none, the folders given before.
    zone: ZoneInfo | None = None
    day: date | None = None
    shift: int | None = None


@dataclass(frozen=True)
class Night:
    days: list[str]  # Those whose pages changed.
    useless: list[Path]  # The sources that were asked for, and held no photo that could be used.


def run_night(
    library: Library, request: ImportRequest, reporter: Reporter, device: str | None = None, load: Load | None = None
) -> Night:
    """The caller holds `one_run_at_a_time`."""
    with watched(library):
        try:
            useless = import_photos(library, request, reporter)
        except NoRoom:
            write_diary(library, reporter, device, load)
            raise
        night = Night(write_diary(library, reporter, device, load), useless)
    if warning := space_warning(library.folder):
        reporter.warn(warning)
    return night


def wearers_zone(library: Library) -> ZoneInfo:
    return find_zone(library.setting("zone"))


def remembered_sources(library: Library) -> dict[Path, int]:
    """Each folder, and its camera's clock shift."""
    return {Path(os.fsdecode(path)): shift for path, shift in library.rows("SELECT * FROM sources ORDER BY rowid")}


def import_photos(library: Library, request: ImportRequest, reporter: Reporter) -> list[Path]:
    """Gives those of the request's sources that held no photo that could be used."""
    remembered = remembered_sources(library)
    if not request.sources and not remembered and not library.value("SELECT 1 FROM photos LIMIT 1"):
        raise InputError("No camera folder has been given yet; run 'lifelog diary FOLDER' once.")
    zone = request.zone or wearers_zone(library)
    if request.zone:
        library.remember("zone", zone.key)
    useless = []
    for source in [path.resolve() for path in request.sources] or list(remembered):
        if not source.exists():
            reporter.warn(f"{source} is missing; is the camera plugged in?")
            continue
        shift = remembered.get(source, 0) if request.shift is None else request.shift
        if shift:
            reporter.note(f"Adding {describe_shift(shift)} to the times of new photos in {source}.")
        _warn_of_earlier_imports(library, source, request, reporter)
        result = import_source(library, source, Dating(zone, shift, request.day), reporter, bool(request.sources))
        if request.sources and not result.new + result.known:
            useless.append(source)
        elif source.is_dir():
            library.run("INSERT OR REPLACE INTO sources VALUES (?, ?)", os.fsencode(source), shift)
    return useless


def write_diary(library: Library, reporter: Reporter, device: str | None = None, load: Load | None = None) -> list[str]:
    """Gives the days whose pages changed."""
    finish_erasing(library)
    folder = model_folder(library)
    for kind in dict.fromkeys([scene_kind(), read_manifest(folder).features]):
        extract_missing(library, kind, partial(load or load_extractor, recipe_for(library, kind, device)), reporter)
    judge_new_photos(library)
    cut_new_days(library)
    refresh_lessons(library)
    if days := days_to_draft(library, model_fingerprint(folder)):
        # Importing torch takes longer than all the rest of a night with nothing new.
        from lifelog.diary._captions.drafting import draft_days
        from lifelog.diary._captions.personal import PersonalModel

        model = PersonalModel(folder)
        model.catch_up(library)
        draft_days(library, days, model, reporter)
    return write_changed_pages(library)


def _warn_of_earlier_imports(library: Library, source: Path, request: ImportRequest, reporter: Reporter) -> None:
    """Someone who repeats a command with another zone or offset may expect it to correct the old photos."""
    latest = library.rows(
        """SELECT import_id, zone, clock_shift FROM photos
           WHERE import_id = (SELECT max(id) FROM imports WHERE source = ?) LIMIT 1""",
        os.fsencode(source),
    )
    for number, zone, shift in latest:
        if (request.zone and request.zone.key != zone) or request.shift not in (None, shift):
            reporter.warn(
                f"The photos of import {number} keep their zone ({zone}) and clock offset ({describe_shift(shift)}); "
                f"to change those, run 'lifelog fix-clock {number}'."
            )
