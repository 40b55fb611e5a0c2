"""Events and the linkages between them: what extraction gives and ordering takes."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Argument:
    """The lower-cased head `word` of an argument, and its dependency `relation` to the verb."""

    word: str
    preposition: str | None = None
    relation: str = "obj"

    def __str__(self) -> str:
        return f"{self.preposition} {self.word}" if self.preposition else self.word


@dataclass(frozen=True, slots=True)
class Event:
    """A verb with its arguments in text order.

    `predicate` is the verb's lemma followed by its particle, if any ("pour off").
    `steps[step][start:end]` is the verb as written; `sentence` indexes `Extraction.sentences`.
    """

    predicate: str
    arguments: tuple[Argument, ...] = ()
    negated: bool = False
    step: int = 0
    sentence: int = 0
    start: int = 0
    end: int = 0

    def __str__(self) -> str:
        arguments = ", ".join(map(str, self.arguments))
        return f"{'not ' if self.negated else ''}{self.predicate}({arguments})"


@dataclass(frozen=True, slots=True)
class SentenceSpan:
    """`steps[step][start:end]` is the sentence."""

    step: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Linkage:
    """Two events, by index, that a temporal connective joins.

    The connective introduces `dependent`: in "bake until it browns", that is "browns".
    """

    connective: str
    head: int
    dependent: int


@dataclass(frozen=True, slots=True)
class Extraction:
    """A procedure's events in text order. `extractor` names the rules and parser behind them."""

    events: tuple[Event, ...]
    sentences: tuple[SentenceSpan, ...]
    linkages: tuple[Linkage, ...]
    extractor: str
