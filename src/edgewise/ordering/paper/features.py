"""The feature function of the model, over whole graphs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from edgewise.core.arrays import Floats, Ints
from edgewise.core.events import Event
from edgewise.ordering.paper import frequency
from edgewise.ordering.paper.counts import NOTHING, Counts, Share
from edgewise.ordering.paper.custom import Template, custom_features
from edgewise.ordering.paper.settings import Settings
from edgewise.ordering.paper.sparse import EdgeFeatures, add_scores
from edgewise.ordering.paper.templates import TEMPLATES, describe, instantiate


class Graph(NamedTuple):
    """A complete graph whose node 0 is both the start and the finish.

    It keeps the features that are `costly` to find. The Lexical and Brown ones are many and
    cheap, so they are made when needed, from descriptions of the nodes as `sources` and `targets`.
    """

    sources: Ints
    targets: Ints
    costly: EdgeFeatures

    @property
    def nodes(self) -> int:
        return len(self.sources)


class FeatureSpace:
    """All that a model's features depend on. The weights are Frequency's, then `slots` hashed."""

    def __init__(
        self,
        settings: Settings,
        counts: Counts,
        clusters: Mapping[str, str],
        custom: Sequence[Template],
        slots: int,
    ) -> None:
        self.counts = counts
        self.clusters = clusters
        self.custom = custom
        self.slots = slots
        self._offset = frequency.weight_count(counts)
        self.size = self._offset + slots
        self._templates = np.array(TEMPLATES[settings.features], np.int64).reshape(-1, 2)
        self._two_hop = frequency.TwoHop(counts) if settings.two_hop else None

    def graph(
        self, sources: Sequence[Event], targets: Sequence[Event] | None = None, own: Share = NOTHING
    ) -> Graph:
        """Node k + 1 is the event `sources[k]`, or a run of events from `targets[k]` to that one.

        `own` is left out of the counts.
        """
        leaving = entering = self.counts.types_of(sources)
        tails = heads = describe(sources, self.clusters)
        if targets is not None:
            entering, heads = self.counts.types_of(targets), describe(targets, self.clusters)
        parts = [
            frequency.link_features(self.counts, leaving, entering, own),
            frequency.mean_ordinals(self.counts, leaving, entering, own),
        ]
        if self._two_hop:
            parts.append(self._two_hop.features(leaving, entering, own))
        if self.custom:
            hashed = range(self._offset, self.size)
            parts.append(custom_features(self.custom, sources, targets or sources, hashed))
        return Graph(tails, heads, EdgeFeatures.joined(parts))

    def features(self, graph: Graph) -> list[EdgeFeatures]:
        """The features of every edge, in parts."""
        cheap = instantiate(self._templates, graph.sources, graph.targets, self._offset, self.slots)
        return [graph.costly, cheap]


def edge_scores(features: list[EdgeFeatures], weights: Floats, nodes: int) -> Floats:
    """`[i, j]`: the score of the edge from node i to node j."""
    scores = np.zeros(nodes * nodes)
    for part in features:
        add_scores(part, weights, scores)
    return scores.reshape(nodes, nodes)
