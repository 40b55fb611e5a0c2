"""What the Frequency features know of the reference corpus."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from edgewise.core import progress
from edgewise.core.arrays import Array, Floats, Ints
from edgewise.core.events import Event, Extraction
from edgewise.learning.modelfile import pack_json, unpack_json
from edgewise.ordering.paper.templates import event_type

BOUNDARY = 0
"""The type of the start and the finish: `linear` links every procedure into a ring through it."""

LINEAR = 0
"""The kind of link that joins each event to the next. The other kinds are connectives."""

# The columns of a table of links. The last three count the links of the same kind that share
# the first type, that share the second, and in all.
FIRST, SECOND, KIND, JOINT, FROM_FIRST, TO_SECOND, OF_KIND = range(7)


class Share(NamedTuple):
    """What one procedure adds to the counts: rows of (first, second, kind), and event types."""

    links: Ints
    types: Ints

    @property
    def ordinals(self) -> Floats:
        """The paper's i - m / 2, for the i-th of m events."""
        return np.arange(1, len(self.types) + 1) - len(self.types) / 2


NOTHING = Share(np.empty((0, 3), np.int64), np.empty(0, np.int64))


class Counts:
    """How often each pair of event types is linked in each way, and where each type stands.

    Types are numbered from 1, and all that the corpus lacks share the number after the last.
    `links` is sorted, and those from type t are the rows from `starts[t]` to `starts[t + 1]`.
    """

    def __init__(
        self,
        types: Sequence[Sequence[str]],
        connectives: Sequence[str],
        arrays: Mapping[str, Array],
    ) -> None:
        self._types = {(verb, word): number for number, (verb, word) in enumerate(types, 1)}
        self._kinds = {connective: number for number, connective in enumerate(connectives, 1)}
        self.type_count = len(types) + 2
        self.kind_count = len(connectives) + 1
        self.ordinal_sums = arrays["ordinal_sums"]
        self.occurrences = arrays["occurrences"]
        self.links = _with_totals(arrays["links"].astype(np.int64), self.kind_count)
        self.starts = np.searchsorted(self.links[:, FIRST], np.arange(self.type_count + 1))

    @classmethod
    def of(cls, extractions: Sequence[Extraction]) -> "Counts":
        """Count a corpus of one procedure or more."""
        types = list(dict.fromkeys(event_type(e) for one in extractions for e in one.events))
        connectives = sorted({link.connective for one in extractions for link in one.linkages})
        blank = {"links": np.empty((0, 4)), "ordinal_sums": np.empty(0), "occurrences": np.empty(0)}
        numbering = cls(types, connectives, blank)
        shares = [numbering.share(one) for one in progress.track(extractions, "Counting events")]

        shape = numbering.type_count, numbering.type_count, numbering.kind_count
        keys = np.ravel_multi_index(tuple(np.concatenate([one.links for one in shares]).T), shape)
        distinct, joint = np.unique(keys, return_counts=True)
        met = np.concatenate([one.types for one in shares])
        ordinals = np.concatenate([one.ordinals for one in shares])
        arrays = {
            "links": np.column_stack([*np.unravel_index(distinct, shape), joint]),
            "ordinal_sums": np.bincount(met, ordinals, numbering.type_count),
            "occurrences": np.bincount(met, minlength=numbering.type_count),
        }
        return cls(types, connectives, arrays)

    def types_of(self, events: Sequence[Event]) -> Ints:
        """The boundary's type, then each event's."""
        unknown = self.type_count - 1
        numbers = [self._types.get(event_type(event), unknown) for event in events]
        return np.array([BOUNDARY, *numbers], np.int64)

    def share(self, extraction: Extraction) -> Share:
        """The share of a procedure that is in the corpus."""
        if not extraction.events:
            return NOTHING
        ring = self.types_of(extraction.events)
        types = ring[1:].tolist()
        links = [
            (a, b, LINEAR) for a, b in zip([BOUNDARY, *types], [*types, BOUNDARY], strict=True)
        ]
        links += [
            (types[link.head], types[link.dependent], self._kinds[link.connective])
            for link in extraction.linkages
        ]
        return Share(np.array(links, np.int64), ring[1:])

    def to_arrays(self) -> dict[str, Array]:
        return {
            "types": pack_json(list(self._types)),
            "connectives": pack_json(list(self._kinds)),
            "links": self.links[:, :FROM_FIRST].astype(np.int32),
            "ordinal_sums": self.ordinal_sums,
            "occurrences": self.occurrences,
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> "Counts":
        return cls(unpack_json(arrays["types"]), unpack_json(arrays["connectives"]), arrays)


def _with_totals(links: Ints, kinds: int) -> Ints:
    totals = []
    for types in (links[:, FIRST], links[:, SECOND], 0):
        _, groups = np.unique(types * kinds + links[:, KIND], return_inverse=True)
        totals.append(np.bincount(groups, links[:, JOINT])[groups])
    return np.ascontiguousarray(np.column_stack([links, *totals]), np.int64)
