"""Exact dynamic programming over the set of units placed so far (Held and Karp 1962).

What comes next depends only on that set and on its last unit. Placing a unit earns its edge from
the last one, and its precedence over all that are still to come.
"""

import numpy as np

from edgewise.core.arrays import Bools, Floats, Ints
from edgewise.core.jit import kernel
from edgewise.decoding.budget import Budget
from edgewise.decoding.problem import Found, Problem
from edgewise.decoding.requirements import levels

MAX_UNITS = 16
_PREFIX_WORK = 30_000_000  # prefixes times n^2
_LAYER_WORK = 8_000_000  # the same for prefixes of one length; keeps Ctrl-C and memory in hand


def search_subsets(problem: Problem) -> Found:
    """Visit all 2^n sets, in O(2^n n^2) time and O(2^n n) memory."""
    order = np.empty(problem.size, np.int64)
    return Found(order if _search(problem.edges, *problem.dense(), order) else None, True)


def search_prefixes(problem: Problem, budget: Budget) -> Found:
    """Visit only the sets that `before` allows, shortest first; give up if they are too many."""
    size, edges = problem.size, problem.edges
    precedence, before = problem.dense()
    needs = before.astype(np.float32)
    work = _PREFIX_WORK * budget.effort * (20 if budget.timed else 1)
    if 2 ** max(levels(before)) * size * size > work:  # Any subset of a level can be placed.
        return Found(None, False)

    unplaced = np.ones((1, size), np.bool_)
    reach = edges[size:]  # [set, unit]: the best score of the set, then the edge to the unit
    layers = []
    for _ in range(size):
        cost = len(unplaced) * size * size
        work -= cost
        if work < 0 or cost > _LAYER_WORK or budget.passed:
            return Found(None, False)
        sets, units = np.nonzero(unplaced & (unplaced @ needs == 0) & (reach[:, :size] > -np.inf))
        if len(sets) == 0:
            return Found(None, True)
        scores = reach[sets, units] + (unplaced @ precedence.T)[sets, units]
        unplaced = unplaced[sets]
        unplaced[np.arange(len(sets)), units] = False
        ranking, starts = _group_equal_rows(unplaced)
        sets, units, scores = sets[ranking], units[ranking], scores[ranking]
        layers.append((sets, units, scores, np.append(starts, len(sets))))
        unplaced = unplaced[ranking[starts]]
        reach = np.maximum.reduceat(scores[:, None] + edges[units], starts)
    if reach[0, size] == -np.inf:
        return Found(None, True)

    order, current = [size], 0
    for sets, units, scores, bounds in reversed(layers):
        ways = slice(bounds[current], bounds[current + 1])
        way = ways.start + (scores[ways] + edges[units[ways], order[-1]]).argmax()
        order.append(units[way])
        current = sets[way]
    return Found(np.array(order[:0:-1]), True)


def _group_equal_rows(rows: Bools) -> tuple[Ints, Ints]:
    """An order that brings equal rows together, and where in it each group starts."""
    packed = np.packbits(rows, axis=1)
    ranking = np.lexsort(packed.T)
    changes = (packed[ranking[1:]] != packed[ranking[:-1]]).any(axis=1)
    return ranking, np.flatnonzero(np.append(True, changes))


@kernel
def _search(edges: Floats, precedence: Floats, before: Bools, order: Ints) -> bool:
    size = len(order)
    needs = np.full(size, 0)
    for earlier in range(size):
        for later in range(size):
            needs[later] |= before[earlier, later] << earlier
    half = size // 2
    over_low, over_high = _sums(precedence[:, :half]), _sums(precedence[:, half:])
    best = np.empty((1 << size, size))  # [set, last unit], for the units in the set
    reach = np.empty(size)
    for placed in range((1 << size) - 1):
        for unit in range(size):
            reach[unit] = -np.inf if placed else edges[size, unit]
        for last in range(size):
            if placed >> last & 1:
                score = best[placed, last]
                for unit in range(size):
                    through = score + edges[last, unit]
                    reach[unit] = through if through > reach[unit] else reach[unit]
        rest = (1 << size) - 1 - placed
        for unit in range(size):
            if rest >> unit & 1:
                gain = over_low[rest & ((1 << half) - 1), unit] + over_high[rest >> half, unit]
                best[placed | 1 << unit, unit] = (
                    -np.inf if needs[unit] & rest else reach[unit] + gain
                )
    return _trace_back(best, edges, order)


@kernel
def _sums(precedence: Floats) -> Floats:
    """[set, unit]: the unit's precedence over a set of the units that these columns stand for."""
    sums = np.full((1 << precedence.shape[1], len(precedence)), 0.0)
    for bit in range(precedence.shape[1]):
        for rest in range(1 << bit):
            for unit in range(len(precedence)):
                sums[1 << bit | rest, unit] = sums[rest, unit] + precedence[unit, bit]
    return sums


@kernel
def _trace_back(best: Floats, edges: Floats, order: Ints) -> bool:
    size = len(order)
    placed, following = (1 << size) - 1, size
    for place in range(size - 1, -1, -1):
        top = -np.inf
        for last in range(size):
            if placed >> last & 1 and best[placed, last] + edges[last, following] > top:
                top, order[place] = best[placed, last] + edges[last, following], last
        if top == -np.inf:
            return False
        following = order[place]
        placed ^= 1 << following
    return True
