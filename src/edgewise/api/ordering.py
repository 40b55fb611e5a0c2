"""Order, check, ask and evaluate, with the bundled orderer unless another is given."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

from edgewise.api.models import StrPath, load_orderer, load_parser
from edgewise.core import progress
from edgewise.core.errors import ArgumentError
from edgewise.core.executor import Workers, map_batches
from edgewise.core.procedure import Procedure
from edgewise.ordering.orderer import CheckOptions, Orderer, OrderOptions, Steps, as_procedures
from edgewise.ordering.results import Answer, Ordering, Review
from edgewise.ordering.search import Decoder
from edgewise.ordering.units import UnitKind

if TYPE_CHECKING:
    from edgewise.ordering.evaluation import Evaluation, Trial
    from edgewise.parsing import Parser


def order(
    steps: Steps, *, model: Orderer | StrPath | None = None, **options: Unpack[OrderOptions]
) -> Ordering:
    """The best order of `steps`: a list of strings, a text or a `Procedure`.

    The options are those of `Orderer.order_all`.
    """
    return _orderer(model).order(steps, **options)


def check(
    steps: Steps, *, model: Orderer | StrPath | None = None, **options: Unpack[CheckOptions]
) -> Review:
    """Which of `steps` are out of place. The options are those of `Orderer.check_all`."""
    return _orderer(model).check(steps, **options)


def ask(one: str, other: str, *, model: Orderer | StrPath | None = None) -> Answer:
    """Which of two actions comes first, and how surely."""
    return _orderer(model).ask(one, other)


def evaluate_orderer(
    procedures: Iterable[Steps],
    *,
    model: Orderer | StrPath | None = None,
    unit: UnitKind = "step",
    seen: Iterable[Steps] | None = None,
    min_units: int = 2,
    intervals: bool = False,
    predictions: StrPath | None = None,
    shuffle: int | None = None,
    decoder: Decoder | None = None,
    time_limit: float | None = None,
    parser: "Parser | StrPath | None" = None,
    workers: Workers | None = None,
) -> "Evaluation":
    """Order each of `procedures` afresh, and score the result against the written order.

    `seen` is the training data, by which the figures are split. `predictions` is a file of another
    system's orders to score instead, made from the output of `steps --shuffle` if `shuffle` gives
    that seed.
    """
    from edgewise.ordering.duplicates import are_seen
    from edgewise.ordering.evaluation import evaluate
    from edgewise.ordering.predictions import read_predictions, trials_of

    if predictions is not None and model is not None:
        raise ArgumentError("give a model or predictions, not both")
    if predictions is None and shuffle is not None:
        raise ArgumentError(
            "a shuffle seed goes with predictions; a model's input is always shuffled"
        )
    gold = list(as_procedures(procedures))
    flags = None
    if seen is not None:
        flags = are_seen(gold, progress.track(as_procedures(seen), "Reading the training data"))
    if predictions is None:
        work = partial(_trials, model, parser, unit=unit, decoder=decoder, time_limit=time_limit)
        results = list(progress.track(map_batches(work, gold, workers), "Ordering", len(gold)))
    else:
        units = with_events(gold, parser, workers) if unit == "event" else gold
        results = trials_of(read_predictions(predictions), units, unit, shuffle)
    return evaluate(results, seen=flags, intervals=intervals, min_units=min_units)


def with_events(
    procedures: Iterable[Procedure], parser: "Parser | StrPath | None", workers: Workers | None
) -> Iterator[Procedure]:
    """The procedures, with events. Only those that lack them go to the workers."""
    procedures = list(procedures)
    bare = (procedure for procedure in procedures if procedure.extraction is None)
    extracted = map_batches(partial(_extract, parser), bare, workers)
    try:
        yield from (one if one.extraction else next(extracted) for one in procedures)
    finally:
        extracted.close()


def _extract(parser: "Parser | StrPath | None", procedures: list[Procedure]) -> Iterator[Procedure]:
    from edgewise.extraction import Extractor

    return Extractor(_parser(parser)).extract_all(procedures)


def _trials(
    model: Orderer | StrPath | None,
    parser: "Parser | StrPath | None",
    procedures: list[Procedure],
    **options: Any,
) -> "Iterator[Trial]":
    from edgewise.ordering.evaluation import trials

    return trials(_orderer(model), procedures, parser=_parser(parser), **options)


def _orderer(model: Orderer | StrPath | None) -> Orderer:
    return model if isinstance(model, Orderer) else load_orderer(model)


def _parser(parser: "Parser | StrPath | None") -> "Parser | None":
    """None stays None, so that the bundled parser is loaded only if it is needed."""
    return load_parser(parser) if isinstance(parser, str | os.PathLike) else parser
