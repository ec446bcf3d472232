"""Opens whichever models --model names, and saves one that has learnt."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from feature_extraction._devices import choose_device
from feature_extraction._errors import InputError
from lifelog.models._config import LANGUAGES_HINT, Languages
from lifelog.models._folder import load_model, save_model
from lifelog.models._manifest import holds_model, starter_folder
from lifelog.models._model import Model
from lifelog.models._sequence_model import SequenceModel

_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


def languages_of(source: str | None, target: str | None) -> Languages | None:
    if source is None and target is None:
        return None
    if source is None or target is None:
        raise InputError("Give both languages, or neither.", hint=LANGUAGES_HINT)
    try:
        return Languages(source=source, target=target)
    except ValidationError:
        raise InputError(f"{source!r} and {target!r} must be language codes, such as en and de.") from None


def open_models(paths: Sequence[Path], languages: Languages | None, device: str | None) -> list[SequenceModel]:
    """Several are an ensemble."""
    models = [_open(starter_folder() if path == Path("starter") else path, languages) for path in paths]
    for path, model in zip(paths, models, strict=True):
        if model.vocabulary.token_bytes != models[0].vocabulary.token_bytes:
            raise InputError(
                f"{path} and {paths[0]} have different vocabularies; an ensemble's models must be trained "
                "on the same texts, with the same training.vocabulary_size."
            )
        if model.languages != models[0].languages:
            raise InputError(f"{path} and {paths[0]} do not translate the same languages, so they are no ensemble.")
        if isinstance(model, Model) and isinstance(models[0], Model):
            models[0].feature_kind.require(model.feature_kind, path)
        model.network.to(choose_device(device))
    return models


def open_translators(paths: Sequence[Path], languages: Languages | None, device: str | None) -> list[SequenceModel]:
    if not paths:
        raise InputError("Give a translation model.", hint="Name it with --model.")
    models = open_models(paths, languages, device)
    if not models[0].languages:
        raise InputError(f"{paths[0]} writes captions, and does not translate; give a translation model.")
    return models


def _open(path: Path, languages: Languages | None) -> SequenceModel:
    # A mistyped path into a folder that is here must not be sent to the hub as a name.
    is_hub_id = _HUB_ID.fullmatch(path.as_posix()) and not path.parent.exists()
    if is_hub_id or ((path / "config.json").is_file() and not holds_model(path)):
        from lifelog.models._hub import load_hub_model  # transformers takes seconds to import.

        return load_hub_model(path.as_posix(), languages)
    model = load_model(path)
    require_languages(path, model.languages, languages)
    return model


def require_languages(path: Path, own: Languages | None, asked: Languages | None, cure: str = "") -> None:
    if asked and asked != own:
        cause = f"{path} {f'translates {own}' if own else 'writes captions'}, not {asked}"
        raise InputError(f"{cause}; {cure or 'leave the languages out'}.", hint="" if cure else LANGUAGES_HINT)


def check_new_folder(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is already there; an adapted model is saved to a new folder.")
    folder.absolute().parent.mkdir(parents=True, exist_ok=True)


def save_whole(model: SequenceModel, folder: Path) -> None:
    """The folder appears complete or not at all. Saving again changes only the weights, so it stays complete."""
    folder = folder.resolve()
    new = folder.with_name(f".{folder.name}.new")
    shutil.rmtree(new, ignore_errors=True)
    if isinstance(model, Model):
        save_model(model, new)
    else:
        model.save(new)  # type: ignore[attr-defined]
    if folder.exists():
        for file in new.iterdir():
            file.replace(folder / file.name)
        new.rmdir()
    else:
        new.rename(folder)
