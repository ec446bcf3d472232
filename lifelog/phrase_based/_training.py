"""From a config and parallel text to a phrase-based model's folder."""

from pathlib import Path

import numpy as np

from feature_extraction._errors import InputError
from feature_extraction._reporting import Reporter, counted
from lifelog.datasets._parallel_text import training_text
from lifelog.models._manifest import holds_model, is_phrase_based
from lifelog.models._opening import require_languages
from lifelog.phrase_based._config import LONGEST_SENTENCE, PhraseExperiment, PhraseSettings
from lifelog.phrase_based._folder import load_phrase_model, save_phrase_model
from lifelog.phrase_based._learning import in_usual_case, learn_in_batch
from lifelog.phrase_based._model import PhraseModel
from lifelog.phrase_based._tokens import tokens_of
from lifelog.phrase_based._weights import tune
from lifelog.training._run import Trained, check_places, holding

_FIRST_SHARE, _SHARE_ITERATIONS = 0.2, 5


def train_phrase_based(
    experiment: PhraseExperiment, data: Path, out: Path, reporter: Reporter, overwrite: bool
) -> Trained:
    config = experiment.phrase_based
    check_places(out, config.general)
    if holds_model(out) and not overwrite:
        raise InputError(f"{out} already holds a model; choose another --out, or --overwrite.")
    model = _new_model(experiment)
    corpus = training_text(data, experiment.text, reporter)
    training, held_out = ([(item.source, item.captions[0]) for item in corpus.split(name)] for name in ("train", "val"))
    training = training[: config.pairs]
    held_out = [pair for pair in held_out if len(tokens_of(pair[0])) <= LONGEST_SENTENCE][: config.tuning_pairs]
    if not held_out:
        raise InputError(
            "There is too little data: tuning needs at least one pair. To start from nothing, use --model empty."
        )
    reporter.note(f"Training on {counted(len(training), 'pair')}, and tuning on {len(held_out):,}.")
    with holding(out):
        with reporter.progress("Aligning", 2 * config.iterations + 1) as advance:
            learn_in_batch(model, training, config.iterations, advance)
        if config.general and training:
            _tune_share(model, [target for _, target in held_out])
            reporter.note(f"The general model's share is {1 - model.own_share:.0%}.")
        rounds = config.tuning_rounds if training else 0
        score = tune(model, held_out, rounds, lambda done, bleu: reporter.note(f"Round {done}: sacreBLEU {bleu:.2f}."))
        save_phrase_model(model, out)
    return Trained(out, "sacreBLEU", score)


def _new_model(experiment: PhraseExperiment) -> PhraseModel:
    config = experiment.phrase_based
    settings = PhraseSettings(**config.model_dump(include=set(PhraseSettings.model_fields)))
    model = PhraseModel.empty(experiment.text.languages, settings)
    if config.general:
        if not is_phrase_based(config.general):
            raise InputError(f"{config.general} is not a phrase-based model's folder; check phrase_based.general.")
        general = load_phrase_model(config.general)
        require_languages(config.general, general.languages, model.languages, "set text.source and text.target")
        if general.general.pairs:
            raise InputError(f"{config.general} has a general model of its own; give that one instead.")
        model.general, model.vocabulary, model.weights = general.own, general.vocabulary, general.weights
        model.own_share = _FIRST_SHARE if general.own.pairs else 1.0
    return model


def _tune_share(model: PhraseModel, targets: list[str]) -> None:
    numbered = [model.vocabulary.of(in_usual_case(model, tokens_of(target))) for target in targets]
    for _ in range(_SHARE_ITERATIONS if model.general.pairs else 0):
        model.own_share = float(np.mean([*map(model.own_share_of, numbered)]))
