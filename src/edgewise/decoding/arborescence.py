"""The maximum spanning tree with one root, by Chu and Liu (1965) and Edmonds (1967).

Each node takes its best incoming arc. When that closes a cycle, the cycle becomes a new node whose
incoming arcs score what they gain over the arc that they would displace. Merging the rows of a
dense matrix makes this O(n^2) in all (Tarjan 1977).

One root comes from taking an arc from node 0 only when there is no other (Gabow and Tarjan 1984).
That equals an infinite penalty on those arcs, without the rounding that a large one would cause.
"""

import numpy as np

from edgewise.core.arrays import Floats, Ints
from edgewise.core.jit import kernel


@kernel
def single_root_tree(scores: Floats) -> Ints:
    """The heads of nodes 1 to n under `scores[head, dependent]`; all -1 if there is no tree."""
    size = len(scores)
    # Nodes from `size` up are contracted cycles. Columns are always original heads.
    incoming = np.empty((2 * size, size))
    enters_at = np.empty((2 * size, size), np.int64)
    outermost = np.empty(size, np.int64)
    for dependent in range(size):
        outermost[dependent] = dependent
        for head in range(size):
            incoming[dependent, head] = scores[head, dependent]
            enters_at[dependent, head] = dependent
    chosen = np.full(2 * size, -1)
    merged_into = np.full(2 * size, -1)

    node, nodes, roots = 1, size, 0
    while node < nodes:
        head = chosen[node] = _best_head(incoming, outermost, node)
        roots += head == 0
        if roots > 1 or incoming[node, head] == -np.inf:
            return np.full(size - 1, -1)
        ancestor = outermost[head]
        while ancestor != node and chosen[ancestor] >= 0:
            ancestor = outermost[chosen[ancestor]]
        if ancestor == node:
            _contract(incoming, enters_at, outermost, chosen, merged_into, node, nodes)
            nodes += 1
        node += 1
    return _expand(enters_at, chosen, merged_into, nodes)


@kernel
def _best_head(incoming: Floats, outermost: Ints, node: int) -> int:
    best, best_score = 0, -np.inf
    for head in range(1, len(outermost)):
        if incoming[node, head] > best_score and outermost[head] != node:
            best, best_score = head, incoming[node, head]
    return best


@kernel
def _contract(
    incoming: Floats,
    enters_at: Ints,
    outermost: Ints,
    chosen: Ints,
    merged_into: Ints,
    member: int,
    cycle: int,
) -> None:
    """Make the cycle through `member` the new node `cycle`."""
    size = len(outermost)
    for head in range(size):
        incoming[cycle, head] = -np.inf
    while merged_into[member] < 0:
        merged_into[member] = cycle
        displaced = incoming[member, chosen[member]]
        for head in range(size):
            if incoming[member, head] - displaced > incoming[cycle, head]:
                incoming[cycle, head] = incoming[member, head] - displaced
                enters_at[cycle, head] = enters_at[member, head]
        member = outermost[chosen[member]]
    for node in range(size):
        if merged_into[outermost[node]] == cycle:
            outermost[node] = cycle


@kernel
def _expand(enters_at: Ints, chosen: Ints, merged_into: Ints, nodes: int) -> Ints:
    """From the outside in, each arc that stands displaces those of the nodes that it enters."""
    heads = np.full(enters_at.shape[1] - 1, -1)
    for node in range(nodes - 1, 0, -1):
        head = chosen[node]
        if head >= 0:
            inner = enters_at[node, head]
            heads[inner - 1] = head
            while inner != node:
                chosen[inner] = -1
                inner = merged_into[inner]
    return heads
