"""`edgewise evaluate parser`."""

from typing import Any

import click

from edgewise.cli import parser_options as shared
from edgewise.cli.inputs import Inputs, treebank_options
from edgewise.cli.output import format_option, open_output, output_option
from edgewise.formats.records import json_line


@click.command()
@click.option("--raw", is_flag=True, help="Start from the text, not from the treebank's words.")
@shared.constraints_option
@click.option(
    "--method",
    type=click.Choice(["auto", "ilp"]),
    default="auto",
    show_default=True,
    help="With ilp, even a tree that a few branchings would mend goes to the ILP.",
)
@click.option("--predictions", metavar="FILE", help="Score this CoNLL-U instead of a model.")
@shared.model_option
@format_option("text", "json")
@output_option
@treebank_options
def command(inputs: Inputs, output_format: str, output: str | None, **options: Any) -> None:
    """Score trees against TREEBANK as the official UD scorer does, and show what each rule did."""
    from edgewise.api.parsing import evaluate_parser
    from edgewise.reports.parser_scores import scores_record, scores_text

    scores = evaluate_parser(shared.trees(inputs), **options)
    with open_output(output) as write:
        write(json_line(scores_record(scores)) if output_format == "json" else scores_text(scores))
