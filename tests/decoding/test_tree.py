from collections import Counter
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

from edgewise.core.errors import ArgumentError, InfeasibleError
from edgewise.decoding import AtMostOnce, Forbid, Projective, Row, best_tree, program


@cache
def all_trees(words):
    def reaches_root(heads, word):
        for _ in range(words):
            word = heads[word - 1] if word else 0
        return word == 0

    return [
        heads
        for heads in product(range(words + 1), repeat=words)
        if heads.count(0) == 1 and all(reaches_root(heads, word + 1) for word in range(words))
    ]


def crossed(heads):
    spans = [sorted((head, word)) for word, head in enumerate(heads, 1)]
    found = set()
    for (i, (a, b)), (j, (c, d)) in combinations(enumerate(spans), 2):
        if a < c < b < d or c < a < d < b:
            found |= {i, j}
    return found


def random_scores(rng, shape):
    scores = (
        rng.integers(-2, 3, shape).astype(float) if rng.random() < 0.4 else rng.normal(size=shape)
    )
    scores[rng.random(shape) < rng.choice([0, 0.2, 0.6])] = -np.inf
    scale = rng.choice([1e-6, 1, 1e6])
    return scores * scale, scale


def test_the_oracle_counts_trees_as_cayley_does():
    assert [len(all_trees(words)) for words in range(1, 6)] == [1, 2, 9, 64, 625]
    assert sum(not crossed(heads) for heads in all_trees(4)) == 30


@pytest.mark.parametrize("method", ["auto", "ilp"])
def test_unlabelled_trees_match_enumeration(method):
    rng = np.random.default_rng(0)
    for _ in range(200):
        words = int(rng.integers(1, 6))
        scores, scale = random_scores(rng, (words + 1, words + 1))
        best = scores[np.array(all_trees(words)), np.arange(1, words + 1)].sum(axis=1).max()
        if best == -np.inf:
            with pytest.raises(InfeasibleError, match="no tree with one root"):
                best_tree(scores, method=method)
            continue
        tree = best_tree(scores, method=method)
        assert tree.heads in all_trees(words)
        assert tree.score == pytest.approx(best, abs=1e-9 * scale)
        assert tree.optimal and tree.labels is None
        assert (tree.rounds > 0) == (method == "ilp")


@pytest.mark.parametrize("core", [1500, 2])
def test_constrained_trees_match_enumeration(core, monkeypatch):
    monkeypatch.setattr(program, "_CORE", core)
    rng = np.random.default_rng(core)
    for _ in range(120):
        words = int(rng.integers(1, 5))
        scores, scale = random_scores(rng, (words + 1, words + 1, 2))
        scores[:, :, 0] += scale
        mask = rng.random(scores.shape) < 0.1
        uncrossable = [[0], [1], [0, 1]][rng.integers(3)]
        constraints = [AtMostOnce([0]), Forbid(mask), Projective(uncrossable)]
        legal = {}
        for heads in all_trees(words):
            crossing = crossed(heads)
            for labels in product(range(2), repeat=words):
                arcs = list(zip(heads, range(1, words + 1), labels, strict=True))
                once = Counter(head for head, _, label in arcs if label == 0)
                if (
                    max(once.values(), default=0) <= 1
                    and not any(mask[arc] or scores[arc] == -np.inf for arc in arcs)
                    and not any(labels[arc] in uncrossable for arc in crossing)
                ):
                    legal[heads, labels] = sum(scores[arc] for arc in arcs)
        if not legal:
            with pytest.raises(InfeasibleError):
                best_tree(scores, constraints=constraints)
            continue
        for time_limit in (None, 60):
            tree = best_tree(scores, constraints=constraints, time_limit=time_limit)
            assert tree.optimal
            assert tree.score == pytest.approx(legal[tree.heads, tree.labels], abs=1e-9 * scale)
            assert tree.score == pytest.approx(max(legal.values()), abs=1e-9 * scale)


def two_subjects():
    scores = np.zeros((4, 4, 2))
    scores[0, 2, 1] = 9
    scores[2, 1] = 5, 1
    scores[2, 3] = 4, 3
    return scores


def test_the_ilp_runs_only_when_a_constraint_is_broken():
    free = best_tree(two_subjects(), constraints=[AtMostOnce([0], heads=[1])])
    assert (free.labels, free.rounds, free.fired) == ((0, 1, 0), 0, ())
    bound = best_tree(two_subjects(), constraints=[Projective(), AtMostOnce([0])])
    assert (bound.heads, bound.labels, bound.fired) == ((2, 0, 2), (0, 1, 1), (1,))
    assert bound.rounds > 0


def test_a_mask_fires_without_the_ilp():
    mask = np.zeros((1, 4, 2), bool)
    mask[0, 3, 0] = True
    tree = best_tree(two_subjects(), constraints=[Forbid(mask)])
    assert (tree.labels, tree.rounds, tree.fired) == ((0, 1, 1), 0, (0,))


def test_a_user_can_write_a_constraint():
    class FewDependents:
        def rows(self, tree):
            return [Row(np.s_[head, :], at_most=1) for head in tree.heads]

    tree = best_tree(two_subjects(), constraints=[FewDependents()])
    assert len(set(tree.heads)) == 3
    assert tree.score == 14


def test_a_conflict_names_only_the_culprits():
    scores = np.where(two_subjects() > 3, 1.0, -np.inf)
    culprit = AtMostOnce([0])
    with pytest.raises(InfeasibleError, match=r"AtMostOnce\(\[0\]\)") as raised:
        best_tree(scores, constraints=[Projective(), culprit, AtMostOnce([1])])
    assert raised.value.conflict == (culprit,)


def test_past_the_limit_the_tree_still_meets_the_constraints():
    scores = np.random.default_rng(0).normal(size=(31, 31, 3))
    tree = best_tree(scores, constraints=[Projective(), AtMostOnce([0, 1])], time_limit=0)
    assert not tree.optimal
    assert not crossed(tree.heads)
    assert not list(AtMostOnce([0, 1]).rows(tree))


def test_no_words():
    tree = best_tree(np.zeros((1, 1, 3)))
    assert (tree.heads, tree.labels, tree.score, tree.optimal) == ((), (), 0, True)


@pytest.mark.parametrize(
    ("scores", "options", "message"),
    [
        (np.zeros((2, 3)), {}, r"shape .* not \(2, 3\)"),
        (np.zeros((0, 0)), {}, "shape"),
        ([[0, np.nan], [0, 0]], {}, r"scores\[0, 1\] is NaN"),
        ([[0, np.inf], [0, 0]], {}, r"scores\[0, 1\] is inf"),
        ([["a"]], {}, "real numbers"),
        (np.zeros((2, 2)), {"method": "eisner"}, "one of auto, ilp"),
        (np.zeros((2, 2)), {"time_limit": -1}, "time_limit"),
        (np.zeros((2, 2)), {"constraints": ["projective"]}, "not a constraint"),
        (np.zeros((2, 2, 2)), {"constraints": [AtMostOnce([2])]}, "names label 2"),
        (np.zeros((2, 2)), {"constraints": [Forbid(np.ones((3, 3), bool))]}, "does not fit"),
    ],
)
def test_bad_arguments(scores, options, message):
    with pytest.raises(ArgumentError, match=message):
        best_tree(scores, **options)
