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


class Deadline:
    """A time limit in seconds from now. Without one, searches count work instead."""

    __slots__ = ("_end", "timed")

    def __init__(self, seconds: float | None) -> None:
        if seconds is not None and not (isinstance(seconds, Real) and seconds >= 0):
            raise ArgumentError(f"time_limit must be 0 or more seconds, or None, not {seconds!r}")
        self.timed = seconds is not None
        self._end = math.inf if seconds is None else monotonic() + seconds

    @property
    def left(self) -> float:
        return max(self._end - monotonic(), 0.0)

    @property
    def passed(self) -> bool:
        return monotonic() >= self._end

    def at_least(self, seconds: float) -> "Deadline":
        """A deadline with some grace, for the search for any answer at all."""
        return Deadline(max(self.left, seconds)) if self.timed else self
