"""Puts a backup back, whether the library is open in the app, damaged or gone."""

import filecmp
import os
import shutil
import uuid
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

from feature_extraction._atomic import alone
from feature_extraction._discovery import OUTPUT_MARKER
from feature_extraction._errors import InputError
from feature_extraction._photos import is_readable
from feature_extraction._reporting import Reporter
from lifelog.diary._edits.erasing import Erasure
from lifelog.diary._runs.health import RUN_LOCK
from lifelog.diary._store.features import forget_damaged_features
from lifelog.diary._store.import_bars import is_erased
from lifelog.diary._store.library import DATABASE, Damaged, Library
from lifelog.diary._upkeep.backup import BACKED_UP_DATABASE, STORED_FOLDERS, copy_whole, files_in, identity_of_backup
from lifelog.diary._upkeep.checking import check_library

_JOURNAL = f"{DATABASE}-journal"
_NEVER_SHRINK = ("erased_photos", "erased_spans")


def restore(backup: Path, folder: Path, reporter: Reporter) -> list[str]:
    """Gives the faults that remain. What the library held before is kept in a folder beside it."""
    identity, folder = identity_of_backup(backup), folder.absolute()
    if not (backup / BACKED_UP_DATABASE).is_file():
        raise InputError(f"The first backup into {backup} never finished; use another.")
    is_ours = (folder / OUTPUT_MARKER).exists() and ((folder / DATABASE).exists() or (folder / RUN_LOCK).exists())
    if folder.is_file() or (any(folder.glob("[!.]*")) and not is_ours):
        raise InputError(f"{folder} is in use for something else; give --library a new or empty folder.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / OUTPUT_MARKER).touch()
    staging = folder / ".restoring"
    with alone(folder / RUN_LOCK, folder), ExitStack() as stack:
        stack.callback(shutil.rmtree, staging, ignore_errors=True)
        _stage(backup, staging)
        library = _open_if_sound(folder, stack)
        if library and library.setting("identity") != identity and library.value("SELECT 1 FROM photos LIMIT 1"):
            raise InputError(f"{folder} holds another diary than {backup} does; give --library a new folder.")
        had_diary = (folder / DATABASE).exists() or (folder / "photos").exists()
        different = _copy_missing(backup, folder, reporter)  # The slow part, before the app is made to wait.
        if library:
            _switch(library, backup, staging, different, reporter)
        else:
            if had_diary:
                _keep_beside(folder, reporter)
            _replace(folder, backup, staging, different)
            reporter.note("Anything that was erased or made private after this backup was made is back.")
        with Library(folder) as restored:
            return check_library(restored, reporter)


def _stage(backup: Path, staging: Path) -> None:
    """A copy of its database, checked and brought up to this version."""
    shutil.rmtree(staging, ignore_errors=True)
    copy_whole(backup / BACKED_UP_DATABASE, staging / DATABASE)
    damaged = InputError(f"{backup / BACKED_UP_DATABASE} is damaged; use another backup.")
    if not (staging / DATABASE).stat().st_size:
        raise damaged
    try:
        with Library(staging) as staged:
            if not staged.is_sound():
                raise Damaged
            staged.remember("restored", uuid.uuid4().hex)  # An open app then reads its lessons again.
            staged.run("UPDATE days SET page_is_current = 0")
    except Damaged:
        raise damaged from None
    except InputError as error:
        raise InputError(str(error).replace(str(staging), str(backup))) from None


def _open_if_sound(folder: Path, stack: ExitStack) -> Library | None:
    if not (folder / DATABASE).exists():
        return None
    try:
        library = Library(folder)
    except Damaged:
        return None
    if library.is_sound():
        return stack.enter_context(library)
    library.close()
    return None


def _replace(folder: Path, backup: Path, staging: Path, different: list[str]) -> None:
    for name in different:
        copy_whole(backup / name, folder / name)
    (folder / _JOURNAL).unlink(missing_ok=True)
    (staging / DATABASE).replace(folder / DATABASE)


def _switch(library: Library, backup: Path, staging: Path, different: list[str], reporter: Reporter) -> None:
    """In one transaction, so that the app sees the diary of before or of after, and never an erased photo."""
    library.run("ATTACH ? AS staged", str(staging / DATABASE))
    with library.transaction():
        if library.value("SELECT 1 FROM photos UNION ALL SELECT 1 FROM names LIMIT 1"):
            _keep_beside(library.folder, reporter, library)
        for name in different:
            copy_whole(backup / name, library.folder / name)
        private = library.column("SELECT digest FROM photos WHERE chosen_private")
        _take_tables(library)
        forget_damaged_features(library, reporter)
        for digest in private:
            if library.run("UPDATE photos SET chosen_private = 1 WHERE digest = ?", digest).rowcount:
                query = "SELECT events.day FROM photos JOIN events ON events.id = event_id WHERE digest = ?"
                library.mark_changed(library.column(query, digest))
        photos = library.rows("SELECT id, digest FROM photos")
        if erased := [photo_id for photo_id, digest in photos if is_erased(library, digest)]:
            Erasure(erased).remove_from_database(library)
    library.run("DETACH staged")


def _take_tables(library: Library) -> None:
    """No id is ever used twice, since SQLite's own table of the highest ones is not taken."""
    tables = library.column("SELECT name FROM main.sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    library.run("PRAGMA defer_foreign_keys = ON")
    for table in set(tables).difference(_NEVER_SHRINK):
        library.run(f"DELETE FROM main.{table}")
    for table in tables:
        library.run(f"INSERT INTO main.{table} SELECT * FROM staged.{table} EXCEPT SELECT * FROM main.{table}")
    library.remember("erasing", "unfinished")  # Whatever was only in the newer diary leaves the files too.


def _copy_missing(backup: Path, folder: Path, reporter: Reporter) -> list[str]:
    """Gives the files that both have, and that are to be replaced."""
    names, different = [name for name in files_in(backup, *STORED_FOLDERS) if not name.endswith(".tmp")], []
    with reporter.progress("Restoring", len(names)) as advance:
        for name in names:
            source, target = backup / name, folder / name
            if not target.exists():
                copy_whole(source, target)
            # A photo that is damaged in the backup must not replace a good one.
            elif not filecmp.cmp(source, target) and (not name.startswith("photos/") or is_readable(source)):
                different.append(name)
            advance()
    return different


def _keep_beside(folder: Path, reporter: Reporter, library: Library | None = None) -> None:
    """As links where the disk has them, which take no room: no stored file is ever changed in place."""

    def link(source: str, target: str) -> None:
        try:
            os.link(source, target)
        except OSError:
            shutil.copyfile(source, target)

    kept = folder.with_name(f"{folder.name}-before-restore-{datetime.now():%Y%m%d-%H%M%S}-{uuid.uuid4().hex[:4]}")
    kept.mkdir(mode=0o700)
    (kept / OUTPUT_MARKER).touch()
    for name in STORED_FOLDERS:
        if (folder / name).is_dir():
            shutil.copytree(folder / name, kept / name, copy_function=link)
    if library:
        # Through SQLite, since closing the file by any other way would drop this process's lock on it.
        with Library(folder) as reader:
            reader.run("VACUUM INTO ?", str(kept / DATABASE))
    else:
        for name in DATABASE, _JOURNAL:
            if (folder / name).exists():
                copy_whole(folder / name, kept / name)
    reporter.note(f"What the library held before is in {kept}. Delete that once you no longer need it.")
