"""Procedures to and from the JSON records that `steps` and `events` write."""

import json
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, TypeVar

from edgewise.core.errors import InputError, Source
from edgewise.core.events import Argument, Event, Extraction, Linkage, SentenceSpan
from edgewise.core.procedure import Procedure, Section

T = TypeVar("T")
Record = dict[str, Any]

EVENTS_FORMAT = 1


def json_line(record: Mapping[str, object]) -> str:
    """A record as one line of JSON Lines, with its newline."""
    line = json.dumps(record, ensure_ascii=False)
    return line.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029") + "\n"


def identity(procedure: Procedure) -> Record:
    """The fields that open every command's record: `title`, `source`, and `id` if there is one."""
    record: Record = {"title": procedure.title, "source": _source_record(procedure.source)}
    if procedure.id is not None:
        record["id"] = procedure.id
    return record


def to_record(procedure: Procedure) -> Record:
    """The record of `steps`, or that of `events` if the procedure has been extracted."""
    record = identity(procedure) | {"steps": list(procedure.steps)}
    if procedure.sections:
        record["sections"] = [_fields(section) for section in procedure.sections]
    if procedure.ingredients:
        record["ingredients"] = list(procedure.ingredients)
    if (extraction := procedure.extraction) is not None:
        record["edgewise"] = {"format": EVENTS_FORMAT, "extractor": extraction.extractor}
        record["events"] = [
            _fields(event) | {"arguments": [_fields(argument) for argument in event.arguments]}
            for event in extraction.events
        ]
        record["sentences"] = [_fields(sentence) for sentence in extraction.sentences]
        record["linkages"] = [_fields(linkage) for linkage in extraction.linkages]
    return record


def error_record(error: InputError) -> Record:
    """What stands in the place of a record that cannot be used."""
    return {"source": _source_record(error.source), "error": error.cause}


def is_own(record: Mapping[str, object]) -> bool:
    """Whether edgewise wrote this record, so that its steps are to be taken as they stand."""
    source = record.get("source")
    has_our_source = isinstance(source, dict) and source.keys() == {"path", "line"}
    return (has_our_source and ("steps" in record or "error" in record)) or (
        "edgewise" in record and "events" in record
    )


def from_record(record: Mapping[str, Any], source: Source | None = None) -> Procedure:
    """The inverse of `to_record`, for a record that was found at `source`."""
    if "error" in record:
        raise InputError(f"stands for a record that could not be used: {record['error']}", source)
    try:
        steps = _strings(record, "steps")
        return Procedure(
            steps,
            _get(record, "title", str) if record.get("title") is not None else None,
            ingredients=_strings(record, "ingredients") if "ingredients" in record else (),
            sections=sections_of(record, len(steps)),
            id=record.get("id"),
            source=source,
            extraction=_extraction(record, steps) if "edgewise" in record else None,
        )
    except ValueError as error:
        cure = "write it again, or keep only its title and steps"
        raise InputError(f"damaged record: {error}; {cure}", source) from None


def sections_of(record: Mapping[str, Any], size: int) -> tuple[Section, ...]:
    """The record's `sections`. It is a ValueError if they do not cover `size` steps."""
    if not record.get("sections"):
        return ()
    sections = tuple(
        Section(_optional_text(item, "title"), _get(item, "start", int), _get(item, "end", int))
        for item in _get(record, "sections", list)
    )
    starts, ends = [section.start for section in sections], [section.end for section in sections]
    if [*starts, size] != [0, *ends] or any(a >= b for a, b in pairwise([*starts, size])):
        raise ValueError("its sections do not cover its steps")
    return sections


def _source_record(source: Source | None) -> Record | None:
    return None if source is None else _fields(source)


def _fields(value: Any) -> Record:
    return {name: getattr(value, name) for name in value.__slots__}


def _extraction(record: Mapping[str, Any], steps: tuple[str, ...]) -> Extraction:
    version = _get(record["edgewise"], "format", int)
    if version > EVENTS_FORMAT:
        raise ValueError(f"its events have format {version}, from a newer edgewise")
    sentences = tuple(SentenceSpan(*_span(item, steps)) for item in _get(record, "sentences", list))
    events = tuple(_event(item, steps, sentences) for item in _get(record, "events", list))
    linkages = tuple(
        Linkage(
            _get(item, "connective", str),
            _index(item, "head", len(events)),
            _index(item, "dependent", len(events)),
        )
        for item in _get(record, "linkages", list)
    )
    return Extraction(events, sentences, linkages, _get(record["edgewise"], "extractor", str))


def _event(item: Any, steps: tuple[str, ...], sentences: tuple[SentenceSpan, ...]) -> Event:
    step, start, end = _span(item, steps)
    sentence = _index(item, "sentence", len(sentences))
    if sentences[sentence].step != step:
        raise ValueError("an event and its sentence are in different steps")
    arguments = tuple(
        Argument(
            _get(part, "word", str),
            _optional_text(part, "preposition"),
            _get(part, "relation", str),
        )
        for part in _get(item, "arguments", list)
    )
    predicate, negated = _get(item, "predicate", str), _get(item, "negated", bool)
    return Event(predicate, arguments, negated, step, sentence, start, end)


def _span(item: Any, steps: tuple[str, ...]) -> tuple[int, int, int]:
    step = _index(item, "step", len(steps))
    end = _index(item, "end", len(steps[step]) + 1)
    return step, _index(item, "start", end + 1), end


def _index(item: Any, key: str, size: int) -> int:
    index = _get(item, key, int)
    if not 0 <= index < size:
        raise ValueError(f"'{key}' is out of range: {index}")
    return index


def _strings(item: Any, key: str) -> tuple[str, ...]:
    values = tuple(_get(item, key, list))
    if not all(isinstance(value, str) for value in values):
        raise ValueError(f"'{key}' should hold only strings")
    return values


def _optional_text(item: Any, key: str) -> str | None:
    return None if isinstance(item, dict) and item.get(key) is None else _get(item, key, str)


def _get(item: Any, key: str, kind: type[T]) -> T:
    value = item.get(key) if isinstance(item, dict) else None
    if type(value) is not kind:
        raise ValueError(f"'{key}' is missing or not of type {kind.__name__}")
    return value
