"""`edgewise order`."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import click

from edgewise.cli import ordering_options as shared
from edgewise.cli.inputs import Inputs, input_options
from edgewise.cli.output import format_option, output_option
from edgewise.cli.pipeline import run, worker_options
from edgewise.core.executor import Workers
from edgewise.core.procedure import Procedure
from edgewise.formats.records import json_line
from edgewise.ordering.defaults import GRAPH_CONFIDENCE


def _index(_: click.Context, __: click.Parameter, number: int | None) -> int | None:
    return None if number is None else number - 1


def _pairs(_: click.Context, __: click.Parameter, texts: Iterable[str]) -> list[tuple[int, int]]:
    pairs = []
    for text in texts:
        a, _colon, b = text.partition(":")
        if not (a.isdecimal() and b.isdecimal() and int(a) and int(b)):
            raise click.BadParameter(f"{text!r} is not two numbers from 1, such as 2:5")
        pairs.append((int(a) - 1, int(b) - 1))
    return pairs


_NUMBER: dict[str, Any] = {"type": click.IntRange(min=1), "metavar": "N", "callback": _index}
_PAIRS: dict[str, Any] = {"multiple": True, "metavar": "A:B", "callback": _pairs}


@click.command()
@shared.unit_option("step", "sentence", "event")
@click.option("--first", **_NUMBER, help="Unit N of the input comes first.")
@click.option("--last", **_NUMBER, help="Unit N comes last.")
@click.option("--before", **_PAIRS, help="A comes somewhere before B. May be repeated.")
@click.option("--adjacent", **_PAIRS, help="B comes right after A. May be repeated.")
@click.option(
    "--top", type=click.IntRange(min=1), default=1, metavar="K", help="Give the K best orders."
)
@shared.time_limit_option
@shared.decoder_option
@shared.confidence_option(GRAPH_CONFIDENCE, "How sure an edge of the precedence graph must be.")
@shared.model_option
@shared.parser_option
@format_option("text", "json", "dot", "html")
@output_option
@worker_options
@input_options
def command(
    inputs: Inputs, output_format: str, output: str | None, workers: Workers, **options: Any
) -> None:
    """Put the steps of each procedure in INPUT in order. Units are numbered from 1."""
    run(
        partial(_render, output_format, **options),
        inputs.records(),
        inputs=inputs,
        output=output,
        output_format=output_format,
        workers=workers,
    )


def _render(
    output_format: str,
    procedures: Iterable[Procedure],
    *,
    model: str | None,
    parser: str | None,
    **options: Any,
) -> Iterator[str]:
    from edgewise.api.models import load_orderer, load_parser
    from edgewise.reports.dot import ordering_dot
    from edgewise.reports.ordering import ordering_record, ordering_text

    orderer = load_orderer(model)
    chosen_parser = None if parser is None else load_parser(parser)
    if output_format == "html":
        from edgewise.extraction import Extractor
        from edgewise.reports.html import ordering_html

        # The page marks the verbs, whether or not the model needs them.
        procedures = Extractor(chosen_parser).extract_all(procedures)
        return map(ordering_html, orderer.order_all(procedures, parser=chosen_parser, **options))
    orderings = orderer.order_all(procedures, parser=chosen_parser, **options)
    if output_format == "json":
        return (json_line(ordering_record(ordering)) for ordering in orderings)
    return map(ordering_dot if output_format == "dot" else ordering_text, orderings)
