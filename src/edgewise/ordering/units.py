"""What gets ordered: the steps, the sentences or the events of a procedure."""

import zlib
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, get_args

from edgewise.core.errors import ArgumentError
from edgewise.core.events import Event
from edgewise.core.procedure import Procedure
from edgewise.core.splitter import split_sentences

UnitKind = Literal["step", "sentence", "event"]
UNIT_KINDS: tuple[UnitKind, ...] = get_args(UnitKind)


@dataclass(frozen=True, slots=True)
class Unit:
    """A step, a sentence or an event, which stands at `steps[step][start:end]`.

    An event stands where its verb does. `events` is empty until the procedure is extracted.
    """

    text: str
    step: int
    start: int
    end: int
    events: tuple[Event, ...] = ()


def units_of(procedure: Procedure, kind: UnitKind) -> list[Unit]:
    """The units in written order. Events must have been extracted for `kind="event"`."""
    if kind not in UNIT_KINDS:
        raise ArgumentError(f"unit must be one of {', '.join(UNIT_KINDS)}, not {kind!r}")
    steps, extraction = procedure.steps, procedure.extraction
    if kind == "event":
        if extraction is None:
            raise ArgumentError("the procedure has no events yet; extract them first")
        return [Unit(str(e), e.step, e.start, e.end, (e,)) for e in extraction.events]

    if kind == "step":
        spans = [(step, 0, len(text)) for step, text in enumerate(steps)]
    elif extraction is None:
        spans = [(step, *span) for step, text in enumerate(steps) for span in split_sentences(text)]
    else:
        spans = [(span.step, span.start, span.end) for span in extraction.sentences]
    events: list[list[Event]] = [[] for _ in spans]
    for event in extraction.events if extraction else ():
        events[event.step if kind == "step" else event.sentence].append(event)
    return [
        Unit(steps[step][start:end], step, start, end, tuple(own))
        for (step, start, end), own in zip(spans, events, strict=True)
    ]


def sections_of(procedure: Procedure, units: Sequence[Unit]) -> list[range]:
    """The indexes of the units under each heading that has any."""
    if not procedure.sections:
        return [range(len(units))] if units else []
    section_of_step = [k for k, s in enumerate(procedure.sections) for _ in range(s.start, s.end)]
    runs = groupby(range(len(units)), lambda index: section_of_step[units[index].step])
    return [range(indexes[0], indexes[-1] + 1) for indexes in (list(run) for _, run in runs)]


def scrambled(units: Sequence[Unit]) -> list[int]:
    """An order that depends on what the units say, and not on where they stand.

    Models and decoders see units in this order, so no tie is ever broken by the written one.
    It follows a hash, since the alphabet would give away steps that are numbered.
    """

    def key(index: int) -> tuple[int, str, list[tuple[str, list[str]]]]:
        text, events = units[index].text, units[index].events
        parses = [(str(e), [argument.relation for argument in e.arguments]) for e in events]
        return zlib.crc32(text.encode(errors="surrogatepass")), text, parses

    return sorted(range(len(units)), key=key)


def match_in_order(items: Sequence[Hashable], originals: Sequence[Hashable]) -> list[int]:
    """The index in `originals` of each item. Equal ones are matched in order of appearance."""
    waiting: dict[Hashable, list[int]] = {}
    for index in reversed(range(len(originals))):
        waiting.setdefault(originals[index], []).append(index)
    matched = [waiting[item].pop() for item in items if waiting.get(item)]
    if not len(items) == len(matched) == len(originals):
        raise ArgumentError("the two orders do not hold the same units")
    return matched
