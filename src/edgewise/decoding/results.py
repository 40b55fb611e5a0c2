"""What the decoders return."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Order:
    """The indexes of the units, first to last. `optimal` is true only when that is proved."""

    order: tuple[int, ...]
    score: float
    optimal: bool = False


@dataclass(frozen=True, slots=True)
class Tree:
    """`heads[k]` and `labels[k]` belong to node `k + 1`, as in CoNLL-U. Node 0 is the root.

    `labels` is None if the scores had none. `rounds` counts the ILP's solves, and `fired` holds
    the positions in `constraints` of those that some tree broke on the way to this one.
    """

    heads: tuple[int, ...]
    labels: tuple[int, ...] | None
    score: float
    optimal: bool = False
    rounds: int = field(default=0, compare=False)
    fired: tuple[int, ...] = field(default=(), compare=False)
