"""From a sentence's scores to its best tree under the rules, and around what is annotated."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from edgewise.core.arrays import Floats, Ints
from edgewise.core.errors import InfeasibleError
from edgewise.decoding.tree import best_tree
from edgewise.parsing.annotation import Annotation
from edgewise.parsing.conflicts import NONE, mend
from edgewise.parsing.inventory import UNKNOWN
from edgewise.parsing.rulebook import Rulebook
from edgewise.parsing.scores import Scores, spanning_arcs


class Solution(NamedTuple):
    """Indexes by word, then the account of `ParsedSentence`.

    The label after the inventory's last stands for the annotated one.
    """

    tags: Ints
    heads: Ints
    labels: Ints
    changed: tuple[int, ...] = ()
    fired: tuple[str, ...] = ()
    rounds: int = 0
    optimal: bool = True


def solve(
    scores: Scores,
    rules: Rulebook,
    known: Annotation | None,
    widen: Callable[[], Scores],
    *,
    branch: bool = True,
) -> Solution:
    """Decode, calling `widen` for every arc's score if the likely arcs hold no lawful tree.

    Without `branch`, every tree that breaks a rule goes straight to the ILP.
    """
    upos = _upos(scores.tags, rules, known)
    arcs = _within(scores, rules, known, upos)
    chosen, labels = spanning_arcs(arcs, scores.heads, scores.dependents)
    heads = scores.heads[chosen]
    broken = rules.broken(heads, labels, upos)
    if broken.max() == NONE:
        return Solution(scores.tags, heads, labels)

    fired = tuple(rules.names[rule] for rule in np.unique(broken[broken != NONE]))
    tags = _retagged(scores, heads, labels, rules, known)
    upos = _upos(tags, rules, known)
    if rules.broken(heads, labels, upos).max() == NONE:
        return Solution(tags, heads, labels, fired=fired)

    def solution(
        new_heads: Ints, new_labels: Ints, rounds: int = 0, optimal: bool = True
    ) -> Solution:
        changed = np.flatnonzero((new_heads != heads) | (new_labels != labels)) + 1
        return Solution(
            tags, new_heads, new_labels, tuple(changed.tolist()), fired, rounds, optimal
        )

    def decode(scores: Scores) -> Solution:
        arcs = _within(scores, rules, known, upos)
        if branch and (mended := mend(arcs, scores.heads, scores.dependents, upos, rules.tables)):
            return solution(*mended)
        dense = np.full((len(tags) + 1, len(tags) + 1, arcs.shape[1]), -np.inf)
        dense[scores.heads, scores.dependents] = arcs
        tree = best_tree(dense, constraints=rules.for_decoder(upos, arcs.shape[1]))
        return solution(np.array(tree.heads), np.array(tree.labels), tree.rounds, tree.optimal)

    with suppress(InfeasibleError):
        return decode(scores)
    try:
        return decode(widen())
    except InfeasibleError:
        if known is None:
            raise InfeasibleError(f"no tree meets the constraints ({'; '.join(fired)})") from None
    return Solution(tags, heads, labels, fired=fired)  # The annotation outranks the rules.


def _upos(tags: Ints, rules: Rulebook, known: Annotation | None) -> Ints:
    upos = rules.inventory.upos_of[tags]
    return upos if known is None else np.where(known.has_foreign_tag, NONE, upos)


def _within(scores: Scores, rules: Rulebook, known: Annotation | None, upos: Ints) -> Floats:
    """The [arc, label] scores that annotated labels leave.

    A label moves to one more column, of which no rule speaks, if the model never saw it or its
    arc breaks a rule among the annotated ones alone. Any other may move there too, at a price
    that is worth paying only when these arcs hold no lawful tree otherwise.
    """
    if known is None:
        return scores.arcs
    is_lawful = (rules.broken(known.heads, known.labels, upos) == NONE) & (known.labels != NONE)
    arcs = np.flatnonzero(known.has_label[scores.dependents - 1])
    words = scores.dependents[arcs] - 1
    labels = known.labels[words]
    kept = np.where(labels == NONE, scores.arcs[arcs].max(axis=1), scores.arcs[arcs, labels])
    price = len(upos) * (np.ptp(scores.arcs[scores.arcs > -np.inf]) + 1)
    left = np.pad(scores.arcs, ((0, 0), (0, 1)), constant_values=-np.inf)
    left[arcs] = -np.inf
    left[arcs, NONE] = kept - price
    left[arcs, np.where(is_lawful[words], labels, NONE)] = kept
    return left


def _retagged(
    scores: Scores, heads: Ints, labels: Ints, rules: Rulebook, known: Annotation | None
) -> Ints:
    """Where a rule sets the tree against a doubtful tag, the tag gives way."""

    def violations(tags: Ints) -> int:
        return int((rules.broken(heads, labels, _upos(tags, rules, known)) != NONE).sum())

    tags, fewest = scores.tags, violations(scores.tags)
    for word in np.flatnonzero(scores.runners_up != UNKNOWN):
        if known is None or not known.has_tag[word]:
            trial = tags.copy()
            trial[word] = scores.runners_up[word]
            if (count := violations(trial)) < fewest:
                tags, fewest = trial, count
    return tags
