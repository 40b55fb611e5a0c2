"""`edgewise events`."""

from collections.abc import Iterator
from functools import partial

import click

from edgewise.cli.inputs import Inputs, input_options
from edgewise.cli.ordering_options import parser_option
from edgewise.cli.output import format_option, output_option
from edgewise.cli.pipeline import run, worker_options
from edgewise.core.executor import Workers
from edgewise.core.procedure import Procedure
from edgewise.formats.records import json_line, to_record
from edgewise.reports.events import events_text


@click.command()
@parser_option
@format_option("text", "json")
@output_option
@worker_options
@input_options
def command(
    inputs: Inputs, parser: str | None, output_format: str, output: str | None, workers: Workers
) -> None:
    """List the verbs of each procedure in INPUT, with their arguments and temporal linkages."""
    run(
        partial(_render, parser, output_format),
        inputs.records(),
        inputs=inputs,
        output=output,
        output_format=output_format,
        workers=workers,
    )


def _render(parser: str | None, output_format: str, procedures: list[Procedure]) -> Iterator[str]:
    from edgewise.api.models import load_parser
    from edgewise.extraction import Extractor

    extractor = Extractor(None if parser is None else load_parser(parser))
    for procedure in extractor.extract_all(procedures):
        yield json_line(to_record(procedure)) if output_format == "json" else events_text(procedure)
