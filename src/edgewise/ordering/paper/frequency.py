"""The Frequency templates of the paper's Table 1, and the two-hop feature of its section 8.

Every path through a graph has the same number of edges, so a constant may be taken from any
feature. Taking log(epsilon) from log(epsilon + P) makes it zero for a pair that was never linked,
and so is its PMI taken to be. That leaves few features on an edge.

Each function leaves out of the counts the share `own`, that of a training procedure itself.
"""

import numpy as np

from edgewise.core.arrays import Floats, Ints
from edgewise.core.jit import kernel
from edgewise.ordering.paper.counts import (
    BOUNDARY,
    FIRST,
    FROM_FIRST,
    JOINT,
    KIND,
    LINEAR,
    OF_KIND,
    SECOND,
    TO_SECOND,
    Counts,
    Share,
)
from edgewise.ordering.paper.sparse import EdgeFeatures, with_room_for

EPSILON = 1e-3

# Where the weights lie: two of their own, then three for each kind of link.
ORD, TWO_HOP, _BY_KIND = range(3)
LOG_PROBABILITY, PMI, REVERSE_PMI = range(3)


def weight_count(counts: Counts) -> int:
    return _BY_KIND + 3 * counts.kind_count


def link_features(counts: Counts, sources: Ints, targets: Ints, own: Share) -> EdgeFeatures:
    """For each kind of link: log(epsilon + P(target | source)), and the PMI in each direction."""
    return _link_features(counts.links, counts.starts, sources, targets, own.links)


def mean_ordinals(counts: Counts, sources: Ints, targets: Ints, own: Share) -> EdgeFeatures:
    """ORD of the target: how far from the middle of a procedure its type stands on average."""
    sums, occurrences = counts.ordinal_sums[targets], counts.occurrences[targets]
    if len(own.types):
        is_own = targets[:, None] == own.types
        sums, occurrences = sums - is_own @ own.ordinals, occurrences - is_own.sum(axis=1)
    means = sums / np.maximum(occurrences, 1)
    return EdgeFeatures.of_matrix(ORD, np.repeat(means[None], len(sources), axis=0))


class TwoHop:
    """The chance of reaching the target from the source by way of any one event."""

    def __init__(self, counts: Counts) -> None:
        from scipy.sparse import csr_array

        linear = counts.links[counts.links[:, KIND] == LINEAR]
        cells = linear[:, FIRST], linear[:, SECOND]
        self._following = csr_array((linear[:, JOINT], cells), (counts.type_count,) * 2, float)
        self._preceding = self._following.T.tocsr()
        self._totals = self._following.sum(axis=1)

    def features(self, sources: Ints, targets: Ints, own: Share) -> EdgeFeatures:
        from scipy.sparse import csr_array

        leaving, entering = self._following[sources], self._preceding[targets]
        firsts, seconds, _ = own.links[own.links[:, KIND] == LINEAR].T
        rows, links = np.nonzero(sources[:, None] == firsts)
        leaving -= csr_array((np.ones(len(rows)), (rows, seconds[links])), leaving.shape)
        rows, links = np.nonzero(targets[:, None] == seconds)
        entering -= csr_array((np.ones(len(rows)), (rows, firsts[links])), entering.shape)

        def totals(types: Ints) -> Floats:
            others = self._totals[types] - (types[:, None] == firsts).sum(axis=1)
            return np.asarray(np.maximum(others, 1))

        leaving.data /= totals(leaving.indices)
        leaving.data[leaving.indices == BOUNDARY] = 0  # No path goes on past the finish.
        chance = (leaving @ entering.T).toarray() / totals(sources)[:, None]
        return EdgeFeatures.of_matrix(TWO_HOP, np.log1p(chance / EPSILON))


@kernel
def _link_features(
    links: Ints, starts: Ints, sources: Ints, targets: Ints, own: Ints
) -> EdgeFeatures:
    forward, backward = (
        _find(links, starts, sources, targets),
        _find(links, starts, targets, sources),
    )
    features = with_room_for(2 * len(forward) + len(backward))
    edges, indexes, values = features
    entry = 0
    for source, target, row in forward:
        probability, pmi = _estimates(links[row], own)
        if probability > 0:
            edges[entry] = edges[entry + 1] = source * len(targets) + target
            indexes[entry] = _BY_KIND + 3 * links[row, KIND] + LOG_PROBABILITY
            indexes[entry + 1] = _BY_KIND + 3 * links[row, KIND] + PMI
            values[entry], values[entry + 1] = np.log1p(probability / EPSILON), pmi
            entry += 2
    for target, source, row in backward:
        probability, pmi = _estimates(links[row], own)
        if probability > 0:
            edges[entry] = source * len(targets) + target
            indexes[entry] = _BY_KIND + 3 * links[row, KIND] + REVERSE_PMI
            values[entry] = pmi
            entry += 1
    return EdgeFeatures(edges[:entry], indexes[:entry], values[:entry])


@kernel
def _find(links: Ints, starts: Ints, firsts: Ints, seconds: Ints) -> list[tuple[int, int, int]]:
    """(i, j, row) for each row of `links` that goes from `firsts[i]` to `seconds[j]`."""
    found = []
    for i in range(len(firsts)):
        end = starts[firsts[i] + 1]
        for j in range(len(seconds)):
            row, span = starts[firsts[i]], end - starts[firsts[i]]
            while span > 1:  # A binary search without branches to mispredict.
                row += span // 2 * (links[row + span // 2 - 1, SECOND] < seconds[j])
                span -= span // 2
            while row < end and links[row, SECOND] == seconds[j]:
                found.append((i, j, row))
                row += 1
    return found


@kernel
def _estimates(link: Ints, own: Ints) -> tuple[float, float]:
    """P(second | first) and their PMI, among the links of this kind."""
    joint, total = link[JOINT], link[OF_KIND]
    from_first, to_second = link[FROM_FIRST], link[TO_SECOND]
    for mine in range(len(own)):
        if own[mine, KIND] == link[KIND]:
            same_first = own[mine, FIRST] == link[FIRST]
            same_second = own[mine, SECOND] == link[SECOND]
            joint -= same_first and same_second
            from_first -= same_first
            to_second -= same_second
            total -= 1
    if joint == 0:
        return 0.0, 0.0
    return joint / from_first, np.log(joint * total / (from_first * to_second))
