"""The arrays that the network takes. Nothing in them tells the order of the units."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from edgewise.core.arrays import Bools, Ints
from edgewise.ordering.neural.words import Clause, Ingredients, Vocabulary, Words

_POSITIONS = 8  # of a word in its clause
_REPEATS = 5  # clauses that have the word
_DEPTHS = 4  # of a clause from either end of its unit
_OFFSETS = 3  # between two clauses of a unit
_GAPS = 5  # between two places in the list of ingredients
_MOST_LINKED = 10  # A word in more clauses than this links none, which bounds the cost.


class View(IntEnum):
    """What the units are."""

    CLAUSES = 0  # one sentence or event each
    STEPS = 1  # as the author cut them
    RUNS = 2  # sentences cut into steps at random, for more to learn from
    EXCERPT = 3  # a few clauses out of context

    @classmethod
    def of(cls, units: Sequence[Sequence[Clause]]) -> "View":
        """The view of a procedure as it was written."""
        return cls.STEPS if any(len(unit) > 1 for unit in units) else cls.CLAUSES


WORD_CUES = Ingredients.MENTIONS + _POSITIONS * _REPEATS * 2
ROLES = len(View) * (_DEPTHS**2 + 1)
_STRUCTURES = 2 * _OFFSETS + 4
_GAP_KINDS = 2 * _GAPS + 4
RELATIONS = _STRUCTURES + 2 * _GAP_KINDS


class Example(NamedTuple):
    """Units to order, each of one clause or more."""

    units: Sequence[Sequence[Clause]]
    title: Words
    view: View

    @property
    def size(self) -> int:
        """The number of clauses, of which the title is the first."""
        return 1 + sum(map(len, self.units))

    @property
    def clauses(self) -> list[Clause]:
        return [Clause.bare(self.title), *(clause for unit in self.units for clause in unit)]


class Batch(NamedTuple):
    """B examples of N clauses each, with T words, L links and at most U units in all.

    The title counts as unit 0, and stands for the start and the finish.
    """

    words: Any  # [T]
    cues: Any  # [T, 2] a word's mention; its position, repeats and presence in the title
    neighbours: Any  # [2, T, 1] 1 where the word has one to its left; to its right
    clause_of_word: Any  # [T] below B * N, which itself marks padding
    word_weights: Any  # [B * N, 1]
    roles: Any  # [B * N] the view, and a clause's place in its unit
    relations: Any  # [B * N * N, 3] place in a shared unit; gaps between ingredients named
    links: Any  # [3, L] a word, the same word in another clause, and their pair below B * N * N
    fellows: Any  # [B, N, N] pools the clauses that share a unit
    members: Any  # [B, U, N] averages over the clauses of a unit
    openers: Any  # [B, U, N] picks its first clause
    closers: Any  # [B, U, N] picks its last clause


def encode(examples: Sequence[Example], vocabulary: Vocabulary, *, multiple: int = 1) -> Batch:
    """The batch of `examples`, which have one size. Words are padded to a `multiple`."""
    size = examples[0].size
    clauses = [clause for example in examples for clause in example.clauses]
    counts = np.array([len(clause.words) for clause in clauses])
    padding = Clause.bare((",",) * int(-counts.sum() % multiple))
    padded, padded_counts = [*clauses, padding], np.append(counts, len(padding.words))

    words, stems = vocabulary.codes([word for clause in padded for word in clause.words])
    mentions = np.frombuffer(b"".join([clause.mentions for clause in padded]), np.uint8)
    clause_of_word = np.repeat(np.arange(len(padded)), padded_counts)
    position = _counting(padded_counts)
    repeats, in_title, links = _repetitions(stems, clause_of_word, size)
    cue = (np.minimum(position, _POSITIONS - 1) * _REPEATS + repeats) * 2 + in_title
    neighbours = [position > 0, position < padded_counts[clause_of_word] - 1]

    unit, depth, height = np.array([_layout(example) for example in examples]).transpose(2, 0, 1)
    members = (unit[:, None, :] == np.arange(unit.max() + 1)[:, None]).astype(np.float32)
    fellows = (unit[:, None, :] == unit[:, :, None]).astype(np.float32)
    place = np.minimum(depth, _DEPTHS - 1) * _DEPTHS + np.minimum(height, _DEPTHS - 1)
    views = np.array([[example.view] for example in examples])
    spans = np.array([clause.span or (-1, -1) for clause in clauses]).reshape(-1, size, 2)
    return Batch(
        words=words,
        cues=np.stack([mentions, Ingredients.MENTIONS + cue], axis=1),
        neighbours=np.array(neighbours, np.float32)[..., None],
        clause_of_word=clause_of_word,
        word_weights=np.maximum(counts, 1).astype(np.float32)[:, None] ** -0.5,
        roles=(np.where(unit == 0, 0, 1 + place) * len(View) + views).ravel(),
        relations=_relations(unit, depth, spans),
        links=links,
        fellows=fellows / fellows.sum(-1, keepdims=True),
        members=members / np.maximum(members.sum(-1, keepdims=True), 1),
        openers=members * (depth == 0)[:, None, :],
        closers=members * (height == 0)[:, None, :],
    )


def _repetitions(stems: Ints, clause_of_word: Ints, size: int) -> tuple[Ints, Bools, Ints]:
    """For each word, how many other clauses have its stem and if the title does; and the links."""
    content = np.flatnonzero(stems)
    example, clause = np.divmod(clause_of_word[content], size)
    # A use is a stem in a clause. Sorted, those of one stem in one example make a group.
    uses, first_word, use_of_word = np.unique(
        (example << 32 | stems[content]) * size + clause, return_index=True, return_inverse=True
    )
    groups, clause_of_use = np.divmod(uses, size)
    start = groups.searchsorted(groups)
    spread = groups.searchsorted(groups, side="right") - start

    repeats, in_title = np.zeros(len(stems), np.int64), np.zeros(len(stems), bool)
    repeats[content] = np.minimum(spread, _REPEATS)[use_of_word] - 1
    in_title[content] = (clause_of_use[start] == 0)[use_of_word]

    partners = np.where(spread <= _MOST_LINKED, spread - 1, 0)
    use = np.repeat(np.arange(len(uses)), partners)
    other = start[use] + _counting(partners)
    other += other >= use
    word, twin = content[first_word[use]], content[first_word[other]]
    pair = clause_of_word[word] * size + clause_of_use[other]
    return repeats, in_title, np.array([word, twin, pair])


def _counting(lengths: Ints) -> Ints:
    """0, 1, 2 and so on, starting again after each of `lengths`."""
    starts: Ints = np.repeat(lengths.cumsum() - lengths, lengths)
    return np.arange(len(starts)) - starts


def _layout(example: Example) -> list[tuple[int, int, int]]:
    """Each clause's unit, and how many clauses of that unit stand before it and after it."""
    sizes = [1, *map(len, example.units)]
    return [(unit, k, size - 1 - k) for unit, size in enumerate(sizes) for k in range(size)]


def _relations(unit: Ints, depth: Ints, spans: Ints) -> Ints:
    offset = _OFFSETS + _clipped(depth[:, None, :] - depth[:, :, None], _OFFSETS)
    structure = np.where(unit[:, None, :] == unit[:, :, None], offset, 2 * _OFFSETS + 1)
    structure[:, 0, 1:] += 1
    structure[:, 1:, 0] += 2

    first, last = spans[..., 0], spans[..., 1]
    unnamed = (first < 0)[:, :, None] + 2 * (first < 0)[:, None, :]
    gaps = [
        np.where(unnamed, 2 * _GAPS + unnamed, _GAPS + _clipped(gap, _GAPS))
        for gap in (last[:, None, :] - last[:, :, None], first[:, None, :] - last[:, :, None])
    ]
    kinds = [structure, _STRUCTURES + gaps[0], _STRUCTURES + _GAP_KINDS + gaps[1]]
    return np.stack(kinds, axis=-1).reshape(-1, 3)


def _clipped(values: Ints, bound: int) -> Ints:
    return np.minimum(np.maximum(values, -bound), bound)
