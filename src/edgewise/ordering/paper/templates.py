"""The Lexical and Brown templates of the paper's Table 1.

Each pairs something about the event that an edge leaves with something about the one that it
enters. Where those are sets, as with the clusters of all arguments, every pair counts once.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from edgewise.core.arrays import Ints
from edgewise.core.events import Event
from edgewise.core.jit import kernel
from edgewise.learning.hashing import hash_text, slot
from edgewise.ordering.paper.sparse import EdgeFeatures, with_room_for

# The columns of an event's description. The last runs on, with one for each argument.
ANY, VERB, FIRST_ARGUMENT, VERB_CLUSTER, ARGUMENT_CLUSTERS = range(5)

LEXICAL = [
    (VERB, VERB),
    (VERB, FIRST_ARGUMENT),
    (FIRST_ARGUMENT, VERB),
    (FIRST_ARGUMENT, FIRST_ARGUMENT),
]
BROWN = [
    (VERB_CLUSTER, VERB_CLUSTER),
    (ARGUMENT_CLUSTERS, ARGUMENT_CLUSTERS),
    (ANY, ARGUMENT_CLUSTERS),
    (ANY, VERB_CLUSTER),
]
TEMPLATES = {"fr": [], "fr+lex": LEXICAL, "full": LEXICAL + BROWN}

_MOST_ARGUMENTS = 12  # Their pairs are quadratic, and only a misread list has more.
_ABSENT = 0
_SPREAD = 0x5851F42D4C957F2D


def event_type(event: Event) -> tuple[str, str]:
    """The paper's (a, c1): the predicate and the first argument, with its preposition."""
    return event.predicate, str(event.arguments[0]) if event.arguments else ""


def describe(events: Sequence[Event], clusters: Mapping[str, str]) -> Ints:
    """A row of symbols for each event, below one for the boundary: the start or the finish."""
    rows = [list(map(_symbol, ["<any>", "<boundary>", "<boundary>", "<boundary>"]))]
    for event in events:
        verb, first_argument = event_type(event)
        words = [verb.partition(" ")[0], *(one.word for one in event.arguments[:_MOST_ARGUMENTS])]
        names = ["<any>", verb, first_argument, *(clusters.get(word, "?") for word in words)]
        rows.append(list(map(_symbol, names)))
    width = max(map(len, rows))
    return np.array([row + [_ABSENT] * (width - len(row)) for row in rows], np.int64)


@lru_cache(maxsize=1 << 16)
def _symbol(name: str) -> int:
    return hash_text(name) + 1


@kernel
def instantiate(
    templates: Ints, sources: Ints, targets: Ints, offset: int, slots: int
) -> EdgeFeatures:
    """The features of `templates` on every edge, hashed to `slots` weights from `offset` on."""
    entries = entry = 0
    for template in range(len(templates)):
        tails, _ = _symbols(sources, templates[template, 0])
        heads, _ = _symbols(targets, templates[template, 1])
        entries += len(tails) * len(heads)
    features = with_room_for(entries)
    for template in range(len(templates)):
        tails, leaving = _symbols(sources, templates[template, 0])
        heads, entering = _symbols(targets, templates[template, 1])
        for left in range(len(tails)):
            seed = (leaving[left] * len(templates) + template) * _SPREAD
            for right in range(len(heads)):
                features.edges[entry] = tails[left] * len(targets) + heads[right]
                features.indexes[entry] = offset + slot(seed + entering[right], slots)
                features.values[entry] = 1.0
                entry += 1
    return features


@kernel
def _symbols(rows: Ints, column: int) -> tuple[Ints, Ints]:
    """The nodes that have a symbol in `column`, each as often as it has one, and the symbols."""
    nodes, symbols = np.empty(rows.size, np.int64), np.empty(rows.size, np.int64)
    found = 0
    for node in range(len(rows)):
        for place in range(column, rows.shape[1] if column == ARGUMENT_CLUSTERS else column + 1):
            nodes[found], symbols[found] = node, rows[node, place]
            found += rows[node, place] != _ABSENT
    return nodes[:found], symbols[:found]
