"""`edgewise train parser`."""

from typing import Any

import click

from edgewise.cli import parser_options as shared
from edgewise.cli.inputs import Inputs, treebank_options
from edgewise.cli.output import checkpoint_for, model_output_option


@click.command()
@click.option(
    "--dev", multiple=True, metavar="TREEBANK", help="Held-out trees to report scores on."
)
@click.option(
    "--encoder",
    metavar="NAME",
    help="Fine-tune this model from Hugging Face or a folder (needs the neural extra).",
)
@click.option(
    "--epochs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Passes over the treebank.  [default: 10, or 8 with an encoder]",
)
@click.option(
    "--checkpoint",
    metavar="FILE",
    help="Where an encoder's stopped training carries on from.  "
    "[default: MODEL.checkpoint, until done]",
)
@click.option("--seed", type=int, default=0, show_default=True, metavar="N", help="For shuffling.")
@model_output_option
@treebank_options
def command(
    inputs: Inputs, dev: tuple[str, ...], output: str, checkpoint: str | None, **options: Any
) -> None:
    """Learn to split, tag and parse from the CoNLL-U or CoNLL-X in TREEBANK."""
    from edgewise.api.parsing import train_parser

    held_out = shared.trees(inputs.at(*dev)) if dev else ()
    with checkpoint_for(output, checkpoint, is_used=options["encoder"] is not None) as path:
        train_parser(shared.trees(inputs), dev=held_out, checkpoint=path, **options).save(output)
