"""Shuffles that can be made again, to give other systems the same inputs."""

import random
from dataclasses import replace

from edgewise.core.procedure import Procedure, Section


def shuffled_order(procedure: Procedure, seed: int) -> list[int]:
    """The indexes of the steps, shuffled within each section.

    It depends on the seed and the steps alone, not on where the procedure stands in its file.
    """
    generator = random.Random(
        repr((seed, [step.encode(errors="replace") for step in procedure.steps]))
    )
    order: list[int] = []
    for section in procedure.sections or (Section(None, 0, len(procedure.steps)),):
        # Unlike `shuffle`, `random` is promised to give the same numbers in every Python.
        order += sorted(range(section.start, section.end), key=lambda _: generator.random())
    return order


def shuffled(procedure: Procedure, seed: int) -> Procedure:
    """The procedure in `shuffled_order`, with nothing left that tells the written order."""
    order = shuffled_order(procedure, seed)
    steps = tuple(procedure.steps[index] for index in order)
    return replace(procedure, steps=steps, trees=(), extraction=None)
