"""What a model has learned, as in the paper's section 8: the mean scores of kinds of edge."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from edgewise.core.arrays import Floats, Ints
from edgewise.core.events import Event
from edgewise.ordering.paper.templates import event_type


class Edge(NamedTuple):
    """The mean `score` of `second` right after `first`, over the `frequency` times that they meet.

    Each is a predicate with its first argument. They meet wherever a procedure has both.
    """

    first: str
    second: str
    score: float
    frequency: int


def mean_edges(
    procedures: Sequence[Sequence[Event]],
    score: Callable[[Sequence[Event]], Floats],
    min_frequency: int,
) -> list[Edge]:
    """The edges met `min_frequency` times, best first. `score` gives a procedure's matrix."""
    types = dict.fromkeys(event_type(event) for events in procedures for event in events)
    numbers = {name: number for number, name in enumerate(types)}
    keys: list[Ints] = []
    scores: list[Floats] = []
    for events in procedures:
        own = np.array([numbers[event_type(event)] for event in events], np.int64)
        off_diagonal = ~np.eye(len(events), dtype=np.bool_)
        keys.append((own[:, None] * len(numbers) + own)[off_diagonal])
        scores.append(score(events)[off_diagonal])
    pairs, groups, frequencies = np.unique(
        np.concatenate(keys), return_inverse=True, return_counts=True
    )
    means = np.bincount(groups, np.concatenate(scores)) / frequencies
    names = [" ".join(name).strip() for name in types]
    edges = []
    for pair in np.flatnonzero(frequencies >= min_frequency):
        first, second = divmod(pairs[pair], len(names))
        edges.append(Edge(names[first], names[second], float(means[pair]), int(frequencies[pair])))
    return sorted(edges, key=lambda edge: -edge.score)
