"""What a model says about a set of units: all that ordering and checking need of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from edgewise.core.arrays import Floats, Ints


@dataclass(frozen=True, slots=True)
class Scores:
    """An order's score is the sum of the entries that it uses.

    `adjacency[i, j]` is for j right after i, `start` and `finish` for the first and last unit,
    and `precedence[i, j]`, if the model has it, for i anywhere before j.
    """

    adjacency: Floats
    start: Floats
    finish: Floats
    precedence: Floats | None = None

    @classmethod
    def from_ring(cls, ring: Floats, precedence: Floats | None = None) -> "Scores":
        """Scores from an adjacency matrix whose node 0 is both the start and the finish."""
        return cls(ring[1:, 1:], ring[0, 1:], ring[1:, 0], precedence)

    def total(self, order: Sequence[int] | Ints) -> float:
        """The score of `order`."""
        path = np.asarray(order)
        total = self.start[path[0]] + self.adjacency[path[:-1], path[1:]].sum()
        if self.precedence is not None:
            total += np.triu(self.precedence[path[:, None], path], 1).sum()
        return float(total + self.finish[path[-1]])

    def gains(self, order: Sequence[int] | Ints) -> Floats:
        """`[i, j]`: what `order` gains if the unit at position i moves to position j. O(n²)."""
        path = np.asarray(order)
        size = len(path)
        edge = np.zeros((size + 2, size + 2))  # Between positions, with the start at 0.
        edge[1:-1, 1:-1] = self.adjacency[path[:, None], path]
        edge[0, 1:-1], edge[1:-1, -1] = self.start[path], self.finish[path]
        used = edge.diagonal(1)
        removal = edge.diagonal(2) - used[:-1] - used[1:]
        insertion = edge[:-1, 1:-1].T + edge[1:-1, 1:] - used  # [unit, the edge that it splits]
        later, earlier = insertion[:, 1:], insertion[:, :-1]
        ahead = np.arange(size) - np.arange(size)[:, None]
        if self.precedence is not None:
            precedence = self.precedence[path[:, None], path]
            swap = precedence.T - precedence
            later = later + (swap * (ahead > 0)).cumsum(1)
            earlier = earlier - (swap * (ahead < 0))[:, ::-1].cumsum(1)[:, ::-1]
        gains: Floats = (np.where(ahead > 0, later, earlier) + removal[:, None]) * (ahead != 0)
        return gains


@dataclass(frozen=True, slots=True)
class Beliefs:
    """Calibrated probabilities.

    `before[i, j]` is the probability that i comes before j. The `likelihood` score of an order
    is its log-probability, give or take a constant.
    """

    before: Floats
    likelihood: Scores


@dataclass(frozen=True, slots=True)
class Judgement:
    """The `scores` to maximise, and `beliefs` if the model has them."""

    scores: Scores
    beliefs: Beliefs | None = None
