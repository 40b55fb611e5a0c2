"""The compiled search, against other exact ones, at sizes that make it cut and branch."""

import numpy as np
import pytest

from edgewise.decoding import best_path, path
from edgewise.decoding.branch_and_cut import search_tour
from edgewise.decoding.problem import Problem, tour_edges
from edgewise.decoding.subsets import search_subsets


def knotty_scores(rng, size):
    """Nearly symmetric, so that the assignment is full of 2-cycles; often with ties or twins."""
    scores = rng.normal(size=(size, size))
    scores += scores.T * rng.choice([0, 0.9, 1])
    if rng.random() < 0.3:
        scores = scores.round()
    scores[rng.random(scores.shape) < rng.choice([0, 0, 0.3, 0.6])] = -np.inf
    kinds = rng.integers(size, size=size) if rng.random() < 0.5 else np.arange(size)
    return scores[np.ix_(kinds, kinds)] * rng.choice([1e-6, 1, 1e6])


def test_it_agrees_with_dynamic_programming():
    rng = np.random.default_rng(0)
    for _ in range(1500):
        problem = Problem(tour_edges("", knotty_scores(rng, rng.integers(7, 13)), None, None))
        found, expected = search_tour(problem.edges, 10**9), search_subsets(problem).order
        assert found.proved
        if expected is None:
            assert found.order is None
        else:
            assert sorted(found.order) == list(range(problem.size))
            assert problem.score(found.order) == pytest.approx(problem.score(expected), rel=1e-9)


def test_the_ilp_takes_over_when_the_work_runs_out(monkeypatch):
    rng = np.random.default_rng(1)
    matrices = [np.maximum(knotty_scores(rng, 22), -1e7) for _ in range(12)]
    compiled = [best_path(scores) for scores in matrices]
    monkeypatch.setattr(path, "_WORK", 100)
    for scores, expected in zip(matrices, compiled, strict=True):
        answer = best_path(scores)
        assert answer.optimal and expected.optimal
        assert answer.score == pytest.approx(expected.score, rel=1e-7)


def test_repeated_units_cost_no_search():
    kinds = np.arange(300) % 3
    scores = np.array([[5.0, 1, 0], [0, 5, 2], [0, 0, 5]])[np.ix_(kinds, kinds)]
    answer = best_path(scores)
    assert answer.optimal
    assert kinds[list(answer.order)].tolist() == sorted(kinds)
