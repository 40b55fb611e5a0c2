"""All that an orderer does, given a model that can score a set of units."""

import os
import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypedDict, Unpack

from edgewise.core.errors import ArgumentError, EdgewiseWarning, ModelError, Source
from edgewise.core.limits import MAX_STEPS, check_limit
from edgewise.core.procedure import Procedure
from edgewise.learning.modelfile import ModelFile
from edgewise.ordering.checking import confident_moves, reason
from edgewise.ordering.defaults import CHECK_CONFIDENCE, GRAPH_CONFIDENCE
from edgewise.ordering.graph import confident_edges
from edgewise.ordering.requirements import Pairs, requirements_of
from edgewise.ordering.results import Alternative, Answer, Finding, Ordering, Precedence, Review
from edgewise.ordering.scores import Judgement
from edgewise.ordering.search import Decoder, Part, Search
from edgewise.ordering.units import Unit, UnitKind, scrambled, sections_of, units_of

if TYPE_CHECKING:
    from edgewise.parsing import Parser

Steps = Procedure | Iterable[str] | str

UNFAMILIAR = (
    "the text is unlike what the model was trained on (another language or trade?), so any order "
    "is a guess and nothing is claimed with confidence; train an orderer on such text"
)


class Context(NamedTuple):
    """What a model may know besides the units.

    `is_excerpt` says that they are not a whole procedure. `source` is only for errors.
    """

    title: str | None = None
    ingredients: Sequence[str] = ()
    is_excerpt: bool = False
    source: Source | None = None


class CheckOptions(TypedDict, total=False):
    """The options of `Orderer.check_all`."""

    unit: UnitKind
    min_confidence: float
    parser: "Parser | None"


class OrderOptions(CheckOptions, total=False):
    """The options of `Orderer.order_all`."""

    first: int | None
    last: int | None
    before: Pairs
    adjacent: Pairs
    top: int
    time_limit: float | None
    decoder: Decoder | None


class Orderer(ABC):
    """A model of the order of steps. A subclass gives `judge` and `to_file`, and sets `card`."""

    card: Mapping[str, Any]
    decoder: Decoder = "exact"
    has_beliefs: ClassVar[bool] = False

    @abstractmethod
    def judge(self, units: Sequence[Unit], kind: UnitKind, context: Context) -> Judgement:
        """Score one or more `units`, which come scrambled. Their places must not be looked at."""

    @abstractmethod
    def to_file(self) -> ModelFile:
        """What `save` writes."""

    def needs_events(self, kind: UnitKind) -> bool:
        """Whether `judge` reads the events of units of this kind."""
        return True

    def is_familiar(self, steps: Sequence[str]) -> bool:
        """Whether the text is like the training data, as far as the model can tell."""
        return True

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model, whole or not at all."""
        self.to_file().save(path)

    def order(self, steps: Steps, **options: Unpack[OrderOptions]) -> Ordering:
        """The best order of one procedure. The options are those of `order_all`."""
        return next(self.order_all([steps], **options))

    def order_all(
        self,
        procedures: Iterable[Steps],
        *,
        unit: UnitKind = "step",
        first: int | None = None,
        last: int | None = None,
        before: Pairs = (),
        adjacent: Pairs = (),
        top: int = 1,
        time_limit: float | None = None,
        decoder: Decoder | None = None,
        min_confidence: float = GRAPH_CONFIDENCE,
        parser: "Parser | None" = None,
    ) -> Iterator[Ordering]:
        """The best order of each procedure, lazily.

        `first`, `last`, `before` and `adjacent` (the second right after the first) take indexes
        of units. `top` counts the best order and its alternatives. `time_limit` is in seconds a
        procedure. `min_confidence` is the least probability of an edge of `precedences`.
        """
        _require_probability(min_confidence)
        requirements = requirements_of(first, last, before, adjacent)
        search = Search(decoder or self.decoder, requirements, top, time_limit)
        return (
            self._order(procedure, unit, search, min_confidence)
            for procedure in self.prepare(procedures, unit, parser)
        )

    def check(self, steps: Steps, **options: Unpack[CheckOptions]) -> Review:
        """What is out of place in one procedure. The options are those of `check_all`."""
        return next(self.check_all([steps], **options))

    def check_all(
        self,
        procedures: Iterable[Steps],
        *,
        unit: UnitKind = "step",
        min_confidence: float = CHECK_CONFIDENCE,
        parser: "Parser | None" = None,
    ) -> Iterator[Review]:
        """The units of each procedure that are out of place with `min_confidence`, lazily."""
        self._require_beliefs("check")
        _require_probability(min_confidence)
        return (
            self._check(procedure, unit, min_confidence)
            for procedure in self.prepare(procedures, unit, parser)
        )

    def ask(self, one: str, other: str) -> Answer:
        """Which of two actions comes first in a procedure that has both, and how surely."""
        self._require_beliefs("ask")
        if not all(isinstance(text, str) and text.strip() for text in (one, other)):
            raise ArgumentError("ask takes two actions, such as 'heat the oil' and 'fry the onion'")
        units = units_of(Procedure((one, other)), "step")
        first, second = (units[index] for index in scrambled(units))
        if doubts := self._doubts((one, other)):
            return Answer(first=first.text, second=second.text, probability=0.5, warnings=doubts)
        beliefs = self.judge([first, second], "step", Context(is_excerpt=True)).beliefs
        assert beliefs is not None
        if beliefs.before[0, 1] < 0.5:
            first, second = second, first
        return Answer(first=first.text, second=second.text, probability=float(beliefs.before.max()))

    def prepare(
        self, procedures: Iterable[Steps], kind: UnitKind, parser: "Parser | None" = None
    ) -> Iterator[Procedure]:
        """The procedures, with their events if the model needs them for this kind of unit."""
        ready = as_procedures(procedures)
        if not self.needs_events(kind):
            yield from ready
            return
        from edgewise.extraction import Extractor

        for procedure in Extractor(parser).extract_all(ready):
            assert procedure.extraction is not None
            self._note_extractor(procedure.extraction.extractor)
            yield procedure

    def judge_sections(
        self, procedure: Procedure, kind: UnitKind
    ) -> tuple[tuple[Unit, ...], list[Part]]:
        """The units of a prepared procedure, and what the model makes of each section."""
        units = units_of(procedure, kind)
        check_limit(len(units), MAX_STEPS, f"{kind}s in a procedure", procedure.source)
        context = Context(procedure.title, procedure.ingredients, source=procedure.source)
        parts = []
        for section in sections_of(procedure, units):
            indexes = [section[k] for k in scrambled(units[section.start : section.stop])]
            parts.append(Part(indexes, self.judge([units[k] for k in indexes], kind, context)))
        return tuple(units), parts

    def _order(
        self, procedure: Procedure, kind: UnitKind, search: Search, min_confidence: float
    ) -> Ordering:
        units, parts = self.judge_sections(procedure, kind)
        best, *others = search.best_orders(units, kind, parts)
        doubts = self._doubts(procedure.steps)
        graph = [] if doubts else [_graph(part, best.order, min_confidence) for part in parts]
        return Ordering(
            procedure=procedure,
            unit=kind,
            units=units,
            order=best.order,
            warnings=doubts,
            score=best.score,
            optimal=best.optimal,
            alternatives=tuple(Alternative(other.order, other.score) for other in others),
            precedences=sum(graph, ()) if self.has_beliefs else None,
        )

    def _check(self, procedure: Procedure, kind: UnitKind, min_confidence: float) -> Review:
        units, parts = self.judge_sections(procedure, kind)
        doubts = self._doubts(procedure.steps)
        choices = sum((len(part.indexes) - 1) ** 2 for part in parts)
        order = list(range(len(units)))
        findings = []
        for indexes, judgement in () if doubts else parts:
            assert judgement.beliefs is not None
            start = min(indexes)
            written = sorted(range(len(indexes)), key=indexes.__getitem__)
            moves, mended = confident_moves(
                judgement.beliefs, written, min_confidence, choices=choices
            )
            order[start : start + len(indexes)] = [indexes[k] for k in mended]
            for position, target, witness, confidence in moves:
                why = reason(units, kind, start + position, start + witness)
                findings.append(Finding(start + position, start + target, confidence, why))
        return Review(
            procedure=procedure,
            unit=kind,
            units=units,
            order=tuple(order),
            warnings=doubts,
            findings=tuple(sorted(findings, key=lambda finding: -finding.confidence)),
        )

    def _doubts(self, steps: Sequence[str]) -> tuple[str, ...]:
        if self.is_familiar(steps):
            return ()
        warnings.warn(UNFAMILIAR, EdgewiseWarning, stacklevel=1)
        return (UNFAMILIAR,)

    def _require_beliefs(self, action: str) -> None:
        if not self.has_beliefs:
            raise ModelError(
                f"{action} needs probabilities, and this model only scores neighbours; "
                "use the bundled model, or one trained with --method neural"
            )

    @cached_property
    def _extractors_met(self) -> set[str]:
        return set()

    def _note_extractor(self, name: str) -> None:
        trained_with = self.card.get("extractor")
        if trained_with and name != trained_with and name not in self._extractors_met:
            self._extractors_met.add(name)
            warnings.warn(
                f"the orderer was trained on events from extractor {trained_with}, but these come "
                f"from {name}; it may order them less well",
                EdgewiseWarning,
                stacklevel=1,
            )


def as_procedures(procedures: Iterable[Steps]) -> Iterator[Procedure]:
    """Each as a `Procedure`, lazily."""
    if isinstance(procedures, str | Procedure) or not isinstance(procedures, Iterable):
        raise ArgumentError("expected many procedures, such as edgewise.read(path) gives")
    return map(as_procedure, procedures)


def as_procedure(steps: Steps) -> Procedure:
    """A procedure from a list of steps, or from text as `edgewise order` would read it."""
    if isinstance(steps, Procedure):
        return steps
    if isinstance(steps, str):
        from edgewise.formats import read_text

        return read_text(steps)
    texts = tuple(steps) if isinstance(steps, Iterable) and not isinstance(steps, Mapping) else None
    if texts is None or not all(isinstance(text, str) for text in texts):
        raise ArgumentError("steps must be a Procedure, a list of strings or one string")
    return Procedure(texts)


def _graph(part: Part, order: Sequence[int], min_confidence: float) -> tuple[Precedence, ...]:
    indexes, beliefs = part.indexes, part.judgement.beliefs
    if beliefs is None:
        return ()
    local = {index: position for position, index in enumerate(indexes)}
    path = [local[index] for index in order if index in local]
    return tuple(
        Precedence(indexes[a], indexes[b], float(beliefs.before[a, b]))
        for a, b in confident_edges(beliefs.before, path, min_confidence)
    )


def _require_probability(min_confidence: float) -> None:
    if not 0 <= min_confidence <= 1:
        raise ArgumentError(f"min_confidence must be from 0 to 1, not {min_confidence}")
