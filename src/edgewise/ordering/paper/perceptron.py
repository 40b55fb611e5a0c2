"""GLOBAL-PRC and GREEDY-PRC: paths as a problem for the structured perceptron."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from edgewise.core.arrays import Floats, Ints
from edgewise.decoding import SearchLimitError, best_path
from edgewise.learning.perceptron import Features, train_perceptron
from edgewise.ordering.paper.examples import Example, path_edges
from edgewise.ordering.paper.features import FeatureSpace, edge_scores
from edgewise.ordering.paper.settings import Settings
from edgewise.ordering.paper.sparse import EdgeFeatures, combine


def fit_perceptron(
    examples: Sequence[Example],
    space: FeatureSpace,
    settings: Settings,
    after_pass: Callable[[int, Floats], None] | None,
) -> tuple[Floats, dict[str, int]]:
    """The averaged weights, and how the searches went."""
    problem = _Paths(space, settings)
    weights = train_perceptron(
        problem,
        examples,
        space.size,
        passes=settings.passes,
        rate=settings.rate,
        seed=settings.seed,
        after_pass=after_pass,
    )
    return weights, problem.searches


class _Prediction(NamedTuple):
    path: Ints
    features: list[EdgeFeatures]


class _Paths:
    def __init__(self, space: FeatureSpace, settings: Settings) -> None:
        self._space = space
        self._method = "auto" if settings.method == "global-prc" else "greedy"
        self._time_limit = settings.time_limit
        self.searches = {"searches": 0, "proved": 0, "skipped": 0}

    def decode(self, example: Example, weights: Floats) -> _Prediction | None:
        features = self._space.features(example.graph)
        ring = edge_scores(features, weights, example.graph.nodes)
        self.searches["searches"] += 1
        try:
            found = best_path(
                ring[1:, 1:],
                start_scores=ring[0, 1:],
                finish_scores=ring[1:, 0],
                method=self._method,
                time_limit=self._time_limit,
            )
        except SearchLimitError:
            self.searches["skipped"] += 1
            return None
        self.searches["proved"] += found.optimal
        return _Prediction(path_edges(np.array(found.order)), features)

    def correction(self, example: Example, predicted: _Prediction) -> Features:
        amounts = np.zeros(example.graph.nodes**2)
        amounts[example.path] = 1
        amounts[predicted.path] -= 1
        parts = [combine(part, amounts) for part in predicted.features]
        return Features(*map(np.concatenate, zip(*parts, strict=True)))
