"""The greedy decoder of Lapata (2003): always take the best edge to a unit not yet placed."""

import numpy as np

from edgewise.core.arrays import Bools, Floats, Ints
from edgewise.core.jit import kernel


@kernel
def greedy_order(edges: Floats, before: Bools) -> Ints:
    """An order that keeps an acyclic `before`. At a dead end it takes a forbidden edge."""
    size = len(before)
    waiting = np.full(size, 0)
    for earlier in range(size):
        for later in range(size):
            waiting[later] += before[earlier, later]
    order = np.empty(size, np.int64)
    last = size
    for place in range(size):
        best = -1
        for unit in range(size):
            if waiting[unit] == 0 and (best < 0 or edges[last, unit] > edges[last, best]):
                best = unit
        last = order[place] = best
        waiting[best] = -1
        for later in range(size):
            waiting[later] -= before[best, later]
    return order
