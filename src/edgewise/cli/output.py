"""Where results go: standard output, or a file that is written whole or not at all."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import Any

import click

from edgewise.cli import terminal
from edgewise.cli.inputs import Callback
from edgewise.core.atomic import atomic_write, require_writable
from edgewise.core.errors import OutputError
from edgewise.core.printable import printable


def format_option(*formats: str) -> Callable[[Callback], Callback]:
    """Give a command the argument `output_format`. The first of `formats` is the default."""
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(formats),
        default=formats[0],
        show_default=True,
        help="How to write the results.",
    )


def output_option(command: Callback) -> Callback:
    """Give a command the argument `output: str | None`, for `open_output`."""
    option = click.option("-o", "--output", metavar="FILE", help="Write the results to this file.")
    return option(_guarded(command))


def model_output_option(command: Callback) -> Callback:
    """Give a training command the argument `output: str`, checked before the work begins."""
    option = click.option(
        "-o", "--output", metavar="MODEL", required=True, help="Where to save the model."
    )
    return option(_guarded(command))


@contextmanager
def open_output(path: str | None) -> Iterator[Callable[[str], object]]:
    """A function that writes text as UTF-8, with control characters spelled out."""
    if path is None or path == "-":
        yield _write_standard_output
    else:
        with atomic_write(path) as file:
            yield lambda text: file.write(printable(text).encode())


@contextmanager
def checkpoint_for(output: str, given: str | None, *, is_used: bool) -> Iterator[str | None]:
    """The `given` checkpoint, or else one beside the model that goes once the block succeeds."""
    if given is not None or not is_used:
        yield given or None
        return
    temporary = f"{output}.checkpoint"
    yield temporary
    Path(temporary).unlink(missing_ok=True)


def _write_standard_output(text: str) -> None:
    try:
        sys.stdout.buffer.write(printable(text).encode())
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        terminal.discard_standard_output()
        raise OutputError(f"standard output: cannot write: {error.strerror}") from error


def _guarded(command: Callback) -> Callback:
    @wraps(command)
    def guard(output: str | None, **others: Any) -> Any:
        if output is not None and output != "-":
            require_writable(output)
            _refuse_input(output, click.get_current_context())
        return command(output=output, **others)

    return guard


def _refuse_input(output: str, context: click.Context) -> None:
    """Whatever other file the command line names is an input: data, a model or constraints."""
    target = Path(output)
    if not target.is_file():
        return
    for name in _named_paths(context):
        if _reads(name, target):
            raise OutputError(f"{output}: this is also an input ({name}); choose another -o")


def _named_paths(context: click.Context) -> Iterator[str]:
    for parameter in context.command.params:
        if parameter.name in (None, "output") or isinstance(parameter.type, click.Choice):
            continue
        value = context.params.get(str(parameter.name))
        if parameter.name == "paths" and not value:
            value = "-"
        for item in value if isinstance(value, tuple) else (value,):
            if item and isinstance(item, str | os.PathLike):
                yield os.fspath(item)


def _reads(name: str, target: Path) -> bool:
    from edgewise.formats.files import files_in

    with suppress(OSError, ValueError):
        if name == "-":
            source = os.fstat(sys.stdin.fileno())
            return stat.S_ISREG(source.st_mode) and os.path.samestat(source, target.stat())
        paths = files_in(Path(name)) if Path(name).is_dir() else [Path(name)]
        return any(path.exists() and target.samefile(path) for path in paths)
    return False
