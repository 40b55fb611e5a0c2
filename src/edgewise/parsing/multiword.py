"""Tokens that stand for several words, such as Portuguese "do" for "de o"."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

_CONTEXT = 2  # Letters of the stem that an ending may need in order to be reliable.
_MIN_TYPES = 3
_MIN_PRECISION = 0.7

Ending = tuple[int, Sequence[str]]  # How many letters to cut off, and the words that they spell.


@dataclass(frozen=True)
class Expander:
    """`known` maps a lower-cased token to its words; `endings` serve tokens never seen."""

    known: Mapping[str, Sequence[str]]
    endings: Mapping[str, Ending]

    def words(self, token: str) -> Sequence[str]:
        """The words of `token`, in its capitals."""
        key = _key(token)
        words = self.known.get(key) or self._by_ending(key)
        if len(words) == 1:
            return (token,)
        if len(key) == len(token) and key.startswith(words[0]):
            stem, rest = token[: len(words[0])], token[len(words[0]) :]
            if len(words) == 2 and _key(rest) == words[1]:
                return stem, rest
        else:
            stem = words[0].capitalize() if token[0].isupper() else words[0]
        return [word.upper() if token.isupper() else word for word in (stem, *words[1:])]

    def _by_ending(self, key: str) -> Sequence[str]:
        for start in range(1, len(key)):
            if ending := self.endings.get(key[start:]):
                return key[: -ending[0]], *ending[1]
        return (key,)

    @classmethod
    def train(cls, tokens: Iterable[tuple[str, Sequence[str]]]) -> "Expander":
        """Learn from every token of a treebank with its words, be they one or several."""
        readings: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        for token, words in tokens:
            readings[_key(token)][tuple(map(_key, words))] += 1
        usual = {token: counts.most_common(1)[0][0] for token, counts in readings.items()}

        support: Counter[tuple[str, int, tuple[str, ...]]] = Counter()
        for token, words in usual.items():
            cut = len(token) - len(words[0])
            if len(words) > 1 and cut > 0 and token.startswith(words[0]):
                for length in range(cut, min(cut + _CONTEXT + 1, len(token))):
                    support[token[-length:], cut, words[1:]] += 1
        types = Counter(token[start:] for token in usual for start in range(1, len(token)))
        endings = {
            suffix: (cut, words)
            for (suffix, cut, words), count in support.items()
            if count >= max(_MIN_TYPES, _MIN_PRECISION * types[suffix])
        }
        guess = cls({}, endings)._by_ending
        return cls(
            {token: words for token, words in usual.items() if words != guess(token)}, endings
        )


def _key(form: str) -> str:
    return form.lower().replace("’", "'")
