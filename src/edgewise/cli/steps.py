"""`edgewise steps`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import click

from edgewise.cli.inputs import Inputs, input_options
from edgewise.cli.output import format_option, output_option
from edgewise.cli.pipeline import run, worker_options
from edgewise.core.executor import Workers
from edgewise.core.procedure import Procedure
from edgewise.core.shuffling import shuffled
from edgewise.formats.records import json_line, to_record
from edgewise.reports.steps import steps_text


@click.command()
@click.option(
    "--shuffle",
    "seed",
    type=int,
    metavar="SEED",
    help="Shuffle the steps within their sections, the same way for the same seed.",
)
@format_option("text", "json")
@output_option
@worker_options
@input_options
def command(
    inputs: Inputs, seed: int | None, output_format: str, output: str | None, workers: Workers
) -> None:
    """Show the steps that were read from each INPUT. Loads no model."""
    render = partial(_render, seed, output_format)
    run(
        render,
        inputs.records(),
        inputs=inputs,
        output=output,
        output_format=output_format,
        workers=workers,
    )


def _render(seed: int | None, output_format: str, procedures: list[Procedure]) -> Iterator[str]:
    for procedure in procedures:
        plain = replace(procedure, extraction=None) if seed is None else shuffled(procedure, seed)
        yield json_line(to_record(plain)) if output_format == "json" else steps_text(plain)
