"""Near-duplicates: procedures whose sets of word 5-grams have a Jaccard similarity of 0.5 or more.

The search is exact, and near linear by prefix filtering (Chaudhuri, Ganti and Kaushik 2006): two
such sets share half of each, so with 5-grams sorted rarest first they share one in their first
halves. Only those are indexed, which leaves out the stock phrases that every recipe has.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np

from edgewise.core.arrays import Array, Bools, Ints
from edgewise.core.jit import kernel
from edgewise.core.procedure import Procedure

_WORD = re.compile(r"\w+")
_GRAM = 5
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def are_seen(procedures: Iterable[Procedure], training: Iterable[Procedure]) -> list[bool]:
    """Whether each of `procedures` has a near-duplicate in `training`."""
    return _matches(training, procedures, among_themselves=False)


def are_repeats(procedures: Iterable[Procedure]) -> list[bool]:
    """Whether each is a near-duplicate of an earlier one that is not itself a repeat."""
    return _matches((), procedures, among_themselves=True)


def _matches(
    known: Iterable[Procedure], queries: Iterable[Procedure], *, among_themselves: bool
) -> list[bool]:
    numbers: dict[str, int] = defaultdict(count(1).__next__)
    sets = [_grams(procedure, numbers) for procedure in known]
    first_query = len(sets)
    sets += [_grams(procedure, numbers) for procedure in queries]
    if len(sets) == first_query:
        return []
    bounds = np.cumsum([0, *map(len, sets)])
    _, grams, frequency = np.unique(np.concatenate(sets), return_inverse=True, return_counts=True)
    rarity = np.empty_like(frequency)
    rarity[frequency.argsort(kind="stable")] = np.arange(len(frequency))
    matched = _join(rarity[grams], bounds, first_query, among_themselves)
    return [bool(flag) for flag in matched[first_query:]]


def _grams(procedure: Procedure, numbers: dict[str, int]) -> Array:
    """The distinct hashes of its 5-grams. A shorter text is one gram."""
    words = [numbers[word] for word in _WORD.findall(" ".join(procedure.steps).lower())]
    padded = np.array(words + [0] * (_GRAM - len(words)), np.uint64)
    hashes = np.zeros(len(padded) - _GRAM + 1, np.uint64)
    for offset in range(_GRAM):
        hashes = (hashes + padded[offset : offset + len(hashes)]) * _MIXER
    hashes.sort()
    distinct: Array = hashes[np.append(True, hashes[1:] != hashes[:-1])]
    return distinct


@kernel
def _join(grams: Ints, bounds: Ints, first_query: int, among_themselves: bool) -> Bools:
    """Set k is `grams[bounds[k]:bounds[k + 1]]`. The index is a linked list for each gram."""
    size = len(bounds) - 1
    latest = np.full(len(grams), -1)
    previous, owner = np.empty(len(grams), np.int64), np.empty(len(grams), np.int64)
    compared_with = np.full(size, -1)
    matched = np.zeros(size, np.bool_)
    for this in range(size):
        own = grams[bounds[this] : bounds[this + 1]]
        own.sort()
        prefix = range(bounds[this], bounds[this] + len(own) // 2 + 1)
        for slot in prefix:
            entry = latest[grams[slot]] if this >= first_query else -1
            while entry >= 0 and not matched[this]:
                other, entry = owner[entry], previous[entry]
                if compared_with[other] != this:
                    compared_with[other] = this
                    matched[this] = _are_similar(own, grams[bounds[other] : bounds[other + 1]])
        if this < first_query or (among_themselves and not matched[this]):
            for slot in prefix:
                owner[slot], previous[slot] = this, latest[grams[slot]]
                latest[grams[slot]] = slot
    return matched


@kernel
def _are_similar(left: Ints, right: Ints) -> bool:
    """Merge two sorted sets, until they share a third of their sizes' sum or no longer can."""
    missing = (len(left) + len(right) + 2) // 3
    i = j = 0
    while 0 < missing <= min(len(left) - i, len(right) - j):
        if left[i] == right[j]:
            missing, i, j = missing - 1, i + 1, j + 1
        elif left[i] < right[j]:
            i += 1
        else:
            j += 1
    return missing == 0
