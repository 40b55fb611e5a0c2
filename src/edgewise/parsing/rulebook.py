"""Constraints compiled for one inventory: tables that screen a tree, and rules for the decoder."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from edgewise.core.arrays import Ints
from edgewise.core.errors import InputError
from edgewise.core.sentence import UNIVERSAL_TAGS
from edgewise.decoding.results import Tree
from edgewise.decoding.rows import Constraint
from edgewise.decoding.tree_constraints import AtMostOnce, Forbid, Projective
from edgewise.parsing.conflicts import NONE, Tables, conflicts
from edgewise.parsing.constraints import (
    NO_NOUN_VERB_COORDINATION,
    ONE_SUBJECT,
    Constraints,
    Forbidden,
    require_known,
)
from edgewise.parsing.inventory import Inventory

_SUBJECTS = ("nsubj", "csubj", "nsubjpass", "csubjpass")
_NOUNS = ("NOUN", "PROPN")


class Rulebook:
    """`names` has each rule's, by the index that `tables` knows it by."""

    def __init__(self, constraints: Constraints, inventory: Inventory) -> None:
        self.constraints = constraints
        self.inventory = inventory
        self.source = constraints.source
        self.names: list[str] = []
        groups = [(f"at most one {'|'.join(group)}", group) for group in constraints.at_most_once]
        if ONE_SUBJECT in constraints.presets:
            groups.append((ONE_SUBJECT, self._needed(ONE_SUBJECT, subjects(inventory))))
        tags, labels = len(inventory.upos) + 1, len(inventory.labels) + 1
        self.tables = Tables(
            np.full((tags, tags, labels), NONE),
            np.zeros((len(groups), labels), np.bool_),
            np.full(labels, NONE),
        )
        for name, group in groups:
            self.tables.groups[self._rule(name), self._labels(group)] = True
        for label in constraints.projective:
            self.tables.uncrossing[self._labels([label])] = self._rule(f"projective {label}")
        if NO_NOUN_VERB_COORDINATION in constraints.presets:
            self._forbid_noun_verb_coordination()
        for arcs in constraints.forbid:
            self._forbid(arcs, self._rule(str(arcs)))

    def broken(self, heads: Ints, labels: Ints, upos: Ints) -> Ints:
        """For each word, a rule that its arc breaks, or NONE."""
        return conflicts(heads, labels, upos, self.tables)[0]

    def for_decoder(self, upos: Ints, labels: int) -> list[Constraint[Tree]]:
        """The same rules for `best_tree`, on words with these tags and scores of so many labels."""
        nodes = np.append(NONE, upos)
        mask = (self.tables.forbidding[:, :, :labels] != NONE)[nodes[:, None], nodes]
        groups = [
            np.flatnonzero(row).tolist() for row in self.tables.groups[:, :labels] if row.any()
        ]
        rules: list[Constraint[Tree]] = [Forbid(mask), *map(AtMostOnce, groups)]
        if uncrossed := np.flatnonzero(self.tables.uncrossing[:labels] != NONE).tolist():
            rules.append(Projective(uncrossed))
        return rules

    def _rule(self, name: str) -> int:
        self.names.append(name)
        return len(self.names) - 1

    def _forbid(self, arcs: Forbidden, rule: int) -> None:
        upos = self.inventory.upos
        require_known("UPOS", arcs.head + arcs.dependent, upos, self.source)
        heads, dependents = (
            [upos.index(tag) for tag in tags] or range(len(upos) + 1)
            for tags in (arcs.head, arcs.dependent)
        )
        labels = self._labels(arcs.labels or self.inventory.labels)
        self.tables.forbidding[np.ix_(heads, dependents, labels)] = rule

    def _forbid_noun_verb_coordination(self) -> None:
        name, inventory = NO_NOUN_VERB_COORDINATION, self.inventory
        nouns = self._needed(name, [tag for tag in inventory.upos if tag in _NOUNS])
        verbs = self._needed(name, [tag for tag in inventory.upos if tag == "VERB"])
        labels = self._needed(name, [x for x in inventory.labels if x.partition(":")[0] == "conj"])
        rule = self._rule(name)
        self._forbid(Forbidden(head=nouns, labels=labels, dependent=verbs), rule)
        self._forbid(Forbidden(head=verbs, labels=labels, dependent=nouns), rule)

    def _labels(self, labels: Sequence[str]) -> list[int]:
        require_known("label", labels, self.inventory.labels, self.source)
        return [self.inventory.label_index[label] for label in labels]

    def _needed(self, preset: str, names: Sequence[str]) -> tuple[str, ...]:
        if not names:
            raise InputError(
                f"the preset {preset!r} needs the tags and labels of Universal Dependencies, which "
                "this model lacks; write the rule with the model's own",
                self.source,
            )
        return tuple(names)


def tree_constraints(
    constraints: Constraints, *, upos: Sequence[str], labels: Sequence[str]
) -> list[Constraint[Tree]]:
    """Compile `constraints` for `decoding.best_tree`, to hold another parser's scores to them.

    `upos` has each word's tag, and `labels` names the last axis of the scores. A rule may speak of
    labels that are not among those, and of the tags of Universal Dependencies or of these words.
    """
    named = [*constraints.projective, *chain(*constraints.at_most_once)]
    named += chain(*(rule.labels for rule in constraints.forbid))
    tags = dict.fromkeys([*sorted(UNIVERSAL_TAGS), *upos])
    inventory = Inventory(tuple((tag, None) for tag in tags), tuple(labels), tuple(named))
    indexes = np.array([inventory.upos.index(tag) for tag in upos], np.int64)
    return Rulebook(constraints, inventory).for_decoder(indexes, len(labels))


def subjects(inventory: Inventory) -> list[str]:
    """The labels of subjects. An outer subject belongs to a copula, and may join an inner one."""
    return [
        label
        for label in inventory.labels
        if label.partition(":")[0] in _SUBJECTS and not label.endswith(":outer")
    ]
