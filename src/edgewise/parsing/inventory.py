"""The tags and labels of a treebank, numbered."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from edgewise.core.arrays import Bools, Floats, Ints
from edgewise.core.errors import InputError
from edgewise.core.sentence import Sentence, Word

UNKNOWN = -1
_MAX_TAGS = 250
_MAX_LABELS = 500


@dataclass(frozen=True)
class Inventory:
    """A tag is a pair of UPOS and XPOS, predicted as one so that the two always agree.

    `root_labels` may join a word to the root, and `inner_labels` to another word.
    """

    tags: tuple[tuple[str, str | None], ...]
    root_labels: tuple[str, ...]
    inner_labels: tuple[str, ...]

    @classmethod
    def of(cls, treebank: Sequence[Sentence]) -> "Inventory":
        words = [word for sentence in treebank for word in sentence.words]
        tags = Counter((word.upos, word.xpos) for word in words if word.upos and word.xpos)
        if len(tags) > _MAX_TAGS:  # XPOS spells out morphology, which is not predicted.
            tags.clear()
        paired = {upos for upos, _ in tags}
        bare = Counter((word.upos, None) for word in words if word.upos and word.upos not in paired)
        at_root = Counter(word.deprel for word in words if word.deprel and word.head == 0)
        inner = Counter(word.deprel for word in words if word.deprel and word.head)
        if len(bare) > _MAX_TAGS or len(at_root | inner) > _MAX_LABELS:
            raise InputError(
                f"the treebank has more than {_MAX_TAGS} UPOS tags or {_MAX_LABELS} labels; "
                "are its columns in the order of CoNLL-U?"
            )
        return cls(
            (*dict(tags.most_common()), *dict(bare.most_common())) or (("X", None),),
            tuple(dict(at_root.most_common())) or ("root",),
            tuple(dict(inner.most_common())) or ("dep",),
        )

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Inventory":
        tags = tuple((upos, xpos) for upos, xpos in fields["tags"])
        return cls(tags, tuple(fields["root_labels"]), tuple(fields["inner_labels"]))

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.root_labels + self.inner_labels))

    @cached_property
    def label_index(self) -> dict[str | None, int]:
        return {label: index for index, label in enumerate(self.labels)}

    @cached_property
    def label_bias(self) -> Floats:
        """[0 for the root or 1 for a word, label]: -inf where such a head cannot give the label."""
        allowed = [np.isin(self.labels, kind) for kind in (self.root_labels, self.inner_labels)]
        return np.where(allowed, 0, -np.inf).astype(np.float32)

    @cached_property
    def upos(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(upos for upos, _ in self.tags))

    @cached_property
    def upos_of(self) -> Ints:
        """Each tag's index in `upos`."""
        return np.array([self.upos.index(upos) for upos, _ in self.tags])

    @cached_property
    def _tag_index(self) -> dict[tuple[str | None, str | None], int]:
        indexes: dict[tuple[str | None, str | None], int] = {}
        for index, (upos, xpos) in enumerate(self.tags):
            indexes[upos, xpos] = index
            indexes.setdefault((upos, None), index)
        return indexes

    def tag_of(self, word: Word) -> int:
        """The word's tag; failing that, the commonest one with its UPOS; failing that, UNKNOWN."""
        tags = self._tag_index
        return tags.get((word.upos, word.xpos), tags.get((word.upos, None), UNKNOWN))

    def tags_open_to(self, word: Word) -> Bools:
        """The tags that agree with what is filled in, as far as any do."""
        open_tags = np.ones(len(self.tags), np.bool_)
        for column, given in zip(self._tag_columns, (word.upos, word.xpos), strict=True):
            if given and (agreeing := open_tags & (column == given)).any():
                open_tags = agreeing
        return open_tags

    @cached_property
    def _tag_columns(self) -> Any:
        return np.array([(upos, xpos or "") for upos, xpos in self.tags]).T
