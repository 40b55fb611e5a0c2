"""What ordering, checking and asking return. Indexes count units of the input from 0."""

from dataclasses import dataclass, field
from typing import NamedTuple

from edgewise.core.display import Drawable
from edgewise.core.procedure import Procedure
from edgewise.ordering.units import Unit, UnitKind


class Alternative(NamedTuple):
    """An order that scores no better than the best one."""

    order: tuple[int, ...]
    score: float


class Precedence(NamedTuple):
    """Unit `before` comes before unit `after`, with this probability."""

    before: int
    after: int
    probability: float


class Finding(NamedTuple):
    """Unit `step` is out of place. Were it alone moved, its index should be `move_to`.

    `confidence` is the probability that it belongs elsewhere, given the order of the others.
    `reason` is for people, and counts from 1.
    """

    step: int
    move_to: int
    confidence: float
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Arrangement:
    """An `order` of the `units` of a procedure. `warnings` say why it deserves less trust."""

    procedure: Procedure = field(repr=False)
    unit: UnitKind
    units: tuple[Unit, ...] = field(repr=False)
    order: tuple[int, ...]
    warnings: tuple[str, ...] = ()

    @property
    def steps(self) -> list[str]:
        """The texts of the units, in `order`."""
        return [self.units[index].text for index in self.order]


@dataclass(frozen=True, slots=True, kw_only=True)
class Ordering(Arrangement, Drawable):
    """The best order found. `optimal` is true only when that is proved.

    `precedences` is the graph of what must precede what within each section, less the edges that
    others imply. It is None if the model gives no probabilities.
    """

    score: float
    optimal: bool
    alternatives: tuple[Alternative, ...] = ()
    precedences: tuple[Precedence, ...] | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Review(Arrangement, Drawable):
    """The `findings` of a check, surest first. `order` has just their moves made."""

    findings: tuple[Finding, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    """`first` comes before `second`, with a `probability` of a half or more."""

    first: str
    second: str
    probability: float
    warnings: tuple[str, ...] = ()
