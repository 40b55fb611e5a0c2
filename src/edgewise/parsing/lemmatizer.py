"""Lemmas by lookup, and for new words by the edit that words with the same ending take."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from edgewise.core.sentence import Sentence
from edgewise.parsing.lexicon import shared_prefix

_LONGEST_ENDING = 5
_EDITS_AN_ENDING = 3

Edit = tuple[bool, int, str]  # Whether to lower the case, letters to cut off, letters to add.


class Lemmatizer:
    """Keys are "tag word" in `exceptions` and "tag ending" in `edits`, likeliest edit first.

    Of the edits that fit, one that gives a word of the `vocabulary` is preferred.
    """

    def __init__(
        self,
        exceptions: Mapping[str, str],
        edits: Mapping[str, Sequence[Edit]],
        vocabulary: Collection[str],
    ) -> None:
        self.exceptions = exceptions
        self.edits = edits
        self.vocabulary = frozenset(vocabulary)
        self.lemma = lru_cache(maxsize=100_000)(self._lemma)

    def _lemma(self, form: str, upos: str | None, xpos: str | None) -> str | None:
        """None if the treebank had no lemmas."""
        tag = f"{upos}/{xpos}"
        if lemma := self.exceptions.get(f"{tag} {form.lower()}"):
            return lemma
        guesses = list(self._guesses(form, tag))
        fallback = guesses[0] if guesses else form if self.edits else None
        return next((guess for guess in guesses if guess in self.vocabulary), fallback)

    def _guesses(self, form: str, tag: str) -> Iterator[str]:
        for ending in _endings(form):
            if len(ending) == 1 and form.lower() in self.vocabulary and form.islower():
                yield form  # A last letter is too little to cut a known lemma by: "add" is no "ad".
            for lowers, cut, added in self.edits.get(f"{tag} {ending}", ()):
                if cut < len(form):
                    yield (form.lower() if lowers else form)[: len(form) - cut] + added

    def to_json(self) -> list[Any]:
        return [self.exceptions, self.edits, sorted(self.vocabulary)]

    @classmethod
    def train(cls, treebank: Sequence[Sentence], more_lemmas: Collection[str] = ()) -> "Lemmatizer":
        seen: dict[tuple[str, str | None, str | None], Counter[str]] = defaultdict(Counter)
        for word in (word for sentence in treebank for word in sentence.words):
            if word.lemma:
                seen[word.form.lower(), word.upos, word.xpos][word.lemma] += 1
        usual = {key: lemmas.most_common(1)[0][0] for key, lemmas in seen.items()}

        counts: dict[str, Counter[Edit]] = defaultdict(Counter)
        for (form, upos, xpos), lemma in usual.items():
            shared = shared_prefix(form, lemma.lower())
            edit = (lemma == lemma.lower(), len(form) - shared, lemma[shared:])
            for ending in _endings(form):
                if len(ending) >= edit[1]:
                    counts[f"{upos}/{xpos} {ending}"][edit] += 1
        edits = {
            key: [
                edit
                for edit, n in found.most_common(_EDITS_AN_ENDING)
                if n >= max(2, found.total() / 10)
            ]
            for key, found in counts.items()
            if found.total() > 1
        }
        guesser = cls({}, edits, {*usual.values(), *more_lemmas})
        exceptions = {
            f"{upos}/{xpos} {form}": lemma
            for (form, upos, xpos), lemma in usual.items()
            if {guesser._lemma(spelling, upos, xpos) for spelling in (form, form.upper())}
            != {lemma}
        }
        return cls(exceptions, edits, guesser.vocabulary)


def _endings(form: str) -> list[str]:
    """Longest first, down to the empty one."""
    word = form.lower()
    return [word[start:] for start in range(max(len(word) - _LONGEST_ENDING, 1), len(word) + 1)]
