"""A model folder: self-contained, versioned, and free of pickles."""

from pathlib import Path

import safetensors.torch
import torch
from safetensors import SafetensorError

from feature_extraction._atomic import write_whole
from lifelog.models._building import build_network
from lifelog.models._manifest import MANIFEST, VOCABULARY, WEIGHTS, Manifest, damaged, read_manifest
from lifelog.models._model import Model
from lifelog.text._subwords import Subwords


def save_model(model: Model, folder: Path, dtype: torch.dtype = torch.float32) -> None:
    weights = {
        name: tensor.to("cpu", dtype, copy=True).contiguous() for name, tensor in model.network.state_dict().items()
    }
    manifest = Manifest(
        model=model.network.config,
        features=model.feature_kind,
        unclear_below=model.unclear_below,
        topics=model.topics,
        languages=model.languages,
    )
    # The manifest goes first and comes back last, so that parts of two models never pass for one.
    (folder / MANIFEST).unlink(missing_ok=True)
    write_whole(folder / WEIGHTS, safetensors.torch.save(weights))
    write_whole(folder / VOCABULARY, model.vocabulary.model)
    write_whole(folder / MANIFEST, f"{manifest.model_dump_json(indent=2)}\n".encode())


def load_model(folder: Path) -> Model:
    manifest, reading = read_manifest(folder), VOCABULARY
    try:
        vocabulary = Subwords((folder / VOCABULARY).read_bytes())
        reading = WEIGHTS
        weights = safetensors.torch.load_file(folder / WEIGHTS)
        network = build_network(manifest.model, len(vocabulary), manifest.features.size)
        network.load_state_dict(weights)
    except (ValueError, TypeError, KeyError, RuntimeError, SafetensorError) as error:
        raise damaged(folder / reading) from error
    return Model(
        network.eval(), vocabulary, manifest.features, manifest.unclear_below, manifest.topics, manifest.languages
    )
