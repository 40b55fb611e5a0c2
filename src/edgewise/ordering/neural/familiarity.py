"""Whether a text is like the training data, by how surprising its words are there."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from edgewise.ordering.neural.words import Vocabulary, Words

_USUAL_SHARE = 0.995
_SLACK = 6.0  # About one rare word, which would otherwise condemn a short text.


@dataclass(frozen=True)
class Familiarity:
    """Surprisals in nats. That of a function word is 0, which leaves it out of the mean."""

    surprisals: Mapping[str, float]
    of_unknown: float
    limit: float = math.inf

    @classmethod
    def of(
        cls, training: Iterable[Words], held_out: Iterable[Words], vocabulary: Vocabulary
    ) -> "Familiarity":
        """Word frequencies from `training`, and a limit that nearly all of `held_out` keep."""
        counts = Counter(word for words in training for word in words)
        log_total = math.log(counts.total() + 1)
        surprisals = {
            word: round(log_total - math.log(counts[word]), 2) for word in vocabulary.words
        }
        model = cls(surprisals | dict.fromkeys(vocabulary.function_words, 0.0), log_total)
        means = [np.mean(costs) for words in held_out if (costs := model._costs(words))]
        return replace(model, limit=float(np.quantile(means, _USUAL_SHARE))) if means else model

    def accepts(self, words: Words) -> bool:
        costs = self._costs(words)
        if not costs:
            return not words or any(map(str.isalpha, words))
        return math.fsum(costs) <= self.limit * len(costs) + _SLACK

    def _costs(self, words: Words) -> list[float]:
        costs = (self.surprisals.get(word, self.of_unknown) for word in words if word.isalpha())
        return [cost for cost in costs if cost]
