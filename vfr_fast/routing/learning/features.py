"""The feature classifier: a score for each category, to which every token adds its class's weight.

Weights are small integers and the score stops at a floor and a ceiling. So the classifier's
language is regular, with a state for each score at most, and L* can learn it.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vfr_fast.routing.learning.machines import Word

_PENALTY = 0.5  # On squared weights: it spreads the evidence over many classes.
# Penalises as if each token were lost with about this chance, as it is when a text uses a word
# that no class lists.
_DROPOUT = 0.03
_NEWTON_STEPS = 20
# How many points a unit of log-odds is worth, and where the score stops, smallest first. A long
# text's score strays far before its question is reached, so there is room for 16 units or more
# unless the weights are too small for so coarse a scale.
_GRAINS = ((2, 32), (2, 40), (3, 48), (6, 48))
_TOLERANCE = 0.002  # The loss for each example, in nats, that is accepted for fewer states.

Floats = NDArray[np.float64]


class Score(NamedTuple):
    start: int
    weights: tuple[int, ...]
    bound: int

    def accepts(self, word: Word) -> bool:
        return self.points(word) > 0

    def points(self, word: Word) -> int:
        score, weights, bound = self
        for symbol in word:
            score += weights[symbol]
            if score > bound:
                score = bound
            elif score < -bound:
                score = -bound
        return score


def fit(symbols: int, answers: Mapping[Word, bool], repeats: Mapping[Word, int] = {}) -> Score:
    """Logistic regression on the counts of the classes, rounded as coarsely as costs little.

    A word counts once, or as often as `repeats` says.
    """
    truth = np.array(list(answers.values()))
    if truth.all() or not truth.any():
        return Score(int(truth.any()), (0,) * symbols, 1)
    # Short words are padded with a symbol that has no weight.
    width, padding = max(map(len, answers)), bytes([symbols])
    joined = b"".join(word.ljust(width, padding) for word in answers)
    padded = np.frombuffer(joined, np.uint8).reshape(-1, width)
    counts = [(padded == symbol).sum(axis=1) for symbol in range(symbols)]
    times = np.array([repeats.get(word, 1) for word in answers], float)
    odds, curvature = _regress(np.column_stack([*counts, np.ones(len(truth))]), truth, times)
    losses = {}
    for scale, bound in _GRAINS:
        # Half a point more at the start makes "above zero" a fair test of whole numbers.
        *weights, start = _rounded(odds * scale + np.eye(len(odds))[-1] / 2, curvature)
        score = Score(start, tuple(weights), bound)
        losses[score] = np.average(_losses(score, scale, padded, truth), weights=times)
    return next(score for score in losses if losses[score] <= min(losses.values()) + _TOLERANCE)


def _regress(inputs: Floats, truth: NDArray[np.bool_], times: Floats) -> tuple[Floats, Floats]:
    """The weights, and the curvature of the loss about them."""
    weights = np.zeros(inputs.shape[1])
    for _ in range(_NEWTON_STEPS):
        chance = (1 + np.tanh(inputs @ weights / 2)) / 2
        doubt = times * chance * (1 - chance)
        penalty = np.diag(_PENALTY + _DROPOUT * np.append(doubt @ inputs[:, :-1], 0))
        slope = inputs.T @ (times * (chance - truth)) + penalty @ weights
        curvature = (inputs.T * doubt) @ inputs + penalty
        weights -= np.linalg.solve(curvature, slope)
    return weights, curvature


def _rounded(weights: Floats, curvature: Floats) -> list[int]:
    """Rounds the weight that matters most, moves the others to make up for it, and so on."""
    weights = weights.copy()
    order = np.argsort(-curvature.diagonal(), kind="stable")
    for done, index in enumerate(order, start=1):
        rest = order[done:]
        error = round(weights[index]) - weights[index]
        weights[rest] -= (
            np.linalg.solve(curvature[np.ix_(rest, rest)], curvature[rest, index]) * error
        )
    return list(map(round, weights))


def _losses(
    score: Score, scale: int, padded: NDArray[np.uint8], truth: NDArray[np.bool_]
) -> Floats:
    scores = np.full(len(padded), score.start)
    steps = np.array([*score.weights, 0])
    for column in padded.T:
        scores = np.clip(scores + steps[column], -score.bound, score.bound)
    odds = (scores - 0.5) / scale
    return np.asarray(np.logaddexp(0, np.where(truth, -odds, odds)))
