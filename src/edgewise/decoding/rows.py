"""Constraints, and the linear inequalities in which they speak to the ILP."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from edgewise.core.arrays import Array
from edgewise.core.errors import ArgumentError

Answer_contra = TypeVar("Answer_contra", contravariant=True)
Item = TypeVar("Item")

TOLERANCE = 1e-6


class Row:
    """A bound on how many of some edges an answer may use.

    Each of `cells` is a numpy index into the scores. `Row(np.s_[3, :], at_most=2)` gives head 3
    two dependents at most. `weights` has a number, or an array of them, for each of `cells`:
    `Row((1, 2), (3, 4), weights=(1, -1), at_most=0)` allows the first edge only with the second.
    """

    __slots__ = ("at_least", "at_most", "terms")

    def __init__(
        self,
        *cells: Any,
        weights: Sequence[ArrayLike] | None = None,
        at_least: float = -math.inf,
        at_most: float = math.inf,
    ) -> None:
        if weights is None:
            weights = (1.0,) * len(cells)
        elif len(weights) != len(cells):
            raise ArgumentError(f"a Row has {len(cells)} indexes but {len(weights)} weights")
        self.terms = tuple(zip(cells, weights, strict=True))
        self.at_least = at_least
        self.at_most = at_most

    def holds(self, used: Array) -> bool:
        """Whether an answer meets the row. `used` is 1 at its edges and 0 elsewhere."""
        try:
            total = sum(np.multiply(used[cells], weight).sum() for cells, weight in self.terms)
        except (IndexError, ValueError) as error:
            cause = f"a constraint's Row does not fit scores of shape {used.shape}: {error}"
            raise ArgumentError(cause) from error
        return bool(self.at_least - TOLERANCE <= total <= self.at_most + TOLERANCE)


class Constraint(Protocol[Answer_contra]):
    """A condition on a `Tree` or an `Order`. Any class with this one method will do."""

    def rows(self, answer: Answer_contra, /) -> Iterable[Row]:
        """Rows that every acceptable answer meets. If `answer` is not one, it must break some."""


def broken_rows(
    constraints: Sequence[Constraint[Item]], answer: Item, used: Array
) -> dict[int, list[Row]]:
    """The rows that `answer` breaks, by the position of their constraint."""
    return {
        position: rows
        for position, constraint in enumerate(constraints)
        if (rows := [row for row in constraint.rows(answer) if not row.holds(used)])
    }


def as_constraints(constraints: Iterable[Constraint[Item]]) -> list[Constraint[Item]]:
    """`constraints` as a list, each checked to be one."""
    if not isinstance(constraints, Iterable):
        raise ArgumentError(f"constraints must be a list of constraints, not {constraints!r}")
    listed = list(constraints)
    for constraint in listed:
        if not callable(getattr(constraint, "rows", None)):
            raise ArgumentError(f"{constraint!r} is not a constraint: it has no method `rows`")
    return listed


def minimal_conflict(items: Sequence[Item], clash: Callable[[list[Item]], bool]) -> list[Item]:
    """Some of the clashing `items` that still clash, and would not with any one left out.

    Runs of items are dropped, halving in length, so a few culprits among many are found quickly.
    """
    kept = list(items)
    run = len(kept)
    while run:
        position = 0
        while position < len(kept):
            rest = kept[:position] + kept[position + run :]
            if clash(rest):
                kept = rest
            else:
                position += run
        run //= 2
    return kept
