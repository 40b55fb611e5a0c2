"""A JSON document: one record, or any number inside lists and objects, read as they come."""

import json
import re
from collections.abc import Iterator
from typing import Any

from edgewise.core.errors import InputError, LimitError, Source
from edgewise.core.limits import MAX_NESTING, MAX_RECORD_CHARACTERS, check_limit
from edgewise.core.procedure import Procedure
from edgewise.formats import fields, schema_org
from edgewise.formats.document import Document
from edgewise.formats.json_lines import DECODER, syntax_error
from edgewise.formats.options import ReadOptions

_Records = Iterator[Procedure | InputError]

_SPACE = re.compile(r"[\s\ufeff\x1a]*")
_STRUCTURE = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|[\[\]{}]')
_OF_OBJECTS = re.compile(r"\[\s*\{")


class _TooLarge(Exception):
    """The value at hand is larger than any record."""


class _Cursor:
    """A place in the text, with as much of what follows as has been needed."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._pieces = document.pieces()
        self.text = ""
        self.place = 0
        self.line = 1

    def source(self) -> Source:
        return self._document.at(self.line)

    def peek(self) -> str:
        """Move to the next character that is not white space. Empty at the end."""
        while True:
            space = _SPACE.match(self.text, self.place)
            self.move_to(space.end() if space else self.place)
            if self.place < len(self.text) or not self._read_more():
                return self.text[self.place : self.place + 1]

    def take(self, character: str) -> bool:
        """Move past `character` if it comes next."""
        is_next = self.peek() == character
        self.place += is_next
        return is_next

    def move_to(self, place: int) -> None:
        self.line += self.text.count("\n", self.place, place)
        self.place = place

    def value(self) -> tuple[Any, int]:
        """The value that starts here, and where it ends."""
        while True:
            try:
                value, end = DECODER.raw_decode(self.text, self.place)
            except json.JSONDecodeError as error:
                is_at_end = error.msg.startswith("Unterminated") or error.pos > len(self.text) - 12
                if not (is_at_end and self._read_more()):
                    line = self.line + self.text.count("\n", self.place, error.pos)
                    raise syntax_error(error, self._document.at(line)) from None
            except (ValueError, RecursionError) as error:
                raise syntax_error(error, self.source()) from None
            else:
                if end < len(self.text) or not self._read_more():  # A number may go on.
                    return value, end

    def skip_damaged(self) -> bool:
        """Move past the brackets that open here. False if they never close."""
        depth = 0
        for token in _STRUCTURE.finditer(self.text, self.place):
            depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
            if depth <= 0:
                self.move_to(token.end())
                return True
        return (
            len(self.text) - self.place < MAX_RECORD_CHARACTERS
            and self._read_more()
            and self.skip_damaged()
        )

    def _read_more(self) -> bool:
        """Double what is held, so that trying a large value again and again stays linear."""
        held = len(self.text) - self.place
        if held > MAX_RECORD_CHARACTERS:
            raise _TooLarge
        pieces, size = [], 0
        for piece in self._pieces:
            pieces.append(piece)
            size += len(piece)
            if size >= held:
                break
        if pieces:
            self.text, self.place = self.text[self.place :] + "".join(pieces), 0
        return bool(pieces)


def read(document: Document, options: ReadOptions) -> _Records:
    """The procedures of a document, or of several that follow one another."""
    cursor = _Cursor(document)
    while cursor.peek():
        yield from _records(cursor, options, depth=0, is_expected=True)
        cursor.take(",")


def _records(cursor: _Cursor, options: ReadOptions, depth: int, is_expected: bool) -> _Records:
    """The procedures in the value at the cursor. To have none is an error if one `is_expected`."""
    opening, source = cursor.peek(), cursor.source()
    check_limit(depth, MAX_NESTING, "levels of nesting", source)
    try:
        value, end = cursor.value()
    except _TooLarge:
        if opening not in "[{":
            cause = f"past the limit of {MAX_RECORD_CHARACTERS:,} characters in a record"
            raise LimitError(cause, source) from None
        yield from _members(cursor, options, depth + 1, is_expected=opening == "[")
        return
    except InputError as error:
        if _OF_OBJECTS.match(cursor.text, cursor.place) and not isinstance(error, LimitError):
            yield from _members(cursor, options, depth + 1, is_expected)
        elif depth and opening == "{" and cursor.skip_damaged():
            yield error
        else:
            raise
        return
    if _is_collection(value, options):
        yield from _members(cursor, options, depth + 1, is_expected=_is_uniform(value, options))
        return
    cursor.move_to(end)
    if is_expected or next(fields.nested_records(value, options), None) is not None:
        yield from fields.procedures_in(value, source, options)


def _members(cursor: _Cursor, options: ReadOptions, depth: int, is_expected: bool) -> _Records:
    """Go through a list or an object member by member, so that each record has its own line."""
    closing = "]" if cursor.peek() == "[" else "}"
    cursor.place += 1
    while not cursor.take(closing):
        if not cursor.peek():
            raise InputError("invalid JSON: the file is cut short", cursor.source())
        if closing == "}":
            cursor.move_to(cursor.value()[1])
            if not cursor.take(":"):
                raise InputError("invalid JSON: expecting ':'", cursor.source())
        yield from _records(cursor, options, depth, is_expected)
        cursor.take(",")


def _is_collection(value: Any, options: ReadOptions) -> bool:
    if fields.is_record(value, options) or schema_org.is_linked_data(value):
        return False
    if isinstance(value, list) and value and all(map(schema_org.is_step, value)):
        return False
    if isinstance(value, list) and _is_uniform(value, options):
        return True
    return next(fields.nested_records(value, options), None) is not None


def _is_uniform(value: Any, options: ReadOptions) -> bool:
    """Whether every member is meant as a record, so that one without steps deserves an error."""
    members = list(value.values()) if isinstance(value, dict) else value
    records = sum(fields.is_record(member, options) for member in members)
    if isinstance(value, dict):
        return records > 1 and all(isinstance(member, dict) for member in members)
    return records > 0 or any(
        isinstance(item, list) and item and all(map(schema_org.is_step, item)) for item in members
    )
