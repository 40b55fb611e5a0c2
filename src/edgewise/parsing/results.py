"""What the parser returns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import overload

from edgewise.core.display import Drawable
from edgewise.core.sentence import Sentence
from edgewise.formats.conllu import format_sentence


@dataclass(frozen=True, slots=True)
class ParsedSentence(Sentence, Drawable):
    """A tree, with what the constraints did to it.

    `fired` names the rules that the unconstrained tree broke, `changed` holds the ids of the words
    whose head or label differs from that tree's, and `rounds` counts the ILP's solves. `optimal`
    is false if the search ran out of budget; the tree then still obeys every rule.
    """

    changed: tuple[int, ...] = field(default=(), compare=False)
    fired: tuple[str, ...] = field(default=(), compare=False)
    rounds: int = field(default=0, compare=False)
    optimal: bool = field(default=True, compare=False)

    def __str__(self) -> str:
        return format_sentence(self)


@dataclass(frozen=True)
class Parse(Sequence[ParsedSentence], Drawable):
    """The sentences of a text. `str` gives CoNLL-U."""

    sentences: tuple[ParsedSentence, ...]

    @overload
    def __getitem__(self, index: int) -> ParsedSentence: ...
    @overload
    def __getitem__(self, index: slice) -> "Parse": ...
    def __getitem__(self, index: int | slice) -> "ParsedSentence | Parse":
        return Parse(self.sentences[index]) if isinstance(index, slice) else self.sentences[index]

    def __len__(self) -> int:
        return len(self.sentences)

    def __iter__(self) -> Iterator[ParsedSentence]:
        return iter(self.sentences)

    def __str__(self) -> str:
        return "".join(map(str, self.sentences))
