"""Paths and orders as one kind of problem: a sequence of units, scored by pairs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from edgewise.core.arrays import Bools, Floats, Ints
from edgewise.core.jit import kernel
from edgewise.decoding.results import Order
from edgewise.decoding.validation import LARGEST_SCORE, check_scores, shaped


class Found(NamedTuple):
    """`proved` says that `order` is optimal or, if it is None, that there is no order."""

    order: Ints | None
    proved: bool

    @classmethod
    def of(cls, answer: Order | None, proved: bool) -> "Found":
        return cls(None if answer is None else np.array(answer.order), proved)


class Problem(NamedTuple):
    """n units to put in sequence.

    `edges[i, j]` scores j right after i. It has a node n, the boundary, which stands before the
    first unit and after the last, so a sequence is a tour. `precedence[i, j]`, always finite,
    scores i anywhere before j, and `before[i, j]` demands it.
    """

    edges: Floats
    precedence: Floats | None = None
    before: Bools | None = None

    @property
    def size(self) -> int:
        return len(self.edges) - 1

    def score(self, order: Ints) -> float:
        total = tour_score(self.edges, order)
        return total if self.precedence is None else total + pair_score(self.precedence, order)

    def allows(self, order: Ints) -> bool:
        if self.before is not None and np.tril(self.before[np.ix_(order, order)]).any():
            return False
        return tour_score(self.edges, order) > -np.inf

    def better(self, *orders: Ints | None) -> Ints | None:
        """The first of the best allowed orders."""
        allowed = [order for order in orders if order is not None and self.allows(order)]
        return max(allowed, key=self.score, default=None)

    def dense(self) -> tuple[Floats, Bools]:
        """`precedence` and `before`, with zeros for None."""
        shape = self.size, self.size
        return (
            np.zeros(shape) if self.precedence is None else self.precedence,
            np.zeros(shape, np.bool_) if self.before is None else self.before,
        )

    def merged(self, blocks: Sequence[Sequence[int]]) -> "Problem":
        """The problem whose units are these runs of units. Scores differ by a constant."""
        heads = [*(block[0] for block in blocks), self.size]
        tails = [*(block[-1] for block in blocks), self.size]
        edges = self.edges[np.ix_(tails, heads)]
        np.fill_diagonal(edges, -np.inf)
        units = np.concatenate(blocks)
        starts = np.cumsum([0, *map(len, blocks[:-1])])
        pooled: list[Any] = []
        for pairs, pool in ((self.precedence, np.add), (self.before, np.logical_or)):
            if pairs is not None:
                pairs = pool.reduceat(pairs[np.ix_(units, units)], starts, axis=0)
                pairs = np.ascontiguousarray(pool.reduceat(pairs, starts, axis=1))
                np.fill_diagonal(pairs, 0)
            pooled.append(pairs)
        return Problem(edges, *pooled)

    def remainder(self, previous: int, units: Ints) -> "Problem":
        """The problem of ordering `units` after a fixed beginning that ends with `previous`."""
        among = np.ix_(units, units)
        edges = self.edges[np.ix_([*units, previous], [*units, self.size])]
        edges[-1, -1] = -np.inf
        return Problem(
            edges,
            None if self.precedence is None else self.precedence[among],
            None if self.before is None else self.before[among],
        )


def tour_edges(
    name: str, scores: Floats, start_scores: ArrayLike | None, finish_scores: ArrayLike | None
) -> Floats:
    """The checked `edges` of a `Problem`."""
    size = len(scores)
    edges = np.zeros((size + 1, size + 1))
    edges[:size, :size] = scores
    if start_scores is not None:
        edges[size, :size] = shaped("start_scores", start_scores, (size,))
    if finish_scores is not None:
        edges[:size, size] = shaped("finish_scores", finish_scores, (size,))
    if not all_usable(edges):
        check_scores(name, scores)
        check_scores("start_scores", edges[size])
        check_scores("finish_scores", edges[:, size])
    if size:
        edges.ravel()[:: size + 2] = -np.inf
    return edges


@kernel
def all_usable(scores: Floats) -> bool:
    """The quick form of `check_scores`."""
    unusable = 0
    for row in range(len(scores)):
        for column in range(len(scores)):
            score = scores[row, column]
            unusable += not (abs(score) <= LARGEST_SCORE or score == -np.inf)
    return unusable == 0


@kernel
def tour_score(edges: Floats, order: Ints) -> float:
    total, previous = 0.0, len(order)
    for unit in order:
        total += edges[previous, unit]
        previous = unit
    return float(total + edges[previous, len(order)])


@kernel
def pair_score(precedence: Floats, order: Ints) -> float:
    total = 0.0
    for earlier in range(len(order)):
        for later in range(earlier + 1, len(order)):
            total += precedence[order[earlier], order[later]]
    return total
