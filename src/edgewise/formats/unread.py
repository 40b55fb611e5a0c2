"""Records that are cut out of their file now and read later, perhaps by another process."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from edgewise.core import limits
from edgewise.core.errors import InputError, LimitError
from edgewise.core.procedure import Procedure
from edgewise.core.splitter import sentences

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Unread:
    """Finding where a record ends is quick, and making sense of it is not: `read` does that.

    `read` is picklable, and gives an error in the place of a procedure rather than raising it.
    """

    read: Callable[[], Iterable[Procedure | InputError]]


def finished(records: Iterable[T | Unread]) -> Iterator[T | Procedure | InputError]:
    """The records, with those that were left unread now read."""
    for record in records:
        if isinstance(record, Unread):
            yield from map(within_limits, record.read())
        else:
            yield record


def within_limits(record: Procedure | InputError) -> Procedure | InputError:
    """The record, or an error in its place if it is too large to work on."""
    if isinstance(record, InputError):
        return record
    steps, source = record.steps, record.source
    try:
        limits.check_size(steps, source)
        for step in steps:
            if len(step) > limits.MAX_SENTENCE_WORDS:
                longest = max((len(sentence.split()) for sentence in sentences(step)), default=0)
                limits.check_limit(longest, limits.MAX_SENTENCE_WORDS, "words a sentence", source)
    except LimitError as error:
        return error
    return record
