"""Paths and orders as 0/1 programs."""

from collections.abc import Iterator
from itertools import combinations, permutations

import numpy as np

from edgewise.core.arrays import Array, Bools, Floats, Ints
from edgewise.decoding import ilp
from edgewise.decoding.budget import Budget
from edgewise.decoding.greedy import greedy_order
from edgewise.decoding.problem import Found, Problem
from edgewise.decoding.requirements import closure, indirect
from edgewise.decoding.results import Order
from edgewise.decoding.rows import Row
from edgewise.decoding.subtours import find_subtours

_BROKEN = 1e-4
_ROWS_A_ROUND = 500
_PAIRS_A_ROUND = 20  # of `before`: those that the heaviest edges keep worst


class SequenceProgram(ilp.Formulation[Order]):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.size = problem.size

    def solve(self, budget: Budget, incumbent: Ints | None) -> Found:
        outcome = ilp.solve(self, (), budget, self.scored(incumbent))
        return Found.of(outcome.best, outcome.proved)

    def scored(self, order: Ints | None) -> Order | None:
        return None if order is None else Order(tuple(order.tolist()), self.problem.score(order))

    def answer(self, used: Array) -> Order:
        order = self.nearest(used)
        return Order(tuple(order.tolist()), self.problem.score(order))

    def guess(self, used: Array) -> Order | None:
        return self.scored(self.problem.better(self.nearest(used)))

    def nearest(self, used: Array) -> Ints:
        """The order of a well-formed solution; for any other, an order much like it."""
        edges = self.problem.edges
        liking = np.where(edges > -np.inf, used[: self.size + 1], -np.inf)
        return greedy_order(liking, self.problem.dense()[1])


class PathProgram(SequenceProgram):
    """Each node is left once and entered once. Subtours, and breaks of `before`, are cut lazily."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.scores = _shifted(problem.edges)
        implied = closure(problem.dense()[1])
        self.before = np.argwhere(implied & ~indirect(implied))

    def first_rows(self) -> Iterator[Row]:
        return _degree_rows(self.size)

    def structural_rows(self, used: Array, integral: bool) -> list[Row]:
        return _subtour_rows(used) or list(self._before_rows(used))

    def used(self, answer: Order) -> Array:
        used = np.zeros(self.scores.shape)
        used[[self.size, *answer.order], [*answer.order, self.size]] = 1
        return used

    def _before_rows(self, used: Array) -> Iterator[Row]:
        """The tour goes from the boundary to a, to b and back, each leg without the third node.

        These are the cuts of Balas, Fischetti and Pulleyblank (1995).
        """
        places = np.argsort(greedy_order(used, np.zeros((self.size, self.size), np.bool_)))
        leads = places[self.before[:, 1]] - places[self.before[:, 0]]
        for a, b in self.before[np.argsort(leads, kind="stable")[:_PAIRS_A_ROUND]].tolist():
            for source, target, avoided in (
                (self.size, a, b),
                (a, b, self.size),
                (b, self.size, a),
            ):
                flows = used.copy()
                flows[avoided] = flows[:, avoided] = 0
                near = _source_side(flows, source, target)
                if near is not None:
                    far = ~near
                    far[avoided] = False
                    yield Row(np.ix_(np.flatnonzero(near), np.flatnonzero(far)), at_least=1)


class CompactPathProgram(PathProgram):
    """Appendix A of Abend, Cohen and Steedman (2015), after Miller, Tucker and Zemlin.

    A last row of integers numbers the units along the path, so no row needs adding later.
    """

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.scores = np.vstack([self.scores, np.zeros(self.size + 1)])
        self.public = np.s_[:-1]
        self.counters = -1

    def first_rows(self) -> Iterator[Row]:
        yield from super().first_rows()
        nodes = self.size + 2  # The paper's start and finish are two.
        for a, b in permutations(range(self.size), 2):
            yield Row((-1, a), (-1, b), (a, b), weights=(1, -1, nodes), at_most=nodes - 1)
        for a, b in self.before:
            yield Row((-1, a), (-1, b), weights=(1, -1), at_most=-1)

    def structural_rows(self, used: Array, integral: bool) -> list[Row]:
        return []


class OrderProgram(SequenceProgram):
    """One of "a before b" and "b before a" for each pair, with 3-cycles cut lazily.

    The scores are the edges, if they matter, above the precedences. An edge implies its precedence.
    """

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        size = self.size
        precedence, before = problem.dense()
        pairs = np.where(before.T | np.eye(size, dtype=np.bool_), -np.inf, precedence)
        self.has_edges = bool(problem.edges[~np.eye(size + 1, dtype=np.bool_)].any())
        self.public = np.s_[size + 1 :, :size]
        self.scores = np.full((2 * size + 1, size + 1), -np.inf)
        self.scores[self.public] = pairs - np.nan_to_num(np.maximum(pairs, pairs.T), neginf=0.0)
        if self.has_edges:
            self.scores[: size + 1] = _shifted(problem.edges)

    def first_rows(self) -> Iterator[Row]:
        if self.has_edges:
            yield from _degree_rows(self.size)
        for a, b in combinations(range(self.size), 2):
            yield Row(self._pair(a, b), self._pair(b, a), at_least=1, at_most=1)

    def structural_rows(self, used: Array, integral: bool) -> list[Row]:
        edges, pairs = used[: self.size + 1], used[self.public]
        rows = self._edge_rows(edges, pairs) + _subtour_rows(edges) if self.has_edges else []
        # No cycle a, middle, b; and if b is right after a, the middle is not between them either.
        closing = pairs.T + edges[:-1, :-1]
        for middle in range(self.size):
            excess = pairs[:, middle, None] + pairs[middle] + closing - 2
            rows += (
                Row(
                    self._pair(a, middle),
                    self._pair(middle, b),
                    self._pair(b, a),
                    (a, b),
                    at_most=2,
                )
                for a, b in _worst(excess, _ROWS_A_ROUND // self.size + 1)
            )
        return rows

    def nearest(self, used: Array) -> Ints:
        wins = np.append(used[self.public].sum(axis=1), 0.0)
        return greedy_order(np.tile(wins, (self.size + 1, 1)), self.problem.dense()[1])

    def used(self, answer: Order) -> Array:
        used = np.zeros(self.scores.shape)
        places = np.argsort(answer.order)
        used[self.public] = places[:, None] < places
        used[[self.size, *answer.order], [*answer.order, self.size]] = self.has_edges
        return used

    def _pair(self, earlier: int, later: int) -> tuple[int, int]:
        return self.size + 1 + earlier, later

    def _edge_rows(self, edges: Array, pairs: Array) -> list[Row]:
        """If b is before a, then b is not right after a, a is not first and b is not last."""
        rows = []
        boundary = self.size
        for a, b in _worst(pairs.T + edges[:-1, :-1] - 1, _ROWS_A_ROUND):
            rows.append(Row(self._pair(b, a), (a, b), at_most=1))
        for a, b in _worst(pairs.T + edges[-1, :-1, None] - 1, _ROWS_A_ROUND):
            rows.append(Row(self._pair(b, a), (boundary, a), at_most=1))
        for a, b in _worst(pairs.T + edges[:-1, -1] - 1, _ROWS_A_ROUND):
            rows.append(Row(self._pair(b, a), (b, boundary), at_most=1))
        return rows


def _shifted(edges: Floats) -> Floats:
    """Every tour takes one edge from each row and column, so the best of each may count as 0."""
    for axis in (1, 0):
        edges = edges - np.nan_to_num(edges.max(axis=axis, keepdims=True), neginf=0.0)
    return edges


def _degree_rows(size: int) -> Iterator[Row]:
    for node in range(size + 1):
        yield Row(node, at_least=1, at_most=1)
        yield Row(np.s_[: size + 1, node], at_least=1, at_most=1)


def _subtour_rows(edges: Array) -> list[Row]:
    sources, targets = map(np.ascontiguousarray, np.nonzero(edges))
    sets = np.empty(edges.shape, np.int64)
    found = find_subtours(sources, targets, edges[sources, targets], sets)
    smaller_sides = (inside == (2 * inside.sum() <= len(edges)) for inside in sets[:found])
    return [ilp.no_cycle_among(np.flatnonzero(side).tolist()) for side in smaller_sides]


def _source_side(flows: Array, source: int, target: int) -> Bools | None:
    """The near side of a cut that carries less than 1 from `source` to `target`, if any."""
    from scipy.sparse import csgraph, csr_array

    unit = 1 << 20
    capacity = csr_array((flows * unit).round().astype(np.int32))
    result = csgraph.maximum_flow(capacity, source, target)
    if result.flow_value >= unit * 0.99:
        return None
    near = np.zeros(len(flows), np.bool_)
    residual = (capacity - result.flow) > 0
    near[csgraph.breadth_first_order(residual, source, return_predecessors=False)] = True
    return near


def _worst(excess: Array, count: int) -> list[list[int]]:
    """The cells of up to `count` of the largest entries above zero."""
    cells = np.argwhere(excess > _BROKEN)
    worst: list[list[int]] = cells[
        np.argsort(-excess[tuple(cells.T)], kind="stable")[:count]
    ].tolist()
    return worst
