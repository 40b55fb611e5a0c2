"""Constraints on trees, in terms of label indexes and edge masks."""

from collections import Counter
from collections.abc import Iterable, Iterator
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from edgewise.core.errors import ArgumentError
from edgewise.decoding.results import Tree
from edgewise.decoding.rows import Row

Shape = tuple[int, ...]


class AtMostOnce:
    """No head has two dependents with any of `labels`. `heads` limits that to some nodes."""

    def __init__(self, labels: int | Iterable[int], *, heads: Iterable[int] | None = None) -> None:
        self.labels = _indexes("labels", labels)
        self.heads = None if heads is None else _indexes("heads", heads)

    def __repr__(self) -> str:
        heads = "" if self.heads is None else f", heads={self.heads}"
        return f"AtMostOnce({self.labels}{heads})"

    def check(self, shape: Shape) -> None:
        """Refuse to serve scores that lack these labels or heads."""
        _check_range(self, "label", self.labels, shape[2])
        _check_range(self, "node", self.heads, shape[0])

    def rows(self, tree: Tree) -> Iterator[Row]:
        arcs = zip(tree.heads, tree.labels or (), strict=True)
        for head, count in Counter(head for head, label in arcs if label in self.labels).items():
            if count > 1 and (self.heads is None or head in self.heads):
                yield Row(np.s_[head, :, self.labels], at_most=1)


class Forbid:
    """No arc where `mask[head, dependent]` or `mask[head, dependent, label]` is true.

    An axis of length 1 stands for all. A mask needs no ILP: it is applied to the scores.
    """

    def __init__(self, mask: ArrayLike) -> None:
        array = np.asarray(mask)
        if array.dtype != np.bool_ or array.ndim not in (2, 3):
            raise ArgumentError(
                "Forbid takes booleans indexed [head, dependent] or [head, dependent, label], "
                f"not {array.dtype} of shape {array.shape}"
            )
        self.mask = array if array.ndim == 3 else array[:, :, None]

    def __repr__(self) -> str:
        return f"Forbid(<{np.count_nonzero(self.mask)} of {self.mask.size} cells>)"

    def check(self, shape: Shape) -> None:
        """Refuse to serve scores of another shape."""
        if any(own not in (1, full) for own, full in zip(self.mask.shape, shape, strict=True)):
            raise ArgumentError(f"a mask of shape {self.mask.shape} does not fit scores of {shape}")

    def rows(self, tree: Tree) -> Iterator[Row]:
        arcs = np.array([tree.heads, range(1, len(tree.heads) + 1), tree.labels])
        cells = arcs % np.array(self.mask.shape)[:, None]
        for arc in arcs.T[self.mask[tuple(cells)]]:
            yield Row(tuple(arc), at_most=0)


class Projective:
    """No arc crosses one that has any of `labels`, or any arc at all if there are none given.

    The arc from node 0 counts, so `Projective()` asks for a projective tree.
    """

    def __init__(self, labels: int | Iterable[int] | None = None) -> None:
        self.labels = None if labels is None else _indexes("labels", labels)

    def __repr__(self) -> str:
        return f"Projective({'' if self.labels is None else self.labels})"

    def check(self, shape: Shape) -> None:
        """Refuse to serve scores that lack these labels."""
        _check_range(self, "label", self.labels, shape[2])

    def rows(self, tree: Tree) -> Iterator[Row]:
        words = np.arange(1, len(tree.heads) + 1)
        left, right = np.minimum(tree.heads, words), np.maximum(tree.heads, words)
        overlap = (left[:, None] < left) & (left < right[:, None]) & (right[:, None] < right)
        crossing = overlap | overlap.T
        for arc in np.flatnonzero(crossing.any(axis=1)):
            if self.labels is None or (tree.labels or ())[arc] in self.labels:
                for word in words[crossing[arc]][:3]:  # More would mostly repeat these.
                    yield self._uncrossed(left[arc], right[arc], word)

    def _uncrossed(self, left: int, right: int, word: int) -> Row:
        """Either the span is an arc, in one direction or the other, or `word`'s arc crosses it."""
        labels = slice(None) if self.labels is None else self.labels
        if left < word < right:
            crossers = [np.s_[:left, word], np.s_[right + 1 :, word]]
        else:
            crossers = [np.s_[left + 1 : right, word]]
        return Row((left, right, labels), (right, left, labels), *crossers, at_most=1)


def _indexes(name: str, values: int | Iterable[int]) -> list[int]:
    listed = list(values) if isinstance(values, Iterable) else [values]
    if not all(isinstance(value, Integral) and value >= 0 for value in listed):
        raise ArgumentError(f"{name} must be indexes from 0, not {values!r}")
    return sorted(set(map(int, listed)))


def _check_range(constraint: object, noun: str, indexes: list[int] | None, count: int) -> None:
    if indexes and indexes[-1] >= count:
        raise ArgumentError(
            f"{constraint} names {noun} {indexes[-1]}, but the scores have only 0 to {count - 1}"
        )
