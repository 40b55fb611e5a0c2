"""What can be chosen in training, kept apart so that `--help` loads nothing heavy."""

import math
from dataclasses import dataclass

from edgewise.core.errors import ArgumentError

METHODS = ("global-prc", "greedy-prc", "greedy-loglin")
FEATURE_SETS = ("fr", "fr+lex", "full")


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """The defaults are the paper's, but for `keep_own_counts` and `time_limit`.

    Weights are learned from the first `limit` procedures, and the Frequency features are counted
    on the first `reference_limit`: the paper's FrLim is "full" with both at 4,000.
    `keep_own_counts` lets a training procedure see its own share of those counts.
    `time_limit` is the paper's beta, in seconds a search; without it searches count work, and
    one input always gives one model. `passes`, `rate` and `time_limit` are the perceptron's.
    `among_unplaced` has the log-linear model choose among the events not yet placed, not all.
    """

    method: str = "global-prc"
    features: str = "full"
    limit: int | None = None
    reference_limit: int | None = None
    passes: int = 3
    rate: float = 0.1
    time_limit: float | None = None
    two_hop: bool = False
    keep_own_counts: bool = False
    among_unplaced: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        for name, choices in (("method", METHODS), ("features", FEATURE_SETS)):
            if (value := getattr(self, name)) not in choices:
                raise ArgumentError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
        for name in ("limit", "reference_limit", "passes"):
            if (value := getattr(self, name)) is not None and value < 1:
                raise ArgumentError(f"{name} must be 1 or more, not {value}")
        if not 0 < self.rate < math.inf:
            raise ArgumentError(f"rate must be a number above 0, not {self.rate}")
        if self.time_limit is not None and not self.time_limit >= 0:
            raise ArgumentError(f"time_limit must be 0 seconds or more, not {self.time_limit}")
