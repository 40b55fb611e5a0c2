"""How large an input may be. Each limit is far above what real procedures need."""

from collections.abc import Sequence

from edgewise.core.errors import LimitError, Source

MAX_STEPS = 2_000
"""Steps in a procedure."""

MAX_SENTENCE_WORDS = 1_000
"""Words in a sentence."""

MAX_RECORD_CHARACTERS = 16 * 2**20
"""Characters in a line, a record, or a file that holds one procedure, such as a web page."""

MAX_DIRECTIONS_CHARACTERS = 2**20
"""Characters in the directions of a procedure."""

MAX_NESTING = 100
"""Lists and objects inside one another, in a record."""

MAX_ARCHIVE_DEPTH = 3
"""Archives inside one another."""

MAX_UNPACKED_RATIO = 500
UNPACKED_ALLOWANCE = 256 * 2**20
"""An archive may unpack to the allowance, plus so many times its own size."""


def check_limit(amount: int, limit: int, what: str, source: Source | None = None) -> None:
    """Refuse an `amount` past `limit`. `what` names it, as in "steps in a procedure"."""
    if amount > limit:
        raise LimitError(f"past the limit of {limit:,} {what}; split it up", source)


def check_size(steps: Sequence[str], source: Source | None) -> None:
    """Refuse directions that are past the limits, before time is spent on them."""
    check_limit(len(steps), MAX_STEPS, "steps in a procedure", source)
    size = sum(map(len, steps))
    check_limit(size, MAX_DIRECTIONS_CHARACTERS, "characters of directions", source)
