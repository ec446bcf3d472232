"""`lifelog extract`: many files into one feature file, resuming where a stopped run ended."""

import os
import shutil
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np

from feature_extraction._atomic import alone
from feature_extraction._discovery import as_text, describe_left_out, find_media, is_video, stamp
from feature_extraction._errors import InputError
from feature_extraction._extractor import Extractor
from feature_extraction._feature_file import Row, open_features, write_features
from feature_extraction._kind import FeatureKind
from feature_extraction._pipeline import extract_files
from feature_extraction._reporting import Reporter, counted
from feature_extraction._video import Sampling

# A stopped run loses at most this much work.
SAVE_SECONDS = 5.0

Key = tuple[str, str]  # A file's name and stamp.


@dataclass(frozen=True)
class Stored:
    """Where one photo's or video's finished rows are."""

    path: Path
    first: int
    rows: list[Row]


def extract_to_file(
    sources: Sequence[Path],
    out: Path,
    load_extractor: Callable[[], Extractor],
    reporter: Reporter,
    sampling: Sampling,
    batch_size: int = 16,
    overwrite: bool = False,
) -> int:
    """Returns the number of files whose features `out` now holds."""
    if out.is_dir():
        raise InputError(f"{out} is a folder; give --out the name of a file, such as features.h5.")
    keys = {path: key_of(path, name, sampling) for path, name in _named_files(sources, reporter).items()}
    if count := extract_keyed(keys, out, load_extractor(), reporter, sampling, batch_size, overwrite):
        return count
    raise InputError("None of the files could be read, so nothing was written.")


def key_of(path: Path, name: str, sampling: Sampling) -> Key:
    return name, stamp(path) + (f":{sampling.rate or ''}/{sampling.frames}" if is_video(path) else "")


def extract_keyed(
    keys: dict[Path, Key],
    out: Path,
    extractor: Extractor,
    reporter: Reporter,
    sampling: Sampling,
    batch_size: int = 16,
    overwrite: bool = False,
) -> int:
    """Returns the number of files that could be read. If there are none, nothing is written."""
    parts = out.with_name(f"{out.name}.parts")
    parts.mkdir(parents=True, exist_ok=True)
    with alone(parts / "lock", out):
        try:
            stored = index_files([out] if out.exists() and not overwrite else [], extractor.kind)
        except InputError as error:
            _remove_if_unused(parts)
            raise InputError(
                f"{str(error).split(';')[0].rstrip('.')}; choose another --out, or --overwrite."
            ) from error
        # Parts are named by their kind, so that those of a stopped run with another backbone are not mixed in.
        prefix = uuid.uuid5(uuid.NAMESPACE_OID, extractor.kind.model_dump_json()).hex
        stored |= index_files(sorted(parts.glob(f"{prefix}-*.h5")), extractor.kind)
        missing = {path: key for path, key in keys.items() if key not in stored}
        if len(missing) < len(keys):
            reporter.note(f"Resuming: {len(keys) - len(missing):,} of {counted(len(keys), 'file')} already done.")
        for rows, features in _extract_in_parts(extractor, missing, sampling, batch_size, reporter):
            part = parts / f"{prefix}-{uuid.uuid4().hex}.h5"
            write_features(part, extractor.kind, rows, [features])
            stored |= index_files([part], extractor.kind)
        wanted = [stored[key] for key in keys.values() if key in stored]
        if wanted:
            write_features(out, extractor.kind, [row for item in wanted for row in item.rows], _read_blocks(wanted))
    shutil.rmtree(parts, ignore_errors=True)
    return len(wanted)


def _named_files(sources: Sequence[Path], reporter: Reporter) -> dict[Path, str]:
    """Each file's path within its source or, where two sources share a name, within their common folder."""
    names: dict[Path, str] = {}
    for source in sources:
        found = find_media(source, reporter)
        if found.left_out:
            reporter.note(f"Left out of {source}: {describe_left_out(found.left_out)}.")
        for path in found.files:
            names.setdefault(path.absolute(), path.relative_to(source).as_posix() if source.is_dir() else path.name)
    if not names:
        raise InputError(f"There are no photos or videos in {', '.join(map(str, sources))}; check the path.")
    if len(set(names.values())) < len(names):
        common = os.path.commonpath(list(names))
        names = {path: path.relative_to(common).as_posix() for path in names}
    return {path: as_text(name) for path, name in names.items()}


def _extract_in_parts(
    extractor: Extractor, keys: dict[Path, Key], sampling: Sampling, batch_size: int, reporter: Reporter
) -> Iterator[tuple[list[Row], np.ndarray]]:
    rows: list[Row] = []
    features: list[np.ndarray] = []
    saved_at = time.monotonic()
    with reporter.progress("Extracting features", len(keys)) as advance:
        for result in extract_files(extractor, keys, sampling, batch_size):
            advance()
            if result.error:
                reporter.warn(f"Skipped {result.error}.")
                continue
            name, file_stamp = keys[result.path]
            rows += [Row(name, seconds, file_stamp) for seconds in result.seconds]
            features += result.rows
            if len(rows) >= batch_size and time.monotonic() - saved_at >= SAVE_SECONDS:
                yield rows, np.stack(features)
                rows, features, saved_at = [], [], time.monotonic()
    if rows:
        yield rows, np.stack(features)


def index_files(paths: Sequence[Path], kind: FeatureKind | None) -> dict[Key, Stored]:
    stored = {}
    for path in paths:
        with open_features(path, kind) as file:
            first = 0
            for key, group in groupby(file.rows, lambda row: (row.name, row.stamp)):
                stored[key] = Stored(path, first, list(group))
                first += len(stored[key].rows)
    return stored


def _read_blocks(items: Sequence[Stored]) -> Iterator[np.ndarray]:
    for path, group in groupby(items, lambda item: item.path):
        with open_features(path) as file:
            for item in group:
                yield file.features[item.first : item.first + len(item.rows)]


def _remove_if_unused(parts: Path) -> None:
    if not any(parts.glob("*.h5")):
        shutil.rmtree(parts, ignore_errors=True)
