"""How close predicted orders come to the true ones (Abend, Cohen and Steedman 2015, section 7).

An order is given as the true position of each unit, so `[0, 1, 2]` is exactly right. `ranks`
makes one from texts. Accuracies are in percent, and None where no procedure is long enough.
"""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from edgewise.core.arrays import Floats
from edgewise.core.errors import ArgumentError
from edgewise.ordering.units import match_in_order

__all__ = [
    "Metrics",
    "accuracy",
    "concordant",
    "confidence_intervals",
    "exact_match",
    "kendall_tau",
    "ranks",
    "summarise",
]

Orders = Iterable[Sequence[int]]


@dataclass(frozen=True, slots=True)
class Metrics:
    """The columns of the paper's Table 2, over the procedures that have two units or more."""

    procedures: int
    mean_units: float | None
    acc2_micro: float | None
    acc2_macro: float | None
    acc3: float | None
    acc4: float | None
    exact: float | None
    tau: float | None


def ranks(predicted: Sequence[Hashable], gold: Sequence[Hashable]) -> list[int]:
    """The position in `gold` of each predicted unit. Identical units are interchangeable."""
    return match_in_order(predicted, gold)


def concordant(order: Sequence[int], k: int = 2) -> int:
    """How many k-tuples of units are in their true order, in O(k n²) without listing them."""
    if k < 1:
        raise ArgumentError(f"k must be 1 or more, not {k}")
    size = len(order)
    if sorted(order) != list(range(size)):
        raise ArgumentError(f"an order of {size} units must hold each of 0 to {size - 1} once")
    positions = np.asarray(order)
    extends = np.triu(positions[:, None] < positions)
    fits_a_word = math.comb(size, min(k, size // 2)) < 2**63
    # How many rising tuples of the length so far end at each unit.
    ending_at = np.ones(size, np.int64 if fits_a_word else object)
    for _ in range(min(k - 1, size)):
        ending_at = ending_at @ extends
    return int(ending_at.sum())


def accuracy(orders: Orders, k: int = 2, *, macro: bool = False) -> float | None:
    """acc_k: the share of all k-tuples that are in order, or with `macro` its mean by procedure."""
    counts = [(concordant(o, k), math.comb(len(o), k)) for o in orders if len(o) >= k]
    if macro:
        return _percent(sum(right / total for right, total in counts), len(counts))
    return _percent(sum(right for right, _ in counts), sum(total for _, total in counts))


def exact_match(orders: Orders) -> float | None:
    """The share of procedures that are wholly in order."""
    hits = [concordant(o) == math.comb(len(o), 2) for o in orders if len(o) >= 2]
    return _percent(sum(hits), len(hits))


def kendall_tau(orders: Orders) -> float | None:
    """The mean of Kendall's tau, from -1 to 1."""
    agreement = accuracy(orders, macro=True)
    return None if agreement is None else agreement / 50 - 1


def summarise(orders: Orders) -> Metrics:
    """Every figure at once."""
    tallies = _tallies(orders)
    return Metrics(len(tallies), **_figures(tallies.sum(0)))


def confidence_intervals(
    orders: Orders, *, level: float = 0.95, resamples: int = 1000, seed: int = 0
) -> dict[str, tuple[float, float]]:
    """Percentile bootstrap intervals, over procedures, for the figures of `summarise`."""
    if not 0 < level < 1 or resamples < 1:
        raise ArgumentError("level must be between 0 and 1, and resamples 1 or more")
    tallies = _tallies(orders)
    rng = np.random.default_rng(seed)
    samples: dict[str, list[float]] = {}
    for _ in range(resamples if len(tallies) else 0):
        drawn = np.bincount(rng.integers(len(tallies), size=len(tallies)), minlength=len(tallies))
        for name, value in _figures(drawn @ tallies).items():
            if value is not None:
                samples.setdefault(name, []).append(value)
    tail = (1 - level) / 2
    return {
        name: (float(np.quantile(values, tail)), float(np.quantile(values, 1 - tail)))
        for name, values in samples.items()
    }


def _tallies(orders: Orders) -> Floats:
    """A row for each procedure, whose sums over any set of them give that set's figures."""
    rows = []
    for order in orders:
        if len(order) >= 2:
            right = [concordant(order, k) for k in (2, 3, 4)]
            total = [math.comb(len(order), k) for k in (2, 3, 4)]
            rows.append([1, len(order), right[0] / total[0], right[0] == total[0], *right, *total])
    return np.array(rows, float).reshape(-1, 10)


def _figures(sums: Floats) -> dict[str, float | None]:
    count, units, shares, exact, right2, right3, right4, total2, total3, total4 = sums.tolist()
    return {
        "mean_units": units / count if count else None,
        "acc2_micro": _percent(right2, total2),
        "acc2_macro": _percent(shares, count),
        "acc3": _percent(right3, total3),
        "acc4": _percent(right4, total4),
        "exact": _percent(exact, count),
        "tau": 2 * shares / count - 1 if count else None,
    }


def _percent(part: float, whole: float) -> float | None:
    return 100 * part / whole if whole else None
