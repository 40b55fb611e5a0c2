"""Paths and orders, against enumeration."""

from functools import partial
from itertools import combinations, pairwise, permutations

import numpy as np
import pytest

from edgewise.core.errors import ArgumentError, InfeasibleError
from edgewise.decoding import (
    Requirement,
    Row,
    best_order,
    best_path,
    k_best_orders,
    k_best_paths,
    order,
    path,
    program,
    subsets,
)


class Case:
    """Random scores with ties, twins and forbidden edges, at one of three scales."""

    def __init__(self, rng, *, ordered, constrained):
        size = int(rng.choice([0, 1, 2, 3, 4, 5, 5, 6, 6]))
        self.scale = rng.choice([1e-6, 1, 1e6])
        tied, forbidden = rng.random() < 0.4, rng.choice([0, 0, 0.1, 0.4])
        kinds = rng.integers(size or 1, size=size) if rng.random() < 0.4 else np.arange(size)

        def draw(dimensions, forbidden):
            shape = (size,) * dimensions
            values = rng.integers(-1, 2, shape) if tied else rng.normal(size=shape)
            values = np.where(rng.random(shape) < forbidden, -np.inf, values * self.scale)
            return values[np.ix_(*[kinds] * dimensions)]

        self.size = size
        self.precedence = draw(2, forbidden / 4) if ordered else None
        self.adjacency = None if ordered and rng.random() < 0.4 else draw(2, forbidden)
        self.options = {}
        if rng.random() < 0.6:
            self.options |= {
                "start_scores": draw(1, forbidden),
                "finish_scores": draw(1, forbidden),
            }
        self.requirements = []
        if constrained and size:
            for kind in ("first", "last"):
                if rng.random() < 0.25:
                    self.options[kind] = int(rng.integers(size))
                    self.requirements.append(Requirement(kind, (self.options[kind],)))
            for kind, most in (("before", 3), ("adjacent", 2)):
                count = rng.integers(most + 1)
                pairs = [tuple(np.resize(rng.permutation(size), 2).tolist()) for _ in range(count)]
                self.options[kind] = pairs
                self.requirements += [Requirement(kind, pair) for pair in pairs]

    def decoders(self):
        if self.precedence is None:
            functions, arrays = (best_path, k_best_paths), [self.adjacency]
        else:
            functions, arrays = (best_order, k_best_orders), [self.precedence, self.adjacency]
        return [partial(function, *arrays, **self.options) for function in functions]

    def score(self, order):
        total = 0.0
        if self.precedence is not None:
            total += sum(self.precedence[pair] for pair in combinations(order, 2))
        if self.adjacency is not None:
            total += sum(self.adjacency[pair] for pair in pairwise(order))
        if order and "start_scores" in self.options:
            total += self.options["start_scores"][order[0]]
            total += self.options["finish_scores"][order[-1]]
        return total

    def legal(self, requirements=None):
        wanted = self.requirements if requirements is None else requirements
        orders = (o for o in permutations(range(self.size)) if all(meets(o, r) for r in wanted))
        return {order: score for order in orders if (score := self.score(order)) > -np.inf}

    def approx(self, score):
        return pytest.approx(score, abs=1e-9 * self.scale)


def meets(order, requirement):
    kind, units = requirement
    if kind in ("first", "last"):
        return order[0 if kind == "first" else -1] == units[0]
    distance = order.index(units[1]) - order.index(units[0])
    return distance > 0 if kind == "before" else distance == 1


def cases(count, *, ordered, seed=0):
    rng = np.random.default_rng(seed)
    return (Case(rng, ordered=ordered, constrained=number % 2) for number in range(count))


def check_against_enumeration(case, method, exact=True):
    decode, legal = case.decoders()[0], case.legal()
    if not legal:
        with pytest.raises(InfeasibleError) as raised:
            decode(method=method)
        assert set(raised.value.conflict) <= set(case.requirements)
        assert not case.legal(raised.value.conflict)
        return
    answer = decode(method=method)
    assert answer.score == case.approx(legal[answer.order])
    assert answer.optimal or not exact
    if answer.optimal:
        assert answer.score == case.approx(max(legal.values()))


@pytest.mark.parametrize(
    ("method", "count"), [("auto", 200), ("ilp", 200), ("mtz", 100), ("greedy", 200)]
)
def test_paths_match_enumeration(method, count):
    for case in cases(count, ordered=False):
        check_against_enumeration(case, method, exact=method != "greedy")


def test_branch_and_cut_matches_enumeration(monkeypatch):
    monkeypatch.setattr(path, "_FEW_UNITS", 0)
    for case in cases(600, ordered=False, seed=5):
        check_against_enumeration(case, "auto")


@pytest.mark.parametrize(("method", "count"), [("auto", 400), ("ilp", 150), ("local", 150)])
def test_orders_match_enumeration(method, count):
    for case in cases(count, ordered=True):
        check_against_enumeration(case, method, exact=method != "local")


def test_the_prefix_search_matches_enumeration(monkeypatch):
    monkeypatch.setattr(subsets, "MAX_UNITS", 0)
    for case in cases(300, ordered=True, seed=1):
        check_against_enumeration(case, "auto", exact=bool(case.requirements))


@pytest.mark.parametrize("ordered", [False, True])
def test_the_ilp_needs_no_head_start_and_prices_what_it_leaves_out(ordered, monkeypatch):
    monkeypatch.setattr(program, "_CORE", 2)
    monkeypatch.setattr(path, "_greedy", lambda *_: path.Found(None, False))
    monkeypatch.setattr(order, "_search_locally", lambda *_: path.Found(None, False))
    for case in cases(150, ordered=ordered, seed=2):
        if case.size > 1:
            check_against_enumeration(case, "ilp")


@pytest.mark.parametrize("ordered", [False, True])
def test_k_best_match_enumeration(ordered):
    for case in cases(120, ordered=ordered, seed=3):
        if legal := case.legal():
            answers = case.decoders()[1](k=8)
            assert len({answer.order for answer in answers}) == min(8, len(legal))
            ranked = sorted(legal.values(), reverse=True)[:8]
            assert [answer.score for answer in answers] == case.approx(ranked)
            assert [legal[answer.order] for answer in answers] == case.approx(ranked)
            assert all(answer.optimal for answer in answers)


class Apart:
    """Units 0 and 1 are not neighbours."""

    def rows(self, answer):
        yield Row((0, 1), (1, 0), at_most=0)


class Early:
    """At most one unit comes before unit 0."""

    def rows(self, answer):
        yield Row(np.s_[:, 0], at_most=1)


@pytest.mark.parametrize(
    ("constraint", "holds", "method"),
    [
        (Apart(), lambda order: abs(order.index(0) - order.index(1)) > 1, "auto"),
        (Apart(), lambda order: abs(order.index(0) - order.index(1)) > 1, "mtz"),
        (Early(), lambda order: order.index(0) <= 1, "auto"),
    ],
)
def test_a_user_can_write_a_constraint(constraint, holds, method):
    for case in cases(80, ordered=isinstance(constraint, Early), seed=4):
        if case.size < 2:
            continue
        legal = {order: score for order, score in case.legal().items() if holds(order)}
        decode = partial(case.decoders()[0], constraints=[constraint], method=method)
        if legal:
            answer = decode()
            assert answer.optimal
            assert legal[answer.order] == case.approx(max(legal.values()))
        else:
            with pytest.raises(InfeasibleError):
                decode()


def test_a_conflict_names_only_the_culprits():
    with pytest.raises(InfeasibleError, match="0 before 1, 1 before 2, 2 right before 0") as raised:
        best_path(np.zeros((30, 30)), last=9, before=[(0, 1), (4, 5), (1, 2)], adjacent=[(2, 0)])
    assert raised.value.conflict == (("before", (0, 1)), ("before", (1, 2)), ("adjacent", (2, 0)))


def test_the_greedy_decoder_takes_the_best_edge_each_time():
    scores = [[0, 2, 1], [0, 0, 0], [0, 9, 0]]
    greedy = best_path(scores, start_scores=[1, 0, 0], method="greedy")
    assert (greedy.order, greedy.optimal) == ((0, 1, 2), False)
    assert best_path(scores, start_scores=[1, 0, 0]).order == (0, 2, 1)


@pytest.mark.parametrize("decode", [best_path, best_order])
@pytest.mark.parametrize(
    ("scores", "options", "message"),
    [
        (np.zeros((2, 3)), {}, r"square matrix, not of shape \(2, 3\)"),
        ([[0, 1], [2]], {}, "real numbers"),
        ([[0, 1], [np.nan, 0]], {}, r"\[1, 0\] is NaN"),
        ([[0, np.inf], [0, 0]], {}, r"\[0, 1\] is inf"),
        (np.eye(2), {"start_scores": [0]}, r"start_scores must have the shape \(2,\)"),
        (np.eye(2), {"finish_scores": [0, np.nan]}, r"finish_scores\[1\] is NaN"),
        (np.eye(2), {"first": 2}, "first names unit 2, but the units are 0 to 1"),
        (np.eye(2), {"before": [(0, -1)]}, "before names unit -1"),
        (np.eye(2), {"adjacent": (0, 1)}, "adjacent takes pairs"),
        (np.eye(2), {"method": "beam"}, "method must be one of"),
        (np.eye(2), {"time_limit": np.nan}, "time_limit"),
    ],
)
def test_bad_arguments(decode, scores, options, message):
    with pytest.raises(ArgumentError, match=message):
        decode(scores, **options)


def test_k_must_be_positive():
    with pytest.raises(ArgumentError, match="k must be"):
        k_best_paths(np.eye(2), k=0)
