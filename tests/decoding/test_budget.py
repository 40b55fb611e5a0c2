"""Time limits and Ctrl-C."""

import _thread
import threading
from functools import partial

import numpy as np
import pytest

from edgewise.decoding import best_order, best_path, k_best_orders, k_best_paths

RULES = {"first": 7, "last": 3, "before": [(9, 2), (2, 30), (11, 4)], "adjacent": [(5, 20)]}


def distances(size):
    points = np.random.default_rng(0).random((size, 2))
    return np.linalg.norm(points[:, None] - points, axis=2)


def tournament(size):
    return np.random.default_rng(0).normal(size=(size, size))


@pytest.mark.parametrize("time_limit", [0, 0.02])
@pytest.mark.parametrize(
    "decode",
    [
        *(partial(best_path, -distances(120), method=name) for name in ("auto", "ilp", "mtz")),
        *(partial(best_order, tournament(120), method=name) for name in ("auto", "ilp")),
        lambda **options: k_best_paths(-distances(120), k=3, **options)[-1],
        lambda **options: k_best_orders(tournament(120), k=3, **options)[-1],
    ],
)
def test_past_the_limit_an_answer_still_meets_the_constraints(decode, time_limit):
    answer = decode(time_limit=time_limit, **RULES)
    place = np.argsort(answer.order)
    assert not answer.optimal
    assert sorted(answer.order) == list(range(120))
    assert (place[7], place[3], place[20] - place[5]) == (0, 119, 1)
    assert all(place[a] < place[b] for a, b in RULES["before"])


def test_without_a_limit_one_input_gives_one_answer():
    first, second = (best_order(tournament(40), -distances(40)) for _ in range(2))
    assert first == second
    assert not first.optimal


def test_the_local_search_finds_a_planted_order():
    place = np.random.default_rng(0).permutation(60)
    answer = best_order(3 * (place[:, None] < place) + np.abs(tournament(60)) / 10)
    assert list(answer.order) == np.argsort(place).tolist()


@pytest.mark.parametrize(
    "decode",
    [
        partial(best_path, -distances(80), method="mtz"),
        partial(best_order, tournament(60), method="ilp"),
    ],
)
def test_ctrl_c_stops_the_search_and_the_solver(decode):
    decode(time_limit=0.05)  # Compile first: this test is of the search.
    timer = threading.Timer(0.5, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        decode(time_limit=600)
    for thread in threading.enumerate():
        if thread.name == "edgewise-highs":
            thread.join(60)
            assert not thread.is_alive()
    assert best_path(-distances(6), method="ilp").optimal
