"""Gradient descent on one network. This module and its optimiser alone need torch."""

import math
import os
import random
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor
from torch.nn import functional

from edgewise.core import progress
from edgewise.core.arrays import Array
from edgewise.learning.devices import best_device, has_bfloat16
from edgewise.ordering.neural.examples import Document, batches
from edgewise.ordering.neural.features import Batch, Example, encode
from edgewise.ordering.neural.network import Network
from edgewise.ordering.neural.optimiser import Muon
from edgewise.ordering.neural.plan import Plan
from edgewise.ordering.neural.words import Vocabulary

_ADJACENCY_SHARE = 0.25
_WARM_UP = 0.02
_WORD_MULTIPLE = 512

# oneDNN compiles each shape of product, and by default forgets them faster than batches recur.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "8192")


class TorchOperations:
    def __init__(self, dropout: float = 0, dtype: torch.dtype = torch.float32) -> None:
        self._dtype = dtype
        self._dropout = dropout

    def rows(self, table: Tensor, indexes: Tensor) -> Tensor:
        if indexes.ndim == 1:
            return table.index_select(0, indexes).to(self._dtype)
        # The tables summed over are small, and a product is the quickest to differentiate.
        return table.new_zeros(len(indexes), len(table)).scatter_(1, indexes, 1.0) @ table

    def sum_into(self, values: Tensor, indexes: Tensor, count: int) -> Tensor:
        return values.new_zeros(count, values.shape[1]).index_add_(0, indexes, values)

    def join(self, parts: Sequence[Tensor]) -> Tensor:
        return torch.cat(list(parts), dim=-1)

    def split(self, values: Tensor, parts: int) -> Sequence[Tensor]:
        return values.chunk(parts, dim=-1)

    def shift(self, values: Tensor, by: int) -> Tensor:
        return values.roll(by, 0)

    def relu(self, values: Tensor) -> Tensor:
        return values.relu_()

    def normalise(self, values: Tensor) -> Tensor:
        return values * (values.square().mean(-1, keepdim=True) + 1e-5).rsqrt()

    def softmax(self, values: Tensor) -> Tensor:
        return values.softmax(-1)

    def dropout(self, values: Tensor) -> Tensor:
        return functional.dropout(values, self._dropout) if self._dropout else values

    def widen(self, values: Tensor) -> Tensor:
        return values.float()


class Learner:
    """A network in training. Its `state` after an epoch is enough to carry on from there."""

    def __init__(self, plan: Plan, weights: Mapping[str, Array], vocabulary: Vocabulary) -> None:
        self._device = best_device()
        self._vocabulary = vocabulary
        self._plan = plan
        self._weights = {
            name: torch.tensor(array, device=self._device, requires_grad=True)
            for name, array in weights.items()
        }
        self._dtype = torch.bfloat16 if plan.half_precision else torch.float32
        matrices = [w for name, w in self._weights.items() if name.endswith("matrix")]
        tables = [w for name, w in self._weights.items() if not name.endswith("matrix")]
        decay = plan.weight_decay
        self._optimisers: list[torch.optim.Optimizer] = [
            Muon(matrices, lr=plan.matrix_rate, weight_decay=decay, dtype=self._dtype),
            torch.optim.AdamW(tables, plan.table_rate, (0.9, 0.99), 1e-8, decay, fused=True),
        ]

    @property
    def weights(self) -> dict[str, Array]:
        return {name: _array(weight) for name, weight in self._weights.items()}

    @property
    def state(self) -> dict[str, Array]:
        """The weights, and what the optimisers remember of each under `weight/part`."""
        return self.weights | {
            f"{name}/{part}": _array(value)
            for name, weight in self._weights.items()
            for optimiser in self._optimisers
            for part, value in optimiser.state.get(weight, {}).items()
        }

    def restore(self, state: Mapping[str, Array]) -> None:
        for key, array in state.items():
            name, _, part = key.partition("/")
            value, weight = torch.tensor(array, device=self._device), self._weights[name]
            if part:
                self._optimisers[not name.endswith("matrix")].state[weight][part] = value
            else:
                weight.data.copy_(value)

    def run_epoch(self, documents: Sequence[Document], epoch: int, seed: str, label: str) -> float:
        """Learn from each document once, and return the mean loss of a unit."""
        rng = random.Random(f"{seed} {epoch}")
        pending = batches(documents, rng, self._plan.thinning)
        stride = self._plan.batches_an_update
        losses = []
        with torch.random.fork_rng():
            torch.manual_seed(rng.getrandbits(63))
            for start in progress.track(range(0, len(pending), stride), label):
                losses.append(self._differentiate(pending[start : start + stride]))
                self._update((epoch + (start + 1) / (len(pending) + 1)) / self._plan.epochs)
        return math.fsum(losses) / len(losses)

    def _differentiate(self, group: Sequence[Sequence[Example]]) -> float:
        units = sum(len(example.units) for examples in group for example in examples)
        total = 0.0
        for examples in group:
            batch = self._batch(examples)
            counts = torch.tensor([len(example.units) for example in examples], device=self._device)
            loss = _loss(*self._network()(batch), counts) / units
            torch.autograd.backward(loss)
            total += loss.item()
        return total

    def _network(self) -> Network:
        # The table of words is large, so only the rows in use are narrowed.
        weights = {k: w if k == "words" else w.to(self._dtype) for k, w in self._weights.items()}
        return Network(self._plan.shape, weights, TorchOperations(self._plan.dropout, self._dtype))

    def _batch(self, examples: Sequence[Example]) -> Batch:
        multiple = _WORD_MULTIPLE if self._plan.half_precision else 1
        arrays = encode(examples, self._vocabulary, multiple=multiple)
        batch = Batch(*(torch.from_numpy(array).to(self._device) for array in arrays))
        hidden = torch.rand(len(batch.words), device=self._device) < self._plan.word_dropout
        return batch._replace(
            words=torch.where(hidden, batch.words % Vocabulary.ENDINGS, batch.words),
            neighbours=batch.neighbours.to(self._dtype),
            word_weights=batch.word_weights.to(self._dtype),
            fellows=batch.fellows.to(self._dtype),
        )

    def _update(self, done: float) -> None:
        torch.nn.utils.clip_grad_norm_(self._weights.values(), 1.0)
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["lr"] = optimiser.defaults["lr"] * min(done / _WARM_UP, 1, (1 - done) / 0.8)
            optimiser.step()
            optimiser.zero_grad()


def _loss(before: Tensor, after: Tensor, counts: Tensor) -> Tensor:
    """Cross-entropy of each pair's order, and of each unit's successor and predecessor.

    Units 1 to `counts[b]` of example b are in their true order, and unit 0 closes the ring.
    """
    index = torch.arange(before.shape[1], device=before.device)
    last = counts[:, None]
    real = index <= last
    pairs = real[:, None, :] & (index[:, None] < index) & (index[:, None] > 0)
    precedence = (functional.softplus(-before) * pairs).sum((1, 2)) * 2 / counts

    allowed = real[:, :, None] & real[:, None, :] & (index[:, None] != index)
    after = after.masked_fill(~allowed, -1e4)
    successor = torch.where(index < last, index + 1, 0)[..., None]
    likelihood = (after.log_softmax(2) + after.log_softmax(1)).gather(2, successor)[..., 0]
    return precedence.sum() - _ADJACENCY_SHARE * (likelihood * real).sum()


def gains_by_half_precision() -> bool:
    """A GPU waits on the making of batches anyway, so only a processor has anything to gain."""
    device = best_device()
    return device.type == "cpu" and has_bfloat16(device)


def _array(tensor: Tensor) -> Array:
    return tensor.detach().cpu().numpy().copy()
