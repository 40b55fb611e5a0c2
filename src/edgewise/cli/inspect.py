"""`edgewise inspect`."""

from typing import Any

import click

from edgewise.cli.output import format_option, open_output, output_option
from edgewise.formats.records import json_line


@click.command()
@click.argument("model", required=False, metavar="[MODEL]")
@click.option("--constraints", is_flag=True, help="Print a parser's rules, as TOML to edit.")
@click.option(
    "--top",
    type=click.IntRange(min=0),
    default=20,
    show_default=True,
    metavar="K",
    help="How many of an edge-factored orderer's best and worst edges to list.",
)
@click.option(
    "--min-frequency",
    type=click.IntRange(min=1),
    default=20,
    show_default=True,
    metavar="N",
    help="List only edges that training saw so often.",
)
@format_option("text", "json")
@output_option
def command(
    model: str | None,
    constraints: bool,
    top: int,
    min_frequency: int,
    output_format: str,
    output: str | None,
) -> None:
    """Show what MODEL was trained on, and what it learned. By default, the bundled models."""
    from edgewise.api.models import load, load_orderer, load_parser
    from edgewise.reports.inspection import model_record, model_text

    if constraints and output_format == "json":
        raise click.UsageError("--constraints prints TOML; leave out --format json")
    if constraints:
        text = load_parser(model).constraints.to_toml()
    else:
        models: list[Any] = [load_orderer(), load_parser()] if model is None else [load(model)]
        records = [model_record(one, top=top, min_frequency=min_frequency) for one in models]
        if output_format == "json":
            text = "".join(map(json_line, records))
        else:
            text = "\n".join(map(model_text, records))
    with open_output(output) as write:
        write(text)
