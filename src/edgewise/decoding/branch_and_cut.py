"""The compiled search for the best tour.

1. Twins, nodes that can trade places without changing any score, become one node to be visited
   several times. Repeated events would otherwise multiply the search by their permutations.
2. The best assignment bounds the score, and its cycles, patched together, give a first tour.
3. Only an edge whose reduced cost is below that tour's loss can be in a better one. Those few go
   to a linear program, with subtour cuts and depth-first branching.
"""

from typing import NamedTuple

import numpy as np

from edgewise.core.arrays import Floats, Ints
from edgewise.core.jit import kernel
from edgewise.decoding.assignment import assign, patch
from edgewise.decoding.problem import Found
from edgewise.decoding.subtours import find_subtours
from edgewise.decoding.tableau import (
    LOWER,
    UPPER,
    VALUE,
    WORK,
    Tableau,
    add_row,
    new_tableau,
    optimise,
    set_bounds,
)

_PRECISION = 1e-11  # relative to the scores on the assignment
_MAX_CELLS = 8_000_000
_MAX_DEPTH = 256


class _Graph(NamedTuple):
    """The candidate edges between kinds of node; twins are of one kind."""

    kind_of: Ints
    visits: Ints
    sources: Ints
    targets: Ints


def search_tour(edges: Floats, work: int) -> Found:
    """The best order under the `edges` of a `Problem`, if `work` (about 0.3 ns each) is enough."""
    order = np.empty(len(edges) - 1, np.int64)
    found, proved = _search(edges, order, work)
    return Found(order if found else None, proved)


@kernel
def _search(edges: Floats, order: Ints, work: int) -> tuple[bool, bool]:
    size = len(edges)
    losses = np.empty((size, size))
    kind_of = _find_twins(edges, losses)
    successor = np.full(size, -1)
    work = assign(losses, successor, losses, work)
    if work <= 0:
        return False, work < 0
    tolerance = 0.0
    for node in range(size):
        if successor[node] != node:
            tolerance += _PRECISION * abs(edges[node, successor[node]])
    loss = patch(losses, successor)
    proved = loss <= tolerance
    if not proved:
        loss, proved = _branch_and_cut(losses, kind_of, successor, loss, tolerance, work)
    if loss < np.inf:
        node = size - 1
        for place in range(size - 1):
            node = order[place] = successor[node]
    return loss < np.inf, proved


@kernel
def _find_twins(edges: Floats, looped: Floats) -> Ints:
    """Number the kinds of node. `looped` gets `edges`, with a twin's loop scored as its twin."""
    size = len(edges)
    for a in range(size):
        for b in range(size):
            looped[a, b] = edges[a, b]
    kind_of = np.full(size, -1)
    kinds = 0
    for a in range(size):
        if kind_of[a] < 0:
            kind_of[a] = kinds
            for b in range(a + 1, size - 1):
                if kind_of[b] < 0 and edges[a, b] == edges[b, a] and _alike(edges, a, b):
                    kind_of[b] = kinds
                    looped[a, a] = looped[b, b] = edges[a, b]
            kinds += 1
    return kind_of


@kernel
def _alike(edges: Floats, a: int, b: int) -> bool:
    for other in range(len(edges)):
        differs = edges[a, other] != edges[b, other] or edges[other, a] != edges[other, b]
        if differs and other != a and other != b:
            return False
    return True


@kernel
def _candidates(losses: Floats, kind_of: Ints, limit: float) -> tuple[_Graph, Floats, Floats]:
    """The edges that lose less than `limit`, with their losses and how often each can be used."""
    kinds = kind_of[-1] + 1  # The boundary has no twin.
    visits, example = np.full(kinds, 0), np.full(kinds, 0)
    for node in range(len(kind_of)):
        visits[kind_of[node]] += 1
        example[kind_of[node]] = node
    sources, targets = np.empty(kinds * kinds, np.int64), np.empty(kinds * kinds, np.int64)
    costs, uppers = np.empty(kinds * kinds), np.empty(kinds * kinds)
    count = 0
    for a in range(kinds):
        for b in range(kinds):
            sources[count], targets[count] = a, b
            costs[count] = losses[example[a], example[b]]
            uppers[count] = min(visits[a], visits[b]) - (a == b)
            count += costs[count] < limit
    return _Graph(kind_of, visits, sources[:count], targets[:count]), costs[:count], uppers[:count]


@kernel
def _branch_and_cut(
    losses: Floats, kind_of: Ints, best: Ints, loss: float, tolerance: float, work: int
) -> tuple[float, bool]:
    """Improve the tour `best` in place. Returns its loss, and whether none is less."""
    graph, costs, uppers = _candidates(losses, kind_of, loss - tolerance)
    kinds = len(graph.visits)
    max_rows = 5 * kinds + 32
    if max_rows * len(costs) > _MAX_CELLS:
        return loss, False
    tableau = new_tableau(costs, uppers, max_rows, work)
    members = np.empty(len(costs))
    for kind in range(kinds):
        for ends in (graph.sources, graph.targets):
            for edge in range(len(costs)):
                members[edge] = ends[edge] == kind
            add_row(tableau, members, float(graph.visits[kind]), float(graph.visits[kind]))

    flows = tableau.variables[VALUE]
    sets = np.empty((kinds, kinds), np.int64)
    branched = np.full(_MAX_DEPTH, 0)
    saved = np.empty((_MAX_DEPTH, 3))  # the edge's bounds before, and the top of its lower branch
    depth = 0
    while True:
        if _solve_with_cuts(tableau, graph, loss - tolerance, sets, members):
            edge = _most_fractional(flows, len(costs))
            if edge < 0:
                loss = _adopt(losses, graph, flows, best, loss)
            elif depth == _MAX_DEPTH:
                return loss, False
            else:
                _branch_up(tableau, edge, saved[depth])
                branched[depth] = edge
                depth += 1
                continue
        depth = _backtrack(tableau, branched, saved, depth)
        if tableau.counts[WORK] <= 0 or depth == 0:
            return loss, tableau.counts[WORK] > 0


@kernel
def _solve_with_cuts(
    tableau: Tableau, graph: _Graph, cutoff: float, sets: Ints, members: Floats
) -> bool:
    """Optimise until no subtour is left. False if nothing below `cutoff` remains."""
    _, _, sources, targets = graph
    while optimise(tableau, cutoff):
        tableau.counts[WORK] -= 16 * len(sources) + 4 * len(sets) ** 2
        found = find_subtours(sources, targets, tableau.variables[VALUE], sets)
        if found == 0:
            return True
        for cut in range(found):
            for edge in range(len(sources)):
                members[edge] = sets[cut, sources[edge]] > sets[cut, targets[edge]]
            if not add_row(tableau, members, 1.0, np.inf):
                tableau.counts[WORK] = 0
    return False


@kernel
def _most_fractional(flows: Floats, edges: int) -> int:
    best, furthest = -1, 1e-6
    for edge in range(edges):
        distance = abs(flows[edge] - np.rint(flows[edge]))
        if distance > furthest:
            best, furthest = edge, distance
    return best


@kernel
def _branch_up(tableau: Tableau, edge: int, saved: Floats) -> None:
    variables = tableau.variables
    saved[0], saved[1] = variables[LOWER, edge], variables[UPPER, edge]
    saved[2] = np.floor(variables[VALUE, edge])
    set_bounds(tableau, edge, saved[2] + 1, saved[1])


@kernel
def _backtrack(tableau: Tableau, branched: Ints, saved: Floats, depth: int) -> int:
    """Enter the deepest lower branch not yet taken. Returns its depth, or 0 if none is left."""
    while depth > 0:
        edge = branched[depth - 1]
        lower, upper, split = saved[depth - 1, 0], saved[depth - 1, 1], saved[depth - 1, 2]
        if tableau.variables[LOWER, edge] > split:
            set_bounds(tableau, edge, lower, split)
            break
        set_bounds(tableau, edge, lower, upper)
        depth -= 1
    return depth


@kernel
def _adopt(losses: Floats, graph: _Graph, flows: Floats, best: Ints, loss: float) -> float:
    """Deal whole flows out among the twins, and keep the tour if it beats `best`.

    The cycles that this makes meet at twins, so patching joins them at no cost.
    """
    kind_of, _, sources, targets = graph
    size = len(kind_of)
    successor, entered = np.full(size, -1), np.full(size, 0)
    for edge in range(len(sources)):
        for _ in range(int(flows[edge] + 0.5)):
            a = b = 0
            while kind_of[a] != sources[edge] or successor[a] >= 0:
                a += 1
            while kind_of[b] != targets[edge] or entered[b]:
                b += 1
            successor[a], entered[b] = b, 1
    patched = patch(losses, successor)
    if patched < loss:
        for node in range(size):
            best[node] = successor[node]
    return min(patched, loss)
