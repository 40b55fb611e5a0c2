"""Where the lines of plain text make paragraphs."""

import re
from collections.abc import Iterable, Iterator

_WRAPPED_WIDTH = 50
_LONGEST = 20_000  # Characters after which a paragraph ends with the next full stop, to stream.
_LIST_ITEM = re.compile(r"\s*(?:[-*•]|\d{1,3}[.)])\s")


def paragraphs_of(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each paragraph with the number of its first line.

    A line runs on only if it looks wrapped: it is long, or the next starts in lower case. So a
    heading or a list item needs no full stop to stand alone.
    """
    held: list[str] = []
    first = size = 0
    for number, line in enumerate(lines, 1):
        if held and not _runs_on(held[-1], line, size):
            yield first, "\n".join(held)
            held, size = [], 0
        if line.strip():
            first = first if held else number
            held.append(line.strip())
            size += len(line)
    if held:
        yield first, "\n".join(held)


def _runs_on(previous: str, line: str, size: int) -> bool:
    if not line.strip() or _LIST_ITEM.match(line) or (size > _LONGEST and previous[-1] in ".。"):
        return False
    return len(previous) >= _WRAPPED_WIDTH or line.lstrip()[0].islower()
