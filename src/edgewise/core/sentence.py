"""Sentences as CoNLL-U describes them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from edgewise.core.errors import Source


class Word(NamedTuple):
    """A syntactic word. `id` counts from 1, `head` 0 is the root, and None is a column's `_`."""

    id: int
    form: str
    lemma: str | None = None
    upos: str | None = None
    xpos: str | None = None
    feats: str | None = None
    head: int | None = None
    deprel: str | None = None
    deps: str | None = None
    misc: str | None = None


class MultiwordToken(NamedTuple):
    """One written token for the words `first` to `last`. `columns` holds LEMMA to MISC."""

    first: int
    last: int
    form: str
    columns: tuple[str, ...] = ("_",) * 8


class EmptyNode(NamedTuple):
    """A node of the enhanced graph, kept as its `line`, that follows the word `after`."""

    after: int
    line: str


@dataclass(frozen=True, slots=True)
class Sentence:
    """Words, with whatever else a CoNLL-U sentence holds. `comments` keep their `#`."""

    words: tuple[Word, ...]
    comments: tuple[str, ...] = ()
    multiword_tokens: tuple[MultiwordToken, ...] = ()
    empty_nodes: tuple[EmptyNode, ...] = ()
    source: Source | None = field(default=None, compare=False)

    def __len__(self) -> int:
        return len(self.words)

    def metadata(self, key: str) -> str | None:
        """The value of the comment `# key = value`."""
        for comment in self.comments:
            name, equals, value = comment[1:].partition("=")
            if equals and name.strip() == key:
                return value.strip()
        return None

    @property
    def text(self) -> str:
        """The sentence as written, rebuilt from its tokens."""
        return self.layout()[0]

    def layout(self) -> tuple[str, list[tuple[int, int]]]:
        """The text, and each word's span in it. Words of one token share that token's span."""
        tokens = {token.first: token for token in self.multiword_tokens}
        text = ""
        spans: list[tuple[int, int]] = []
        while len(spans) < len(self.words):
            word = self.words[len(spans)]
            form, misc, size = word.form, word.misc, 1
            if token := tokens.get(word.id):
                form, misc, size = token.form, token.columns[-1], token.last - token.first + 1
            spans += [(len(text), len(text) + len(form))] * size
            text += form if misc and "SpaceAfter=No" in misc else form + " "
        return text.rstrip(" "), spans
