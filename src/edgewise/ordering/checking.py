"""Which unit is out of place, and where it belongs.

Before the text is read, a procedure is taken to be as likely right as to have one unit moved,
and all moves to be alike. The model's likelihoods then give the odds that each unit is misplaced.
The likeliest is moved, and the question is asked again of the rest.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from edgewise.ordering.scores import Beliefs
from edgewise.ordering.units import Unit, UnitKind

_QUOTED_CHARACTERS = 60
_GOOD_WITNESS = 0.9


class Move(NamedTuple):
    """The unit at `position` belongs at `target`, above all because of the one at `witness`."""

    position: int
    target: int
    witness: int
    confidence: float


def confident_moves(
    beliefs: Beliefs, written: Sequence[int], min_confidence: float, *, choices: int
) -> tuple[list[Move], list[int]]:
    """The moves, by position in `written`, and `written` with all of them made.

    `choices` counts the ways to misplace one unit in the whole procedure.
    """
    order = list(written)
    position_of = {unit: position for position, unit in enumerate(written)}
    settled = np.zeros(len(order), bool)
    moves = []
    while len(order) > 1 and not settled.all():
        gains = beliefs.likelihood.gains(order)
        np.fill_diagonal(gains, -np.inf)
        gains[settled[order]] = -np.inf
        source, target = divmod(int(gains.argmax()), len(order))
        if abs(source - target) == 1 and not settled[order[target]]:
            # Either of two neighbours can be said to move: name the one with more places to go.
            source, target = sorted((source, target), key=lambda k: -np.logaddexp.reduce(gains[k]))
        log_odds = float(np.logaddexp.reduce(gains[source])) - math.log(choices)
        confidence = (1 + math.tanh(log_odds / 2)) / 2
        if confidence < min_confidence or gains[source, target] <= 0:
            break

        unit, is_later = order[source], target > source
        settled[unit] = True
        passed = order[source + 1 : target + 1] if is_later else order[target:source]
        # A finding speaks of the written order, whatever earlier moves did to it.
        passed = [other for other in passed if (position_of[other] > position_of[unit]) == is_later]
        against = beliefs.before[passed, unit] if is_later else beliefs.before[unit, passed]
        if passed and against.max() > 0.5:
            farthest = max if is_later else min
            places = np.array([position_of[other] for other in passed])
            # Of the units that it surely crosses, the one nearest its home explains the move best.
            witness = farthest(places[against >= min(against.max(), _GOOD_WITNESS)].tolist())
            moves.append(Move(position_of[unit], farthest(places.tolist()), witness, confidence))
            order.insert(target, order.pop(source))
    return moves, _tidied(beliefs, order, [written[move.position] for move in moves])


def _tidied(beliefs: Beliefs, order: list[int], moved: Sequence[int]) -> list[int]:
    """A unit that moved early was placed among others still astray, so it gets a second look."""
    for unit in moved[:-1]:
        source = order.index(unit)
        gains = beliefs.likelihood.gains(order)[source]
        if gains.max() > 0:
            order.insert(int(gains.argmax()), order.pop(source))
    return order


def reason(units: Sequence[Unit], kind: UnitKind, index: int, witness: int) -> str:
    """Why unit `index` should move past unit `witness`, for a cook to read."""
    return (
        f"{kind} {index + 1} '{_quoted(units[index].text)}' normally comes "
        f"{'after' if witness > index else 'before'} "
        f"{kind} {witness + 1} '{_quoted(units[witness].text)}'"
    )


def _quoted(text: str) -> str:
    text = " ".join(text.split()).removesuffix(".")
    if len(text) <= _QUOTED_CHARACTERS:
        return text
    return text[:_QUOTED_CHARACTERS].rsplit(" ", 1)[0].rstrip(",;.") + "..."
