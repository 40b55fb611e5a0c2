"""Brown clusters (Brown et al. 1992), by the windowed algorithm of Liang (2005).

Words enter by falling frequency, each as a cluster of its own. Whenever that makes one cluster
too many, the two merge whose union loses the least mutual information between the clusters of
neighbouring words. A table of those losses is kept current in O(clusters^2) a word.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from edgewise.core import progress
from edgewise.core.arrays import Array, Bools, Floats, Ints
from edgewise.core.errors import ArgumentError
from edgewise.core.jit import kernel


class _Window(NamedTuple):
    """The clusters so far, one a slot. Probabilities are shares of the whole corpus."""

    active: Bools
    unigram: Floats
    bigram: Floats
    loss: Floats  # [a, b] with a < b: what merging them would cost


def brown_clusters(
    sentences: Iterable[Sequence[str]], *, clusters: int = 50, min_count: int = 3
) -> dict[str, str]:
    """Map each word seen `min_count` times to its cluster's path in a binary tree, such as "0110".

    A prefix of a path names a coarser cluster. The cost is O(corpus + vocabulary * clusters^2).
    """
    if clusters < 1:
        raise ArgumentError(f"clusters must be 1 or more, not {clusters}")
    words, unigrams, following, preceding = _count(sentences, min_count)
    slots = clusters + 1
    window = _Window(
        np.zeros(slots, np.bool_), np.zeros(slots), np.zeros((slots,) * 2), np.zeros((slots,) * 2)
    )
    slot_of = np.full(len(words), -1)

    for word in progress.track(range(len(words)), "Clustering words"):
        slot = slot_of[word] = int(window.active.argmin())
        window.unigram[slot] = unigrams[word]
        window.bigram[slot, :] = following.by_slot(word, slot_of, slots)
        window.bigram[:, slot] = preceding.by_slot(word, slot_of, slots)
        _enter(window, slot)
        if window.active.all():
            kept, dropped = _merge_cheapest(window)
            slot_of[slot_of == dropped] = kept

    paths = [""] * slots
    top = np.arange(slots)
    while window.active.sum() > 1:
        kept, dropped = _merge_cheapest(window)
        for bit, branch in (("0", kept), ("1", dropped)):
            for leaf in np.flatnonzero(top == branch):
                paths[leaf] = bit + paths[leaf]
        top[top == dropped] = kept
    return {word: paths[slot] for word, slot in zip(words, slot_of, strict=True)}


class _Neighbours:
    """For each word, the words on one side of it and how often they stand there."""

    def __init__(self, words: Ints, neighbours: Ints, vocabulary: int, total: int) -> None:
        pairs, counts = np.unique(words * vocabulary + neighbours, return_counts=True)
        self.starts = np.searchsorted(pairs, np.arange(vocabulary + 1) * vocabulary)
        self.neighbours = pairs % max(vocabulary, 1)
        self.shares = counts / total

    def by_slot(self, word: int, slot_of: Ints, slots: int) -> Floats:
        rows = slice(self.starts[word], self.starts[word + 1])
        # Words that have not entered yet sit in slot -1.
        sums: Array = np.bincount(slot_of[self.neighbours[rows]] + 1, self.shares[rows], slots + 1)
        return sums[1:]


def _count(
    sentences: Iterable[Sequence[str]], min_count: int
) -> tuple[list[str], Floats, _Neighbours, _Neighbours]:
    """The frequent words, commonest first, with their shares and their neighbours."""
    ids: dict[str, int] = defaultdict(count().__next__)
    stream = array("i")
    for sentence in sentences:
        stream.extend(map(ids.__getitem__, sentence))
        stream.append(-1)
    tokens = np.array(stream, np.int32)
    counts = np.bincount(tokens[tokens >= 0], minlength=len(ids))
    words = sorted(
        (word for word, index in ids.items() if counts[index] >= min_count),
        key=lambda word: (-counts[ids[word]], word),
    )
    kept = np.array([ids[word] for word in words], np.int64)
    rank = np.full(len(ids) + 1, -1)
    rank[kept] = np.arange(len(words))
    ranked = rank[tokens]
    known = (ranked[:-1] >= 0) & (ranked[1:] >= 0)
    left, right = ranked[:-1][known], ranked[1:][known]
    total = max(int(counts.sum()), 1)
    following = _Neighbours(left, right, len(words), total)
    return words, counts[kept] / total, following, _Neighbours(right, left, len(words), total)


@kernel
def _information(joint: float, left: float, right: float) -> float:
    return joint * np.log(joint / (left * right)) if joint > 0 else 0.0


@kernel
def _loss_towards(window: _Window, a: int, b: int, other: int) -> float:
    """The information between `other` and the pair a, b that merging the pair would lose."""
    share, joint = window.unigram, window.bigram
    union = share[a] + share[b]
    return (
        _information(joint[a, other], share[a], share[other])
        + _information(joint[b, other], share[b], share[other])
        - _information(joint[a, other] + joint[b, other], union, share[other])
        + _information(joint[other, a], share[a], share[other])
        + _information(joint[other, b], share[b], share[other])
        - _information(joint[other, a] + joint[other, b], union, share[other])
    )


@kernel
def _merge_loss(window: _Window, a: int, b: int) -> float:
    share, joint = window.unigram, window.bigram
    loss = inside = 0.0
    for left, right in ((a, a), (a, b), (b, a), (b, b)):
        loss += _information(joint[left, right], share[left], share[right])
        inside += joint[left, right]
    loss -= _information(inside, share[a] + share[b], share[a] + share[b])
    for other in range(len(share)):
        if window.active[other] and other != a and other != b:
            loss += _loss_towards(window, a, b, other)
    return loss


@kernel
def _account_for(window: _Window, slot: int, sign: float) -> None:
    """Add the terms of an inactive `slot` to every active pair's loss, or take them out."""
    active: Array = np.flatnonzero(window.active)
    for position, a in enumerate(active):
        for b in active[position + 1 :]:
            window.loss[a, b] += sign * _loss_towards(window, a, b, slot)


@kernel
def _enter(window: _Window, slot: int) -> None:
    _account_for(window, slot, 1.0)
    for other in range(len(window.active)):
        if window.active[other]:
            window.loss[min(slot, other), max(slot, other)] = _merge_loss(window, slot, other)
    window.active[slot] = True


def _merge_cheapest(window: _Window) -> tuple[int, int]:
    candidates = np.triu(np.outer(window.active, window.active), 1)
    cheapest = int(np.where(candidates, window.loss, np.inf).argmin())
    kept, dropped = divmod(cheapest, len(window.active))
    for slot in (kept, dropped):
        window.active[slot] = False
        _account_for(window, slot, -1.0)
    window.unigram[kept] += window.unigram[dropped]
    window.bigram[kept, :] += window.bigram[dropped, :]
    window.bigram[:, kept] += window.bigram[:, dropped]
    _enter(window, kept)
    return kept, dropped
