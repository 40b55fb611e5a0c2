"""Which words are temporal connectives: "as it cools", but not "as a garnish".

After Pitler and Nenkova (2009): the connective, its place in the tree, and the pairs of those.
"""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from edgewise.core.sentence import Sentence, Word
from edgewise.extraction.verbs import Tree
from edgewise.learning.classifier import Classifier
from edgewise.learning.modelfile import ModelFile, pack_json, unpack_json

KIND = "connective-classifier"
_MIN_COUNT = 2
_MIN_SHARE = 0.02  # Of a word's uses: "in" is temporal too seldom to learn when.


class Connective(NamedTuple):
    """The phrase `text`, as the words `first` to `last`."""

    text: str
    first: int
    last: int


@dataclass(frozen=True)
class ConnectiveClassifier:
    """`phrases` holds the known connectives by their first word, longest first."""

    phrases: Mapping[str, Sequence[str]]
    classifier: Classifier
    card: Mapping[str, Any]

    def find(self, tree: Tree) -> list[Connective]:
        """The temporal connectives of a parsed sentence."""
        candidates = _candidates(tree, self.phrases)
        return [found for found in candidates if self.classifier.accepts(_features(tree, found))]

    @classmethod
    def train(
        cls, parsed: Sequence[Sentence], *, card: Mapping[str, Any], seed: int = 0
    ) -> "ConnectiveClassifier":
        """Learn from trees whose MISC column has the PDTB labels of GUM."""
        labelled = [set(labelled_connectives(sentence)) for sentence in parsed]
        counts = Counter(found.text for connectives in labelled for found in connectives)
        uses = Counter(word.form.lower() for sentence in parsed for word in sentence.words)
        phrases: dict[str, list[str]] = {}
        for text in sorted(counts, key=lambda text: (-len(text), text)):
            if counts[text] >= max(_MIN_COUNT, _MIN_SHARE * uses[text]):
                phrases.setdefault(text.split()[0], []).append(text)
        examples = (
            (_features(tree, candidate), candidate in connectives)
            for tree, connectives in zip(map(Tree, parsed), labelled, strict=True)
            for candidate in _candidates(tree, phrases)
        )
        classifier = Classifier.train(examples, seed=seed, description="Learning connectives")
        return cls(phrases, classifier, card)

    def save(self, path: str | os.PathLike[str]) -> None:
        parts = pack_json([self.phrases, self.classifier.to_json()])
        ModelFile(KIND, self.card, {"connectives": parts}).save(path)

    @classmethod
    def from_file(cls, file: ModelFile) -> "ConnectiveClassifier":
        phrases, weights = unpack_json(file.arrays["connectives"])
        return cls(phrases, Classifier(dict(weights)), file.card)


def labelled_connectives(sentence: Sentence) -> Iterator[Connective]:
    """Those that MISC marks, as in `PDTB=Explicit:Temporal.Synchronous:when:...`."""
    forms = [word.form.lower() for word in sentence.words]
    for word in sentence.words:
        fields = dict(item.partition("=")[::2] for item in (word.misc or "").split("|"))
        for relation in fields.get("PDTB", "").split(";"):
            if relation.startswith("Explicit:Temporal"):
                text = relation.split(":")[2].lower()
                parts = text.split()
                # The label may sit on any word of the phrase.
                for start in range(max(word.id - len(parts), 0), word.id):
                    if forms[start : start + len(parts)] == parts:
                        yield Connective(text, start + 1, start + len(parts))


def _candidates(tree: Tree, phrases: Mapping[str, Sequence[str]]) -> Iterator[Connective]:
    taken = 0
    for word in tree.words:
        for text in phrases.get(word.form.lower(), ()) if word.id > taken else ():
            last = word.id + text.count(" ")
            if " ".join(part.form.lower() for part in tree.words[word.id : last + 1]) == text:
                taken = last
                yield Connective(text, word.id, last)
                break


def governor(tree: Tree, connective: Connective) -> Word:
    """The word that the connective introduces or modifies."""
    word = tree.words[connective.last]
    while connective.first <= word.id <= connective.last:
        word = tree.head(word)
    return word


def _features(tree: Tree, connective: Connective) -> list[str]:
    word, parent = tree.words[connective.last], governor(tree, connective)
    before = tree.words[connective.first - 1]
    after = tree.words[(connective.last + 1) % len(tree.words)]
    is_clause = parent.upos == "VERB" or bool(tree.dependents(parent, ("cop",)))
    syntax = [
        f"self={word.upos}/{word.deprel}",
        f"parent={parent.xpos or parent.upos}",
        f"role={tree.relations[parent.id]}",
        f"clause={is_clause}/{bool(tree.dependents(parent, ('nsubj', 'expl')))}",
        f"left={before.form if before.upos == 'PUNCT' else before.upos}",
        f"right={after.form if after.upos == 'PUNCT' else after.upos}",
    ]
    lexical = [
        f"before={before.form.lower()}",
        f"after={after.form.lower()}",
        f"grandparent={tree.head(parent).upos}",
        f"opens={connective.first == 1}",
        f"follows={parent.id > tree.head(parent).id}",
        f"if={any(other.form.lower() == 'if' for other in tree.words[: connective.first])}",
    ]
    pairs = [f"{a} {b}" for a, b in combinations(syntax, 2)]
    own = [f"{connective.text} {feature}" for feature in ("", *syntax, *lexical)]
    return ["bias", *syntax, *pairs, *own]
