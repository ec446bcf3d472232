"""The four features of lengths and order. Each has a prior, so that an empty model can search."""

import numpy as np

from lifelog.phrase_based._config import FARTHEST_JUMP
from lifelog.phrase_based._statistics import MOST_PHRASE_WORDS

JUMPS = np.arange(-FARTHEST_JUMP, FARTHEST_JUMP + 1)
_LENGTHS = np.arange(MOST_PHRASE_WORDS + 1)
_LIKE_LENGTHS = np.array([1, 10, 10, 10.4]) * 5  # As if from five pairs of ten words, give or take two.


def length_ratio(sums: np.ndarray) -> float:
    """Source words for each target word."""
    _, source, target, _ = sums + _LIKE_LENGTHS
    return float(source / target)


def sentence_length(sums: np.ndarray, source: int, longest: int) -> np.ndarray:
    """h2, for each target length: a normal distribution, whose mean and variance grow in step with that length."""
    pairs, sources, _, squares = sums + _LIKE_LENGTHS
    ratio, targets = length_ratio(sums), np.arange(longest + 1).clip(1)
    variances = targets * (squares - ratio * sources) / pairs
    return -0.5 * ((source - ratio * targets) ** 2 / variances + np.log(2 * np.pi * variances))


def target_phrase_length(counts: np.ndarray) -> np.ndarray:
    """h5, for each length: a geometric distribution."""
    stopping = (counts.sum() + 10) / (counts.sum(1) @ _LENGTHS + 30)
    return np.log(stopping) + (_LENGTHS - 1) * np.log1p(-stopping)


def source_phrase_length(counts: np.ndarray) -> np.ndarray:
    """h6, as (target, source)."""
    smoothed = counts + 10 * 0.4 ** np.abs(_LENGTHS[:, None] - _LENGTHS)
    return np.log(smoothed / smoothed[:, 1:].sum(1, keepdims=True))


def distortion(counts: np.ndarray) -> np.ndarray:
    """h7, for each jump from one phrase's end to the next one's start."""
    smoothed = counts + 10 * 0.5 ** np.abs(JUMPS) + 40 * (JUMPS == 0) + 0.01
    return np.log(smoothed / smoothed.sum())


def word_jumps(counts: np.ndarray) -> np.ndarray:
    """The HMM's weights, which at first favour the next word."""
    return counts.clip(0) + 20 * 0.5 ** np.abs(JUMPS - 1) + 20 * (JUMPS == 1) + 0.05
