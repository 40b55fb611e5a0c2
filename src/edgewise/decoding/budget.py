"""When a search must stop."""

import math
from numbers import Real
from time import monotonic

from edgewise.core.errors import ArgumentError, EdgewiseError


class SearchLimitError(EdgewiseError):
    """The search ended with neither an answer that meets the constraints nor proof of none."""

    def __init__(
        self,
        message: str = "the search reached its limit before it found an answer that meets the "
        "constraints; give a larger time limit, or fewer constraints",
    ) -> None:
        super().__init__(message)


class Budget:
    """A time limit in seconds from now. Without one, searches count work instead.

    `effort` scales the work of the searches that prove nothing.
    """

    __slots__ = ("_end", "effort", "timed")

    def __init__(self, seconds: float | None, effort: float = 1.0) -> None:
        if seconds is not None and not (isinstance(seconds, float | Real) and seconds >= 0):
            raise ArgumentError(f"time_limit must be 0 or more seconds, or None, not {seconds!r}")
        self.timed = seconds is not None
        self.effort = effort
        self._end = math.inf if seconds is None else monotonic() + seconds

    @property
    def left(self) -> float:
        return max(self._end - monotonic(), 0.0)

    @property
    def passed(self) -> bool:
        return monotonic() >= self._end

    def share(self, effort: float) -> "Budget":
        """The same time limit, for one of many searches."""
        return Budget(self.left if self.timed else None, self.effort * effort)

    def at_least(self, seconds: float) -> "Budget":
        """The limit with some grace, for the search for any answer at all."""
        return Budget(max(self.left, seconds), self.effort) if self.timed else self
