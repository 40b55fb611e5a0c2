"""What paths and orders share: constraints, conflicts and the K best answers."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from numbers import Integral

import numpy as np

from edgewise.core.arrays import Ints
from edgewise.core.errors import ArgumentError, InfeasibleError
from edgewise.decoding import ilp
from edgewise.decoding.budget import Budget, SearchLimitError
from edgewise.decoding.problem import Found, Problem
from edgewise.decoding.requirements import Requirement, blocks, restricted
from edgewise.decoding.results import Order
from edgewise.decoding.rows import Constraint, broken_rows, minimal_conflict

Search = Callable[[Problem, Budget], Found]
Formulate = Callable[[Problem], ilp.Formulation[Order]]
Condition = Requirement | Constraint[Order]


def best_sequence(
    problem: Problem,
    conditions: Sequence[Condition],
    search: Search,
    formulate: Formulate,
    budget: Budget,
) -> Order:
    """Run `search`, and the ILP of `formulate` only if its answer breaks a `Constraint`."""
    order, proved = _conditioned(problem, conditions, search, formulate, budget)
    if order is not None:
        return Order(tuple(order.tolist()), problem.score(order), proved)
    if not proved:
        raise SearchLimitError

    # Logic alone is quick to test, so blame it if it is enough.
    def illogical(some: Sequence[Condition]) -> bool:
        requirements = [item for item in some if isinstance(item, Requirement)]
        return blocks(restricted(problem, requirements), requirements) is None

    def unsolvable(some: Sequence[Condition]) -> bool:
        unscored = problem._replace(edges=np.where(problem.edges > -np.inf, 0.0, -np.inf))
        order, proved = _conditioned(unscored, some, search, formulate, budget)
        return order is None and proved

    conflict = minimal_conflict(conditions, illogical if illogical(conditions) else unsolvable)
    if not conflict:
        raise InfeasibleError("every order of the units uses a forbidden (-inf) score")
    forbids = np.isinf(problem.edges).sum() > len(problem.edges) or problem.before is not None
    raise InfeasibleError(
        f"no order {'without a -inf score ' if forbids else ''}meets "
        f"{'all of: ' if len(conflict) > 1 else ''}{', '.join(map(str, conflict))}",
        tuple(conflict),
    )


def k_best_sequences(
    problem: Problem,
    requirements: Sequence[Requirement],
    search: Search,
    formulate: Formulate,
    budget: Budget,
    k: int,
) -> list[Order]:
    """Lawler's (1972) partition: the other orders follow the best up to some place, then leave it.

    That takes up to n searches for each answer, on ever fewer units.
    """
    if isinstance(k, bool) or not isinstance(k, Integral) or k < 1:
        raise ArgumentError(f"k must be a whole number, 1 or more, not {k!r}")
    answers = [best_sequence(problem, requirements, search, formulate, budget)]
    proved = answers[0].optimal
    allowed = restricted(problem, requirements) if requirements else problem
    order, fixed, excluded = np.array(answers[0].order, np.int64), 0, list[int]()
    candidates: list[tuple[float, int, Ints, int, list[int]]] = []
    arrival = count()
    while len(answers) < k:
        for place, banned, rest in _departures(allowed, order, fixed, excluded):
            if budget.passed and candidates:
                proved = False
                break
            found = _logical_search(rest, search, budget.share(1 / problem.size))
            proved &= found.proved
            if found.order is not None:
                other = np.concatenate([order[:place], order[place:][found.order]])
                entry = -problem.score(other), next(arrival), other, place, banned
                heapq.heappush(candidates, entry)
        if not candidates:
            break
        cost, _, order, fixed, excluded = heapq.heappop(candidates)
        answers.append(Order(tuple(order.tolist()), -cost, proved))
    # A search that proved nothing may have been beaten by a later one.
    return sorted(answers, key=lambda answer: (not answer.optimal, -answer.score))


def _departures(
    problem: Problem, order: Ints, fixed: int, excluded: list[int]
) -> Iterator[tuple[int, list[int], Problem]]:
    """For each place from `fixed` on: the units banned from it, and the problem of the rest."""
    for place in range(fixed, len(order) - 1):
        banned = [*(excluded if place == fixed else ()), order[place]]
        rest = problem.remainder(order[place - 1] if place else problem.size, order[place:])
        rest.edges[-1, :-1][np.isin(order[place:], banned)] = -np.inf
        yield place, banned, rest


def _logical_search(problem: Problem, search: Search, budget: Budget) -> Found:
    """Skip the search if no unit can come first."""
    openers = problem.edges[-1, :-1] > -np.inf
    if problem.before is not None:
        openers &= ~problem.before.any(axis=0)
    return search(problem, budget) if openers.any() else Found(None, True)


def _conditioned(
    problem: Problem,
    conditions: Sequence[Condition],
    search: Search,
    formulate: Formulate,
    budget: Budget,
) -> Found:
    if problem.size == 0:
        return Found(np.empty(0, np.int64), True)
    if not conditions and problem.before is None:
        return search(problem, budget)
    requirements = [item for item in conditions if isinstance(item, Requirement)]
    constraints = [item for item in conditions if not isinstance(item, Requirement)]
    problem = restricted(problem, requirements)
    runs = blocks(problem, requirements)
    if runs is None:
        return Found(None, True)
    merged, proved = search(problem.merged(runs), budget)
    if merged is None:
        return Found(None, proved)
    order = np.concatenate([runs[run] for run in merged])
    if constraints:
        program = formulate(problem)
        answer = Order(tuple(order.tolist()), problem.score(order))
        if broken_rows(constraints, answer, program.used(answer)[program.public]):
            outcome = ilp.solve(program, constraints, budget)
            return Found.of(outcome.best, outcome.proved)
    return Found(order, proved)
