"""What to train, how long and how hard, by the size of the corpus."""

import math
from dataclasses import dataclass, field, replace

from edgewise.ordering.defaults import SMALL_CORPUS
from edgewise.ordering.neural.network import Shape

_LARGE_CORPUS = 20_000


@dataclass(frozen=True)
class Plan:
    """`members` networks are trained apart, and their logits are averaged.

    `thinning` is the share of examples that lose some of their steps; with any, long ones all do.
    """

    epochs: int
    shape: Shape = field(default_factory=Shape)
    members: int = 1
    batches_an_update: int = 3
    matrix_rate: float = 0.015
    table_rate: float = 0.02
    weight_decay: float = 0.04
    word_scale: float = 0.2
    dropout: float = 0.0
    word_dropout: float = 0.08
    thinning: float = 0.0
    half_precision: bool = False

    @classmethod
    def for_corpus(cls, documents: int, epochs: int | None, *, may_halve: bool) -> "Plan":
        """The less there is to learn from, the more passes and the more noise."""
        if documents >= _LARGE_CORPUS:
            return cls(epochs or 6, half_precision=may_halve)
        if documents >= SMALL_CORPUS:
            return cls(epochs or 10, batches_an_update=1, word_dropout=0.15, thinning=0.2)
        return cls(
            epochs or min(30, 10 + 6_000 // documents),
            Shape(word=48, window=128, clause=64, pair=32, layers=1, heads=4),
            members=4,
            batches_an_update=1,
            matrix_rate=0.01,
            weight_decay=0.1,
            word_scale=0.04,
            dropout=0.1,
            word_dropout=0.25,
            thinning=0.6,
        )

    def for_events(self) -> "Plan":
        """Events need fewer passes, since their networks start from what text has taught."""
        return replace(self, epochs=math.ceil(self.epochs / 3))

    def for_adapting(self, shape: Shape, epochs: int | None) -> "Plan":
        """Shorter and gentler, for networks that have been trained on other text."""
        return replace(
            self,
            epochs=epochs or max(2, self.epochs // 3),
            shape=shape,
            matrix_rate=0.005,
            table_rate=0.007,
            weight_decay=0.04,
            dropout=0,
        )
