"""GREEDY-LOGLIN: the probability of each next event, among all the others, fitted by L-BFGS."""

from collections.abc import Sequence

import numpy as np

from edgewise.core import progress
from edgewise.core.arrays import Floats, Ints
from edgewise.core.jit import kernel
from edgewise.ordering.paper.examples import Example
from edgewise.ordering.paper.features import FeatureSpace, edge_scores
from edgewise.ordering.paper.sparse import accumulate

PENALTY = 100.0  # on half the squared length of the weights
_ITERATIONS = 50
_TOLERANCE = 1e-4  # the least relative gain that is worth another iteration


def fit_loglinear(
    examples: Sequence[Example], space: FeatureSpace, among_unplaced: bool
) -> tuple[Floats, dict[str, int]]:
    """The most likely weights, and how the search for them went.

    Only features that some right edge has get a weight. Each is measured in units of the inverse
    root of its curvature at zero, without which the few dense ones would set the size of all steps.
    """
    from scipy.optimize import minimize
    from threadpoolctl import threadpool_limits

    supported, curvature = _survey(examples, space)
    units = (curvature + PENALTY) ** -0.5
    weights = np.zeros(space.size, np.float32)
    rounds = progress.track(range(_ITERATIONS), "Fitting by L-BFGS")

    def objective(point: Floats) -> tuple[float, Floats]:
        weights[supported] = own = point * units
        loss, gradient = negative_log_likelihood(examples, space, weights, among_unplaced)
        return loss + PENALTY / 2 * float(own @ own), (gradient[supported] + PENALTY * own) * units

    with threadpool_limits(1):  # Sums then do not depend on the number of cores.
        result = minimize(
            objective,
            np.zeros(len(supported)),
            method="L-BFGS-B",
            jac=True,
            callback=lambda _: next(rounds, None),
            options={"maxiter": _ITERATIONS, "ftol": _TOLERANCE},
        )
    for _ in rounds:
        pass
    weights[supported] = result.x * units
    return weights, {"iterations": int(result.nit)}


def negative_log_likelihood(
    examples: Sequence[Example], space: FeatureSpace, weights: Floats, among_unplaced: bool
) -> tuple[float, Floats]:
    """Of the right edges, with its gradient."""
    loss, gradient = 0.0, np.zeros(space.size)
    for graph, path in examples:
        features = space.features(graph)
        scores = edge_scores(features, weights, graph.nodes)
        if among_unplaced:
            _forbid_placed(scores, path)
        loss += _softmax_errors(scores, path)
        for part in features:
            accumulate(part, scores.ravel(), gradient)
    return loss, gradient


def _survey(examples: Sequence[Example], space: FeatureSpace) -> tuple[Ints, Floats]:
    """The features of right edges, and the mean of their squares over right and random edges."""
    on_right, on_random = np.zeros(space.size), np.zeros(space.size)
    for graph, path in examples:
        is_right = np.bincount(path, minlength=graph.nodes**2).astype(np.float64)
        uniform = np.full(graph.nodes**2, 1 / graph.nodes)
        for part in space.features(graph):
            squares = part._replace(values=part.values**2)
            accumulate(squares, is_right, on_right)
            accumulate(squares, uniform, on_random)
    supported = np.flatnonzero(on_right)
    return supported, (on_right + on_random)[supported] / 2


@kernel
def _forbid_placed(scores: Floats, path: Ints) -> None:
    """Leave each node only the choices that greedy decoding would, had it followed `path`."""
    nodes = len(scores)
    for place in range(nodes):
        for earlier in range(0 if place < nodes - 1 else 1, place + 1):
            scores[path[place] // nodes, path[earlier] // nodes] = -np.inf


@kernel
def _softmax_errors(scores: Floats, path: Ints) -> float:
    """Turn each score into its edge's probability, less 1 on `path`. Returns the path's loss."""
    nodes = len(scores)
    loss = 0.0
    for edge in path:
        source, right = divmod(edge, nodes)
        row = scores[source]
        row[source] = top = -np.inf
        for target in range(nodes):
            top = max(top, row[target])
        loss += top - row[right]
        total = 0.0
        for target in range(nodes):
            row[target] = np.exp(row[target] - top)
            total += row[target]
        loss += np.log(total)
        for target in range(nodes):
            row[target] /= total
        row[right] -= 1
    return loss
