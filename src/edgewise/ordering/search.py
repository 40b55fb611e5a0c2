"""From a model's scores to the best orders of a procedure, section by section."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Literal, NamedTuple

from edgewise import decoding
from edgewise.core.errors import ArgumentError, InfeasibleError
from edgewise.decoding import Order, Requirement
from edgewise.ordering.requirements import Share, share_out
from edgewise.ordering.scores import Judgement
from edgewise.ordering.units import Unit, UnitKind, match_in_order

Decoder = Literal["exact", "greedy"]

_LAST_CHANCE_SECONDS = 1e-3  # A section that is reached past the limit still needs an order.


class Part(NamedTuple):
    """A section: the `indexes` of its units as the model saw them, and what it made of them."""

    indexes: Sequence[int]
    judgement: Judgement


@dataclass(frozen=True)
class Search:
    """How to look for orders."""

    decoder: Decoder
    requirements: Sequence[Requirement] = ()
    top: int = 1
    time_limit: float | None = None

    def __post_init__(self) -> None:
        if self.decoder not in ("exact", "greedy"):
            raise ArgumentError(f"decoder must be exact or greedy, not {self.decoder!r}")
        if self.top < 1:
            raise ArgumentError(f"top must be 1 or more, not {self.top}")
        if self.time_limit is not None and not self.time_limit >= 0:
            raise ArgumentError(f"the time limit must be 0 seconds or more, not {self.time_limit}")

    def best_orders(
        self, units: Sequence[Unit], kind: UnitKind, parts: Sequence[Part]
    ) -> list[Order]:
        """Up to `top` orders of all the units, best first."""
        shares = share_out(self.requirements, [part.indexes for part in parts], kind)
        started = time.monotonic()
        best = [Order((), 0.0, True)]
        for part, share in zip(parts, shares, strict=True):
            seconds = self.time_limit
            if seconds is not None:
                seconds = max(seconds - (time.monotonic() - started), _LAST_CHANCE_SECONDS)
            try:
                found = self._decode(units, part, share, seconds)
            except InfeasibleError as error:
                raise share.reworded(error) from None
            joined = [
                Order(head.order + tail.order, head.score + tail.score, head.optimal & tail.optimal)
                for head, tail in product(best, found)
            ]
            best = sorted(joined, key=lambda order: -order.score)[: self.top]
        return best

    def _decode(
        self, units: Sequence[Unit], part: Part, share: Share, seconds: float | None
    ) -> list[Order]:
        scores, named = part.judgement.scores, share.named
        # Identical units are interchangeable, unless a constraint tells them apart.
        keys = [k if k in named else units[index].text for k, index in enumerate(part.indexes)]
        options = share.options()
        options |= {"start_scores": scores.start, "finish_scores": scores.finish}
        options |= {"time_limit": seconds}
        if self.top > 1:
            # Or else the alternatives would only trade them.
            by_key = sorted(range(len(keys)), key=lambda k: keys.index(keys[k]))
            options["before"] += [(a, b) for a, b in pairwise(by_key) if keys[a] == keys[b]]

            if scores.precedence is None:
                found = decoding.k_best_paths(scores.adjacency, k=self.top, **options)
            else:
                matrices = scores.precedence, scores.adjacency
                found = decoding.k_best_orders(*matrices, k=self.top, **options)
        elif self.decoder == "greedy":
            path = decoding.best_path(scores.adjacency, method="greedy", **options).order
            found = [Order(path, scores.total(path), optimal=len(path) == 1)]
        elif scores.precedence is None:
            found = [decoding.best_path(scores.adjacency, **options)]
        else:
            found = [decoding.best_order(scores.precedence, scores.adjacency, **options)]

        written = sorted(part.indexes)
        written_keys = [keys[share.local[index]] for index in written]
        return [
            Order(
                tuple(written[k] for k in match_in_order([keys[k] for k in o.order], written_keys)),
                o.score,
                o.optimal,
            )
            for o in found
        ]
