"""A user's constraints on a whole procedure, shared out among its sections."""

from collections.abc import Iterable, Sequence
from operator import index
from typing import Any

from edgewise.core.errors import ArgumentError, InfeasibleError
from edgewise.decoding import Requirement
from edgewise.ordering.units import UnitKind

Pairs = Iterable[tuple[int, int]]

_WORDING = {
    "first": "{0} first",
    "last": "{0} last",
    "before": "{0} before {1}",
    "adjacent": "{1} right after {0}",
}


def requirements_of(
    first: int | None, last: int | None, before: Pairs, adjacent: Pairs
) -> tuple[Requirement, ...]:
    """The options of `order`, as one list."""
    try:
        return (
            *([] if first is None else [Requirement("first", (index(first),))]),
            *([] if last is None else [Requirement("last", (index(last),))]),
            *(Requirement("before", (index(a), index(b))) for a, b in before),
            *(Requirement("adjacent", (index(a), index(b))) for a, b in adjacent),
        )
    except (TypeError, ValueError):
        raise ArgumentError(
            "first and last take an index, and before and adjacent a list of pairs of indexes"
        ) from None


class Share:
    """What one section must obey, in the numbering that its decoder sees."""

    def __init__(self, indexes: Sequence[int], kind: UnitKind) -> None:
        self.local = {unit: position for position, unit in enumerate(indexes)}
        self._kind = kind
        self._origins: dict[Requirement, Requirement] = {}

    @property
    def named(self) -> set[int]:
        """The units that some requirement names."""
        return {unit for requirement in self._origins for unit in requirement.units}

    def add(self, part: Requirement, origin: Requirement) -> None:
        """Require `part`, for the sake of the user's `origin`."""
        local = part._replace(units=tuple(self.local[unit] for unit in part.units))
        for other, its_origin in self._origins.items():
            if len(local.units) == 1 and other.kind == local.kind and other != local:
                raise _clash([its_origin, origin], self._kind)
        self._origins[local] = origin

    def options(self) -> dict[str, Any]:
        """The decoder's keyword arguments."""
        options: dict[str, Any] = {"before": [], "adjacent": []}
        for kind, units in self._origins:
            if len(units) == 1:
                options[kind] = units[0]
            else:
                options[kind].append(units)
        return options

    def reworded(self, error: InfeasibleError) -> InfeasibleError:
        """The decoder's error, in the user's terms."""
        origins = [origin for part, origin in self._origins.items() if part in error.conflict]
        return _clash(origins, self._kind) if origins else error


def share_out(
    requirements: Iterable[Requirement], sections: Sequence[Sequence[int]], kind: UnitKind
) -> list[Share]:
    """A share for each section, which is given as the indexes of its units."""
    shares = [Share(indexes, kind) for indexes in sections]
    home = {unit: number for number, indexes in enumerate(sections) for unit in indexes}
    for requirement in requirements:
        for unit in requirement.units:
            if unit not in home:
                raise ArgumentError(
                    f"there is no {kind} {unit + 1} (index {unit}): the procedure has {len(home)}"
                )
        a, b = requirement.units[0], requirement.units[-1]
        required_home = {"first": 0, "last": len(sections) - 1}.get(requirement.kind, home[b])
        if len(requirement.units) == 2 and a == b:
            raise _clash([requirement], kind)
        if home[a] == required_home:
            shares[home[a]].add(requirement, requirement)
        elif requirement.kind == "adjacent" and home[a] + 1 == home[b]:
            shares[home[a]].add(Requirement("last", (a,)), requirement)
            shares[home[b]].add(Requirement("first", (b,)), requirement)
        elif requirement.kind != "before" or home[a] > home[b]:
            raise _clash([requirement], kind, f", since {kind}s move only within their section")
    return shares


def _clash(conflict: Sequence[Requirement], kind: UnitKind, why: str = "") -> InfeasibleError:
    wishes = " and ".join(
        _WORDING[requirement.kind].format(*(f"{kind} {unit + 1}" for unit in requirement.units))
        for requirement in conflict
    )
    cure = "drop one of these constraints" if len(conflict) > 1 else "drop this constraint"
    return InfeasibleError(f"no order has {wishes}{why}; {cure}", tuple(conflict))
