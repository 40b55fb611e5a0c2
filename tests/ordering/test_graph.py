from itertools import combinations

import numpy as np
import pytest

from edgewise.ordering.graph import confident_edges, implied_pairs
from edgewise.ordering.results import Precedence


def closure(edges):
    return implied_pairs(Precedence(a, b, 1) for a, b in edges)


def test_paths_imply_pairs():
    assert closure([(2, 3), (0, 1), (1, 2)]) == set(combinations(range(4), 2))


@pytest.mark.parametrize("seed", range(10))
def test_the_edges_are_the_fewest_that_imply_every_confident_pair(seed):
    rng = np.random.default_rng(seed)
    before, order = rng.random((8, 8)), rng.permutation(8).tolist()
    edges = confident_edges(before, order, 0.6)
    assert closure(edges) == closure(pair for pair in combinations(order, 2) if before[pair] >= 0.6)
    assert all(edge not in closure(set(edges) - {edge}) for edge in edges)
