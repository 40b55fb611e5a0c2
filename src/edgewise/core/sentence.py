"""Sentences as CoNLL-U describes them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from edgewise.core.errors import Source
from edgewise.core.vocabulary import words

NO_SPACE = "SpaceAfter=No"
UNIVERSAL_TAGS = words(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
)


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


class Token(NamedTuple):
    """A stretch of the text: one word, or a multiword token."""

    form: str
    words: tuple[Word, ...]
    space_after: bool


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

    @staticmethod
    def from_words(forms: Iterable[str]) -> "Sentence":
        """A sentence that is already split, with nothing else filled in."""
        return Sentence(tuple(Word(id, form) for id, form in enumerate(forms, 1)))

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
    def name(self) -> str:
        """What an error calls the sentence: its `sent_id`, or else its first words."""
        opening = " ".join(word.form for word in self.words[:6]) + " ..." * (len(self) > 6)
        return f"sentence {self.metadata('sent_id') or repr(opening)}"

    @property
    def text(self) -> str:
        """The sentence as written, rebuilt from its tokens."""
        return "".join(token.form + " " * token.space_after for token in self.tokens()).rstrip(" ")

    def tokens(self) -> Iterator[Token]:
        """The sentence as it was written, a token at a time."""
        multiwords = {token.first: token for token in self.multiword_tokens}
        done = 0
        while done < len(self.words):
            form, misc, last = self.words[done].form, self.words[done].misc, done + 1
            if token := multiwords.get(done + 1):
                form, misc, last = token.form, token.columns[-1], token.last
            yield Token(form, self.words[done:last], NO_SPACE not in (misc or ""))
            done = last
