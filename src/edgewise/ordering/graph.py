"""What must precede what."""

from collections.abc import Iterable, Sequence

import numpy as np

from edgewise.core.arrays import Floats
from edgewise.ordering.results import Precedence


def confident_edges(
    before: Floats, order: Sequence[int], min_confidence: float
) -> list[tuple[int, int]]:
    """The pairs that `order` and the probabilities `before` agree on, transitively reduced.

    Keeping to one order rules out cycles, and makes the reduction unique.
    """
    path = np.asarray(order)
    is_sure = (before[path[:, None], path] >= min_confidence).tolist()
    reachable = [0] * len(order)  # A bit for each position.
    edges = []
    for source in reversed(range(len(order))):
        for target in range(source + 1, len(order)):
            if is_sure[source][target] and not reachable[source] >> target & 1:
                reachable[source] |= reachable[target] | 1 << target
                edges.append((source, target))
    return [(order[source], order[target]) for source, target in sorted(edges)]


def implied_pairs(precedences: Iterable[Precedence]) -> set[tuple[int, int]]:
    """Every (before, after) that a path joins. Units that none joins are free to swap."""
    followers: dict[int, set[int]] = {}
    for before, after, _ in precedences:
        followers.setdefault(before, set()).add(after)
    for middle, onward in followers.items():
        for reached in followers.values():
            if middle in reached:
                reached |= onward
    return {(before, after) for before, reached in followers.items() for after in reached}
