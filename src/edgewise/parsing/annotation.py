"""The tags, heads and labels that a sentence already has, as hard constraints."""

from collections.abc import Sequence
from typing import NamedTuple, NoReturn

import numpy as np

from edgewise.core.arrays import Bools, Ints
from edgewise.core.errors import InputError
from edgewise.core.sentence import Sentence, Word
from edgewise.parsing.conflicts import NONE
from edgewise.parsing.inventory import Inventory


class Annotation(NamedTuple):
    """Arrays by word. A label that the model never saw is `has_label`, with the index NONE."""

    heads: Ints
    labels: Ints
    has_label: Bools
    has_tag: Bools
    has_foreign_tag: Bools
    open_tags: Bools  # [word, tag]
    open_arcs: Bools  # [word, head]


def read_annotation(sentence: Sentence, inventory: Inventory) -> Annotation:
    """What is filled in, or an error that names the words which contradict each other."""
    words = sentence.words
    heads = np.array([_head(sentence, word, inventory) for word in words])
    roots = [word for word in words if heads[word.id - 1] == 0]
    if len(roots) > 1:
        _refuse(sentence, roots, "are each marked as the root")
    check_heads(sentence)

    open_arcs = ~np.eye(len(words), len(words) + 1, 1, np.bool_)
    for word, head in zip(words, heads, strict=True):
        if head != NONE:
            open_arcs[word.id - 1] = np.arange(len(words) + 1) == head
        elif roots or _only(word.deprel, inventory.inner_labels, inventory.root_labels):
            open_arcs[word.id - 1, 0] = False
    if not open_arcs[:, 0].any():
        unattached = [word for word in words if word.head is None]
        _refuse(sentence, unattached, "cannot be the root with such a label, and no other word is")
    return Annotation(
        heads,
        np.array([inventory.label_index.get(word.deprel, NONE) for word in words]),
        np.array([word.deprel is not None for word in words]),
        np.array([bool(word.upos or word.xpos) for word in words]),
        np.array([word.upos not in (None, *inventory.upos) for word in words]),
        np.array([inventory.tags_open_to(word) for word in words]),
        open_arcs,
    )


def check_heads(sentence: Sentence) -> None:
    """Refuse heads that lead out of the sentence or round in a circle."""
    words = sentence.words
    reached_from: dict[int, int] = {}
    for start in words:
        path: list[Word] = []
        node: int | None = start.id
        while node and node not in reached_from:
            reached_from[node] = start.id
            path.append(words[node - 1])
            node = path[-1].head
            if node and not 0 < node <= len(words):
                _refuse(sentence, path[-1:], f"has the head {node}, which is not in the sentence")
        if node and reached_from[node] == start.id:
            cycle = path[path.index(words[node - 1]) :]
            _refuse(sentence, cycle, "form a cycle" if len(cycle) > 1 else "is its own head")


def _head(sentence: Sentence, word: Word, inventory: Inventory) -> int:
    if _only(word.deprel, inventory.root_labels, inventory.inner_labels):
        if word.head:
            _refuse(sentence, [word], f"is labelled {word.deprel}, but has the head {word.head}")
        return 0
    if word.head == 0 and _only(word.deprel, inventory.inner_labels, inventory.root_labels):
        _refuse(sentence, [word], f"has the head 0, but is labelled {word.deprel}")
    return NONE if word.head is None else word.head


def _only(label: str | None, these: Sequence[str], those: Sequence[str]) -> bool:
    return label in these and label not in those


def _refuse(sentence: Sentence, words: Sequence[Word], fault: str) -> NoReturn:
    listed = ", ".join(f"{word.id} {word.form!r}" for word in words)
    noun = "words" if len(words) > 1 else "word"
    raise InputError(f"{sentence.name}: {noun} {listed} {fault}", sentence.source)
