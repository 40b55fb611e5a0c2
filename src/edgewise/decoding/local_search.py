"""Iterated local search: slide short runs of units to their best place; when stuck, shake.

Sliding a run past one more unit changes its precedence score by a few terms and its path by three
edges, so a sweep over all runs and places costs O(n^2). Runs only slide right: the mirror image of
the problem slides them left. The random numbers are fixed, so one input gives one answer.
"""

import numpy as np

from edgewise.core.arrays import Floats, Ints
from edgewise.core.jit import kernel
from edgewise.decoding.budget import Budget
from edgewise.decoding.greedy import greedy_order
from edgewise.decoding.problem import Problem, pair_score, tour_score

_LONGEST_RUN = 4
_SHAKES = 4
_SWEEPS_A_UNIT = 100
_WORK = 60_000_000  # sweeps times n^2, in all
_SLICE = 1_000_000  # the same, between two looks at the clock


def search_locally(problem: Problem, budget: Budget, start: Ints | None = None) -> Ints | None:
    """A good order, no worse than the allowed order `start`; None if none was found."""
    size = problem.size
    precedence, before = problem.dense()
    if start is None:
        lead = np.append(precedence.sum(axis=1) - precedence.sum(axis=0), 0.0)
        start = greedy_order(problem.edges + lead, before)
    if budget.passed and problem.allows(start):
        return start

    allowed = problem.edges > -np.inf
    magnitude = np.abs(problem.edges, where=allowed, out=np.zeros(allowed.shape)).max(axis=1).sum()
    penalty = 4 * (magnitude + np.abs(precedence).sum()) or 1.0
    edges = np.where(allowed, problem.edges, -penalty)
    passing = np.where(before, -np.inf, precedence.T - precedence)  # [a, b]: a slides past b
    both_edges, both_passing = np.array([edges, edges.T]), np.array([passing, passing.T])

    current, best = start.copy(), start.copy()
    sweeps = int(max(min(_SWEEPS_A_UNIT * size, _WORK // size**2) * budget.effort, 12))
    step = max(_SLICE // size**2, 1)
    random = np.random.default_rng(0)
    for done in range(0, sweeps, step):
        draws = random.random((min(step, sweeps - done), _SHAKES, 3))
        _iterate(both_edges, both_passing, precedence, current, best, draws)
        if budget.passed:
            break
    return problem.better(best, start)


@kernel
def _iterate(
    edges: Floats, passing: Floats, precedence: Floats, current: Ints, best: Ints, draws: Floats
) -> None:
    """One sweep in each direction for each row of `draws`."""
    size = len(best)
    record = tour_score(edges[0], best) + pair_score(precedence, best)
    previous = -np.inf
    for draw in draws:
        for side in range(2):
            _sweep(edges[side], passing[side], current)
            _reverse(current)
        score = tour_score(edges[0], current) + pair_score(precedence, current)
        if score >= record:
            record = score
            for place in range(size):
                best[place] = current[place]
        stuck, previous = score <= previous, score
        if stuck:
            if draw[0, 0] < 0.5:  # Otherwise wander on from here.
                for place in range(size):
                    current[place] = best[place]
            _shake(passing, current, draw)
            previous = -np.inf


@kernel
def _sweep(edges: Floats, passing: Floats, order: Ints) -> None:
    size = len(order)
    gains = np.empty(size)  # [place]: for the run, of passing the unit there
    for start in range(size - 1):
        for place in range(start, size):
            gains[place] = 0.0
        head, ahead = order[start], order[start - 1] if start else size
        best, best_stop, best_end = 0.0, 0, 0
        for stop in range(start + 1, min(start + _LONGEST_RUN + 1, size)):
            tail = order[stop - 1]
            gain = edges[ahead, order[stop]] - edges[ahead, head] - edges[tail, order[stop]]
            for place in range(stop, size):
                unit, behind = order[place], order[place + 1] if place + 1 < size else size
                gains[place] += passing[tail, unit]
                gain += gains[place]
                total = gain + edges[unit, head] + edges[tail, behind] - edges[unit, behind]
                if total > best:
                    best, best_stop, best_end = total, stop, place + 1
        if best > 0:
            _exchange(order, start, best_stop, best_end)


@kernel
def _shake(passing: Floats, order: Ints, draws: Floats) -> None:
    """Exchange random neighbouring runs of any length, as far as `before` lets them pass."""
    size = len(order)
    for shake in range(1, len(draws)):
        start = int(draws[shake, 0] * size)
        stop = min(start + 1 + int(draws[shake, 1] ** 2 * size / 2), size)
        limit = min(stop + 1 + int(draws[shake, 2] ** 2 * size / 2), size)
        for place in range(start, stop):
            for other in range(limit - 1, stop - 1, -1):
                if passing[0, order[place], order[other]] == -np.inf:
                    limit = other
        _exchange(order, start, stop, limit)


@kernel
def _exchange(order: Ints, start: int, stop: int, end: int) -> None:
    """Swap `order[start:stop]` with `order[stop:end]`."""
    _reverse(order[start:stop])
    _reverse(order[stop:end])
    _reverse(order[start:end])


@kernel
def _reverse(order: Ints) -> None:
    for left in range(len(order) // 2):
        right = len(order) - 1 - left
        order[left], order[right] = order[right], order[left]
