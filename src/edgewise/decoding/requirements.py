"""Structural constraints on paths and orders: first, last, before and adjacent."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Literal, NamedTuple

import numpy as np

from edgewise.core.arrays import Bools
from edgewise.core.errors import ArgumentError
from edgewise.decoding.problem import Problem

Kind = Literal["first", "last", "before", "adjacent"]
Pairs = Iterable[tuple[int, int]]


class Requirement(NamedTuple):
    """One structural constraint, as `InfeasibleError.conflict` lists them."""

    kind: Kind
    units: tuple[int, ...]

    def __str__(self) -> str:
        wording = {"before": "{} before {}", "adjacent": "{} right before {}"}
        return wording.get(self.kind, "{} " + self.kind).format(*self.units)


def read_requirements(
    size: int, first: int | None, last: int | None, before: Pairs, adjacent: Pairs
) -> list[Requirement]:
    """Check the options that every path and order decoder takes."""
    found = []
    if first is not None:
        found.append(Requirement("first", (_unit("first", first, size),)))
    if last is not None:
        found.append(Requirement("last", (_unit("last", last, size),)))
    return found + _pairs("before", before, size) + _pairs("adjacent", adjacent, size)


def restricted(problem: Problem, requirements: Sequence[Requirement]) -> Problem:
    """`problem` with the requirements written into its `edges` and `before`."""
    edges, before = problem.edges.copy(), problem.dense()[1].copy()
    boundary = problem.size
    for kind, units in requirements:
        if kind == "first":
            before[units[0]] |= np.arange(boundary) != units[0]
            units = boundary, units[0]
        elif kind == "last":
            before[:, units[0]] |= np.arange(boundary) != units[0]
            units = units[0], boundary
        else:
            before[units] = True
        if kind != "before":
            score = edges[units]
            edges[units[0], :] = edges[:, units[1]] = -np.inf
            edges[units] = score
    return Problem(edges, problem.precedence, before)


def blocks(problem: Problem, requirements: Sequence[Requirement]) -> list[list[int]] | None:
    """The runs that `adjacent` makes of a `restricted` problem; None if logic rules out any order.

    Only forbidden edges can then still stand in the way.
    """
    links = {units for kind, units in requirements if kind == "adjacent"}
    if any(problem.edges[link] == -np.inf for link in links):  # Rival links forbid each other.
        return None
    following = {link[0]: link[1] for link in links}
    runs = [[unit] for unit in sorted(set(range(problem.size)) - set(following.values()))]
    for run in runs:
        while run[-1] in following:
            run.append(following[run[-1]])
    before = problem.dense()[1]
    if sum(map(len, runs)) < problem.size or before.diagonal().any():
        return None
    if any(np.tril(before[np.ix_(run, run)]).any() for run in runs if len(run) > 1):
        return None
    between = problem.merged(runs).dense()[1] if links else before
    return runs if sum(levels(between)) == len(runs) else None


def closure(before: Bools) -> Bools:
    """Every pair that a chain of `before` implies."""
    implied = before.copy()
    for middle in np.flatnonzero(before.any(axis=0) & before.any(axis=1)):
        implied[implied[:, middle]] |= implied[middle]
    return implied


def indirect(implied: Bools) -> Bools:
    """The pairs of a `closure` that must have another unit between them."""
    middle = implied.any(axis=0) & implied.any(axis=1)
    return np.asarray(implied[:, middle].astype(np.float32) @ implied[middle] > 0)


def levels(before: Bools) -> list[int]:
    """How many units can come first, how many once those are placed, and so on until a cycle."""
    waiting, counts = before.sum(axis=0), []
    while (ready := waiting == 0).any():
        counts.append(int(ready.sum()))
        waiting -= before[ready].sum(axis=0) + ready
    return counts


def _unit(name: str, value: object, size: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 0 <= int(value) < size:
        units = f"the units are 0 to {size - 1}" if size else "there are no units"
        raise ArgumentError(f"{name} names unit {value!r}, but {units}")
    return int(value)


def _pairs(kind: Kind, pairs: Pairs, size: int) -> list[Requirement]:
    try:
        listed = [(earlier, later) for earlier, later in pairs]
    except (TypeError, ValueError):
        raise ArgumentError(f"{kind} takes pairs of units, as in [(0, 1)], not {pairs!r}") from None
    return [Requirement(kind, (_unit(kind, a, size), _unit(kind, b, size))) for a, b in listed]
