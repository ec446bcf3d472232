"""Extracts files into shards: small feature files, which a stopped run keeps and a finished one joins."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import numpy as np

from feature_extraction._cluster import Cluster
from feature_extraction._errors import Unavailable
from feature_extraction._feature_file import MOST_LINKS, Row, write_features
from feature_extraction._kind import FeatureKind
from feature_extraction._recipe import Recipe, kept_extractor
from feature_extraction._reporting import Reporter, Warnings
from feature_extraction._video import Sampling

if TYPE_CHECKING:
    from feature_extraction._extractor import Extractor

# A stopped run loses at most this much work.
SAVE_SECONDS = 5.0
FEWEST_FILES_A_TASK = 64

Key = tuple[str, str]  # A file's name and stamp.


class ShardWriter(Protocol):
    @property
    def kind(self) -> FeatureKind: ...

    @property
    def links(self) -> bool:
        """Whether the finished file refers to the shards, instead of holding a copy of them."""

    def write(self, keys: dict[Path, Key], new_shard: Callable[[], Path], reporter: Reporter) -> Iterator[Path]: ...


@dataclass(frozen=True)
class InThisProcess:
    extractor: "Extractor"
    sampling: Sampling
    batch_size: int = 16
    links = False

    @property
    def kind(self) -> FeatureKind:
        return self.extractor.kind

    def write(
        self, keys: dict[Path, Key], new_shard: Callable[[], Path], reporter: Reporter, is_one_shard: bool = False
    ) -> Iterator[Path]:
        from feature_extraction._pipeline import extract_files

        rows: list[Row] = []
        features: list[np.ndarray] = []
        saved_at = time.monotonic()
        with reporter.progress("Extracting features", len(keys)) as advance:
            for count, result in enumerate(extract_files(self.extractor, keys, self.sampling, self.batch_size), 1):
                advance()
                if result.error:
                    reporter.warn(f"Skipped {result.error}.")
                else:
                    name, stamp = keys[result.path]
                    rows += [Row(name, seconds, stamp) for seconds in result.seconds]
                    features += result.rows
                is_due = len(rows) >= self.batch_size and time.monotonic() - saved_at >= SAVE_SECONDS
                if rows and (count == len(keys) or (is_due and not is_one_shard)):
                    write_features(shard := new_shard(), self.kind, rows, [np.stack(features)])
                    yield shard
                    rows, features, saved_at = [], [], time.monotonic()


class OnCluster:
    """Only names go to the workers, and only warnings come back: photos and features stay on the shared disk."""

    links = True

    def __init__(self, cluster: Cluster, recipe: Recipe, sampling: Sampling, batch_size: int) -> None:
        self._cluster, self._task = cluster, partial(_write_shard, recipe, sampling, batch_size)
        self.kind = cluster.run_one(partial(_kind_of, recipe))

    def write(self, keys: dict[Path, Key], new_shard: Callable[[], Path], reporter: Reporter) -> Iterator[Path]:
        files, size = list(keys.items()), max(math.ceil(2 * len(keys) / MOST_LINKS), FEWEST_FILES_A_TASK)
        shares = {new_shard().absolute(): dict(files[first : first + size]) for first in range(0, len(files), size)}
        tasks = {shard: partial(self._task, self.kind, share, shard) for shard, share in shares.items()}
        with reporter.progress("Extracting shards", len(tasks)) as advance:
            for shard, warnings in self._cluster.run(tasks):
                if isinstance(warnings, Exception):
                    raise warnings
                for warning in warnings:
                    reporter.warn(warning)
                advance()
                if shard.exists():
                    yield shard


def _kind_of(recipe: Recipe) -> FeatureKind:
    return kept_extractor(recipe).kind


def _write_shard(
    recipe: Recipe, sampling: Sampling, batch_size: int, kind: FeatureKind, keys: dict[Path, Key], shard: Path
) -> list[str]:
    for folder in shard.parent, next(iter(keys)).parent:
        if not folder.is_dir():
            raise Unavailable(f"A worker cannot see {folder}; put it on a disk that all of them have at that path.")
    writer, warnings = InThisProcess(kept_extractor(recipe), sampling, batch_size), Warnings()
    kind.require(writer.kind, "A worker")
    list(writer.write(keys, lambda: shard, warnings, is_one_shard=True))
    return warnings.said
