"""The averaged structured perceptron (Collins 2002). It trains paths, trees and tags alike."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from edgewise.core import progress
from edgewise.core.arrays import Floats, Ints
from edgewise.core.jit import kernel

Example = TypeVar("Example")
Example_contra = TypeVar("Example_contra", contravariant=True)
Structure = TypeVar("Structure")


class Features(NamedTuple):
    """A sparse vector: int64 `indexes`, which may repeat, and their float32 `values`."""

    indexes: Ints
    values: Floats


class StructuredProblem(Protocol[Example_contra, Structure]):
    """All that the learner needs to know of a model."""

    def decode(self, example: Example_contra, weights: Floats) -> Structure | None:
        """The best structure under `weights`, or None to skip the example."""

    def correction(self, example: Example_contra, predicted: Structure) -> Features:
        """The features of the right structure less those of `predicted`; empty if it is right."""


def train_perceptron(
    problem: StructuredProblem[Example, Structure],
    examples: Sequence[Example],
    size: int,
    *,
    passes: int,
    rate: float = 1.0,
    seed: int | None = None,
    description: str = "Training",
    after_pass: Callable[[int, Floats], None] | None = None,
) -> Floats:
    """Learn `size` float32 weights, averaged over every example seen.

    Examples are shuffled each pass unless `seed` is None. Averaging is lazy: with update `u_t`
    made after `t` examples, the mean of `T` weight vectors is `sum(u_t) - sum(t * u_t) / T`.
    """
    weights = np.zeros(size, np.float32)
    timed_updates = np.zeros(size, np.float64)
    seen = 0

    def averaged() -> Floats:
        return (weights - timed_updates / max(seen, 1)).astype(np.float32)

    for number in range(1, passes + 1):
        queue = list(examples)
        if seed is not None:
            random.Random(f"{seed}/{number}").shuffle(queue)
        for example in progress.track(queue, f"{description}, pass {number} of {passes}"):
            predicted = problem.decode(example, weights)
            if predicted is not None:
                _update(weights, timed_updates, *problem.correction(example, predicted), rate, seen)
            seen += 1
        if after_pass:
            after_pass(number, averaged())
    return averaged()


@kernel
def _update(
    weights: Floats, timed_updates: Floats, indexes: Ints, values: Floats, rate: float, time: int
) -> None:
    for position, index in enumerate(indexes):
        step = rate * values[position]
        weights[index] += step
        timed_updates[index] += time * step
