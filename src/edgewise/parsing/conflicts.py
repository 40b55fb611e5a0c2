"""Where a tree breaks the rules, and a compiled search that mends the easy cases exactly.

Each conflict names two arcs that cannot both stand, so the best lawful tree is the better of the
best without the one and the best without the other. Most sentences need a handful of such
branchings, far less than it costs to start the ILP, which takes over when they run out.
"""

from typing import NamedTuple

import numpy as np

from edgewise.core.arrays import Bools, Floats, Ints
from edgewise.core.jit import kernel
from edgewise.parsing.scores import spanning_arcs

NONE = -1
"""In the place of a rule: none is broken. Of a head: not known. Of a tag or label: exempt."""

_WORK = 400_000  # Trees times words squared.
_MAX_TREES = 300


class Tables(NamedTuple):
    """Rules by index. Tags and labels have one more entry, the last, which no rule speaks of."""

    forbidding: Ints  # [head's UPOS, dependent's UPOS, label]: a rule, or NONE
    groups: Bools  # [rule, label]: the first rules each allow a head one of these labels
    uncrossing: Ints  # [label]: a rule, or NONE


@kernel
def conflicts(heads: Ints, labels: Ints, upos: Ints, tables: Tables) -> tuple[Ints, Ints]:
    """For each word, a rule that its arc breaks, and the word that it breaks it with, or NONE."""
    broken, partners = np.full(len(heads), NONE), np.full(len(heads), NONE)
    for word, head in enumerate(heads):
        label = labels[word]
        if head == NONE:
            continue
        broken[word] = tables.forbidding[upos[head - 1] if head else NONE, upos[word], label]
        is_guarded = tables.uncrossing[label] != NONE
        for other, others_head in enumerate(heads):
            if others_head == head and other < word:
                for rule in range(len(tables.groups)):
                    if tables.groups[rule, label] and tables.groups[rule, labels[other]]:
                        broken[word], partners[word] = rule, other
            elif (
                is_guarded
                and others_head != NONE
                and _cross(head, word + 1, others_head, other + 1)
            ):
                broken[word], partners[word] = tables.uncrossing[label], other
    return broken, partners


@kernel
def _cross(a: int, b: int, c: int, d: int) -> bool:
    left, right, low, high = min(a, b), max(a, b), min(c, d), max(c, d)
    return left < low < right < high or low < left < high < right


def mend(
    scores: Floats, heads: Ints, dependents: Ints, upos: Ints, tables: Tables
) -> tuple[Ints, Ints] | None:
    """The heads and labels of the best lawful tree, or None if a short search proves none best."""
    labels = scores.shape[1]
    nodes = np.append(NONE, upos)
    is_forbidden = tables.forbidding[nodes[heads], nodes[dependents], :labels] != NONE
    allowed = np.where(is_forbidden, np.float32(-np.inf), scores)
    limit = min(_MAX_TREES, _WORK // len(upos) ** 2 + 1)
    arcs, chosen_labels = _best_first(allowed, heads, dependents, upos, tables, limit)
    return None if arcs[0] == NONE else (heads[arcs], chosen_labels)


@kernel
def _best_first(
    scores: Floats, heads: Ints, dependents: Ints, upos: Ints, tables: Tables, limit: int
) -> tuple[Ints, Ints]:
    # A node is its parent's problem, less the labels that one rule speaks of on one arc.
    parents = np.full(limit + 2, NONE)
    banned_arcs, banning_rules = parents.copy(), parents.copy()
    bounds = np.full(limit + 2, -np.inf)  # A parent's score until the node itself is decoded.
    bounds[0], count = np.inf, 1
    is_decoded = np.zeros(limit + 2, np.bool_)
    while count <= limit and bounds.max() > -np.inf:
        node = bounds.argmax()
        left, ancestor = scores.copy(), node
        while ancestor > 0:
            _ban(left[banned_arcs[ancestor]], banning_rules[ancestor], tables)
            ancestor = parents[ancestor]
        arcs, labels = spanning_arcs(left, heads, dependents)
        if not is_decoded[node]:
            is_decoded[node], bounds[node] = True, _total(left, arcs, labels)
            if bounds[node] == -np.inf or bounds[node] < bounds.max():
                continue
        broken, partners = conflicts(heads[arcs], labels, upos, tables)
        word = partners.argmax()
        if partners[word] == NONE:
            return arcs, labels
        rule = broken[word]
        partners_rule = rule if rule < len(tables.groups) else NONE
        for arc, ban in ((arcs[word], rule), (arcs[partners[word]], partners_rule)):
            parents[count], banned_arcs[count], banning_rules[count] = node, arc, ban
            bounds[count] = bounds[node]
            count += 1
        bounds[node] = -np.inf
    return np.full(1, NONE), np.full(1, NONE)


@kernel
def _ban(label_scores: Floats, rule: int, tables: Tables) -> None:
    """Take out a group's labels, or all that must stay uncrossed, or for NONE every label."""
    for label in range(len(label_scores)):
        if rule >= len(tables.groups):
            is_banned = tables.uncrossing[label] != NONE
        else:
            is_banned = rule == NONE or tables.groups[rule, label]
        if is_banned:
            label_scores[label] = -np.inf


@kernel
def _total(scores: Floats, arcs: Ints, labels: Ints) -> float:
    total = 0.0
    for word, arc in enumerate(arcs):
        total += scores[arc, labels[word]] if arc != NONE else -np.inf
    return total
