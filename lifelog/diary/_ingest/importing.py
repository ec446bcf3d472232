"""Brings one card, folder or file into the library. Originals are only ever read."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from feature_extraction._atomic import write_whole
from feature_extraction._discovery import as_text, describe_left_out, find_media, is_video, stamp
from feature_extraction._errors import UnreadableFile
from feature_extraction._reporting import Reporter, counted
from feature_extraction._video import is_short_clip, read_tags
from lifelog.diary._ingest.capture_time import from_video_tags
from lifelog.diary._ingest.copies import CopiedPhoto, Copy, copy_photo, is_same_picture
from lifelog.diary._ingest.dating import Dating, Undated
from lifelog.diary._ingest.positions import note_tracks
from lifelog.diary._ingest.sidecars import AutographerTables
from lifelog.diary._ingest.video_copies import copy_video, keep_clips
from lifelog.diary._store.clock import diary_day, true_time
from lifelog.diary._store.digests import short_digest
from lifelog.diary._store.disk_space import require_room
from lifelog.diary._store.import_bars import is_erased_file, is_erased_reading, is_erased_time
from lifelog.diary._store.library import Library
from lifelog.diary._store.privacy import remembered_privacy

_DECODED_AT_ONCE = 32
_CLIP_SECONDS = 4  # A Live Photo's clip that comes without its photo is dated within this of it.
_UNDATED_NAMED = 20  # For each cause. A folder can hold thousands with the same one.


@dataclass(frozen=True)
class ImportResult:
    new: int  # Photos.
    known: int  # Files that needed no importing.


def import_source(
    library: Library, source: Path, dating: Dating, reporter: Reporter, asked: bool = True
) -> ImportResult:
    """Files whose import was undone come back only when their source is `asked` for by name."""
    return _Import(library, source.resolve(), dating, reporter).run(asked)


class _Import:
    def __init__(self, library: Library, source: Path, dating: Dating, reporter: Reporter) -> None:
        self._library, self._source, self._dating, self._reporter = library, source, dating, reporter
        self._tables = AutographerTables(reporter)
        self._id: int | None = None
        self._new = self._gone = 0
        self._listings: dict[Path, str] = {}  # Of the folders in which nothing has failed.
        self._left_out: Counter[str] = Counter()
        self._undated: dict[str, list[Path]] = defaultdict(list)

    def run(self, asked: bool) -> ImportResult:
        found = find_media(self._source, self._reporter, lambda *listed: self._is_unchanged(*listed) and not asked)
        note_tracks(self._library, found.tracks)
        files = _without_live_photo_clips(found.files)
        found.left_out["Live Photo clip"] = len(found.files) - len(files)
        keys = {path: short_digest(os.fsencode(path) + stamp(path).encode()) for path in files}
        query = "SELECT 1 FROM seen_files WHERE digest = ? AND NOT (undone AND ?)"
        unseen = [path for path in files if not self._library.value(query, keys[path], asked)]
        with self._reporter.progress("Importing", len(unseen)) as advance:
            for path, decoding in _decoded_ahead(unseen):
                if self._try_file(path, decoding):
                    self._library.run("INSERT OR REPLACE INTO seen_files VALUES (?, ?, 0)", keys[path], self._id)
                else:
                    self._listings.pop(path.parent, None)
                advance()
        if not self._gone and self._source.exists():
            listings = [(listing,) for listing in self._listings.values()]
            self._library.run_many("INSERT OR IGNORE INTO seen_files (digest) VALUES (?)", listings)
        self._report(+(found.left_out + self._left_out) if unseen else Counter())
        return ImportResult(self._new, len(files) - len(unseen) + self._left_out.total() + len(found.tracks))

    def _is_unchanged(self, folder: Path, names: list[str]) -> bool:
        """A watched folder may hold years of photos, and asking after each would take a minute."""
        stamps = {name: stamp(f"{folder}/{name}") for name in sorted(names)}
        listing = short_digest(os.fsencode(f"{folder} {stamps}"))
        if self._library.value("SELECT 1 FROM seen_files WHERE digest = ?", listing):
            return True
        if all(stamps.values()):
            self._listings[folder] = listing
        return False

    def _try_file(self, path: Path, decoding: Future[CopiedPhoto] | None) -> bool:
        try:
            self._add_file(path, decoding)
        except UnreadableFile as error:
            if path.exists():
                self._reporter.warn(f"Skipped {error}.")
            else:
                self._gone += 1
        except Undated as cause:
            self._undated[str(cause)].append(path)
        else:
            return True
        return False

    def _add_file(self, path: Path, decoding: Future[CopiedPhoto] | None) -> None:
        if decoding is None:
            start = self._dating.clock_of(path, from_video_tags(read_tags(path)))
            margin = _CLIP_SECONDS if is_short_clip(path) else 0
            frames = []
            for copy in copy_video(path):
                clock = start + timedelta(seconds=int(copy.seconds))
                if not self._is_known(copy) and (photo_id := self._add(path, copy, clock, margin)):
                    frames.append((photo_id, copy.seconds))
            if frames:
                keep_clips(self._library, path, frames, self._reporter)
            return
        photo = decoding.result()
        if self._is_known(photo.copy):
            return
        clock = self._dating.clock_of(path, photo.clock)
        clock = clock if clock.tzinfo else clock.replace(tzinfo=self._tables.offset_of(path))
        if not path.exists():  # Then the files beside it, which turn and date it, may have gone unread.
            raise UnreadableFile(path, "it has gone")
        if photo.warning:
            self._reporter.warn(photo.warning)
        self._add(path, photo.copy, clock)

    def _is_known(self, copy: Copy) -> bool:
        known = bool(self._library.value("SELECT 1 FROM photos WHERE digest = ?", copy.digest))
        erased = is_erased_file(self._library, copy.digest)
        self._left_out["duplicate" if known else "erased photo"] += known or erased
        return known or erased

    def _add(self, path: Path, copy: Copy, clock: datetime, margin: int = 0) -> int | None:
        library = self._library
        taken = true_time(clock, self._dating.shift, self._dating.zone)
        # Under the write lock, or a time could be erased between this check and the photo's arrival.
        with library.transaction():
            if is_erased_reading(library, clock) or is_erased_time(library, taken, margin):
                self._left_out["erased photo"] += 1
                return None
            # The same photo saved again, smaller or with other tags, has other bytes.
            at_same_time = library.column("SELECT digest FROM photos WHERE taken = ?", int(taken.timestamp()))
            if any(is_same_picture(copy.jpeg, library.copy_path(other)) for other in at_same_time):
                self._left_out["duplicate"] += 1
                return None
            require_room(library.folder)
            write_whole(library.copy_path(copy.digest), copy.jpeg)
            if self._id is None:
                made = datetime.now(self._dating.zone).isoformat(timespec="seconds")
                self._id = library.insert("imports", source=os.fsencode(self._source), made=made)
            photo_id = library.insert(
                "photos",
                digest=copy.digest,
                import_id=self._id,
                original=os.fsencode(path),
                name=as_text(path.name),
                clock=clock.isoformat(timespec="seconds"),
                clock_shift=self._dating.shift,
                zone=self._dating.zone.key,
                taken=int(taken.timestamp()),
                day=diary_day(taken),
                sharpness=copy.sharpness,
                video_seconds=copy.seconds if is_video(path) else None,
                **remembered_privacy(library, copy.digest, clock),
            )
        self._new += 1
        return photo_id

    def _report(self, left_out: Counter[str]) -> None:
        for cause, paths in self._undated.items():
            names = [f"\n  {path}" for path in paths[:_UNDATED_NAMED]]
            more = f"\n  and {len(paths) - len(names):,} more" if len(paths) > len(names) else ""
            self._reporter.warn(f"Skipped {counted(len(paths), 'file')} with {cause}:{''.join(names)}{more}")
        if self._gone:
            self._reporter.warn(
                f"{counted(self._gone, 'file')} of {self._source} went before they could be read; "
                "plug the camera in again, and they will be added."
            )
        if self._new:
            self._reporter.note(f"Import {self._id}: {counted(self._new, 'new photo')} from {self._source}.")
        else:
            self._reporter.note(f"No new photos in {self._source}.")
        if left_out:
            self._reporter.note(f"Left out: {describe_left_out(left_out)}.")


def _without_live_photo_clips(files: Sequence[Path]) -> list[Path]:
    """An iPhone saves three seconds of video beside a photo, under the same name. Exports turn it into an MP4."""
    photos = {(path.parent, path.stem.lower()) for path in files if not is_video(path)}

    def is_clip(path: Path) -> bool:
        is_beside_photo = is_video(path) and (path.parent, path.stem.lower()) in photos
        return is_beside_photo and (path.suffix.lower() == ".mov" or is_short_clip(path))

    return [path for path in files if not is_clip(path)]


def _decoded_ahead(paths: Sequence[Path]) -> Iterator[tuple[Path, Future[CopiedPhoto] | None]]:
    """Photos are decoded by other threads. A video, which gets None, is too large to hold."""
    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        for first in range(0, len(paths), _DECODED_AT_ONCE):
            batch = paths[first : first + _DECODED_AT_ONCE]
            yield from [(path, None if is_video(path) else pool.submit(copy_photo, path)) for path in batch]
