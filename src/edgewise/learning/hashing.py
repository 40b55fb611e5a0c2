"""Feature templates over tables of hashed values, and the weight tables that they index.

A template such as "head.word head+1.tag dep.tag" hashes to the sum of its terms, each scaled by
an odd number of its own. So each role's share is computed once a word, and a feature of a pair
of words costs one addition and one scramble.
"""

import re
import zlib
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from edgewise.core.arrays import Array, Floats, Ints
from edgewise.core.jit import float_kernel, kernel

_TERM = re.compile(r"(?P<role>[a-z]+)(?P<offset>[+-]\d+)?\.(?P<column>\w+)")
_BEFORE_START, _AFTER_END = -101, -103
_OFFSET = 128


def hash_text(text: str) -> int:
    """A hash that is the same in every process and release."""
    return zlib.crc32(text.encode(errors="replace"))


class Share:
    """The terms of some templates that speak of one role, such as "head"."""

    def __init__(self, templates: Sequence[str], role: str, columns: Sequence[str]) -> None:
        terms = [
            (
                index,
                int(term["offset"] or 0),
                columns.index(term["column"]),
                _odd(template, term[0]),
            )
            for index, template in enumerate(templates)
            for term in _TERM.finditer(template)
            if term["role"] == role
        ]
        self.terms = np.array(terms, np.int64).reshape(-1, 4)
        self.seeds = np.array([_odd(template, role) for template in templates], np.int64)

    def of(self, table: Ints) -> Ints:
        """From a table of [row, column] values to this role's share of each [row, template]."""
        return _shares(table, self.terms, self.seeds)


def _odd(*names: str) -> int:
    digest = blake2b("/".join(names).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little", signed=True) | 1


@kernel
def _shares(table: Ints, terms: Ints, seeds: Ints) -> Ints:
    rows = len(table)
    shares = np.empty((rows, len(seeds)), np.int64)
    for row in range(rows):
        for template in range(len(seeds)):
            shares[row, template] = seeds[template]
    for term in range(len(terms)):
        target, column = np.uint64(terms[term, 0]), np.uint64(terms[term, 2])
        offset, factor = terms[term, 1], terms[term, 3]
        for row in range(rows):
            if 0 <= row + offset < rows:
                value = table[np.uint64(row + offset), column]
            else:
                value = _BEFORE_START if offset < 0 else _AFTER_END
            shares[row, target] += value * factor
    return shares


@kernel
def slot(feature: int, table_size: int) -> int:
    """Where a hashed feature's weights begin, in a table that `table_size_for` measured."""
    scrambled = (feature ^ (feature >> 31)) * 0x2545F4914F6CDD1D
    return (((scrambled >> 32) & 0xFFFFFFFF) * (table_size - MAX_WIDTH)) >> 32


MAX_WIDTH = 1024
"""The most classes that a feature can have weights for. They lie side by side from its slot."""


def table_size_for(expected_weights: int, largest: int) -> int:
    """A table roomy enough for few collisions, yet small when there is little to learn."""
    return min(max(expected_weights, 1 << 14), largest) + MAX_WIDTH


@float_kernel
def add_rows(scores: Floats, weights: Array, features: Ints) -> None:
    """Add each feature's weight for every class."""
    # Four rows at a time let their cache misses overlap. Unsigned indexes spare the check for
    # wraparound, which would stop vectorisation.
    whole = len(features) - len(features) % 4
    for at in range(0, whole, 4):
        a, b = _row(features[at], weights), _row(features[at + 1], weights)
        c, d = _row(features[at + 2], weights), _row(features[at + 3], weights)
        for index in range(np.uint64(len(scores))):
            pair = np.float32(weights[a + index]) + np.float32(weights[b + index])
            scores[index] += pair + np.float32(weights[c + index]) + np.float32(weights[d + index])
    for at in range(whole, len(features)):
        a = _row(features[at], weights)
        for index in range(np.uint64(len(scores))):
            scores[index] += np.float32(weights[a + index])


@kernel
def _row(feature: int, weights: Array) -> np.uint64:
    return np.uint64(slot(feature, len(weights)))


class Weights(NamedTuple):
    """Trained weights rounded to 16-bit steps, small on disk and in cache: `value * scale`."""

    values: Array
    scale: float

    @classmethod
    def quantize(cls, weights: Floats) -> "Weights":
        scale = max(1.0, float(np.abs(weights).max()) / np.iinfo(np.int16).max)
        return cls(np.rint(weights / scale).astype(np.int16), scale)

    def pack(self) -> Array:
        # Offset, nearly all high bytes are zero; apart from the low ones, they compress to nothing.
        planes = (self.values + _OFFSET).astype("<i2").view(np.uint8).reshape(-1, 2).T
        content = np.array(self.scale, "<f8").tobytes() + planes.tobytes()
        return np.frombuffer(zlib.compress(content), np.uint8)

    @classmethod
    def unpack(cls, packed: Array) -> "Weights":
        content = zlib.decompress(packed.tobytes())
        low, high = np.frombuffer(content, np.uint8, offset=8).reshape(2, -1).astype(np.int16)
        return cls((high << 8 | low) - _OFFSET, float(np.frombuffer(content, "<f8", 1)[0]))
