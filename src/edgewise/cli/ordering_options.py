"""Options that the commands of the orderer share."""

from collections.abc import Callable

import click

from edgewise.cli.inputs import Callback, model_file_option

model_option = model_file_option("--model", "An orderer")
parser_option = model_file_option("--parser", "The parser behind the events")
decoder_option = click.option(
    "--decoder",
    type=click.Choice(["exact", "greedy"]),
    help="How to search.  [default: the way that the model was trained]",
)
time_limit_option = click.option(
    "--time-limit",
    type=click.FloatRange(min=0),
    metavar="S",
    help="Seconds of search a procedure, after which the best order so far is taken.",
)


def unit_option(*kinds: str) -> Callable[[Callback], Callback]:
    return click.option(
        "--unit", type=click.Choice(kinds), default=kinds[0], show_default=True, help="What moves."
    )


def confidence_option(default: float, text: str) -> Callable[[Callback], Callback]:
    return click.option(
        "--min-confidence",
        type=click.FloatRange(0, 1),
        default=default,
        show_default=True,
        metavar="P",
        help=text,
    )
