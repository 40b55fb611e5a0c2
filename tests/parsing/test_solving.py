from itertools import combinations, product

import numpy as np
import pytest

from edgewise.parsing import Constraints, Forbidden
from edgewise.parsing.inventory import UNKNOWN, Inventory
from edgewise.parsing.rulebook import Rulebook
from edgewise.parsing.scores import Scores
from edgewise.parsing.solving import solve

NOUN, VERB = 0, 1
ROOT, NSUBJ, CONJ, DEP = range(4)
INVENTORY = Inventory((("NOUN", None), ("VERB", None)), ("root",), ("nsubj", "conj", "dep"))
RULES = Constraints(
    presets=("one-subject", "no-noun-verb-coordination"),
    projective=("dep",),
    forbid=(Forbidden(head="NOUN", labels="dep", dependent="NOUN"),),
)


def scores_of(dense, tags, runners_up=None):
    dependents, heads = np.nonzero(np.isfinite(dense).any(axis=2).T)
    runners_up = runners_up or [UNKNOWN] * len(tags)
    arcs = dense[heads, dependents].astype(np.float32)
    return Scores(np.array(tags), np.array(runners_up), heads.copy(), dependents.copy(), arcs)


def is_tree(heads):
    nodes = range(1, len(heads) + 1)
    for _ in heads:
        nodes = [node and heads[node - 1] for node in nodes]
    return heads.count(0) == 1 and not any(nodes)


def is_lawful(heads, labels, tags):
    arcs = list(zip(heads, range(1, len(heads) + 1), labels, strict=True))
    for head, word, label in arcs:
        pair = {tags[head - 1], tags[word - 1]}
        if (label == CONJ and pair == {NOUN, VERB}) or (label == DEP and pair == {NOUN}):
            return False
    for one, other in combinations(arcs, 2):
        (a, b), (c, d) = sorted([sorted(one[:2]), sorted(other[:2])])
        if a < c < b < d and DEP in (one[2], other[2]):
            return False
        if one[0] == other[0] and one[2] == other[2] == NSUBJ:
            return False
    return True


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("branch", [True, False])
def test_the_tree_is_the_best_lawful_one(seed, branch):
    rng = np.random.default_rng(seed)
    tags = rng.integers(2, size=4).tolist()
    dense = rng.integers(100, size=(5, 5, 4)) + INVENTORY.label_bias[[0, 1, 1, 1, 1]][:, None]
    dense[range(5), range(5)] = dense[:, 0] = -np.inf
    best = max(
        dense[heads, range(1, 5), labels].sum()
        for heads in filter(is_tree, product(range(5), repeat=4))
        for labels in product(*([NSUBJ, CONJ, DEP] if head else [ROOT] for head in heads))
        if is_lawful(heads, labels, tags)
    )
    found = solve(scores_of(dense, tags), Rulebook(RULES, INVENTORY), None, None, branch=branch)
    assert is_lawful(found.heads.tolist(), found.labels.tolist(), tags)
    assert dense[found.heads, range(1, 5), found.labels].sum() == best


@pytest.fixture
def coordination():
    dense = np.full((3, 3, 4), -np.inf)
    dense[0, 1, ROOT], dense[1, 2, CONJ], dense[1, 2, DEP] = 0, 5, 1
    return dense


def test_a_sure_tag_changes_the_tree(coordination):
    found = solve(scores_of(coordination, [VERB, NOUN]), Rulebook(RULES, INVENTORY), None, None)
    assert (found.labels[1], found.changed) == (DEP, (2,))
    assert found.fired == ("no-noun-verb-coordination",)


def test_a_doubtful_tag_gives_way_to_the_tree(coordination):
    scores = scores_of(coordination, [VERB, NOUN], [UNKNOWN, VERB])
    found = solve(scores, Rulebook(RULES, INVENTORY), None, None)
    assert (found.tags[1], found.labels[1], found.changed) == (VERB, CONJ, ())


def test_pruned_arcs_come_back_when_the_rules_need_them(coordination):
    every = scores_of(coordination, [VERB, NOUN])
    coordination[1, 2, DEP] = -np.inf
    likely = scores_of(coordination, [VERB, NOUN])
    assert solve(likely, Rulebook(RULES, INVENTORY), None, lambda: every).labels[1] == DEP
