"""Predictions for training data that are as noisy as those for new data will be."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from edgewise.core import progress
from edgewise.core.executor import available_cores

Example = TypeVar("Example")
Model = TypeVar("Model")
Prediction = TypeVar("Prediction")

_RUN = 50  # Neighbouring sentences share rare words, so they go to the same fold.


def jackknife(
    examples: Sequence[Example],
    train: Callable[[Sequence[Example]], Model],
    predict: Callable[[Model, Example], Prediction],
    folds: int,
) -> tuple[Model, list[Prediction]]:
    """A model of all the examples, and each one's prediction by a model that never saw it."""
    run = max(1, min(_RUN, len(examples) // (4 * folds)))
    fold_of = [index // run % folds for index in range(len(examples))]
    predictions: dict[int, Prediction] = {}

    def hold_out(fold: int | None) -> Model | None:
        with progress.interruptible(stop):
            model = train([e for e, home in zip(examples, fold_of, strict=True) if home != fold])
        for index, home in enumerate(fold_of):
            if home == fold:
                predictions[index] = predict(model, examples[index])
        return model if fold is None else None

    # Kernels release the GIL, so threads keep the cores busy.
    stop = threading.Event()
    with ThreadPoolExecutor(min(available_cores(), 3)) as pool:
        jobs = [pool.submit(copy_context().run, hold_out, fold) for fold in (None, *range(folds))]
        try:
            model, *_ = (job.result() for job in jobs)
        finally:
            stop.set()
    assert model is not None
    return model, [predictions[index] for index in range(len(examples))]
