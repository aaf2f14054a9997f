"""The feature classifier: a score for each category, to which every token adds its class's weight.

Weights are small integers and the score stops at a floor and a ceiling. So the classifier's
language is regular, with a state for each score at most, and L* can learn it.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vfr_fast.routing.learning.machines import Word

_PENALTY = 1.0  # On squared weights: it spreads the evidence over many classes.
_NEWTON_STEPS = 30
# How many points a unit of log-odds is worth, and how many units the score may stray from zero.
_SCALES = (1, 2, 3, 4, 5, 6)
_REACHES = (6, 9, 12, 16, 20)
_MOST_BOUND = 64


class Score(NamedTuple):
    start: int
    weights: tuple[int, ...]
    bound: int

    def accepts(self, word: Word) -> bool:
        score, weights, bound = self
        for symbol in word:
            score += weights[symbol]
            if score > bound:
                score = bound
            elif score < -bound:
                score = -bound
        return score > 0


def fit(symbols: int, answers: Mapping[Word, bool]) -> Score:
    """Logistic regression on the counts of the classes, rounded as coarsely as costs nothing."""
    truth = np.array(list(answers.values()))
    if truth.all() or not truth.any():
        return Score(int(truth.any()), (0,) * symbols, 1)
    # Short words are padded with a symbol that has no weight.
    padded = np.full((len(answers), max(map(len, answers))), symbols)
    for row, word in zip(padded, answers, strict=True):
        row[: len(word)] = list(word)
    counts = np.stack([(padded == symbol).sum(axis=1) for symbol in range(symbols)], axis=1)
    start, *weights = _regress(counts, truth)
    candidates = [
        Score(round(start * scale + 0.5), tuple(round(w * scale) for w in weights), scale * reach)
        for scale in _SCALES
        for reach in _REACHES
        if scale * reach <= _MOST_BOUND
    ]
    return min(candidates, key=lambda score: (_errors(score, padded, truth), score.bound))


def _regress(counts: NDArray[np.int_], truth: NDArray[np.bool_]) -> list[float]:
    """The intercept, then the weights."""
    inputs = np.column_stack([np.ones(len(counts)), counts])
    penalty = _PENALTY * np.eye(inputs.shape[1])
    weights = np.zeros(inputs.shape[1])
    for _ in range(_NEWTON_STEPS):
        chance = (1 + np.tanh(inputs @ weights / 2)) / 2
        slope = inputs.T @ (chance - truth) + penalty @ weights
        curvature = (inputs.T * chance * (1 - chance)) @ inputs + penalty
        weights -= np.linalg.solve(curvature, slope)
    return list(map(float, weights))


def _errors(score: Score, padded: NDArray[np.int_], truth: NDArray[np.bool_]) -> int:
    scores = np.full(len(padded), score.start)
    for step in np.array([*score.weights, 0])[padded.T]:
        scores = np.clip(scores + step, -score.bound, score.bound)
    return int(((scores > 0) != truth).sum())
