"""Sets of nodes that a solution, whole or fractional, leaves less than once."""

import numpy as np

from edgewise.core.arrays import Floats, Ints
from edgewise.core.jit import kernel

_ENOUGH = 2 - 1e-3  # once out and once in


@kernel
def find_subtours(sources: Ints, targets: Ints, flows: Floats, sets: Ints) -> int:
    """Mark such sets, one a row of the square array `sets`, and return how many there are.

    As much must flow into each node as out of it. If 0 comes back, no such set exists.
    """
    size = len(sets)
    group = np.full(size, 0)
    groups = _components(sources, targets, flows, 1e-6, group)
    if groups > 1:
        for number in range(groups):
            for node in range(size):
                sets[number, node] = group[node] == number
        return 1 if groups == 2 else groups
    for edge in range(len(sources)):
        if abs(flows[edge] - np.rint(flows[edge])) > 1e-6:
            return _light_cuts(sources, targets, flows, sets)
    return 0


@kernel
def _components(sources: Ints, targets: Ints, flows: Floats, least: float, group: Ints) -> int:
    """Number the connected components in `group`, by union-find, and return their count."""
    for node in range(len(group)):
        group[node] = node
    for edge in range(len(sources)):
        if flows[edge] > least:
            a, b = sources[edge], targets[edge]
            while group[a] != a:
                a = group[a]
            while group[b] != b:
                b = group[b]
            group[max(a, b)] = min(a, b)
    groups = 0
    for node in range(len(group)):
        if group[node] == node:
            group[node] = groups
            groups += 1
        else:
            group[node] = group[group[node]]
    return groups


@kernel
def _light_cuts(sources: Ints, targets: Ints, flows: Floats, sets: Ints) -> int:
    """Stoer and Wagner (1997): each phase yields a cut, and the lightest of all is among them."""
    size = len(sets)
    group = np.full(size, 0)
    # A whole unit on one edge comes back some other way: no light cut can part its two ends.
    groups = _components(sources, targets, flows, 1 - 1e-6, group)
    weights = np.full((groups, groups), 0.0)
    for edge in range(len(sources)):
        a, b = group[sources[edge]], group[targets[edge]]
        weights[a, b] += flows[edge]
        weights[b, a] += flows[edge]
    attachment = np.empty(groups)
    found = 0
    for last in range(groups - 1, 0, -1):
        kept, merged, cut = _tightest_last(weights, last + 1, attachment)
        if cut < _ENOUGH:
            for node in range(size):
                sets[found, node] = group[node] == merged
            found += 1
        _relabel(weights, group, merged, kept)
        if merged != last:
            _relabel(weights, group, last, merged)
    return found


@kernel
def _tightest_last(weights: Floats, groups: int, attachment: Floats) -> tuple[int, int, float]:
    """Add groups by their weight to those added. Returns the last two, and the last's weight."""
    for other in range(groups):
        attachment[other] = 0.0
    previous = latest = 0
    for _ in range(groups - 1):
        attachment[latest] = -np.inf
        tightest = latest
        for other in range(groups):
            attachment[other] += weights[latest, other]
            if attachment[other] > attachment[tightest]:
                tightest = other
        previous, latest = latest, tightest
    return previous, latest, attachment[latest]


@kernel
def _relabel(weights: Floats, group: Ints, old: int, new: int) -> None:
    for other in range(len(weights)):
        weights[new, other] += weights[old, other]
        weights[other, new] = weights[new, other]
        weights[old, other] = weights[other, old] = 0.0
    for node in range(len(group)):
        if group[node] == old:
            group[node] = new
