"""The loop that commands share: records in, batches to the workers, results out in order."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, TypeVar, cast

import click

from edgewise.cli import terminal
from edgewise.cli.groups import BAD_INPUT
from edgewise.cli.inputs import Callback, Inputs
from edgewise.cli.output import open_output
from edgewise.core import progress
from edgewise.core.errors import ArgumentError, InfeasibleError, InputError, ModelError
from edgewise.core.executor import Workers, map_batches
from edgewise.formats.unread import Unread, finished
from edgewise.reports.layout import Layout, layout_for

Record = TypeVar("Record")

FOUND_SOMETHING = 1


@dataclass(frozen=True, slots=True)
class Flagged:
    """A result that should end the command with status 1."""

    text: str


Outcome = str | Flagged | InputError


def worker_options(command: Callback) -> Callback:
    """Give a command the argument `workers: Workers`."""

    @click.option(
        "-j",
        "--jobs",
        type=click.IntRange(min=1),
        metavar="N",
        help="Local processes.  [default: every core, once the work proves long]",
    )
    @click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
    @wraps(command)
    def gather(jobs: int | None, scheduler: str | None, **others: Any) -> Any:
        if jobs is not None and scheduler is not None:
            raise click.UsageError("give --jobs or --scheduler, not both")
        return command(workers=Workers(jobs=jobs, scheduler=scheduler), **others)

    return gather


def run(
    render: Callable[[list[Record]], Iterable[Outcome]],
    records: Iterable[Record | InputError | Unread],
    *,
    inputs: Inputs,
    output: str | None,
    output_format: str,
    workers: Workers | None = None,
    description: str = "Procedures",
    batch_size: int = 64,
) -> None:
    """Write what `render` makes of each record, and exit with the status that this earns.

    `render` is picklable and gives one outcome a record. It may raise over a record that it cannot
    use: that one is reported like an unreadable one, and the rest go on unless `--strict`.
    """
    layout = _layout(output_format)
    work = partial(_render_batch, render)
    good = bad = flagged = 0
    with (
        closing(map_batches(work, records, workers, batch_size=batch_size)) as outcomes,
        open_output(output) as write,
    ):
        write(layout.opening())
        is_on_screen = output in (None, "-") and sys.stdout.isatty()
        for outcome in outcomes if is_on_screen else progress.track(outcomes, description):
            if not isinstance(outcome, InputError):
                write(layout.entry(outcome.text if isinstance(outcome, Flagged) else outcome))
                good += 1
                flagged += isinstance(outcome, Flagged)
            elif inputs.strict:
                raise outcome
            else:
                terminal.tell(f"error: {outcome}")
                write(layout.error(outcome))
                bad += 1
        write(layout.closing(good=good, bad=bad, flagged=flagged))
        if bad and not good:
            sys.exit(BAD_INPUT)  # From inside the block, so that an earlier file stays.
    if bad:
        terminal.tell(f"{bad:,} of {good + bad:,} records could not be used")
        sys.exit(BAD_INPUT)
    if flagged:
        sys.exit(FOUND_SOMETHING)


def _layout(output_format: str) -> Layout:
    if output_format != "html":
        return layout_for(output_format)
    from edgewise.reports.html.page import Page

    return Page(click.get_current_context().command.name)


def _render_batch(
    render: Callable[[list[Record]], Iterable[Outcome]], batch: list[Record | InputError | Unread]
) -> list[Outcome]:
    records = cast("list[Record | InputError]", list(finished(batch)))
    readable = [record for record in records if not isinstance(record, InputError)]
    outcomes = _render_or_blame(render, readable)
    return [record if isinstance(record, InputError) else next(outcomes) for record in records]


def _render_or_blame(
    render: Callable[[list[Record]], Iterable[Outcome]], records: list[Record]
) -> Iterator[Outcome]:
    """Render the records together or, if that fails, singly to find the ones at fault."""
    try:
        yield from list(render(records))
    except ModelError:
        raise
    except (InputError, ArgumentError, InfeasibleError) as error:
        if len(records) > 1:
            for record in records:
                yield from _render_or_blame(render, [record])
        elif isinstance(error, InputError) and error.source is not None:
            yield error
        else:
            yield InputError(str(error), getattr(records[0], "source", None))
