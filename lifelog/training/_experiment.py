"""A config file: a model, and how to train it."""

from importlib.resources import files
from pathlib import Path

import yaml
from pydantic import ValidationError

from feature_extraction._errors import InputError
from lifelog.models._config import ModelConfig, Settings
from lifelog.training._trainer import TrainingConfig


class Experiment(Settings):
    model: ModelConfig
    training: TrainingConfig


def read_experiment(name: str) -> Experiment:
    """`name` is a path, or the name of a shipped config."""
    shipped = {path.stem: path for path in Path(str(files("lifelog.configs"))).glob("*.yaml")}
    path = Path(name) if Path(name).is_file() else shipped.get(name.removesuffix(".yaml"))
    if path is None:
        raise InputError(f"There is no config {name}; give a file, or one of {', '.join(sorted(shipped))}.")
    try:
        return Experiment.model_validate(yaml.safe_load(path.read_bytes()))
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{path}: {'.'.join(map(str, first['loc'])) or 'top level'}: {first['msg']}.") from error
