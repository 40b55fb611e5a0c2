"""`edgewise check`."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from edgewise.cli import ordering_options as shared
from edgewise.cli.inputs import Inputs, input_options
from edgewise.cli.output import format_option, output_option
from edgewise.cli.pipeline import Flagged, run, worker_options
from edgewise.core.executor import Workers
from edgewise.core.procedure import Procedure
from edgewise.formats.records import json_line
from edgewise.ordering.defaults import CHECK_CONFIDENCE

if TYPE_CHECKING:
    from edgewise.ordering.results import Review


@click.command()
@shared.unit_option("step", "sentence")
@shared.confidence_option(CHECK_CONFIDENCE, "How sure a finding must be.")
@click.option("--only-flagged", is_flag=True, help="Leave out procedures with no finding.")
@shared.model_option
@shared.parser_option
@format_option("text", "json", "html")
@output_option
@worker_options
@input_options
def command(
    inputs: Inputs, output_format: str, output: str | None, workers: Workers, **options: Any
) -> None:
    """Find the steps in INPUT that are out of place. Exits with 1 if there are any."""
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
    procedures: list[Procedure],
    *,
    model: str | None,
    parser: str | None,
    only_flagged: bool,
    **options: Any,
) -> Iterator[str | Flagged]:
    from edgewise.api.models import load_orderer, load_parser

    chosen_parser = None if parser is None else load_parser(parser)
    for review in load_orderer(model).check_all(procedures, parser=chosen_parser, **options):
        if review.findings:
            yield Flagged(_written(review, output_format))
        else:
            yield "" if only_flagged else _written(review, output_format)


def _written(review: "Review", output_format: str) -> str:
    from edgewise.reports.ordering import review_record, review_text

    if output_format == "html":
        from edgewise.reports.html import review_html

        return review_html(review)
    return json_line(review_record(review)) if output_format == "json" else review_text(review)
