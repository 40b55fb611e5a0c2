"""Checks of the decoders' arguments."""

from collections.abc import Collection

import numpy as np
from numpy.typing import ArrayLike

from edgewise.core.arrays import Floats
from edgewise.core.errors import ArgumentError

# Sums of scores, and penalties that outweigh them, must stay finite.
LARGEST_SCORE = 1e100


def as_floats(name: str, values: ArrayLike) -> Floats:
    """`values` as a float64 array, copied only if it is not one."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "biufO":
            return np.asarray(array, np.float64, order="C")
        cause = f"its type is {array.dtype}"
    except (TypeError, ValueError) as error:
        cause = str(error)
    raise ArgumentError(f"{name} must be an array of real numbers: {cause}")


def square(name: str, values: ArrayLike) -> Floats:
    """`values` as an n by n matrix; `[]` is the matrix of no units."""
    array = as_floats(name, values)
    if array.shape == (0,):
        return array.reshape(0, 0)
    if array.ndim != 2 or array.shape[0] != array.shape[1]:
        raise ArgumentError(f"{name} must be a square matrix, not of shape {array.shape}")
    return array


def shaped(name: str, values: ArrayLike | None, shape: tuple[int, ...]) -> Floats:
    """`values` as an array of `shape`; None is all zeros."""
    if values is None:
        return np.zeros(shape)
    array = as_floats(name, values)
    if array.size == 0 and 0 in shape:
        return array.reshape(shape)
    if array.shape != shape:
        raise ArgumentError(f"{name} must have the shape {shape}, not {array.shape}")
    return array


def check_scores(name: str, scores: Floats) -> None:
    """Refuse NaN, +inf and numbers too large to add up."""
    usable = (np.abs(scores) <= LARGEST_SCORE) | (scores == -np.inf)
    if not usable.all():
        cell = np.argwhere(~usable)[0].tolist()
        value = scores[tuple(cell)]
        raise ArgumentError(
            f"{name}{cell} is {'NaN' if np.isnan(value) else value}: a score must be a number "
            f"within ±{LARGEST_SCORE:g}, or -inf for a forbidden edge"
        )


def check_method(method: str, methods: Collection[str]) -> None:
    if method not in methods:
        raise ArgumentError(f"method must be one of {', '.join(methods)}, not {method!r}")
