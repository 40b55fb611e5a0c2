"""JSON Lines: one record a line, so that a damaged one harms no other."""

import json
from collections.abc import Iterator
from functools import partial

from edgewise.core.errors import InputError, LimitError, Source
from edgewise.core.limits import MAX_NESTING
from edgewise.core.procedure import Procedure
from edgewise.formats.document import Document
from edgewise.formats.fields import procedures_in
from edgewise.formats.options import ReadOptions
from edgewise.formats.unread import Unread

# Not strict: web pages and hand-written files leave tabs and line breaks inside strings.
DECODER = json.JSONDecoder(strict=False)
_PADDING = " \t\ufeff\x1a\x1e\x00"


def recognises(head: str, *, is_named: bool = False) -> bool:
    """Whether text that starts as JSON has one record a line."""
    lines = [line for line in head.split("\n", 20)[:20] if line.strip()]
    if lines[0].strip() in ("{", "["):
        return False
    if lines[0].startswith("[") and (len(lines) == 1 or not lines[0].rstrip().endswith("]")):
        return False
    return (
        is_named
        or (len(lines) > 1 and all(line[0] in "{[" for line in lines[:2]))
        or any(line.startswith('{"') and line.rstrip().endswith("}") for line in lines[1:])
    )


def read(document: Document, options: ReadOptions) -> Iterator[Unread | InputError]:
    """The procedure on each line."""
    for number, line in enumerate(document.lines_or_errors(), 1):
        if isinstance(line, LimitError):
            yield line
        elif line := line.strip(_PADDING):
            yield Unread(partial(_finish, line.removesuffix(","), document.at(number), options))


def syntax_error(error: ValueError | RecursionError, source: Source) -> InputError:
    """What the JSON decoder raised, in the user's terms."""
    if isinstance(error, RecursionError):
        return LimitError(f"past the limit of {MAX_NESTING} levels of nesting", source)
    if not isinstance(error, json.JSONDecodeError):
        return InputError("invalid JSON: a number is too long", source)
    if error.msg.startswith("Unterminated") or not error.doc[error.pos :].strip():
        return InputError("invalid JSON: the record is cut short", source)
    found = error.doc[error.pos : error.pos + 20].partition("\n")[0]
    return InputError(f"invalid JSON: {error.msg.lower()} at {found!r}", source)


def _finish(line: str, source: Source, options: ReadOptions) -> Iterator[Procedure | InputError]:
    try:
        value = DECODER.decode(line)
    except (ValueError, RecursionError) as error:
        yield syntax_error(error, source)
    else:
        yield from procedures_in(value, source, options)
