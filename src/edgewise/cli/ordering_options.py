"""Options that the commands of the orderer share."""

from collections.abc import Callable
from pathlib import Path

import click

from edgewise.cli.inputs import Callback


def _absolute(_: click.Context, __: click.Parameter, path: str | None) -> str | None:
    """Workers may stand in another folder."""
    return None if path is None else str(Path(path).absolute())


model_option = click.option(
    "--model", metavar="FILE", callback=_absolute, help="An orderer.  [default: the bundled one]"
)
parser_option = click.option(
    "--parser",
    metavar="FILE",
    callback=_absolute,
    help="The parser behind the events.  [default: the bundled one]",
)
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
