"""A procedure: a recipe, a protocol, or any other list of steps."""

from dataclasses import dataclass, field

from edgewise.core.errors import Source
from edgewise.core.events import Extraction
from edgewise.core.sentence import Sentence


@dataclass(frozen=True, slots=True)
class Section:
    """`steps[start:end]` stand under one heading, and move only among themselves."""

    title: str | None
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Procedure:
    """Steps in their written order, with what the source says about them.

    `sections` is empty or covers all the steps. `trees` holds one parsed sentence a step where
    the source was CoNLL-U, and `extraction` is set once the events are known.
    """

    steps: tuple[str, ...]
    title: str | None = None
    ingredients: tuple[str, ...] = field(default=(), kw_only=True)
    sections: tuple[Section, ...] = field(default=(), kw_only=True)
    id: str | int | None = field(default=None, kw_only=True)
    source: Source | None = field(default=None, kw_only=True)
    trees: tuple[Sentence, ...] = field(default=(), kw_only=True, repr=False)
    extraction: Extraction | None = field(default=None, kw_only=True, repr=False)
