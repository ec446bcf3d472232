"""Looks after the library's own copies of photos."""

import os
from pathlib import Path
from sqlite3 import Row

from feature_extraction._atomic import write_whole
from feature_extraction._discovery import is_video
from feature_extraction._errors import UnreadableFile
from feature_extraction._photos import is_readable
from feature_extraction._reporting import Reporter
from lifelog.diary._ingest.copies import copy_photo, turned_copy
from lifelog.diary._ingest.video_copies import copy_video
from lifelog.diary._store.library import Library


def sweep_copies(library: Library) -> None:
    """Deletes the copies that belong to no photo."""
    with library.transaction():
        for folder in (library.folder / "photos").glob("*/"):
            names = library.column(
                "SELECT digest || '.jpg' FROM photos WHERE digest >= ?1 AND digest < ?1 || 'g'", folder.name
            )
            for name in set(os.listdir(folder)).difference(names):  # noqa: PTH208 (a Path for each would take seconds)
                (folder / name).unlink()


def repair_copies(library: Library, reporter: Reporter) -> list[str]:
    """Makes unreadable copies again from their originals, and describes those that it cannot."""
    faults = []
    photos = library.rows("SELECT id, digest, original, name, day, turn, event_id FROM photos WHERE NOT is_stand_in")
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
