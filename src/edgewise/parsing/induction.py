"""Constraints that a treebank itself obeys, so that nobody needs to know its annotation."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from edgewise.core.sentence import Sentence
from edgewise.parsing.constraints import ONE_SUBJECT, Constraints, Forbidden
from edgewise.parsing.inventory import Inventory
from edgewise.parsing.rulebook import subjects

TOLERANCE = 0.001
"""The share of all trees that may break a rule."""

# Any rule on a rare label is within that tolerance, so it must also hold where the label occurs.
_LABEL_TOLERANCE = 0.01
_MIN_TREES = 30


def induce_constraints(treebank: Sequence[Sentence], inventory: Inventory) -> Constraints:
    """Every rule on one label, and on subjects, that is well attested and almost never broken."""
    evidence = _Evidence(treebank, subjects(inventory))
    # The rarest label is left free, so that every sentence has a lawful tree.
    labels = sorted(x for x in inventory.inner_labels[:-1] if len(evidence.uses[x]) >= _MIN_TREES)
    forbid = []
    for label in labels:
        if heads := evidence.unseen_tags(label, "head", inventory.upos):
            forbid.append(Forbidden(head=heads, labels=(label,)))
        if dependents := evidence.unseen_tags(label, "dependent", inventory.upos):
            forbid.append(Forbidden(labels=(label,), dependent=dependents))
    has_subjects = len(evidence.uses[ONE_SUBJECT]) >= _MIN_TREES
    presets = (ONE_SUBJECT,) if has_subjects and evidence.holds(ONE_SUBJECT, "twice") else ()
    others = [label for label in labels if not (presets and label in subjects(inventory))]
    return Constraints(
        presets=presets,
        at_most_once=tuple((label,) for label in others if evidence.holds(label, "twice")),
        projective=tuple(label for label in labels if evidence.holds(label, "crossed")),
        forbid=tuple(forbid),
    )


class _Evidence:
    """Which trees use each label, and which use it in each way that a rule might forbid."""

    def __init__(self, treebank: Sequence[Sentence], subject_labels: Sequence[str]) -> None:
        self.trees = len(treebank)
        self.uses: dict[str, set[int]] = defaultdict(set)
        self.ways: dict[tuple[str, str], set[int]] = defaultdict(set)
        for tree, sentence in enumerate(treebank):
            self._add(tree, sentence, subject_labels)

    def holds(self, label: str, way: str) -> bool:
        """Whether few enough trees use `label` in this way."""
        breaking = self.ways[label, way]
        return len(breaking) <= min(
            TOLERANCE * self.trees, _LABEL_TOLERANCE * len(self.uses[label])
        )

    def unseen_tags(self, label: str, role: str, tags: Sequence[str]) -> tuple[str, ...]:
        """The tags that never have `role` in an arc with this label."""
        trees = {tag: self.ways[label, f"{role} {tag}"] for tag in tags}
        if len(set().union(*trees.values())) < _MIN_TREES:  # Too few of the words are tagged.
            return ()
        return tuple(sorted(tag for tag in tags if not trees[tag]))

    def _add(self, tree: int, sentence: Sentence, subject_labels: Sequence[str]) -> None:
        words = sentence.words
        spans = [sorted((word.id, word.head)) for word in words if word.head is not None]
        long_spans = [(low, high) for low, high in spans if high - low > 1]
        siblings: Counter[tuple[int, str]] = Counter()
        for word in words:
            if not word.head or not (label := word.deprel):
                continue
            ways = [f"head {words[word.head - 1].upos}", f"dependent {word.upos}"]
            left, right = sorted((word.id, word.head))
            if any(left < a < right < b or a < left < b < right for a, b in long_spans):
                ways.append("crossed")
            for way in ways:
                self.ways[label, way].add(tree)
            for name in (label, ONE_SUBJECT) if label in subject_labels else (label,):
                self.uses[name].add(tree)
                siblings[word.head, name] += 1
                if siblings[word.head, name] > 1:
                    self.ways[name, "twice"].add(tree)
