"""Erases photos for good, with everything that was written about them or learnt from them."""

from dataclasses import dataclass
from datetime import datetime

from feature_extraction._errors import InputError
from feature_extraction._reporting import counted
from lifelog.diary._captions.lessons import refresh_lessons
from lifelog.diary._edits.history import drop_edits_about
from lifelog.diary._edits.photo_removal import remove_photos, sweep_files
from lifelog.diary._output.pages import pages_folder, write_changed_pages
from lifelog.diary._store.import_bars import bar_photos, bar_span
from lifelog.diary._store.library import Library
from lifelog.diary._store.records import read_event
from lifelog.models._manifest import UNCLEAR_CAPTION

UNTOUCHED = "The originals on the card are untouched, and so are any exports and backups."
_LISTED = "IN (SELECT value FROM json_each(?))"


@dataclass(frozen=True)
class Erasure:
    photo_ids: list[int]
    span: tuple[datetime, datetime] | None = None

    @classmethod
    def of_event(cls, library: Library, event_id: int | str) -> "Erasure":
        return cls([photo.id for photo in read_event(library, event_id).photos])

    @classmethod
    def of_span(cls, library: Library, first: datetime, last: datetime) -> "Erasure":
        if last < first:
            raise InputError("The time after --to is before the one after --from; swap them.")
        ids = library.column("SELECT id FROM photos WHERE taken BETWEEN ? AND ?", first.timestamp(), last.timestamp())
        if not ids:
            raise InputError(f"There are no photos from {first:%Y-%m-%d %H:%M} to {last:%Y-%m-%d %H:%M %Z}.")
        return cls(ids, (first, last))

    def describe(self, library: Library) -> str:
        events = counted(len(self._event_ids(library)), "event")
        return f"{counted(len(self.photo_ids), 'photo')} and all that was written about {events}"

    def carry_out(self, library: Library) -> None:
        """Needs no model, so that nothing can stand in its way. The drafts around it are written again afterwards."""
        self.remove_from_database(library)
        finish_erasing(library)

    def remove_from_database(self, library: Library) -> None:
        with library.transaction():
            bar_photos(library, library.rows(f"SELECT digest, clock FROM photos WHERE id {_LISTED}", self._ids))
            if self.span:
                bar_span(library, *self.span)
            # An event that keeps some photos loses its words all the same: they may be about the others.
            events = str(self._event_ids(library))
            library.run(
                "UPDATE events SET caption = ?, status = 'unclear', note = '', typed = '', drafted_from = NULL "
                f"WHERE id {_LISTED}",
                *(UNCLEAR_CAPTION, events),
            )
            library.run(f"DELETE FROM edits WHERE event_id {_LISTED}", events)
            drop_edits_about(library, self.photo_ids)
            remove_photos(library, self.photo_ids)
            refresh_lessons(library)
            library.remember("erasing", "unfinished")

    @property
    def _ids(self) -> str:
        return str(self.photo_ids)

    def _event_ids(self, library: Library) -> list[int]:
        query = f"SELECT DISTINCT event_id FROM photos WHERE event_id NOT NULL AND id {_LISTED}"
        return library.column(query, self._ids)


def finish_erasing(library: Library) -> None:
    """Removes from the library's files what has gone from its database, even if the process that began was killed."""
    if library.setting("erasing"):
        # It needs torch, which a quiet night does not.
        from lifelog.diary._captions.personal_weights import drop_outdated_weights

        drop_outdated_weights(library)
        write_changed_pages(library)
        for unfinished in pages_folder(library).glob(".*.tmp"):
            unfinished.unlink(missing_ok=True)
        sweep_files(library)
        # SQLite overwrites what is deleted, but not the stale copies that it leaves when it moves rows.
        library.run("VACUUM")
        library.run("DELETE FROM settings WHERE name = 'erasing'")
