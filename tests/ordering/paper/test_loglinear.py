import math
import random

import numpy as np
import pytest

from edgewise.ordering.paper import Settings
from edgewise.ordering.paper.counts import Counts
from edgewise.ordering.paper.examples import example_of
from edgewise.ordering.paper.features import FeatureSpace
from edgewise.ordering.paper.loglinear import negative_log_likelihood


@pytest.fixture
def problem(soups):
    corpus = [soup.extraction for soup in soups[:20]]
    space = FeatureSpace(Settings(), Counts.of(corpus), {}, (), 2048)
    return [example_of(one, space, random.Random(0), leave_out=True) for one in corpus], space


def test_without_weights_every_choice_is_as_likely(problem):
    examples, space = problem
    zeros = np.zeros(space.size, np.float32)
    sizes = [example.graph.nodes - 1 for example in examples]
    loss, _ = negative_log_likelihood(examples, space, zeros, among_unplaced=False)
    assert loss == pytest.approx(sum((events + 1) * math.log(events) for events in sizes))
    loss, _ = negative_log_likelihood(examples, space, zeros, among_unplaced=True)
    assert loss == pytest.approx(sum(math.log(math.factorial(events)) for events in sizes))


@pytest.mark.parametrize("unplaced", [False, True])
def test_the_gradient_matches_finite_differences(problem, unplaced):
    examples, space = problem
    rng = np.random.default_rng(0)
    weights, step = (rng.normal(size=(2, space.size)) * [[0.1], [1e-3]]).astype(np.float32)
    _, gradient = negative_log_likelihood(examples, space, weights, unplaced)
    below, above = (
        negative_log_likelihood(*problem, weights + s, unplaced)[0] for s in (-step, step)
    )
    assert (above - below) / 2 == pytest.approx(gradient @ step, rel=1e-2)
