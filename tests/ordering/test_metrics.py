import math
import random
from itertools import combinations

import pytest
from scipy.stats import kendalltau

from edgewise.core.errors import ArgumentError
from edgewise.ordering import metrics


@pytest.mark.parametrize("k", range(1, 9))
def test_concordant_tuples_against_listing_them(k):
    order = random.Random(k).sample(range(7), 7)
    listed = sum(list(chosen) == sorted(chosen) for chosen in combinations(order, k))
    assert metrics.concordant(order, k) == listed


def test_counts_do_not_overflow():
    assert metrics.concordant(range(80), 40) == math.comb(80, 40)


def test_micro_weighs_pairs_and_macro_procedures():
    orders = [[1, 0], [0, 1, 2], [0]]
    assert metrics.accuracy(orders) == 75
    assert metrics.accuracy(orders, macro=True) == 50
    assert metrics.exact_match(orders) == 50
    assert metrics.summarise(orders) == metrics.Metrics(2, 2.5, 75, 50, 100, None, 50, 0)


def test_tau_against_scipy():
    order = random.Random(0).sample(range(12), 12)
    assert metrics.kendall_tau([order]) == pytest.approx(kendalltau(order, range(12)).statistic)


def test_identical_units_are_matched_in_order_of_appearance():
    assert metrics.ranks(["stir", "stir", "add"], ["stir", "add", "stir"]) == [0, 2, 1]


def test_orders_must_be_of_the_same_units():
    with pytest.raises(ArgumentError):
        metrics.ranks(["a", "a"], ["a", "b"])
    with pytest.raises(ArgumentError):
        metrics.concordant([0, 2])


def test_nothing_to_measure():
    assert metrics.summarise([]).acc2_micro is None
    assert metrics.confidence_intervals([]) == {}


def test_intervals_agree_with_the_binomial():
    low, high = metrics.confidence_intervals([[0, 1], [1, 0]] * 200)["exact"]
    assert (low, high) == pytest.approx((50 - 4.9, 50 + 4.9), abs=0.8)
