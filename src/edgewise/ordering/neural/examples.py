"""Training examples: each pass shows a procedure in a new way."""

import random
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from edgewise.ordering.neural.features import Example, View
from edgewise.ordering.neural.words import Clause, Words

_LONGEST = 36  # clauses; a longer procedure gives a stretch of itself
_ABRIDGED = 30  # clauses, on average
_CLAUSES_A_BATCH = 512


class Document(NamedTuple):
    """A procedure's clauses in their true order, step by step."""

    steps: Sequence[Sequence[Clause]]
    title: Words

    @property
    def clauses(self) -> list[Clause]:
        return [clause for step in self.steps for clause in step]

    @property
    def words(self) -> Words:
        return tuple(word for clause in self.clauses for word in clause.words)


def batches(
    documents: Sequence[Document], rng: random.Random, thinning: float = 0
) -> list[list[Example]]:
    """One pass, in batches whose examples have one size and so need no padding."""
    by_size: dict[int, list[Example]] = {}
    for document in documents:
        shown = _thinned(document, rng) if thinning and rng.random() < thinning else document
        for example in _examples(_abridged(shown, rng) if thinning else shown, rng):
            by_size.setdefault(example.size, []).append(example)
    result = []
    for size, examples in by_size.items():
        rng.shuffle(examples)
        count = max(1, _CLAUSES_A_BATCH // size)
        if len(examples) > 2 * count:  # Each new shape of batch costs torch a compilation.
            examples += examples[: -len(examples) % count]
        result += [examples[start : start + count] for start in range(0, len(examples), count)]
    rng.shuffle(result)
    return result


def held_out_examples(documents: Sequence[Document]) -> dict[View, list[Example]]:
    """Examples to calibrate on, in each view that users can ask for."""
    rng = random.Random(0)
    clauses = [
        Example([[clause] for clause in document.clauses[:_LONGEST]], document.title, View.CLAUSES)
        for document in documents
    ]
    steps = [
        Example(document.steps, document.title, View.STEPS)
        for document in documents
        if 2 <= len(document.steps) < len(document.clauses) <= 2 * _LONGEST
    ]
    excerpts = [_excerpt(document, rng) for document in documents for _ in range(2)]
    return {View.CLAUSES: clauses, View.STEPS: steps or clauses, View.EXCERPT: excerpts}


def _thinned(document: Document, rng: random.Random) -> Document:
    """With some steps gone, a procedure is harder to learn by heart."""
    share = rng.uniform(0.4, 0.9)
    steps = [step for step in document.steps if rng.random() < share]
    return document._replace(steps=steps) if len(steps) >= 2 else document


def _abridged(document: Document, rng: random.Random) -> Document:
    """Steps from all over a long procedure, which teach more of its outline than a stretch does."""
    steps, size = document.steps, len(document.clauses)
    if size <= _LONGEST or len(steps) <= 2:
        return document
    kept = rng.sample(range(len(steps)), max(2, len(steps) * _ABRIDGED // size))
    return document._replace(steps=[steps[index] for index in sorted(kept)])


def _excerpt(document: Document, rng: random.Random) -> Example:
    """Two clauses with no context, as `ask` gets them."""
    clauses = document.clauses
    chosen = sorted(rng.sample(range(len(clauses)), 2))
    is_terse = rng.random() < 0.5  # People ask in a few words: "fry the onion".
    texts = [clauses[k].words[: rng.randint(3, 5) if is_terse else None] for k in chosen]
    return Example([[Clause.bare(words)] for words in texts], (), View.EXCERPT)


def _examples(document: Document, rng: random.Random) -> Iterator[Example]:
    units, view = _cut(document, rng)
    title = document.title
    # Users often bring the steps alone.
    if rng.random() < 0.25:
        units = [[Clause.bare(clause.words) for clause in unit] for unit in units]
        title = title if rng.random() < 0.4 else ()
    yield Example(units, title, view)
    if rng.random() < 0.5:
        yield _excerpt(document, rng)


def _cut(document: Document, rng: random.Random) -> tuple[Sequence[Sequence[Clause]], View]:
    clauses = document.clauses
    # A section is ordered alone, so now and then a stretch stands for one.
    most = _LONGEST if rng.random() > 0.04 else rng.randint(3, 12)
    if len(clauses) > most:
        start = rng.randrange(len(clauses) - most + 1)
        clauses = clauses[start : start + most]
    elif 3 <= len(document.steps) < len(clauses) and rng.random() < 0.4:
        return document.steps, View.STEPS
    if len(document.steps) < len(clauses) >= 6 and rng.random() < 0.35:
        cuts = sorted(rng.sample(range(1, len(clauses)), len(clauses) // 2))
        return [clauses[a:b] for a, b in pairwise([0, *cuts, len(clauses)])], View.RUNS
    return [[clause] for clause in clauses], View.CLAUSES
