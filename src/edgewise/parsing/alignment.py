"""Which words of two analyses of one text stand for each other (Zeman et al. 2018).

Tokens match by their place among the text's characters, spaces aside. Where either side has a
multiword token, the words of the whole stretch match by their longest common subsequence.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from edgewise.core.errors import InputError
from edgewise.core.sentence import Sentence
from edgewise.parsing.lexicon import shared_prefix


class _Placed(NamedTuple):
    """A word, and the characters of its token."""

    form: str
    start: int
    end: int
    is_part: bool


def aligned_words(gold: Sequence[Sentence], other: Sequence[Sentence]) -> Iterator[tuple[int, int]]:
    """Pairs of a word's position among all those of `other`, and its twin's in `gold`."""
    _require_same_text(gold, other)
    ours, theirs = _placed(gold), _placed(other)
    i = j = 0
    while i < len(ours) and j < len(theirs):
        a, b = ours[i], theirs[j]
        if a.is_part or b.is_part:
            # A plain word that began earlier is no part of the stretch.
            i += not a.is_part and a.start < b.start
            j += not b.is_part and b.start < a.start
            i_end, j_end = _stretch(ours, theirs, i, j, a.end if a.is_part else b.end)
            for x, y in _common_subsequence(ours[i:i_end], theirs[j:j_end]):
                yield j + y, i + x
            i, j = i_end, j_end
        elif (a.start, a.end) == (b.start, b.end):
            yield j, i
            i, j = i + 1, j + 1
        elif a.start <= b.start:
            i += 1
        else:
            j += 1


def shared_sentences(gold: Sequence[Sentence], other: Sequence[Sentence]) -> int:
    """How many sentences begin and end alike in both."""
    ours, theirs = (
        set(pairwise(accumulate((len(_characters(s)) for s in side), initial=0)))
        for side in (gold, other)
    )
    return len(ours & theirs)


def _characters(sentence: Sentence) -> str:
    return "".join(sentence.text.split())


def _placed(sentences: Sequence[Sentence]) -> list[_Placed]:
    placed: list[_Placed] = []
    end = 0
    for sentence in sentences:
        for token in sentence.tokens():
            start, end = end, end + len("".join(token.form.split()))
            is_part = len(token.words) > 1
            placed += [_Placed(word.form.lower(), start, end, is_part) for word in token.words]
    return placed


def _stretch(
    ours: list[_Placed], theirs: list[_Placed], i: int, j: int, end: int
) -> tuple[int, int]:
    """Where each side leaves the run of overlapping multiword tokens that reaches `end`."""

    def is_inside(words: list[_Placed], at: int) -> bool:
        return at < len(words) and (
            words[at].start < end if words[at].is_part else words[at].end <= end
        )

    while is_inside(ours, i) or is_inside(theirs, j):
        if i < len(ours) and (j == len(theirs) or ours[i].start <= theirs[j].start):
            taken, i = ours[i], i + 1
        else:
            taken, j = theirs[j], j + 1
        if taken.is_part:
            end = max(end, taken.end)
    return i, j


def _common_subsequence(ours: list[_Placed], theirs: list[_Placed]) -> Iterator[tuple[int, int]]:
    longest = [[0] * (len(theirs) + 1) for _ in range(len(ours) + 1)]
    for i in reversed(range(len(ours))):
        for j in reversed(range(len(theirs))):
            is_equal = ours[i].form == theirs[j].form
            longest[i][j] = max(
                longest[i + 1][j + 1] + is_equal, longest[i + 1][j], longest[i][j + 1]
            )
    i = j = 0
    while i < len(ours) and j < len(theirs):
        if ours[i].form == theirs[j].form:
            yield i, j
            i, j = i + 1, j + 1
        elif longest[i][j] == longest[i + 1][j]:
            i += 1
        else:
            j += 1


def _require_same_text(gold: Sequence[Sentence], other: Sequence[Sentence]) -> None:
    texts = [_characters(sentence) for sentence in other]
    ours, theirs = "".join(map(_characters, gold)), "".join(texts)
    if ours != theirs:
        at = shared_prefix(ours, theirs)
        reached = sum(end <= at for end in accumulate(map(len, texts)))
        found, expected = (repr(t[at : at + 20]) if t[at:] else "nothing" for t in (theirs, ours))
        raise InputError(
            f"the predictions are of another text: {found} where the treebank has {expected}",
            other[min(reached, len(other) - 1)].source if other else None,
        )
