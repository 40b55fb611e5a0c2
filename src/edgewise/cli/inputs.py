"""INPUT arguments, and the options that say how to read them."""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from edgewise.cli import terminal
from edgewise.core.errors import InputError
from edgewise.core.procedure import Procedure
from edgewise.formats.options import FORMATS, ReadOptions

if TYPE_CHECKING:
    from edgewise.formats.document import Document
    from edgewise.formats.unread import Unread

T = TypeVar("T")
Callback = Callable[..., Any]


@dataclass(frozen=True)
class Inputs:
    """What a command was asked to read."""

    paths: tuple[str, ...]
    options: ReadOptions = field(default_factory=ReadOptions)
    strict: bool = False

    def at(self, *paths: str) -> "Inputs":
        """Other paths, such as those of `--dev`, to be read in the same way."""
        return replace(self, paths=paths)

    def documents(self) -> "Iterator[Document | InputError]":
        """Each file, unpacked and decoded."""
        from edgewise.formats.files import open_documents

        return open_documents(self.paths, self.options.encoding)

    def records(self) -> "Iterator[Procedure | InputError | Unread]":
        """For `pipeline.run`, whose workers finish what is left unread."""
        from edgewise.formats.reading import unread_records

        return unread_records(self.paths, self.options)

    def procedures(self) -> Iterator[Procedure]:
        """The readable procedures, for training and evaluation."""
        from edgewise.formats.reading import records_of

        return self.skipping_bad(records_of(self.paths, self.options))

    def skipping_bad(self, records: Iterable[T | InputError]) -> Iterator[T]:
        """Leave out bad records and say how many. It is an error if there are no others."""
        from edgewise.formats.files import require_paths

        require_paths(self.paths)
        first_error: InputError | None = None
        good = bad = 0
        for record in records:
            if not isinstance(record, InputError):
                good += 1
                yield record
            elif self.strict:
                raise record
            else:
                bad += 1
                first_error = first_error or record
        if first_error and not good:
            raise first_error
        if first_error:
            terminal.tell(
                f"warning: skipped {bad:,} of {good + bad:,} records, first {first_error}"
            )


_FILE_PARAMETERS = (
    click.option(
        "--encoding",
        metavar="NAME",
        help="The text encoding.  [default: UTF-8, UTF-16, cp1252 or cp437, by content]",
    ),
    click.option("--strict", is_flag=True, help="Stop at the first bad record."),
)
_FORMAT_PARAMETER = click.option(
    "--input-format",
    type=click.Choice(FORMATS, case_sensitive=False),
    metavar="NAME",
    help=f"One of {', '.join(FORMATS)}.  [default: by content and name]",
)
_FIELD_PARAMETERS = (
    click.option(
        "--steps-field",
        metavar="PATH",
        help="The column or dotted JSON path that holds the steps, such as recipe.method.text.",
    ),
    click.option("--id-field", metavar="PATH", help="The column or path to pass on as the id."),
)


def model_file_option(flag: str, what: str) -> Callable[[Callback], Callback]:
    """An option that names a model. Its path is made absolute: workers may stand elsewhere."""

    def absolute(_: click.Context, __: click.Parameter, path: str | None) -> str | None:
        return None if path is None else str(Path(path).absolute())

    text = f"{what}.  [default: the bundled one]"
    return click.option(flag, metavar="FILE", callback=absolute, help=text)


def input_options(command: Callback) -> Callback:
    """Give a command that reads procedures the argument `inputs: Inputs`."""
    return _with_inputs(command, "[INPUT]...", _FORMAT_PARAMETER, *_FIELD_PARAMETERS)


def treebank_options(command: Callback) -> Callback:
    """Give a command that reads only CoNLL-U the argument `inputs: Inputs`."""
    return _with_inputs(command, "TREEBANK...")


def _with_inputs(
    command: Callback, metavar: str, *more: Callable[[Callback], Callback]
) -> Callback:
    @wraps(command)
    def gather(paths: tuple[str, ...], strict: bool, **others: Any) -> Any:
        names = ("input_format", "encoding", "steps_field", "id_field")
        options = ReadOptions(**{name: others.pop(name, None) for name in names})
        if not paths and sys.stdin is not None and sys.stdin.isatty():
            terminal.tell("Reading standard input; end it with Ctrl-D, or see --help.")
        return command(inputs=Inputs(paths or ("-",), options, strict), **others)

    decorated: Callback = gather
    paths = click.argument("paths", nargs=-1, metavar=metavar)
    for parameter in reversed((paths, *more, *_FILE_PARAMETERS)):
        decorated = parameter(decorated)
    return decorated
