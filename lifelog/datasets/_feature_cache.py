"""Features of a data set's files, extracted once and kept in the user's cache folder."""

import os
import uuid
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated, Self

import numpy as np
import platformdirs
from filelock import FileLock
from pydantic import BeforeValidator, Field

from feature_extraction._discovery import as_text, stamp
from feature_extraction._errors import InputError, Unavailable
from feature_extraction._extract import Stored, extract_keyed, index_files, key_of
from feature_extraction._extractor import Extractor
from feature_extraction._feature_file import open_features
from feature_extraction._hub import weights_files
from feature_extraction._kind import FeatureKind
from feature_extraction._reporting import Reporter, counted
from feature_extraction._shards import InThisProcess, Key
from feature_extraction._video import Sampling
from lifelog.models._config import Settings, Size

Names = Annotated[tuple[str, ...], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]
Readers = dict[Path, Callable[[], np.ndarray]]


class FeaturesConfig(Settings):
    backbones: Names = Field(default=("siglip",), min_length=1)
    weights: Names = ()  # A file for each backbone, or 'hub'.
    grid: Size | None = None
    file: Path | None = None  # Features computed elsewhere, instead of any backbone's.

    @classmethod
    def of(cls, kind: FeatureKind, weights: Sequence[str | Path] = (), file: Path | None = None) -> Self:
        names = tuple(backbone.name for backbone in kind.backbones)
        return cls(backbones=names, weights=tuple(map(str, weights)), grid=kind.grid, file=file)

    def extractor(self, device: str | None) -> Extractor:
        try:
            return Extractor(self.backbones, weights_files(self.weights), self.grid, device, whole=True)
        except Unavailable as error:
            if set(self.backbones) != {"siglip"}:
                error.hint += " To train on SigLIP instead, add features.backbones=siglip."
            raise


def cached_features(
    paths: Sequence[Path],
    root: Path,
    config: FeaturesConfig,
    sampling: Sampling,
    device: str | None,
    reporter: Reporter,
    opened: ExitStack,
) -> tuple[FeatureKind, Readers]:
    """A reader for each file that could be read. Features stay on disk, since COCO's outgrow the memory."""
    folder = _cache_folder(root, config)
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    keys = {path: key_of(path, as_text(path.resolve()), sampling) for path in paths}
    # The other processes of a parallel run wait here for the first.
    with FileLock(folder / "lock"):
        stored = index_files(sorted(folder.glob("*.h5")), None)
        if missing := {path: key for path, key in keys.items() if key not in stored}:
            extractor = config.extractor(device)
            reporter.note(f"Extracting the features of {counted(len(missing), 'file')} into {as_text(folder)}")
            # Named by what it will hold, so that a stopped run finds its parts again.
            shard = folder / f"{_name_for(sorted(missing.values()))}.h5"
            extract_keyed(missing, shard, InThisProcess(extractor, sampling), reporter)
            stored = index_files(sorted(folder.glob("*.h5")), extractor.kind)
            _drop_outdated(folder, stored, set(keys.values()))
    found = {path: stored[key] for path, key in keys.items() if key in stored}
    if not found:
        raise InputError(f"None of the photos or videos in {root} could be read.")
    shards = {path: opened.enter_context(open_features(path)) for path in {place.path for place in found.values()}}

    def reader(shard: Path, first: int, count: int) -> Callable[[], np.ndarray]:
        return lambda: shards[shard].features[first : first + count]

    readers = {path: reader(place.path, place.first, len(place.rows)) for path, place in found.items()}
    return next(iter(shards.values())).kind, readers


def _drop_outdated(folder: Path, stored: dict[Key, Stored], in_use: set[Key]) -> None:
    """Deletes each shard whose files have all changed or gone. Another run may be reading any of the rest."""

    def is_current(name: str, stamped: str) -> bool:
        return f"{stamped}:".startswith(f"{stamp(name)}:")  # A video's goes on with its sampling.

    needed = {place.path for key, place in stored.items() if key in in_use or is_current(*key)}
    for shard in set(folder.glob("*.h5")) - needed:
        with suppress(PermissionError):  # Windows keeps a file that is open.
            shard.unlink()


def _cache_folder(root: Path, config: FeaturesConfig) -> Path:
    files = weights_files(config.weights)
    weights = [(file.resolve(), stamp(file)) if file.exists() else file for file in files if file]
    base = os.environ.get("LIFELOG_CACHE") or platformdirs.user_cache_path("lifelog", appauthor=False)
    identity = _name_for([root.resolve(), config.backbones, weights, config.grid])
    return Path(base, "features", f"{root.resolve().name}-{identity}")


def _name_for(content: object) -> str:
    return uuid.uuid5(uuid.NAMESPACE_OID, ascii(content)).hex[:16]
