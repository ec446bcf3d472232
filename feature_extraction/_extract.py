"""`lifelog extract`: many files into one feature file, resuming where a stopped run ended."""

import os
import shutil
import uuid
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np

from feature_extraction._atomic import alone
from feature_extraction._discovery import as_text, describe_left_out, find_media, is_video, stamp
from feature_extraction._errors import InputError
from feature_extraction._feature_file import MOST_LINKS, Link, Row, link_features, open_features, write_features
from feature_extraction._kind import FeatureKind
from feature_extraction._reporting import Reporter, counted
from feature_extraction._shards import Key, ShardWriter
from feature_extraction._video import Sampling


@dataclass(frozen=True)
class Stored:
    """Where one photo's or video's finished rows are."""

    path: Path
    first: int
    rows: list[Row]


def extract_to_file(
    sources: Sequence[Path],
    out: Path,
    load: Callable[[], ShardWriter],
    reporter: Reporter,
    sampling: Sampling,
    overwrite: bool = False,
) -> int:
    """Returns the number of files whose features `out` now holds."""
    if out.is_dir():
        raise InputError(f"{out} is a folder; give --out the name of a file, such as features.h5.")
    keys = {path: key_of(path, name, sampling) for path, name in _named_files(sources, reporter).items()}
    if count := extract_keyed(keys, out, load(), reporter, overwrite):
        return count
    raise InputError("None of the files could be read, so nothing was written.")


def key_of(path: Path, name: str, sampling: Sampling) -> Key:
    return name, stamp(path) + (f":{sampling.rate or ''}/{sampling.frames}" if is_video(path) else "")


def sampling_of(row: Row) -> Sampling | None:
    """Reads back what `key_of` wrote. A photo has none."""
    rate, is_of_video, frames = row.stamp.rpartition(":")[2].partition("/")
    return Sampling(int(frames), float(rate) if rate else None) if is_of_video else None


def extract_keyed(
    keys: dict[Path, Key], out: Path, writer: ShardWriter, reporter: Reporter, overwrite: bool = False
) -> int:
    """Returns the number of files that could be read. If there are none, nothing is written."""
    shards = out.with_name(f"{out.name}.shards")
    shards.mkdir(parents=True, exist_ok=True)
    try:
        with alone(shards / "lock", out):
            try:
                stored = index_files([out] if out.exists() and not overwrite else [], writer.kind)
            except InputError as error:
                cause = str(error).split(";")[0].rstrip(".")
                raise InputError(f"{cause}; choose another --out, or --overwrite.") from error
            # Shards are named by their kind, so that those of a stopped run with another backbone are not mixed in.
            prefix = uuid.uuid5(uuid.NAMESPACE_OID, writer.kind.model_dump_json()).hex
            stored |= index_files(sorted(shards.glob(f"{prefix}-*.h5")), writer.kind)
            missing = {path: key for path, key in keys.items() if key not in stored}
            if len(missing) < len(keys):
                reporter.note(f"Resuming: {len(keys) - len(missing):,} of {counted(len(keys), 'file')} already done.")
            for shard in writer.write(missing, lambda: shards / f"{prefix}-{uuid.uuid4().hex}.h5", reporter):
                stored |= index_files([shard], writer.kind)
            if wanted := [stored[key] for key in keys.values() if key in stored]:
                needed = _join(wanted, out, writer)
                for shard in shards.glob("*.h5*"):
                    if shard.name not in needed:
                        shard.unlink()
    except InputError:
        _remove_if_unused(shards)
        raise
    _remove_if_unused(shards)
    return len(wanted)


def _join(wanted: Sequence[Stored], out: Path, writer: ShardWriter) -> set[str]:
    """Gives the names of the shards that `out` refers to."""
    rows, links = [row for item in wanted for row in item.rows], list[Link]()
    for item in wanted:
        if links and (links[-1].path, links[-1].stop) == (item.path, item.first):
            links[-1] = links[-1]._replace(stop=item.first + len(item.rows))
        else:
            links.append(Link(item.path, item.first, item.first + len(item.rows)))
    if writer.links and len(links) <= MOST_LINKS and all(link.path != out for link in links):
        link_features(out, writer.kind, rows, links)
        return {link.path.name for link in links}
    write_features(out, writer.kind, rows, _read_blocks(wanted))
    return set()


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


def _remove_if_unused(shards: Path) -> None:
    if not any(shards.glob("*.h5")):
        shutil.rmtree(shards, ignore_errors=True)
