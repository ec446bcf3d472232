"""A model folder: self-contained, versioned, and free of pickles."""

import hashlib
import json
from importlib.resources import files
from pathlib import Path

import safetensors.torch
import torch
from safetensors import SafetensorError

from feature_extraction._atomic import write_whole
from feature_extraction._errors import InputError
from feature_extraction._kind import FeatureKind
from lifelog.models._building import build_network
from lifelog.models._config import Languages, ModelConfig, Settings
from lifelog.models._model import Model
from lifelog.text._files import read_json
from lifelog.text._subwords import Subwords

FORMAT, PHRASE_BASED_FORMAT = "lifelog-model", "lifelog-phrase-based"
VERSION = 1
MANIFEST, _WEIGHTS, _VOCABULARY = "model.json", "weights.safetensors", "vocabulary.model"


class _Manifest(Settings):
    format: str = FORMAT
    version: int = VERSION
    model: ModelConfig
    features: FeatureKind
    unclear_below: float
    topics: dict[str, str]
    languages: Languages | None = None


def starter_folder() -> Path:
    return Path(str(files("lifelog.data") / "starter"))


def holds_model(folder: Path) -> bool:
    return (folder / MANIFEST).exists()


def is_phrase_based(folder: Path) -> bool:
    manifest = read_json(folder / MANIFEST) if holds_model(folder) else None
    return isinstance(manifest, dict) and manifest.get("format") == PHRASE_BASED_FORMAT


def save_model(model: Model, folder: Path, dtype: torch.dtype = torch.float32) -> None:
    weights = {
        name: tensor.to("cpu", dtype, copy=True).contiguous() for name, tensor in model.network.state_dict().items()
    }
    manifest = _Manifest(
        model=model.network.config,
        features=model.feature_kind,
        unclear_below=model.unclear_below,
        topics=model.topics,
        languages=model.languages,
    )
    # The manifest goes first and comes back last, so that parts of two models never pass for one.
    (folder / MANIFEST).unlink(missing_ok=True)
    write_whole(folder / _WEIGHTS, safetensors.torch.save(weights))
    write_whole(folder / _VOCABULARY, model.vocabulary.model)
    write_whole(folder / MANIFEST, f"{manifest.model_dump_json(indent=2)}\n".encode())


def load_model(folder: Path) -> Model:
    if is_phrase_based(folder):
        raise InputError(f"{folder} is a phrase-based translator, and this needs a neural model.")
    for name in (MANIFEST, _WEIGHTS, _VOCABULARY):
        if not (folder / name).is_file():
            raise InputError(f"{folder} is not a model folder: it has no {name}; check --model.")
    reading = MANIFEST
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
        if stored["version"] > VERSION:
            raise InputError(f"{folder} was written by a newer Lifelog; upgrade to open it.")
        manifest = _Manifest.model_validate(stored)
        reading = _VOCABULARY
        vocabulary = Subwords((folder / _VOCABULARY).read_bytes())
        reading = _WEIGHTS
        network = build_network(manifest.model, len(vocabulary), manifest.features.size)
        network.load_state_dict(safetensors.torch.load_file(folder / _WEIGHTS))
    except (ValueError, TypeError, KeyError, RuntimeError, SafetensorError) as error:
        raise InputError(f"{folder / reading} is damaged or of another model; copy the whole folder again.") from error
    return Model(
        network.eval(), vocabulary, manifest.features, manifest.unclear_below, manifest.topics, manifest.languages
    )


def read_feature_kind(folder: Path) -> FeatureKind:
    return _Manifest.model_validate_json((folder / MANIFEST).read_bytes()).features


def model_fingerprint(folder: Path) -> str:
    """Changes whenever the folder's captions could."""
    parts = (hashlib.sha256((folder / name).read_bytes()).digest() for name in (MANIFEST, _WEIGHTS, _VOCABULARY))
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]
