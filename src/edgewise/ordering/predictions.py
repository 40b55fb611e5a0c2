"""Another system's orders, in the format of `order --format json`, as trials."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from edgewise.core.errors import ArgumentError, InputError, Source
from edgewise.core.procedure import Procedure
from edgewise.core.shuffling import shuffled
from edgewise.formats.files import StrPath, open_documents
from edgewise.ordering.evaluation import Trial
from edgewise.ordering.metrics import ranks
from edgewise.ordering.units import UnitKind, units_of


class Prediction(NamedTuple):
    record: Mapping[str, Any]
    source: Source | None = None


def read_predictions(path: StrPath) -> Iterator[Prediction]:
    """The records of a JSON Lines file, less those that stand for unreadable input."""
    for document in open_documents([path], None):
        if isinstance(document, InputError):
            raise document
        for number, line in enumerate(document.lines(), 1):
            if not line.strip():
                continue
            try:
                record = json.loads(line)
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                cause = "not a JSON object; predictions are in the format of order --format json"
                raise InputError(cause, document.at(number))
            if "error" not in record:
                yield Prediction(record, document.at(number))


def trials_of(
    predictions: Iterable[Prediction],
    procedures: Iterable[Procedure],
    kind: UnitKind,
    shuffle: int | None = None,
) -> list[Trial]:
    """Pair predictions with procedures, which must come in the same order.

    A prediction's `steps` are matched to the units by their text. Failing those, its `order`
    indexes the units as written, or as `steps --shuffle` gave them for the seed `shuffle`.
    """
    predictions, procedures = list(predictions), list(procedures)
    if len(predictions) != len(procedures):
        raise InputError(
            f"{len(predictions):,} predictions for {len(procedures):,} procedures; "
            "give one for each, in the same order",
            Source(predictions[0].source.path) if predictions and predictions[0].source else None,
        )
    return [_trial(*pair, kind, shuffle) for pair in zip(predictions, procedures, strict=True)]


def _trial(
    prediction: Prediction, procedure: Procedure, kind: UnitKind, shuffle: int | None
) -> Trial:
    record, source = prediction
    where = procedure.source or procedure.title or "its procedure"
    gold = [unit.text for unit in units_of(procedure, kind)]
    if "steps" in record:
        texts = record["steps"]
        if not _is_list_of(texts, str):
            raise InputError("'steps' should be a list of strings", source)
    else:
        order = record.get("order", "")
        if not _is_list_of(order, int) or sorted(order) != list(range(len(gold))):
            cause = f"needs 'steps', or an 'order' with each of the {len(gold)} {kind}s of {where}"
            raise InputError(cause, source)
        given = units_of(procedure if shuffle is None else shuffled(procedure, shuffle), kind)
        texts = [given[index].text for index in order]
    try:
        return Trial(ranks(texts, gold))
    except ArgumentError:
        cause = f"its steps are not the {kind}s of {where}; check --unit and the order of records"
        raise InputError(cause, source) from None


def _is_list_of(value: object, kind: type) -> bool:
    return isinstance(value, list) and all(type(item) is kind for item in value)
