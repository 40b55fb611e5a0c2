"""`edgewise ask`."""

import click

from edgewise.cli.ordering_options import model_option
from edgewise.cli.output import format_option, open_output, output_option
from edgewise.formats.records import json_line


@click.command()
@click.argument("one")
@click.argument("other")
@model_option
@format_option("text", "json")
@output_option
def command(
    one: str, other: str, model: str | None, output_format: str, output: str | None
) -> None:
    """Say which of two actions comes first, such as "heat the oil" and "fry the onion"."""
    from edgewise.api.ordering import ask
    from edgewise.reports.ordering import answer_record, answer_text

    answer = ask(one, other, model=model)
    with open_output(output) as write:
        write(json_line(answer_record(answer)) if output_format == "json" else answer_text(answer))
