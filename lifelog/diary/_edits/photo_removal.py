"""Takes photos out of the library, with all that was derived from them."""

import os
from collections.abc import Sequence

from lifelog.diary._events.grouping import reopen_days
from lifelog.diary._store.features import drop_unused_features
from lifelog.diary._store.library import Library


def remove_photos(library: Library, photo_ids: Sequence[int]) -> None:
    """From the database only. Once that is committed, `sweep_files` removes their files."""
    listed = "photos.id IN (SELECT value FROM json_each(?))"
    with library.transaction():
        days = library.column(
            f"SELECT DISTINCT coalesce(events.day, photos.day) FROM photos LEFT JOIN events ON event_id = events.id "
            f"WHERE {listed}",
            str(list(photo_ids)),
        )
        library.run(f"DELETE FROM photos WHERE {listed}", str(list(photo_ids)))
        library.run("DELETE FROM imports WHERE NOT EXISTS (SELECT 1 FROM photos WHERE import_id = imports.id)")
        reopen_days(library, days)


def sweep_files(library: Library) -> None:
    """Deletes the copies and features that belong to no photo."""
    with library.transaction():
        for folder in (library.folder / "photos").glob("*/"):
            names = library.column(
                "SELECT digest || '.jpg' FROM photos WHERE digest >= ?1 AND digest < ?1 || 'g'", folder.name
            )
            for name in set(os.listdir(folder)).difference(names):  # noqa: PTH208 (a Path for each would take seconds)
                (folder / name).unlink()
    drop_unused_features(library)
