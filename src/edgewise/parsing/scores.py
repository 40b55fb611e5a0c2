"""The contract between a source of scores and the decoder that obeys constraints."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from edgewise.core.arrays import Array, Bools, Floats, Ints
from edgewise.core.jit import kernel
from edgewise.decoding.arborescence import single_root_tree


class Request(NamedTuple):
    """A sentence to score. None leaves every tag open, or the choice of arcs to the scorer."""

    forms: Sequence[str]
    open_tags: Bools | None = None  # [word, tag]
    open_arcs: Bools | None = None  # [dependent - 1, head]
    exhaustive: bool = False  # Score all the open arcs, not just the likely ones.


class Scores(NamedTuple):
    """A sentence's tags, and candidate arcs that hold at least one tree, sorted by dependent."""

    tags: Ints
    runners_up: Ints  # For a doubtful tag the next best, and UNKNOWN for a sure one.
    heads: Ints
    dependents: Ints
    arcs: Floats  # [arc, label]


class Scorer(Protocol):
    def score(self, requests: Sequence[Request]) -> list[Scores]:
        """Tag the sentences and score their labelled arcs."""

    def pack(self) -> dict[str, Array]:
        """The scorer's share of a model file."""


@kernel
def spanning_arcs(scores: Floats, heads: Ints, dependents: Ints) -> tuple[Ints, Ints]:
    """Each word's arc and label in the best tree of these [arc, label] scores; -1 if none."""
    words = dependents[-1]
    matrix = np.full((words + 1, words + 1), -np.inf)
    for arc in range(len(heads)):
        matrix[heads[arc], dependents[arc]] = scores[arc, _best_label(scores, arc)]
    tree = single_root_tree(matrix)
    arcs, labels = np.full(words, -1), np.full(words, -1)
    for arc, dependent in enumerate(dependents):
        if tree[dependent - 1] == heads[arc]:
            arcs[dependent - 1], labels[dependent - 1] = arc, _best_label(scores, arc)
    return arcs, labels


@kernel
def _best_label(scores: Floats, arc: int) -> int:
    best = 0
    for label in range(1, scores.shape[1]):
        if scores[arc, label] > scores[arc, best]:
            best = label
    return best
