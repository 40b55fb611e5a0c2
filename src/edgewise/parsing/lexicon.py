"""What is known of a word before its context is read: spelling, cluster and usual tags."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from edgewise.core.arrays import Ints
from edgewise.core.sentence import Sentence
from edgewise.learning.hashing import hash_text

WORD_COLUMNS = (
    *("word", "shape", "usual"),
    *("prefix1", "prefix2", "prefix3", "prefix5"),
    *("suffix1", "suffix2", "suffix3", "suffix4"),
    *("cluster4", "cluster7", "cluster"),
    *("prefix4", "suffix5"),
    *("inner1", "inner2", "inner3"),  # Three letters, so many short of the end.
    "stem",  # The usual tags of the longest known word that opens this one.
    "skeleton",  # The last three letters with all vowels alike, as vowel harmony would have it.
)

_DIGITS = re.compile(r"[\d¼-¾⅐-⅞]+")
_REPEATS = re.compile(r"(.)\1+")
_PLAIN_PUNCTUATION = str.maketrans("’‘“”–—", "''\"\"--")
_VOWELS = re.compile("[aeiouı][\u0300-\u036f]*")
_LONGEST_STEM = 20
_MIN_COUNT = 3
_MIN_SHARE = 0.05


def normalize(form: str) -> str:
    """The spelling under which a word is counted: lower case, and every number a 0."""
    return _DIGITS.sub("0", form.lower().translate(_PLAIN_PUNCTUATION))


def shape(form: str) -> str:
    """Such as "Aa-0" for "Catch-22"."""
    classes = (
        "A" if char.isupper() else "a" if char.isalpha() else "0" if char.isnumeric() else char
        for char in form
    )
    return _REPEATS.sub(r"\1", "".join(classes))[:6]


def shared_prefix(one: str, other: str) -> int:
    """How many characters open both strings."""
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def recase(forms: Sequence[str]) -> Sequence[str]:
    """Undo ALL CAPS and Capitals On Every Word, where capitals say nothing about names."""
    if any(map(str.islower, forms)):
        return forms
    capitalised = sum(form.istitle() for form in forms)
    if capitalised < 5 and sum(form.isupper() and len(form) > 1 for form in forms) <= capitalised:
        return forms
    return [forms[0].capitalize(), *(form.lower() for form in forms[1:])]


class Lexicon:
    """`usual_tags` and Brown `clusters` are keyed by normalized spelling."""

    def __init__(self, usual_tags: Mapping[str, str], clusters: Mapping[str, str]) -> None:
        self.usual_tags = usual_tags
        self.clusters = clusters
        self._row = lru_cache(maxsize=100_000)(self._describe)

    @classmethod
    def of(cls, treebank: Sequence[Sentence], clusters: Mapping[str, str]) -> "Lexicon":
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in treebank:
            for word in sentence.words:
                if word.upos:
                    counts[normalize(word.form)][word.upos] += 1
        usual_tags = {
            word: " ".join(sorted(tag for tag in tags if tags[tag] >= _MIN_SHARE * tags.total()))
            for word, tags in counts.items()
            # Rare words stay out, so that training meets words without an entry too.
            if tags.total() >= _MIN_COUNT
        }
        return cls(usual_tags, clusters)

    def table(self, forms: Sequence[str]) -> Ints:
        """Hashed values by [word, column], for `WORD_COLUMNS`."""
        rows = bytearray().join(map(self._row, recase(forms)))
        return np.frombuffer(rows, np.int64).reshape(len(forms), len(WORD_COLUMNS))

    def _describe(self, form: str) -> bytes:
        word = normalize(form)
        cluster = self.clusters.get(word, "")
        stems = (word[:end] for end in range(min(len(word) - 1, _LONGEST_STEM), 2, -1))
        values = (
            *(word, shape(form), self.usual_tags.get(word, "")),
            *(word[:1], word[:2], word[:3], word[:5]),
            *(word[-1:], word[-2:], word[-3:], word[-4:]),
            *(cluster[:4], cluster[:7], cluster),
            *(word[:4], word[-5:], word[-4:-1], word[-5:-2], word[-6:-3]),
            next(filter(None, map(self.usual_tags.get, stems)), ""),
            _VOWELS.sub("V", unicodedata.normalize("NFD", word[-3:])),
        )
        return np.array([hash_text(value) for value in values], np.int64).tobytes()
