"""The network, written once: torch runs it in training, and numpy ever after.

A convolution reads the words of each clause. A transformer without positions then lets the
clauses look at each other, guided by what each pair shares: a unit, words, nearby ingredients.
Last, each pair of units gets a score for precedence and one for adjacency.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from edgewise.core.arrays import Array
from edgewise.ordering.neural.features import RELATIONS, ROLES, WORD_CUES, Batch

Tensor = Any  # a numpy array or a torch tensor


@dataclass(frozen=True)
class Shape:
    """The widths of the vectors of words, windows of words, clauses and pairs; and the depth."""

    word: int = 64
    window: int = 192
    clause: int = 160
    pair: int = 32
    layers: int = 4
    heads: int = 5


class Operations(Protocol):
    """What numpy and torch spell differently. `widen` brings half precision back to single."""

    def rows(self, table: Tensor, indexes: Tensor) -> Tensor:
        """Rows of `table`; for two-dimensional `indexes`, their sums along the second."""

    def sum_into(self, values: Tensor, indexes: Tensor, count: int) -> Tensor:
        """`count` rows, each the sum of the `values` whose index names it."""

    def join(self, parts: Sequence[Tensor]) -> Tensor: ...
    def split(self, values: Tensor, parts: int) -> Sequence[Tensor]: ...
    def shift(self, values: Tensor, by: int) -> Tensor: ...
    def relu(self, values: Tensor) -> Tensor: ...
    def normalise(self, values: Tensor) -> Tensor: ...
    def softmax(self, values: Tensor) -> Tensor: ...
    def dropout(self, values: Tensor) -> Tensor: ...
    def widen(self, values: Tensor) -> Tensor: ...


class NumpyOperations:
    def rows(self, table: Array, indexes: Array) -> Tensor:
        return table[indexes] if indexes.ndim == 1 else table[indexes.T].sum(0)

    def sum_into(self, values: Array, indexes: Array, count: int) -> Tensor:
        width = values.shape[1]
        sums = np.zeros(count * width, values.dtype)
        # ufunc.at is fast in one dimension only.
        np.add.at(sums, (indexes[:, None] * width + np.arange(width)).ravel(), values.ravel())
        return sums.reshape(count, width)

    def join(self, parts: Sequence[Array]) -> Tensor:
        return np.concatenate(parts, axis=-1)

    def split(self, values: Array, parts: int) -> Sequence[Tensor]:
        width = values.shape[-1] // parts
        return [values[..., k * width : (k + 1) * width] for k in range(parts)]

    def shift(self, values: Array, by: int) -> Tensor:
        return np.concatenate([values[-by:], values[:-by]])

    def relu(self, values: Array) -> Tensor:
        return np.maximum(values, 0)

    def normalise(self, values: Array) -> Tensor:
        return values / np.sqrt(np.vecdot(values, values)[..., None] / values.shape[-1] + 1e-5)

    def softmax(self, values: Array) -> Tensor:
        weights = np.exp(values - values.max(-1, keepdims=True))
        return weights / weights.sum(-1, keepdims=True)

    def dropout(self, values: Array) -> Tensor:
        return values

    def widen(self, values: Array) -> Tensor:
        return values


def initial_weights(
    shape: Shape, words: int, word_scale: float, rng: np.random.Generator
) -> dict[str, Array]:
    """Random weights. Those whose names end in `matrix` map one hidden vector to another."""
    clause, pair = shape.clause, shape.pair

    def table(rows: int, width: int, scale: float) -> Array:
        return rng.normal(0, scale, (rows, width)).astype(np.float32)

    def matrix(inputs: int, outputs: int, gain: float = 1) -> Array:
        return table(inputs, outputs, gain / inputs**0.5)

    weights = {
        "words": table(words, shape.word, word_scale),
        "cues": table(WORD_CUES, shape.word, 0.1),
        "roles": table(ROLES, clause, 0.1),
        "relations": table(RELATIONS, pair, 0.2),
        "window.matrix": matrix(3 * shape.word, shape.window),
        "window.bias": table(1, shape.window, 0),
        "link.matrix": matrix(shape.window, 2 * pair),
        "clause.matrix": matrix(shape.window + pair, clause),
        "unit.matrix": matrix(clause, clause, 0.3),
        "guide": matrix(pair, shape.layers * shape.heads),
        "sides.matrix": matrix(clause, 8 * pair, 0.5),
        "pair.matrix": matrix(pair, 2 * pair),
        "scores": matrix(2 * pair, 2, 0.1),
        "rank": matrix(clause, 1, 0.1),
    }
    for layer in range(shape.layers):
        weights |= {
            f"{layer}.attend.matrix": matrix(clause, 3 * clause, 0.7),
            f"{layer}.merge.matrix": matrix(clause, clause, 0.2),
            f"{layer}.expand.matrix": matrix(clause, 2 * clause),
            f"{layer}.reduce.matrix": matrix(2 * clause, clause, 0.2),
        }
    return weights


@dataclass(frozen=True)
class Network:
    shape: Shape
    weights: Mapping[str, Tensor]
    ops: Operations

    def __call__(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Logits [B, U, U] that unit i is anywhere before unit j, and that j is right after i."""
        windows = self._read_words(batch)
        pairs = self._relate(batch, windows)
        clauses = self._pool(batch, windows, pairs)
        guides = self.ops.split(pairs @ self.weights["guide"], self.shape.layers)
        for layer, guide in enumerate(guides):
            clauses = clauses + self.ops.dropout(self._attend(layer, clauses, guide))
            clauses = clauses + self.ops.dropout(self._transform(layer, clauses))
        before, after = map(self.ops.widen, self._score(self.ops.normalise(clauses), pairs))
        before = batch.members @ before @ batch.members.mT
        return before - before.mT, batch.closers @ after @ batch.openers.mT

    def _read_words(self, batch: Batch) -> Tensor:
        ops, weights = self.ops, self.weights
        words = ops.rows(weights["words"], batch.words) + ops.rows(weights["cues"], batch.cues)
        words = ops.dropout(words)
        has_left, has_right = batch.neighbours
        windows = ops.join(
            [ops.shift(words, 1) * has_left, words, ops.shift(words, -1) * has_right]
        )
        return ops.relu(windows @ weights["window.matrix"] + weights["window.bias"])

    def _relate(self, batch: Batch, windows: Tensor) -> Tensor:
        """A vector for each pair of clauses. Links tell that "a pan" comes before "the pan"."""
        ops, weights = self.ops, self.weights
        examples, _, size = batch.members.shape
        word, twin, pair = batch.links
        here, there = ops.split(windows @ weights["link.matrix"], 2)
        links = ops.relu(ops.rows(here, word) + ops.rows(there, twin))
        pairs = ops.sum_into(links, pair, examples * size * size)
        pairs = pairs + ops.rows(weights["relations"], batch.relations)
        return pairs.reshape(examples, size, size, -1)

    def _pool(self, batch: Batch, windows: Tensor, pairs: Tensor) -> Tensor:
        ops, weights = self.ops, self.weights
        examples, _, size = batch.members.shape
        words = ops.sum_into(windows, batch.clause_of_word, examples * size + 1)[:-1]
        parts = ops.join([words * batch.word_weights, pairs.mean(2).reshape(examples * size, -1)])
        clauses = ops.dropout(parts) @ weights["clause.matrix"]
        clauses = (clauses + ops.rows(weights["roles"], batch.roles)).reshape(examples, size, -1)
        return clauses + batch.fellows @ clauses @ weights["unit.matrix"]

    def _attend(self, layer: int, clauses: Tensor, guide: Tensor) -> Tensor:
        ops, weights = self.ops, self.weights
        examples, size, width = clauses.shape
        query, key, value = (
            part.reshape(examples, size, self.shape.heads, -1).swapaxes(1, 2)
            for part in ops.split(ops.normalise(clauses) @ weights[f"{layer}.attend.matrix"], 3)
        )
        affinity = query @ key.mT * (width / self.shape.heads) ** -0.5
        attention = ops.softmax(affinity + guide.swapaxes(2, 3).swapaxes(1, 2))
        gathered = (attention @ value).swapaxes(1, 2).reshape(examples, size, width)
        return gathered @ weights[f"{layer}.merge.matrix"]

    def _transform(self, layer: int, clauses: Tensor) -> Tensor:
        ops, weights = self.ops, self.weights
        hidden = ops.relu(ops.normalise(clauses) @ weights[f"{layer}.expand.matrix"])
        return hidden @ weights[f"{layer}.reduce.matrix"]

    def _score(self, clauses: Tensor, pairs: Tensor) -> tuple[Tensor, Tensor]:
        ops, weights = self.ops, self.weights
        left, right, query, key = ops.split(clauses @ weights["sides.matrix"], 4)
        hidden = ops.relu(left[:, :, None] + right[:, None] + pairs @ weights["pair.matrix"])
        scores = hidden @ weights["scores"]
        affinity = query @ key.mT * query.shape[-1] ** -0.5
        return scores[..., 0] + clauses @ weights["rank"], scores[..., 1] + affinity
