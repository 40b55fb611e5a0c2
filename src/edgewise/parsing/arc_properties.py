"""What templates can ask about words and arcs. Node 0 is the root, and node k the k-th word."""

from typing import NamedTuple

import numpy as np

from edgewise.core.arrays import Floats, Ints
from edgewise.core.jit import kernel
from edgewise.parsing.lexicon import WORD_COLUMNS

NODE_COLUMNS = (
    *WORD_COLUMNS,
    *("upos", "tag"),
    # The rest describe the draft tree.
    "parent_upos",
    *("first_word", "near_word", "last_word"),  # The leftmost, nearest left and rightmost child.
    *("left_tags", "right_tags"),  # The set of the children's UPOS on each side.
    *("word_before", "upos_before", "word_after", "upos_after"),  # Just outside the phrase.
)
(
    UPOS, _TAG, _PARENT_UPOS, _FIRST_WORD, _NEAR_WORD, _LAST_WORD, _LEFT_TAGS, _RIGHT_TAGS,
    _WORD_BEFORE, _UPOS_BEFORE, _WORD_AFTER, _UPOS_AFTER,
) = range(len(WORD_COLUMNS), len(NODE_COLUMNS))  # fmt: skip
_WORD = WORD_COLUMNS.index("word")

ARC_COLUMNS = (
    *("direction", "distance"),
    "between",  # The set of the UPOS between the two words.
    *("rival_heads", "rival_dependents"),  # How many of those words share each end's UPOS.
    # The rest describe the draft tree.
    *("rank", "deficit"),  # Among the dependent's heads, by the draft's scores.
    "kinship",
    "crossings",
    *("inner_upos", "inner_word", "inner_first"),  # The sibling next towards the head.
    *("outer_upos", "outer_word"),  # The sibling next away from the head.
    "twins",  # Siblings on the same side with the same UPOS.
)
(
    _DIRECTION, _DISTANCE, BETWEEN, _RIVAL_HEADS, _RIVAL_DEPENDENTS, _RANK, _DEFICIT, _KINSHIP,
    _CROSSINGS, _INNER_UPOS, _INNER_WORD, _INNER_FIRST, _OUTER_UPOS, _OUTER_WORD, _TWINS,
) = range(len(ARC_COLUMNS))  # fmt: skip

SET_BITS = 32  # A set of tags is a bit mask, in which the rarest tags of a large inventory share.


class Graph(NamedTuple):
    """A sentence's candidate arcs, sorted by dependent, with everything that features read."""

    nodes: Ints  # [node, column]
    heads: Ints
    dependents: Ints
    properties: Ints  # [arc, column]


@kernel
def node_table(words: Ints, tags: Ints, upos_of: Ints) -> Ints:
    """The lexicon's table with a row for the root and the tags, which count from 1 here."""
    nodes = np.zeros((len(words) + 1, _UPOS_AFTER + 1), np.int64)
    for word, tag in enumerate(tags):
        for column in range(words.shape[1]):
            nodes[word + 1, column] = words[word, column]
        nodes[word + 1, UPOS], nodes[word + 1, _TAG] = upos_of[tag] + 1, tag + 1
    return nodes


@kernel
def arcs_within_reach(nodes: Ints, reach: Ints) -> tuple[Ints, Ints]:
    """The arcs no longer than `reach[head's UPOS, dependent's UPOS, 1 if the head comes first]`."""
    heads = np.empty(len(nodes) ** 2, np.int64)
    dependents = np.empty(len(nodes) ** 2, np.int64)
    count = 0
    for dependent in range(1, len(nodes)):
        for head in range(len(nodes)):
            longest = reach[nodes[head, UPOS], nodes[dependent, UPOS], int(head < dependent)]
            if head == 0 or 0 < abs(head - dependent) <= longest:
                heads[count], dependents[count] = head, dependent
                count += 1
    return heads[:count].copy(), dependents[:count].copy()


@kernel
def surface_properties(nodes: Ints, heads: Ints, dependents: Ints, columns: int) -> Ints:
    """A table of `columns` for the arcs, with those filled in that need no draft."""
    properties = np.zeros((len(heads), columns), np.int64)
    for arc in range(len(heads)):
        head, dependent = heads[arc], dependents[arc]
        between = rival_heads = rival_dependents = 0
        for node in range(min(head, dependent) + 1, max(head, dependent)):
            between |= 1 << nodes[node, UPOS] % SET_BITS
            rival_heads += nodes[node, UPOS] == nodes[head, UPOS]
            rival_dependents += nodes[node, UPOS] == nodes[dependent, UPOS]
        direction = 1 if head < dependent else -1
        length = abs(head - dependent)
        binned = min(length, 5) + (length > 7) + (length > 11) + (length > 20)
        properties[arc, _DIRECTION], properties[arc, _DISTANCE] = direction, direction * binned
        properties[arc, BETWEEN] = between
        properties[arc, _RIVAL_HEADS] = min(rival_heads, 3)
        properties[arc, _RIVAL_DEPENDENTS] = min(rival_dependents, 2)
    return properties


SURFACE_COLUMNS = _RANK


@kernel
def rank_arcs(scores: Floats, dependents: Ints, draft_arcs: Ints) -> tuple[Ints, Floats]:
    """How many of its dependent's arcs beat each arc, and how far it trails the draft's choice."""
    ranks = np.zeros(len(scores), np.int64)
    deficits = np.empty(len(scores), np.float32)
    first = 0
    for arc, dependent in enumerate(dependents):
        if dependent != dependents[first]:
            first = arc
        for earlier in range(first, arc):
            ranks[earlier if scores[arc] > scores[earlier] else arc] += 1
        deficits[arc] = scores[draft_arcs[dependent - 1]] - scores[arc]
    return ranks, deficits


@kernel
def describe_draft(nodes: Ints, parents: Ints) -> None:
    """Fill in the nodes' draft columns. `parents` is indexed by node, with -1 for the root."""
    starts, ends = np.arange(len(nodes)), np.arange(len(nodes))
    for child in range(1, len(nodes)):
        parent, word = parents[child], nodes[child, _WORD]
        nodes[child, _PARENT_UPOS] = nodes[parent, UPOS] + 1
        side = _LEFT_TAGS if child < parent else _RIGHT_TAGS
        if child < parent and not nodes[parent, side]:
            nodes[parent, _FIRST_WORD] = word
        nodes[parent, _NEAR_WORD if child < parent else _LAST_WORD] = word
        nodes[parent, side] |= 1 << nodes[child, UPOS] % SET_BITS
        while parent > 0:
            starts[parent], ends[parent] = min(starts[parent], child), max(ends[parent], child)
            parent = parents[parent]
    for node in range(1, len(nodes)):
        before, after = starts[node] - 1, (ends[node] + 1) % len(nodes)
        nodes[node, _WORD_BEFORE] = nodes[before, _WORD]
        nodes[node, _UPOS_BEFORE] = nodes[before, UPOS]
        nodes[node, _WORD_AFTER] = nodes[after, _WORD]
        nodes[node, _UPOS_AFTER] = nodes[after, UPOS]


@kernel
def draft_properties(
    nodes: Ints, heads: Ints, dependents: Ints, parents: Ints, ranks: Ints, deficits: Floats
) -> Ints:
    """Every column for the arcs. `deficits` are in units of the draft's training margin."""
    properties = surface_properties(nodes, heads, dependents, _TWINS + 1)
    for arc in range(len(heads)):
        head, dependent, row = heads[arc], dependents[arc], properties[arc]
        row[_RANK] = min(ranks[arc], 4)
        row[_DEFICIT] = np.ceil(3 * np.sqrt(deficits[arc])) if deficits[arc] >= 0 else -1
        row[_KINSHIP] = _kinship(parents, head, dependent)
        row[_CROSSINGS] = min(_crossings(parents, head, dependent), 3)
        _describe_siblings(row, nodes, parents, head, dependent)
    return properties


@kernel
def _kinship(parents: Ints, head: int, dependent: int) -> int:
    """What `head` is to `dependent` in the draft: parent, child, sibling, and so on, or 0."""
    parent, heads_parent = parents[dependent], parents[head]
    relations = (
        parent == head,
        heads_parent == dependent,
        heads_parent == parent,
        parents[parent] == head,
        heads_parent > 0 and parents[heads_parent] == parent,
        heads_parent > 0 and parents[heads_parent] == dependent,
    )
    for kind, holds in enumerate(relations):
        if holds:
            return kind + 1
    return 0


@kernel
def _crossings(parents: Ints, head: int, dependent: int) -> int:
    left, right = min(head, dependent), max(head, dependent)
    crossings = 0
    for child in range(1, len(parents)):
        low, high = min(child, parents[child]), max(child, parents[child])
        crossings += low < left < high < right or left < low < right < high
    return crossings


@kernel
def _describe_siblings(row: Ints, nodes: Ints, parents: Ints, head: int, dependent: int) -> None:
    step = 1 if head < dependent else -1
    for node in range(head + step, len(nodes) if step > 0 else 0, step):
        if parents[node] != head or node == dependent:
            continue
        inner = (dependent - node) * step > 0
        if inner:
            row[_INNER_UPOS], row[_INNER_WORD] = nodes[node, UPOS], nodes[node, _WORD]
            row[_INNER_FIRST] = nodes[node, _FIRST_WORD] + nodes[node, UPOS]
        elif not row[_OUTER_UPOS]:
            row[_OUTER_UPOS], row[_OUTER_WORD] = nodes[node, UPOS], nodes[node, _WORD]
        if nodes[node, UPOS] == nodes[dependent, UPOS]:
            row[_TWINS] |= 1 if inner else 2
