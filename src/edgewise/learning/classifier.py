"""A yes-or-no decision from named features, for the small choices around the big models."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from edgewise.core.arrays import Floats, Ints
from edgewise.learning.hashing import hash_text
from edgewise.learning.perceptron import Features, train_perceptron

_MARGIN = 5.0


@dataclass(frozen=True)
class Classifier:
    """Weights by the hash of a feature's name, so that a model file holds no source text."""

    weights: Mapping[int, float]

    def accepts(self, features: Iterable[str]) -> bool:
        return sum([self.weights.get(hash_text(feature), 0.0) for feature in features]) > 0

    def to_json(self) -> list[tuple[int, float]]:
        return list(self.weights.items())

    @classmethod
    def train(
        cls,
        examples: Iterable[tuple[Sequence[str], bool]],
        *,
        seed: int,
        description: str,
        passes: int = 6,
    ) -> "Classifier":
        indexes: dict[int, int] = {}
        encoded = [
            (np.array([indexes.setdefault(hash_text(name), len(indexes)) for name in names]), yes)
            for names, yes in examples
        ]
        weights = train_perceptron(
            _Decision(), encoded, len(indexes), passes=passes, seed=seed, description=description
        )
        rounded = ((key, round(float(weights[index]), 2)) for key, index in indexes.items())
        return cls({key: weight for key, weight in rounded if weight})


class _Decision:
    def decode(self, example: tuple[Ints, bool], weights: Floats) -> bool | None:
        indexes, yes = example
        score = weights[indexes].sum()
        return None if (score if yes else -score) > _MARGIN else not yes

    def correction(self, example: tuple[Ints, bool], predicted: bool) -> Features:
        indexes, yes = example
        return Features(indexes, np.full(len(indexes), 1 if yes else -1, np.float32))
