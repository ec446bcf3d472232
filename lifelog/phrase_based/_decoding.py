"""From a sentence to its word graph."""

import numpy as np

from lifelog.phrase_based import _shapes
from lifelog.phrase_based._config import FARTHEST_JUMP, FEATURES
from lifelog.phrase_based._graph import WordGraph
from lifelog.phrase_based._model import PhraseModel
from lifelog.phrase_based._options import options_for
from lifelog.phrase_based._phrases import NO_WORD
from lifelog.phrase_based._search import NO_OPTION, Language, Problem, out_of_context, search

_LANGUAGE, _LENGTH, _DISTORTION = map(FEATURES.index, ("language", "sentence_length", "distortion"))


def decode(model: PhraseModel, tokens: list[str], beam: int | None = None) -> WordGraph:
    options, weights, (own, general) = (
        options_for(model, tokens),
        model.weights,
        (model.own.ngrams, model.general.ngrams),
    )
    language = Language(
        own.nodes, own.discounts, general.nodes, general.discounts, model.own_share, len(model.vocabulary)
    )
    targets = np.append(options.numbers, NO_WORD)[options.targets]
    scores = options.features @ weights
    estimates = scores + weights[_LANGUAGE] * out_of_context(language, targets)
    order = np.lexsort([-estimates, options.spans[:, 1], options.spans[:, 0]])
    sums, jumps = model.table("sentence_lengths"), _shapes.distortion(model.table("phrase_jumps"))
    lengths = _shapes.sentence_length(sums, len(tokens), len(tokens) * model.settings.longest_phrase)
    problem = Problem(
        options.spans[order],
        targets[order],
        scores[order],
        estimates[order],
        float(weights[_LANGUAGE]),
        weights[_DISTORTION] * jumps,
        weights[_LENGTH] * lengths,
        _shapes.length_ratio(sums),
        len(tokens),
        model.settings.distortion_limit,
    )
    edges, log_probs = search(
        problem, language, own.state(own.start), general.state(general.start), beam or model.settings.beam
    )
    is_phrase = edges[:, 2] != NO_OPTION
    chosen = order[edges[is_phrase, 2]]
    features, phrases = np.zeros((len(edges), len(FEATURES))), np.full((len(edges), targets.shape[1]), NO_WORD)
    features[is_phrase], phrases[is_phrase] = options.features[chosen], options.targets[chosen]
    features[:, _LANGUAGE] = log_probs
    features[is_phrase, _DISTORTION] = jumps[FARTHEST_JUMP + edges[is_phrase, 3]]
    features[~is_phrase, _LENGTH] = lengths[edges[~is_phrase, 3]]
    return WordGraph(edges[:, :2], phrases, features, weights, options.words, model.writes_a_capital(tokens))
