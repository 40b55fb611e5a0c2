"""The best dependency tree under constraints."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from edgewise.core.arrays import Array, Floats, Ints
from edgewise.core.errors import ArgumentError, InfeasibleError
from edgewise.decoding import ilp
from edgewise.decoding.arborescence import single_root_tree
from edgewise.decoding.budget import Budget, SearchLimitError
from edgewise.decoding.results import Tree
from edgewise.decoding.rows import Constraint, Row, as_constraints, broken_rows, minimal_conflict
from edgewise.decoding.tree_constraints import AtMostOnce, Forbid, Projective
from edgewise.decoding.validation import as_floats, check_method, check_scores

Constraints = Sequence[Constraint[Tree]]

_REPAIRS = 200
_REPAIR_GRACE = 0.1  # seconds


def best_tree(
    scores: ArrayLike,
    *,
    constraints: Iterable[Constraint[Tree]] = (),
    method: str = "auto",
    time_limit: float | None = None,
) -> Tree:
    """The highest-scoring tree in which node 0, the root, has exactly one dependent.

    `scores` is indexed `[head, dependent]` or `[head, dependent, label]`; the diagonal and
    column 0 are ignored. `method="auto"` runs Chu-Liu-Edmonds, in O(n^2), and the incremental ILP
    only if that tree breaks a constraint; `"ilp"` uses the ILP alone. Constraints always see
    three axes: unlabelled scores have the one label 0.

    Raises `InfeasibleError` if no tree meets the constraints, and `SearchLimitError` if none was
    found in time.
    """
    budget = Budget(time_limit)
    check_method(method, ("auto", "ilp"))
    given = as_floats("scores", scores)
    arcs = _arcs(given)
    rules = as_constraints(constraints)
    for rule in rules:
        if isinstance(rule, AtMostOnce | Forbid | Projective):
            rule.check(arcs.shape)

    outcome = _search(arcs, rules, method, budget)
    if outcome.best is None:
        raise _infeasible(arcs, rules, budget) if outcome.proved else SearchLimitError()
    return replace(
        outcome.best,
        labels=outcome.best.labels if given.ndim == 3 else None,
        optimal=outcome.proved,
        rounds=outcome.rounds,
        fired=tuple(sorted(outcome.fired)),
    )


def _arcs(scores: Floats) -> Floats:
    """A copy of `scores` with a label axis, and -inf where no tree has an arc."""
    if scores.ndim not in (2, 3) or scores.shape[0] != scores.shape[1] or scores.size == 0:
        raise ArgumentError(
            "scores must have the shape (n + 1, n + 1) or (n + 1, n + 1, labels) for n words and "
            f"the root, not {scores.shape}"
        )
    arcs = scores.copy()
    nodes = np.arange(len(arcs))
    check_scores("scores", arcs)
    arcs[nodes, nodes] = arcs[:, 0] = -np.inf
    return np.atleast_3d(arcs)


def _search(arcs: Floats, rules: Constraints, method: str, budget: Budget) -> ilp.Outcome[Tree]:
    if len(arcs) == 1:
        return ilp.Outcome(Tree((), (), 0.0), proved=True)
    tree = _spanning_tree(arcs)
    if tree is None:
        return ilp.Outcome(None, proved=True)
    broken = _broken(arcs, rules, tree)
    fired = set(broken)
    masks = [rule.mask for rule in rules if isinstance(rule, Forbid)]
    if masks and (broken or method == "ilp"):
        arcs = arcs.copy()
        for mask in masks:
            np.copyto(arcs, -np.inf, where=mask)
        if (tree := _spanning_tree(arcs)) is None:
            return ilp.Outcome(None, proved=True)
        broken = _broken(arcs, rules, tree)
        fired.update(broken)
    if not broken and method == "auto":
        return ilp.Outcome(tree, proved=True, fired=fired)

    # Under a time limit, have an answer in hand first.
    spare = _repair(arcs, rules, budget.at_least(_REPAIR_GRACE)) if budget.timed else None
    known = [row for rows in broken.values() for row in rows]
    outcome = ilp.solve(_TreeProgram(arcs, known), rules, budget, spare)
    if outcome.best is None and not outcome.proved and not budget.timed:
        outcome.best = _repair(arcs, rules, budget)
    outcome.fired |= fired
    return outcome


class _TreeProgram(ilp.Formulation[Tree]):
    """One head for each word and one dependent for the root; cycles are ruled out as they occur."""

    def __init__(self, arcs: Floats, known: list[Row]) -> None:
        self.arcs = arcs
        self.known = known
        # Each word takes one arc, so its best may count as 0: then scores compare across words.
        self.scores = arcs.copy()
        self.scores[:, 1:] -= arcs[:, 1:].max(axis=0).max(axis=1, keepdims=True)

    def first_rows(self) -> Iterator[Row]:
        yield Row(0, at_least=1, at_most=1)
        for word in range(1, len(self.arcs)):
            yield Row(np.s_[:, word], at_least=1, at_most=1)
        yield from self.known

    def structural_rows(self, used: Array, integral: bool) -> list[Row]:
        heads = used.sum(axis=2).argmax(axis=0).tolist()
        rows = map(ilp.no_cycle_among, ilp.cycles([-1, *heads[1:]]))
        return [row for row in rows if integral or not row.holds(used)]

    def answer(self, used: Array) -> Tree:
        _, heads, labels = np.nonzero(used.transpose(1, 0, 2))
        return _tree(self.arcs, heads, labels)

    def used(self, answer: Tree) -> Array:
        return _used(self.arcs, answer)


def _tree(arcs: Floats, heads: Ints, labels: Ints | None = None) -> Tree:
    words = np.arange(1, len(arcs))
    if labels is None:
        labels = arcs[heads, words].argmax(axis=1)
    score = float(arcs[heads, words, labels].sum())
    return Tree(tuple(heads.tolist()), tuple(labels.tolist()), score)


def _spanning_tree(arcs: Floats, unlabelled: Floats | None = None) -> Tree | None:
    heads = single_root_tree(arcs.max(axis=2) if unlabelled is None else unlabelled)
    return None if heads[0] < 0 else _tree(arcs, heads)


def _used(arcs: Floats, tree: Tree) -> Array:
    used = np.zeros(arcs.shape, np.bool_)
    used[tree.heads, np.arange(1, len(arcs)), tree.labels] = True
    return used


def _broken(arcs: Floats, rules: Constraints, tree: Tree) -> dict[int, list[Row]]:
    return broken_rows(rules, tree, _used(arcs, tree)) if rules else {}


def _repair(arcs: Floats, rules: Constraints, budget: Budget) -> Tree | None:
    """Some tree that meets the rules: drop an arc of each broken row and decode again.

    Failing that, a chain of the words is projective and gives no head two dependents.
    """
    left, unlabelled = arcs.copy(), arcs.max(axis=2)
    words = np.arange(1, len(arcs))
    for _ in range(_REPAIRS):
        if (tree := _spanning_tree(left, unlabelled)) is None:
            break
        if not (broken := _broken(left, rules, tree)):
            return tree
        if budget.passed:
            break
        word_at = np.zeros(arcs.shape, np.int32)
        word_at[tree.heads, words, tree.labels] = words
        for row in (row for rows in broken.values() for row in rows):
            _drop_an_arc(left, tree, word_at, row)
        unlabelled[tree.heads, words] = left[tree.heads, words].max(axis=1)
    chains = [_tree(arcs, words - 1), _tree(arcs, (words + 1) % len(arcs))]
    legal = (tree for tree in chains if tree.score > -np.inf and not _broken(arcs, rules, tree))
    return max(legal, key=lambda tree: tree.score, default=None)


def _drop_an_arc(arcs: Floats, tree: Tree, word_at: Ints, row: Row) -> None:
    """Forbid the arc of the tree in `row` whose word has the closest second choice."""

    def regret(word: int) -> float:
        second, first = np.partition(arcs[:, word], -2, axis=None)[-2:]
        return float(first - second) if second > -np.inf else np.inf

    words = {int(word) for cells, _ in row.terms for word in np.unique(word_at[cells]) if word}
    if words and not row.holds(word_at > 0):
        word = min(sorted(words), key=regret)
        arc = tree.heads[word - 1], word, (tree.labels or ())[word - 1]
        arcs[arc], word_at[arc] = -np.inf, 0


def _infeasible(arcs: Floats, rules: Constraints, budget: Budget) -> InfeasibleError:
    def clash(some: Constraints) -> bool:
        outcome = _search(arcs, some, "auto", budget)
        return outcome.best is None and outcome.proved

    if conflict := minimal_conflict(rules, clash):
        names = ", ".join(map(repr, conflict))
        return InfeasibleError(f"no tree of allowed arcs meets {names}", tuple(conflict))
    return InfeasibleError("the arcs that are not -inf hold no tree with one root")
