"""From the network's logits to probabilities that mean what they say."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from edgewise.core.arrays import Floats
from edgewise.ordering.scores import Beliefs, Scores

_SHRINKAGE = 0.5  # Pulls a fit on little data towards "no idea".


class Logits(NamedTuple):
    """`before[i, j]` for the units, and log-probabilities of adjacency over `Scores.from_ring`."""

    before: Floats
    ring: Floats

    @classmethod
    def of(cls, before: Floats, after: Floats) -> "Logits":
        """From the network's output for one example, where unit 0 is the title."""
        after = after.astype(float)
        np.fill_diagonal(after, -np.inf)
        as_successor = np.logaddexp.reduce(after, axis=1, keepdims=True)
        as_predecessor = np.logaddexp.reduce(after, axis=0, keepdims=True)
        ring = after - (as_successor + as_predecessor) / 2
        np.fill_diagonal(ring, 0)
        return cls(before[1:, 1:].astype(float), ring)

    def likelihood(self, linear: float, saturating: float, adjacency: float) -> Scores:
        """Scores that weigh the logits, the probabilities and adjacency."""
        precedence = linear * self.before + saturating * np.tanh(self.before / 2)
        return Scores.from_ring(adjacency * self.ring, precedence / 2)


class Calibration(NamedTuple):
    """A factor on the logits of precedence, and the weights of `Logits.likelihood`."""

    sharpness: float
    weights: Sequence[float]

    def beliefs(self, logits: Logits) -> Beliefs:
        before = (1 + np.tanh(self.sharpness * logits.before / 2)) / 2
        return Beliefs(before, logits.likelihood(*self.weights))

    @classmethod
    def fit(cls, outputs: Sequence[Logits]) -> "Calibration":
        """By maximum likelihood, from held-out examples whose units are in their true order."""
        # Each choice is among the true option, whose features are 0, and rivals.
        flips = [np.array([[0.0], [-logit]]) for logit in true_pairs(outputs)]
        moves = [
            choice
            for logits in outputs
            for choice in np.stack(
                [logits.likelihood(*axis).gains(range(len(logits.before))) for axis in np.eye(3)],
                -1,
            )
        ]
        return cls(_softmax_regression(flips)[0], _softmax_regression(moves))


def true_pairs(outputs: Sequence[Logits]) -> Floats:
    """The logit of each pair that is in order, given units in their true order."""
    return np.concatenate([one.before[np.triu_indices(len(one.before), 1)] for one in outputs])


def _softmax_regression(choices: Sequence[Floats]) -> list[float]:
    """The weights, none negative, under which the options with no features are likeliest."""
    from scipy.optimize import minimize

    features = np.concatenate(choices)
    sizes = [len(choice) for choice in choices]
    starts = np.cumsum([0, *sizes[:-1]])

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = features @ weights
        totals = np.logaddexp.reduceat(scores, starts)
        gradient = np.exp(scores - np.repeat(totals, sizes)) @ features
        return totals.sum() + _SHRINKAGE * weights @ weights, gradient + 2 * _SHRINKAGE * weights

    width = features.shape[1]
    best = minimize(loss, np.full(width, 0.5), jac=True, bounds=[(0.01, None)] * width)
    return [round(float(weight), 4) for weight in best.x]
