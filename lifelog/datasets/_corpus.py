"""From a path to checked items with their features."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from feature_extraction._errors import InputError
from feature_extraction._kind import OUTSIDE
from feature_extraction._reporting import Reporter
from feature_extraction._video import Sampling
from lifelog.datasets._checking import leave_out, refuse_leaks, with_tidy_captions, without_copies
from lifelog.datasets._feature_cache import FeaturesConfig, cached_features
from lifelog.datasets._items import SPLITS, Corpus, Item
from lifelog.datasets._outside_features import OUTSIDE_FILE, OutsideFeatures
from lifelog.datasets._reading import read_dataset
from lifelog.datasets._splitting import with_splits
from lifelog.models._inputs import evenly_spaced


@dataclass(frozen=True)
class Wanted:
    """Which part of a data set is needed, and with what features."""

    features: FeaturesConfig
    max_frames: int
    splits: Collection[str]
    limit: int | None = None
    device: str | None = None

    def among(self, items: Sequence[Item], data: Path) -> list[Item]:
        if chosen := [item for item in items if item.split in self.splits][: self.limit]:
            return chosen
        there = " and ".join(split for split in SPLITS if any(item.split == split for item in items))
        raise InputError(f"{data} has no {' or '.join(self.splits)} split; it has {there or 'no captions at all'}.")


@contextmanager
def open_corpus(data: Path, wanted: Wanted, reporter: Reporter) -> Iterator[Corpus]:
    listed, folder = read_dataset(data)
    items = with_tidy_captions(listed, data, reporter)
    outside = wanted.features.file
    if not outside:
        items = [replace(item, files=item.files or folder.media(item.id)) for item in items]
        if wanted.features.backbones == (OUTSIDE,) or not any(item.files for item in items):
            outside = folder.first(OUTSIDE_FILE)
    if not outside and wanted.features.backbones == (OUTSIDE,):
        raise InputError(
            f"The model needs features computed elsewhere, and {data} has none; give them with --features."
        )
    with ExitStack() as opened:
        if outside:
            reporter.note(f"The features are those in {outside}.")
            yield _with_outside(items, OutsideFeatures(outside, wanted.features.grid, opened), data, wanted, reporter)
            return
        # Splits come first, so that they are the same whichever files this copy of the data lacks.
        unlisted = [item for item in items if item.split not in (*SPLITS, None) and not item.files]
        items = with_splits(items)
        refuse_leaks(items, data)
        items = leave_out([*items, *unlisted], lambda item: not item.files, "with no photo or video", data, reporter)
        items = wanted.among(without_copies(items, data, reporter), data)
        yield _with_extracted(items, folder.root, wanted, reporter, opened)


def _with_outside(items: list[Item], source: OutsideFeatures, data: Path, wanted: Wanted, reporter: Reporter) -> Corpus:
    items = with_splits(items)
    refuse_leaks(items, data)
    names = {item.id: source.names_for(item.id) for item in items}
    items = wanted.among(leave_out(items, lambda item: not names[item.id], "with no features", data, reporter), data)
    for item in items:
        source.read(names[item.id])  # A fault is better found now than hours into training.
    return Corpus(items, source.kind, lambda item: source.read(names[item.id]), sampling=source.sampling)


def _with_extracted(items: list[Item], root: Path, wanted: Wanted, reporter: Reporter, opened: ExitStack) -> Corpus:
    seen = {item.id: [item.files[at] for at in evenly_spaced(len(item.files), wanted.max_frames)] for item in items}
    paths = [path for files in seen.values() for path in files]
    sampling = Sampling(wanted.max_frames)
    kind, readers = cached_features(paths, root, wanted.features, sampling, wanted.device, reporter, opened)
    readable = {name: [readers[path] for path in files if path in readers] for name, files in seen.items()}
    items = leave_out(items, lambda item: not readable[item.id], "that could not be read", root, reporter)
    return Corpus(items, kind, lambda item: np.concatenate([read() for read in readable[item.id]]))
