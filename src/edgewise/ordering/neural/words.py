"""Text as the network reads it: clauses of words, tied to the list of ingredients."""

import re
import sys
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from edgewise.core.arrays import Ints
from edgewise.core.events import Event

Words = tuple[str, ...]

# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]+|\d+(?:[./]\d+)?|[,;:(]")
_STEP_NUMBER = re.compile(r"\s*(?:step\s*\d+\s*[.):]?|\(?\d{1,3}[.)])\s+")
_SUFFIX = re.compile(r"(?<=...)(?:ies|ied|ing|es|ed|(?<!s)s|e|y)$")
_ASIDE = re.compile(r"\([^()]*\)")
_REMARK = re.compile(r"[,;]|--| to taste| for ")


def words_of(text: str) -> Words:
    """Lower-cased words, less a leading step number, which would give the answer away."""
    text = text.lower()
    if not text.isascii():
        text = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    number = _STEP_NUMBER.match(text)
    return tuple(map(sys.intern, _WORD.findall(text, number.end() if number else 0)))


def words_of_event(event: Event) -> Words:
    """An event as a terse clause: "not boil sauce in pan", "cheese melt"."""
    subjects = [str(a) for a in event.arguments if a.relation.startswith("nsubj")]
    others = [str(a) for a in event.arguments if not a.relation.startswith("nsubj")]
    return words_of(" ".join([*subjects, "not" * event.negated, event.predicate, *others]))


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """A key that "slice", "slices" and "sliced" share."""
    return re.sub(r"(.)\1$", r"\1", _SUFFIX.sub("", word))


class Vocabulary:
    """Numbers words, commonest first. Unknown words share a few numbers, by their endings."""

    ENDINGS = 256
    FUNCTION_WORDS = 16

    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        self.function_words = frozenset([*words[: self.FUNCTION_WORDS], *",;:("])
        self._codes = {word: self._code(word, k) for k, word in enumerate(words, self.ENDINGS)}

    @classmethod
    def of(cls, documents: Iterable[Iterable[str]], *, size: int) -> "Vocabulary":
        """The `size` commonest of the words that stand in three documents or more."""
        counts: Counter[str] = Counter()
        spread: Counter[str] = Counter()
        for words in map(list, documents):
            counts.update(words)
            spread.update(set(words))
        return cls([word for word, _ in counts.most_common() if spread[word] >= 3][:size])

    def extended(self, other: "Vocabulary") -> "Vocabulary":
        """With the words that only `other` has at the end, so that no number changes."""
        return Vocabulary(list(dict.fromkeys([*self.words, *other.words])))

    def __len__(self) -> int:
        return self.ENDINGS + len(self.words)

    def codes(self, words: Iterable[str]) -> tuple[Ints, Ints]:
        """The number of each word, and a hash of its stem, which is 0 for a function word."""
        packed = np.array([self._codes.get(word) or self._code(word) for word in words], np.int64)
        return packed >> 32, packed & 0xFFFFFFFF

    def _code(self, word: str, number: int | None = None) -> int:
        number = number or zlib.crc32(word[-3:].encode()) % self.ENDINGS
        return number << 32 | (word not in self.function_words and zlib.crc32(stem(word).encode()))


class Clause(NamedTuple):
    """A sentence or an event.

    `mentions` has, for each word, a number below `Ingredients.MENTIONS` that says where and how
    the list of ingredients has it (0: nowhere). `span` is the first and last ingredient named.
    """

    words: Words
    mentions: bytes
    span: tuple[int, int] | None = None

    @classmethod
    def bare(cls, words: Words) -> "Clause":
        return cls(words, bytes(len(words)))


class Ingredients:
    """Finds words in a list of ingredients, which cooks tend to write in order of use."""

    PLACES = 12
    MENTIONS = 1 + PLACES * 4

    def __init__(self, lines: Sequence[str]) -> None:
        self._count = len(lines)
        self._heads: dict[str, list[int]] = {}
        self._others: dict[str, list[int]] = {}
        self._phrases: dict[tuple[str, str], int] = {}
        for index, line in enumerate(lines):
            name = _REMARK.split(_ASIDE.sub(" ", line.lower()), maxsplit=1)[0]
            stems = [stem(word) for word in words_of(name) if len(word) > 2 and word.isalpha()]
            for position, key in enumerate(stems, 1):
                is_head = position == len(stems)
                (self._heads if is_head else self._others).setdefault(key, []).append(index)
            for phrase in pairwise(stems):
                self._phrases.setdefault(phrase, index)

    def clause(self, words: Words) -> Clause:
        """`words`, each with its place in the list."""
        if not self._count:
            return Clause.bare(words)
        mentions = bytearray(len(words))
        named = []
        previous = ""
        for position, key in enumerate(map(stem, words)):
            if lines := self._heads.get(key) or self._others.get(key):
                by_phrase = self._phrases.get((previous, key))  # "brown sugar", not just "sugar"
                index = lines[0] if by_phrase is None else by_phrase
                is_head, is_certain = key in self._heads, len(lines) == 1 or by_phrase is not None
                place = index * self.PLACES // self._count
                mentions[position] = 1 + 4 * place + 2 * is_head + is_certain
                if is_head:
                    named.append(index)
            previous = key
        return Clause(words, bytes(mentions), (min(named), max(named)) if named else None)
