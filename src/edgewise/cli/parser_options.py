"""Options that the commands of the parser share."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from edgewise.cli.inputs import Inputs, model_file_option

if TYPE_CHECKING:
    from edgewise.core.sentence import Sentence


model_option = model_file_option("--model", "A parser")
constraints_option = click.option(
    "--constraints",
    metavar="FILE|none",
    help="A TOML file of rules, which replace the model's own, or none.",
)


def trees(inputs: Inputs) -> "Iterator[Sentence]":
    """The sentences of treebanks, less those that are unreadable or are no trees."""
    from edgewise.formats.treebank import sentences_of
    from edgewise.parsing.training import usable

    return inputs.skipping_bad(usable(sentences_of(inputs.documents())))
