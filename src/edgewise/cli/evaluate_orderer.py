"""`edgewise evaluate orderer`."""

from typing import Any

import click

from edgewise.cli import ordering_options as shared
from edgewise.cli.inputs import Inputs, input_options
from edgewise.cli.output import format_option, open_output, output_option
from edgewise.cli.pipeline import worker_options
from edgewise.formats.records import json_line


@click.command()
@shared.unit_option("step", "sentence", "event")
@click.option(
    "--seen",
    multiple=True,
    metavar="INPUT",
    help="Training data: split the figures by whether it has a near-duplicate. May be repeated.",
)
@click.option(
    "--min-units",
    type=click.IntRange(min=2),
    default=2,
    show_default=True,
    metavar="N",
    help="Leave out shorter procedures.",
)
@click.option("--intervals", is_flag=True, help="Add 95% bootstrap confidence intervals.")
@click.option("--predictions", metavar="FILE", help="Score these orders instead of a model's.")
@click.option(
    "--shuffle",
    type=int,
    metavar="SEED",
    help="Predictions that have only `order` index the output of `steps --shuffle SEED`.",
)
@click.option("--random", "seed", type=int, metavar="SEED", help="Score random orders instead.")
@shared.model_option
@shared.parser_option
@shared.decoder_option
@shared.time_limit_option
@format_option("text", "json")
@output_option
@worker_options
@input_options
def command(
    inputs: Inputs,
    seen: tuple[str, ...],
    seed: int | None,
    output_format: str,
    output: str | None,
    **options: Any,
) -> None:
    """Order each procedure in INPUT afresh, and score the result against the written order."""
    from edgewise.api.ordering import evaluate_orderer
    from edgewise.ordering.evaluation import RandomOrderer
    from edgewise.reports.evaluation import evaluation_record, evaluation_text

    if seed is not None:
        if options["model"] or options["predictions"]:
            raise click.UsageError("--random takes the place of --model and --predictions")
        options["model"] = RandomOrderer(seed)
    training = inputs.at(*seen).procedures() if seen else None
    evaluation = evaluate_orderer(inputs.procedures(), seen=training, **options)
    with open_output(output) as write:
        if output_format == "json":
            write(json_line(evaluation_record(evaluation)))
        else:
            write(evaluation_text(evaluation))
