"""Finds what is damaged in a library, and repairs what can be made again."""

import os
from pathlib import Path
from sqlite3 import Row

from feature_extraction._atomic import write_whole
from feature_extraction._discovery import is_video
from feature_extraction._errors import UnreadableFile
from feature_extraction._photos import is_readable
from feature_extraction._reporting import Reporter
from lifelog.diary._captions.personal import PersonalModel
from lifelog.diary._edits.photo_removal import sweep_files
from lifelog.diary._ingest.copies import copy_photo, copy_video, turned_copy
from lifelog.diary._output.pages import pages_folder
from lifelog.diary._runs.nightly import write_diary
from lifelog.diary._store.choice_of_model import model_folder
from lifelog.diary._store.features import forget_damaged_features
from lifelog.diary._store.library import DATABASE, Library


def check_library(library: Library, reporter: Reporter) -> list[str]:
    """Gives the faults that remain."""
    if not library.is_sound():
        return [f"{library.folder / DATABASE} is damaged; restore it from a backup."]
    faults = _check_copies(library, reporter)
    forget_damaged_features(library, reporter)
    sweep_files(library)
    library.run("UPDATE days SET page_is_current = 0")
    (pages_folder(library) / "index.html").unlink(missing_ok=True)
    write_diary(library, reporter)
    PersonalModel(model_folder(library)).catch_up(library)
    return faults


def _check_copies(library: Library, reporter: Reporter) -> list[str]:
    faults = []
    photos = library.rows("SELECT id, digest, original, name, day, turn, event_id FROM photos")
    with reporter.progress("Checking photos", len(photos)) as advance:
        for photo in photos:
            advance()
            path = library.copy_path(photo["digest"])
            if is_readable(path):
                continue
            if _copy_again(library, photo):
                reporter.note(f"Copied {photo['name']} again from its original.")
            else:
                faults.append(
                    f"The copy of {photo['name']} ({photo['day']}, event {photo['event_id']}) is lost; put the "
                    f"original back at {os.fsdecode(photo['original'])}, restore a backup, "
                    "or erase it with 'lifelog forget'."
                )
    return faults


def _copy_again(library: Library, photo: Row) -> bool:
    original, path = Path(os.fsdecode(photo["original"])), library.copy_path(photo["digest"])
    try:
        copies = copy_video(original) if is_video(original) else [copy_photo(original).copy]
        copy = next((copy for copy in copies if copy.digest == photo["digest"]), None)
    except UnreadableFile:
        return False
    if copy is None:
        return False
    with library.transaction():
        # Unless it has just been erased. Its features may have been made while it was unreadable.
        if library.run("UPDATE photos SET newly_turned = 1 WHERE id = ?", photo["id"]).rowcount:
            write_whole(path, copy.jpeg)
            if photo["turn"]:
                write_whole(path, turned_copy(path, photo["turn"]))
    return True
