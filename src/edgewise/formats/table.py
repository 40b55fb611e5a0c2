"""CSV and TSV with a column of directions, as programs and spreadsheets save them."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

from edgewise.core.errors import InputError, LimitError, Source
from edgewise.core.limits import MAX_RECORD_CHARACTERS, MAX_STEPS, check_limit
from edgewise.core.procedure import Procedure
from edgewise.formats import fields
from edgewise.formats.document import Document
from edgewise.formats.options import ReadOptions

_DELIMITERS = ",;\t|"
_HEADER_WITHIN_LINES = 20  # Spreadsheets put titles and notes above it.
_COUNTERS = ("step", "stepnumber", "stepno", "stepnum", "stepindex", "steporder")

_Row = tuple[Source, dict[str, Any] | InputError]


@dataclass(frozen=True, slots=True)
class _Header:
    line: int
    delimiter: str
    columns: list[str]


def recognises(head: str, options: ReadOptions) -> bool:
    """Whether a file of no telling name starts as a table does."""
    header = _find_header(head, options)
    if header is None or len(header.columns) < 2:
        return False
    lines = head.split("\n", header.line + 1)
    has_rows = len(lines) > header.line and header.delimiter in lines[header.line]
    return has_rows and all(len(name.split()) <= 4 for name in header.columns)


def read(document: Document, options: ReadOptions) -> Iterator[Procedure | InputError]:
    """The procedure in each row."""
    header = _find_header(document.head, options)
    if header is None:
        raise _no_column(document, options)
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_RECORD_CHARACTERS))
    rows = _named_rows(document, header)
    counter = next((name for name in header.columns if fields.plain_name(name) in _COUNTERS), None)
    if counter is not None and counter != options.steps_field:
        rows = _gathered(rows, header, counter, options)
    for source, row in rows:
        yield row if isinstance(row, InputError) else fields.procedure_of(row, source, options)


def _named_rows(document: Document, header: _Header) -> Iterator[_Row]:
    width = len(header.columns)
    for line, cells in _rows(document, header):
        source = document.at(line)
        if isinstance(cells, InputError):
            yield source, type(cells)(cells.cause, source)
        elif any(map(str.strip, cells[width:])):
            cure = f"put cells that hold {header.delimiter!r} in double quotes"
            yield source, InputError(f"{len(cells)} cells under {width} columns; {cure}", source)
        elif any(map(str.strip, cells)) and _names(cells) != header.columns:
            padded = [cell.strip() for cell in cells] + [""] * width
            row = dict(reversed(list(zip(header.columns, padded, strict=False))))
            yield source, dict(reversed(row.items()))


def _gathered(
    rows: Iterator[_Row], header: _Header, counter: str, options: ReadOptions
) -> Iterator[_Row]:
    """Where a column counts steps, neighbouring rows of one name are the steps of one procedure."""
    naming = {*fields.TITLE_FIELDS, *fields.ID_FIELDS} - {"id"}  # A plain id may be the step's.
    keys = [name for name in header.columns if fields.plain_name(name) in naming]
    keys = keys or [name for name in header.columns if fields.plain_name(name) == "id"]
    keys = [options.id_field] if options.id_field in header.columns else keys
    by_name = {fields.plain_name(name): name for name in reversed(header.columns)}
    column = next(by_name[name] for name in _wanted(options) if name in by_name)

    def owner(item: _Row) -> object:
        _, row = item
        if isinstance(row, InputError) or column == counter or not row[counter].isdecimal():
            return object()
        return [row[str(key)] for key in keys]

    for key, group in groupby(rows, owner):
        source, first = next(group)
        if isinstance(key, list) and isinstance(first, dict):
            others = (row for _, row in islice(group, MAX_STEPS) if isinstance(row, dict))
            first[column] = [{"text": row[column]} for row in (first, *others)]
        yield source, first


def _wanted(options: ReadOptions) -> Sequence[str]:
    if options.steps_field is None:
        return fields.STEP_FIELDS
    return [fields.plain_name(options.steps_field)]


def _find_header(head: str, options: ReadOptions) -> _Header | None:
    """The first line that names the column of steps, split by the delimiter that it has most of."""
    wanted = _wanted(options)
    lone: _Header | None = None
    for number, line in enumerate(head.split("\n", _HEADER_WITHIN_LINES)[:-1] or [head], 1):
        for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True):
            columns = _names(_split(line, delimiter))
            if any(fields.plain_name(name) in wanted for name in columns):
                if sum(map(bool, columns)) > 1:
                    return _Header(number, delimiter, columns)
                lone = lone or _Header(number, delimiter, columns)  # Or is it a title?
    return lone


def _names(cells: list[str]) -> list[str]:
    return [cell.strip().lstrip("\ufeff") for cell in cells]


def _split(line: str, delimiter: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return []


def _no_column(document: Document, options: ReadOptions) -> InputError:
    line = re.sub(r"\Asep=.\n", "", document.head.lstrip()).partition("\n")[0]
    columns = _names(_split(line, max(_DELIMITERS, key=line.count)))
    wanted = repr(options.steps_field) if options.steps_field else "of steps or directions"
    found = ", ".join(name[:40] for name in columns[:20] if name)
    cause = f"no column {wanted}; the first row has {found}; name one with --steps-field"
    return InputError(cause, document.at(1))


def _rows(document: Document, header: _Header) -> Iterator[tuple[int, list[str] | InputError]]:
    """Each row with its first line. A stray quote costs one row, not all that follow it."""
    fresh = ((n, line) for n, line in enumerate(document.lines(), 1) if n > header.line)
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []
    retried_to = 0

    def lines() -> Iterator[str]:
        size = 0
        while (item := again.popleft() if again else next(fresh, None)) is not None:
            taken.append(item)
            size += len(item[1]) + 1
            check_limit(size, MAX_RECORD_CHARACTERS, "characters in a record")
            yield item[1].rstrip("\x1a ") + "\n"

    while True:
        taken.clear()
        reader = csv.reader(lines(), delimiter=header.delimiter, skipinitialspace=True, strict=True)
        try:
            cells = next(reader, None)
        except (csv.Error, LimitError) as error:
            if not taken:
                raise
            yield taken[0][0], _loose_row(taken[0][1], header, error)
            if taken[0][0] > retried_to:  # Once a line, or the work could grow as its square.
                retried_to = taken[-1][0]
                again.extendleft(reversed(taken[1:]))
        else:
            if cells is None:
                return
            yield taken[0][0], cells


def _loose_row(line: str, header: _Header, error: Exception) -> list[str] | InputError:
    """A line whose quotes break the rules may simply not be quoted at all, as is usual in TSV."""
    if isinstance(error, LimitError):
        return error
    cells = line.split(header.delimiter)
    is_balanced = all(cell.count('"') % 2 == 0 for cell in cells if cell.lstrip().startswith('"'))
    if len(cells) == len(header.columns) and is_balanced:
        return [re.sub(r'^\s*"(.*)"\s*$', r"\1", cell) for cell in cells]
    return InputError('a quoted cell is not closed; inside one, write a quote as ""')
