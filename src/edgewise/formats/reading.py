"""Procedures from whatever a user has."""

import warnings
from collections.abc import Iterable, Iterator
from importlib import import_module

from edgewise.core.errors import EdgewiseWarning, InputError
from edgewise.core.procedure import Procedure
from edgewise.formats import conllu
from edgewise.formats.detection import format_of
from edgewise.formats.document import Document
from edgewise.formats.files import StrPath, as_paths, open_documents, require_paths
from edgewise.formats.options import ReadOptions
from edgewise.formats.unread import Unread, finished, within_limits

Record = Procedure | InputError | Unread

# Each module has `read(document, options)`. Most users need one, so each is imported on demand.
_READERS = {
    "text": "plain_text",
    "markdown": "markdown",
    "mealmaster": "mealmaster",
    "html": "web_page",
    "cooklang": "cooklang",
    "json": "json_document",
    "jsonl": "json_lines",
    "csv": "table",
    "tsv": "table",
}


def read(
    inputs: StrPath | Iterable[StrPath],
    *,
    input_format: str | None = None,
    encoding: str | None = None,
    steps_field: str | None = None,
    id_field: str | None = None,
    strict: bool = False,
) -> Iterator[Procedure]:
    """The procedures in files, folders or archives, one at a time. `"-"` is standard input.

    A record that cannot be read is skipped with an `EdgewiseWarning`. It is an `InputError`
    instead with `strict`, or when no record at all can be read.
    """
    paths = as_paths(inputs)
    require_paths(paths)
    options = ReadOptions(
        input_format=input_format, encoding=encoding, steps_field=steps_field, id_field=id_field
    )
    return _readable(records_of(paths, options), strict)


def read_records(
    inputs: StrPath | Iterable[StrPath],
    *,
    input_format: str | None = None,
    encoding: str | None = None,
    steps_field: str | None = None,
    id_field: str | None = None,
) -> Iterator[Procedure | InputError]:
    """Like `read`, but with an `InputError` in the place of each record that cannot be read."""
    options = ReadOptions(
        input_format=input_format, encoding=encoding, steps_field=steps_field, id_field=id_field
    )
    return records_of(as_paths(inputs), options)


def read_text(text: str) -> Procedure:
    """The one procedure in a string, which is read as a file with that content would be."""
    records = read_document(Document("<text>", "", [text]), ReadOptions())
    procedures = list(_readable(records, strict=True))
    if len(procedures) > 1:
        raise InputError(f"the text holds {len(procedures)} procedures; read it from a file")
    return procedures[0]


def records_of(paths: Iterable[StrPath], options: ReadOptions) -> Iterator[Procedure | InputError]:
    """`read_records`, for options that are already gathered."""
    return finished(unread_records(paths, options))


def unread_records(paths: Iterable[StrPath], options: ReadOptions) -> Iterator[Record]:
    """The records, with most of the work on large collections left to whoever takes them."""
    for document in open_documents(paths, options.encoding):
        if isinstance(document, InputError):
            yield document
        else:
            yield from _records_in(document, options)


def read_document(document: Document, options: ReadOptions) -> Iterator[Procedure | InputError]:
    """The records of one file that is already open."""
    return finished(_records_in(document, options))


def _records_in(document: Document, options: ReadOptions) -> Iterator[Record]:
    """The records of one file: at least one, even if only to say that there are none."""
    found = False
    try:
        for record in _parse(document, options):
            found = True
            yield within_limits(record) if isinstance(record, Procedure) else record
    except InputError as error:
        yield error if error.source else type(error)(error.cause, document.at())
    else:
        if not found:
            yield InputError("the file holds no procedure", document.at())


def _parse(document: Document, options: ReadOptions) -> Iterable[Record]:
    name = options.input_format or format_of(document, options)
    if name == "conllu":
        return conllu.read_procedures(document.lines(), document.path)
    reader = import_module(f"edgewise.formats.{_READERS[name]}")
    records: Iterable[Record] = reader.read(document, options)
    return records


def _readable(records: Iterator[Procedure | InputError], strict: bool) -> Iterator[Procedure]:
    first_error: InputError | None = None  # Held back: it is raised if nothing good follows.
    has_read_one = False
    for record in records:
        if isinstance(record, Procedure):
            if first_error and not has_read_one:
                _warn_skipped(first_error)
            has_read_one = True
            yield record
        elif strict:
            raise record
        elif has_read_one or first_error:
            _warn_skipped(record)
        else:
            first_error = record
    if first_error and not has_read_one:
        raise first_error


def _warn_skipped(error: InputError) -> None:
    warnings.warn(f"skipped {error}", EdgewiseWarning, stacklevel=3)
