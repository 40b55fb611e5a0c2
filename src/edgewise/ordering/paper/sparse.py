"""Feature vectors for all the edges of a graph."""

from typing import NamedTuple

import numpy as np

from edgewise.core.arrays import Floats, Ints
from edgewise.core.jit import kernel


class EdgeFeatures(NamedTuple):
    """Entry k says that edge `edges[k]` has `values[k]` of the feature `indexes[k]`.

    In a graph of n nodes, the edge from i to j is number `i * n + j`. Repeated entries add up.
    """

    edges: Ints
    indexes: Ints
    values: Floats

    @classmethod
    def of_matrix(cls, index: int, values: Floats) -> "EdgeFeatures":
        """One feature, given its value at each `[i, j]`."""
        edges = np.flatnonzero(values).astype(np.int32)
        indexes = np.full(len(edges), index, np.int32)
        return cls(edges, indexes, values.ravel()[edges].astype(np.float32))

    @classmethod
    def joined(cls, parts: "list[EdgeFeatures]") -> "EdgeFeatures":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


@kernel
def with_room_for(entries: int) -> EdgeFeatures:
    """Entries that are yet to be filled in."""
    return EdgeFeatures(
        np.empty(entries, np.int32), np.empty(entries, np.int32), np.empty(entries, np.float32)
    )


@kernel
def add_scores(features: EdgeFeatures, weights: Floats, scores: Floats) -> None:
    """Add to `scores[edge]` the dot product of that edge's features with `weights`."""
    edges, indexes, values = features
    for entry in range(len(edges)):
        # Unsigned indexes spare the checks for wraparound.
        scores[np.uint32(edges[entry])] += weights[np.uint32(indexes[entry])] * values[entry]


@kernel
def accumulate(features: EdgeFeatures, amounts: Floats, total: Floats) -> None:
    """Add to the dense vector `total` each edge's features, `amounts[edge]` times."""
    edges, indexes, values = features
    for entry in range(len(edges)):
        total[np.uint32(indexes[entry])] += amounts[np.uint32(edges[entry])] * values[entry]


@kernel
def combine(features: EdgeFeatures, amounts: Floats) -> tuple[Ints, Floats]:
    """The same sum as a sparse vector, for when most `amounts` are zero."""
    edges, indexes, values = features
    kept_indexes, kept_values = np.empty(len(edges), np.int64), np.empty(len(edges), np.float32)
    kept = 0
    for entry in range(len(edges)):
        amount = amounts[np.uint32(edges[entry])]
        if amount:
            kept_indexes[kept], kept_values[kept] = indexes[entry], amount * values[entry]
            kept += 1
    return kept_indexes[:kept], kept_values[:kept]
