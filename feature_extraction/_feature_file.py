"""The HDF5 feature file. It is immutable: a process killed while appending can ruin even the old rows."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import h5py
import numpy as np

from feature_extraction._atomic import replacing
from feature_extraction._errors import InputError
from feature_extraction._kind import FeatureKind

FORMAT = "lifelog-features"
VERSION = 1


@dataclass(frozen=True)
class Row:
    name: str
    seconds: float  # A frame's time in its video; NaN for a photo.
    stamp: str  # Changes when the row would have to be extracted again.


@dataclass(frozen=True)
class FeatureFile:
    kind: FeatureKind
    rows: list[Row]
    features: h5py.Dataset


def write_features(path: Path, kind: FeatureKind, rows: Sequence[Row], blocks: Iterable[np.ndarray]) -> None:
    """`blocks` are runs of consecutive rows, so that a large file never has to be in memory."""
    with replacing(path) as temporary, h5py.File(temporary, "w") as file:
        file.attrs.update(format=FORMAT, version=VERSION, kind=kind.model_dump_json())
        file.create_dataset("names", data=[row.name for row in rows], dtype=h5py.string_dtype())
        file.create_dataset("stamps", data=[row.stamp for row in rows], dtype=h5py.string_dtype())
        file.create_dataset("seconds", data=[row.seconds for row in rows], dtype="float64")
        features = file.create_dataset("features", (len(rows), *kind.shape), dtype="float32")
        written = 0
        for block in blocks:
            features[written : written + len(block)] = block
            written += len(block)
        if written != len(rows):
            raise ValueError(f"{written} rows of features were given for {len(rows)} names")


@contextmanager
def open_features(path: Path, expected: FeatureKind | None = None) -> Iterator[FeatureFile]:
    try:
        file = h5py.File(path, "r")
    except OSError as error:
        raise InputError(f"{path} is missing, damaged or not an HDF5 file.") from error
    with file:
        if file.attrs.get("format") != FORMAT:
            raise InputError(f"{path} is not a Lifelog feature file.")
        if file.attrs["version"] > VERSION:
            raise InputError(f"{path} was written by a newer Lifelog; upgrade to open it.")
        kind = FeatureKind.model_validate_json(file.attrs["kind"])
        if expected:
            expected.require(kind, path)
        columns = file["names"].asstr()[:], file["seconds"][:].tolist(), file["stamps"].asstr()[:]
        yield FeatureFile(kind, [Row(*row) for row in zip(*columns, strict=True)], file["features"])
