"""Runs files through an extractor in batches, decoding the next ones meanwhile."""

import math
import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import numpy as np
from torch import Tensor

from feature_extraction._discovery import is_video
from feature_extraction._errors import UnreadableFile
from feature_extraction._extractor import Extractor
from feature_extraction._photos import read_photo
from feature_extraction._video import Sampling, read_frames

T = TypeVar("T")


@dataclass
class Extracted:
    """One file's features: a row for a photo, or a row for each chosen frame of a video."""

    path: Path
    rows: list[np.ndarray] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)  # NaN for a photo.
    error: UnreadableFile | None = None


def extract_files(
    extractor: Extractor, paths: Iterable[Path], sampling: Sampling | None = None, batch_size: int = 16
) -> Generator[Extracted, None, None]:
    """One result for each path, in order."""
    batch: list[tuple[Extracted, list[Tensor]]] = []
    finished: list[Extracted] = []

    def run_batch() -> None:
        if batch:
            for (result, _), row in zip(batch, extractor.embed([pixels for _, pixels in batch]), strict=True):
                result.rows.append(row)
            batch.clear()

    with (
        ThreadPoolExecutor(min(8 if extractor.device.type == "cpu" else 32, os.cpu_count() or 1)) as pool,
        closing(_ahead(_jobs(extractor, paths, sampling or Sampling(), pool), 4 * batch_size)) as jobs,
    ):
        for result, job in jobs:
            if job is None:
                finished.append(result)
                if not batch:
                    yield from finished
                    finished.clear()
                continue
            try:
                batch.append((result, job.result()))
            except UnreadableFile as error:
                result.error = error
            if len(batch) == batch_size:
                run_batch()
                yield from finished
                finished.clear()
        run_batch()
        yield from finished


def _jobs(
    extractor: Extractor, paths: Iterable[Path], sampling: Sampling, pool: ThreadPoolExecutor
) -> Iterator[tuple[Extracted, Future | None]]:
    """A job for each image to prepare, and then None to close each file."""

    def prepare_photo(path: Path) -> list[Tensor]:
        return extractor.prepare(read_photo(path, extractor.decode_side).image)

    for path in paths:
        result = Extracted(path)
        if is_video(path):
            try:
                for frame in read_frames(path, sampling):
                    result.seconds.append(frame.seconds)
                    yield result, pool.submit(extractor.prepare, frame.image)
            except UnreadableFile as error:
                result.error = error
        else:
            result.seconds.append(math.nan)
            yield result, pool.submit(prepare_photo, path)
        yield result, None


def _ahead(items: Iterator[T], count: int) -> Generator[T, None, None]:
    """`items`, advanced by another thread up to `count` steps before they are asked for."""
    thread = ThreadPoolExecutor(1)
    try:
        coming: deque[Future] = deque(thread.submit(next, items, None) for _ in range(count))
        while (item := coming.popleft().result()) is not None:
            coming.append(thread.submit(next, items, None))
            yield item
    finally:
        thread.shutdown(cancel_futures=True)
