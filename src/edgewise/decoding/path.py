"""The best Hamiltonian path under edge-factored scores."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from edgewise.decoding import subsets
from edgewise.decoding.branch_and_cut import search_tour
from edgewise.decoding.budget import Budget
from edgewise.decoding.greedy import greedy_order
from edgewise.decoding.local_search import search_locally
from edgewise.decoding.problem import Found, Problem, tour_edges
from edgewise.decoding.programs import CompactPathProgram, PathProgram
from edgewise.decoding.requirements import Pairs, closure, indirect, read_requirements
from edgewise.decoding.results import Order
from edgewise.decoding.rows import Constraint, as_constraints
from edgewise.decoding.sequences import Condition, best_sequence, k_best_sequences
from edgewise.decoding.validation import check_method, square

_FEW_UNITS = 9  # Visiting all their subsets is as quick, and far quicker to compile.
_WORK = 600_000_000  # of the compiled search, which cannot be interrupted: about 0.2 s
_WORK_A_SECOND = 1_500_000_000
_LEAST_WORK = 1_000_000
_HEAD_START = 0.2  # the effort of the local search that gives the ILP a path to beat


def best_path(
    scores: ArrayLike,
    *,
    start_scores: ArrayLike | None = None,
    finish_scores: ArrayLike | None = None,
    first: int | None = None,
    last: int | None = None,
    before: Pairs = (),
    adjacent: Pairs = (),
    constraints: Iterable[Constraint[Order]] = (),
    method: str = "auto",
    time_limit: float | None = None,
) -> Order:
    """The order of n units with the highest sum of `scores[i, j]`, for each j right after i.

    `start_scores[i]` and `finish_scores[i]` are earned by unit i for coming first or last. The
    order begins with `first`, ends with `last`, has a somewhere before b for each pair (a, b) of
    `before`, and b right after a for each of `adjacent`. The rows of `constraints` index an
    (n + 1, n + 1) matrix of edges, in which node n is both the start and the finish.

    `method` is "auto" (compiled branch and cut, then the ILP), "ilp" (subtour rows added as they
    are broken), "mtz" (the event-ordering paper's Appendix A) or "greedy".

    Raises `InfeasibleError` if no order is allowed, and `SearchLimitError` if none was found.
    """
    budget = Budget(time_limit)
    check_method(method, _SEARCHES)
    problem = Problem(tour_edges("scores", square("scores", scores), start_scores, finish_scores))
    requirements = read_requirements(problem.size, first, last, before, adjacent)
    conditions: list[Condition] = [*requirements, *as_constraints(constraints)]
    formulate = CompactPathProgram if method == "mtz" else PathProgram
    return best_sequence(problem, conditions, _SEARCHES[method], formulate, budget)


def k_best_paths(
    scores: ArrayLike,
    *,
    k: int,
    start_scores: ArrayLike | None = None,
    finish_scores: ArrayLike | None = None,
    first: int | None = None,
    last: int | None = None,
    before: Pairs = (),
    adjacent: Pairs = (),
    method: str = "auto",
    time_limit: float | None = None,
) -> list[Order]:
    """The `k` best answers to `best_path`, best first; fewer if there are no more.

    An answer is `optimal` if no order that is missing above it scores more.
    """
    budget = Budget(time_limit)
    check_method(method, _SEARCHES)
    problem = Problem(tour_edges("scores", square("scores", scores), start_scores, finish_scores))
    requirements = read_requirements(problem.size, first, last, before, adjacent)
    return k_best_sequences(problem, requirements, _SEARCHES[method], PathProgram, budget, k)


def search_path(problem: Problem, budget: Budget) -> Found:
    """Try the exact searches, cheapest first."""
    if problem.size <= _FEW_UNITS:
        return subsets.search_subsets(problem)
    work = int(min(_WORK, budget.left * _WORK_A_SECOND + _LEAST_WORK))
    if problem.before is None:
        found = search_tour(problem.edges, work)
    else:
        problem = _without_hopeless_edges(problem)
        found = search_tour(problem.edges, work)
        if found.order is not None and not problem.allows(found.order):
            found = Found(None, False)
    if found.proved:
        return found
    if problem.size <= subsets.MAX_UNITS:
        return subsets.search_subsets(problem)
    if problem.before is not None and (exact := subsets.search_prefixes(problem, budget)).proved:
        return exact
    incumbent = search_locally(problem, budget.share(_HEAD_START), found.order)
    return (
        Found(incumbent, False) if budget.passed else PathProgram(problem).solve(budget, incumbent)
    )


def _without_hopeless_edges(problem: Problem) -> Problem:
    implied = closure(problem.dense()[1])
    edges = problem.edges.copy()
    edges[:-1, :-1][implied.T | indirect(implied)] = -np.inf
    edges[-1, :-1][implied.any(axis=0)] = edges[:-1, -1][implied.any(axis=1)] = -np.inf
    return problem._replace(edges=edges)


def _search_incrementally(problem: Problem, budget: Budget) -> Found:
    program = PathProgram(_without_hopeless_edges(problem))
    return program.solve(budget, _greedy(problem).order)


def _search_compactly(problem: Problem, budget: Budget) -> Found:
    return CompactPathProgram(problem).solve(budget, _greedy(problem).order)


def _search_greedily(problem: Problem, budget: Budget) -> Found:
    found = _greedy(problem)
    # Forbidden edges can lead the greedy walk into a dead end.
    return search_path(problem, budget) if found.order is None else found


def _greedy(problem: Problem) -> Found:
    order = greedy_order(problem.edges, problem.dense()[1])
    return Found(order if problem.allows(order) else None, problem.size == 1)


_SEARCHES = {
    "auto": search_path,
    "ilp": _search_incrementally,
    "mtz": _search_compactly,
    "greedy": _search_greedily,
}
