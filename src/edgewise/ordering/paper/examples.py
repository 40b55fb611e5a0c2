"""Training examples."""

import random
from typing import NamedTuple

import numpy as np

from edgewise.core.arrays import Ints
from edgewise.core.events import Extraction
from edgewise.ordering.paper.counts import NOTHING
from edgewise.ordering.paper.features import FeatureSpace, Graph


class Example(NamedTuple):
    """A graph, and the numbers of the edges on its right `path`."""

    graph: Graph
    path: Ints


def example_of(
    extraction: Extraction, space: FeatureSpace, rng: random.Random, *, leave_out: bool
) -> Example:
    """The events in a random order, so that no tie is broken in favour of the written one."""
    events = extraction.events
    written_at = sorted(range(len(events)), key=lambda _: rng.random())
    own = space.counts.share(extraction) if leave_out else NOTHING
    graph = space.graph([events[index] for index in written_at], own=own)
    return Example(graph, path_edges(np.argsort(written_at)))


def path_edges(order: Ints) -> Ints:
    """The edges from the start through the events in `order`, counted from 0, to the finish."""
    nodes = np.zeros(len(order) + 2, np.int64)
    nodes[1:-1] = order + 1
    return nodes[:-1] * (len(order) + 1) + nodes[1:]
