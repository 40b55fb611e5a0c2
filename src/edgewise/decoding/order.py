"""The best linear order under scores for all pairs."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from edgewise.decoding import subsets
from edgewise.decoding.budget import Budget
from edgewise.decoding.local_search import search_locally
from edgewise.decoding.path import search_path
from edgewise.decoding.problem import Found, Problem, all_usable, tour_edges
from edgewise.decoding.programs import OrderProgram
from edgewise.decoding.requirements import Pairs, read_requirements
from edgewise.decoding.results import Order
from edgewise.decoding.rows import Constraint, as_constraints
from edgewise.decoding.sequences import Condition, best_sequence, k_best_sequences
from edgewise.decoding.validation import check_method, check_scores, shaped, square


def best_order(
    precedence: ArrayLike,
    adjacency: ArrayLike | None = None,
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
    """The order of n units with the highest sum of `precedence[i, j]`, for each i before j.

    `adjacency[i, j]` is added for each j right after i. The other options are those of
    `best_path`, but the rows of `constraints` index `precedence`.

    `method` is "auto" (exact up to 16 units, and beyond that if `before` leaves few choices; else
    local search), "ilp" (exact, but seconds from about 18 units) or "local".
    """
    budget = Budget(time_limit)
    check_method(method, _SEARCHES)
    problem = _problem(precedence, adjacency, start_scores, finish_scores)
    requirements = read_requirements(problem.size, first, last, before, adjacent)
    conditions: list[Condition] = [*requirements, *as_constraints(constraints)]
    return best_sequence(problem, conditions, _SEARCHES[method], OrderProgram, budget)


def k_best_orders(
    precedence: ArrayLike,
    adjacency: ArrayLike | None = None,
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
    """The `k` best answers to `best_order`, best first; fewer if there are no more.

    An answer is `optimal` if no order that is missing above it scores more.
    """
    budget = Budget(time_limit)
    check_method(method, _SEARCHES)
    problem = _problem(precedence, adjacency, start_scores, finish_scores)
    requirements = read_requirements(problem.size, first, last, before, adjacent)
    return k_best_sequences(problem, requirements, _SEARCHES[method], OrderProgram, budget, k)


def _problem(
    precedence: ArrayLike,
    adjacency: ArrayLike | None,
    start_scores: ArrayLike | None,
    finish_scores: ArrayLike | None,
) -> Problem:
    pairs = square("precedence", precedence).copy()
    if not all_usable(pairs):
        check_scores("precedence", pairs)
    adjacency = shaped("adjacency", adjacency, pairs.shape)
    edges = tour_edges("adjacency", adjacency, start_scores, finish_scores)
    pairs.ravel()[:: len(pairs) + 1] = 0
    forbidden = pairs == -np.inf
    if not np.count_nonzero(forbidden):
        return Problem(edges, pairs)
    pairs[forbidden] = 0
    return Problem(edges, pairs, forbidden.T.copy())


def _search(problem: Problem, budget: Budget) -> Found:
    if problem.size <= subsets.MAX_UNITS:
        return subsets.search_subsets(problem)
    if problem.before is not None and (exact := subsets.search_prefixes(problem, budget)).proved:
        return exact
    return _search_locally(problem, budget)


def _search_locally(problem: Problem, budget: Budget) -> Found:
    order = search_locally(problem, budget)
    if order is None:  # Forbidden edges are in the way, and the path searches know them best.
        path = search_path(problem._replace(precedence=None), budget)
        if path.order is None:
            return path
        order = search_locally(problem, budget, path.order)
    return Found(order, problem.size == 1)


def _search_incrementally(problem: Problem, budget: Budget) -> Found:
    found = _search_locally(problem, budget)
    if found.proved or budget.passed:
        return found
    return OrderProgram(problem).solve(budget, found.order)


_SEARCHES = {"auto": _search, "ilp": _search_incrementally, "local": _search_locally}
