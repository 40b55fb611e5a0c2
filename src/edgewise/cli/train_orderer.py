"""`edgewise train orderer`."""

from typing import Any

import click

from edgewise.cli import ordering_options as shared
from edgewise.cli import terminal
from edgewise.cli.inputs import Inputs, input_options
from edgewise.cli.output import checkpoint_for, model_output_option
from edgewise.cli.pipeline import worker_options
from edgewise.ordering.defaults import METHODS, SMALL_CORPUS
from edgewise.ordering.paper.settings import FEATURE_SETS

_COUNT: dict[str, Any] = {"type": click.IntRange(min=1), "metavar": "N"}


@click.command()
@model_output_option
@click.option(
    "--method",
    type=click.Choice(METHODS),
    default=METHODS[0],
    show_default=True,
    help="neural orders new text best, and is needed for check and ask. The rest are the paper's.",
)
@click.option("--dev", multiple=True, metavar="INPUT", help="Held-out data. May be repeated.")
@click.option("--limit", **_COUNT, help="Learn from at most N procedures.")
@click.option("--seed", type=int, default=0, metavar="N", help="The same seed, the same model.")
@click.option("--training-data", metavar="TEXT", help="What the model's card says of the data.")
@click.option("--epochs", **_COUNT, help="Neural: passes over the data.  [default: by its size]")
@click.option(
    "--start-from",
    metavar="FILE|bundled|scratch",
    help=f"Neural: a model to adapt.  [default: bundled under {SMALL_CORPUS:,} procedures]",
)
@click.option(
    "--checkpoint",
    metavar="FILE",
    help="Neural: where stopped training carries on from.  [default: MODEL.checkpoint, until done]",
)
@click.option("--features", type=click.Choice(FEATURE_SETS), help="Paper.  [default: full]")
@click.option("--reference-limit", **_COUNT, help="Paper: count frequencies in at most N.")
@click.option("--passes", **_COUNT, help="Paper: passes of the perceptron.  [default: 3]")
@click.option("--rate", type=float, help="Paper: the perceptron's learning rate.  [default: 0.1]")
@click.option("--time-limit", type=float, metavar="S", help="Paper: seconds of search a procedure.")
@click.option("--two-hop", is_flag=True, help="Paper: add the two-hop frequency feature.")
@click.option(
    "--keep-own-counts", is_flag=True, help="Paper: leave a procedure's own counts in its features."
)
@click.option(
    "--among-unplaced", is_flag=True, help="Paper: log-linear choices leave out placed events."
)
@shared.parser_option
@worker_options
@input_options
def command(
    inputs: Inputs, dev: tuple[str, ...], output: str, checkpoint: str | None, **options: Any
) -> None:
    """Learn the order of steps from the procedures in INPUT, which are in their true order."""
    from edgewise.api.orderer_training import train_orderer

    held_out = inputs.at(*dev).procedures() if dev else ()
    with checkpoint_for(output, checkpoint, is_used=options["method"] == "neural") as path:
        train_orderer(inputs.procedures(), dev=held_out, checkpoint=path, **options).save(output)
    terminal.tell(f"Saved {output}")
