"""`edgewise parse`."""

from collections.abc import Iterator
from functools import partial
from itertools import count, islice
from typing import Any, NamedTuple

import click

from edgewise.cli import parser_options as shared
from edgewise.cli.inputs import Inputs, input_options
from edgewise.cli.output import format_option, output_option
from edgewise.cli.pipeline import run, worker_options
from edgewise.core.errors import InputError, Source
from edgewise.core.executor import Workers
from edgewise.core.sentence import Sentence
from edgewise.formats.document import Document
from edgewise.formats.options import ReadOptions


class _Paragraph(NamedTuple):
    number: int
    text: str
    source: Source | None


@click.command()
@shared.constraints_option
@click.option("--keep", is_flag=True, help="Keep every tag, head and label of CoNLL-U.")
@click.option("--mark", is_flag=True, help="List the predicted columns in MISC, as Predicted=.")
@shared.model_option
@format_option("conllu", "html")
@output_option
@worker_options
@input_options
def command(
    inputs: Inputs,
    model: str | None,
    constraints: str | None,
    output_format: str,
    output: str | None,
    workers: Workers,
    **options: Any,
) -> None:
    """Tag and parse plain text, the words of CoNLL-U, or the steps of any other INPUT."""
    from edgewise.api.models import load_parser

    # A fault in the rules is reported once, and before any work.
    rules = load_parser(model).rulebook(constraints).constraints
    run(
        partial(_render, model, output_format, constraints=rules, **options),
        _records(inputs, options["keep"]),
        inputs=inputs,
        output=output,
        output_format=output_format,
        workers=workers,
        description="Parsing",
        batch_size=128,
    )


def _records(inputs: Inputs, keep: bool) -> Iterator[Sentence | _Paragraph | InputError]:
    from edgewise.formats.reading import read_document
    from edgewise.formats.treebank import sentences_of
    from edgewise.parsing.passages import paragraphs_of

    numbers = count(1)
    for document in inputs.documents():
        if isinstance(document, InputError):
            yield document
            continue
        try:
            name = inputs.options.input_format or _format_of(document, inputs.options)
            if name == "conllu" or keep:
                yield from sentences_of([document])
            elif name == "text":
                line = None
                for line, text in paragraphs_of(document.lines()):
                    yield _Paragraph(next(numbers), text, document.at(line))
                if line is None:
                    yield InputError("the file holds no text", document.at())
            else:
                for record in read_document(document, inputs.options):
                    if isinstance(record, InputError):
                        yield record
                    else:
                        yield from (
                            _Paragraph(next(numbers), s, record.source) for s in record.steps
                        )
        except InputError as error:
            yield error


def _format_of(document: Document, options: ReadOptions) -> str:
    """Prose with a heading or some commas is still prose, and none of it may be dropped."""
    from edgewise.formats.detection import format_of

    name = format_of(document, options)
    is_guess = name in ("markdown", "cooklang", "csv") and document.suffix in ("", ".txt")
    return "text" if is_guess and not options.steps_field else name


def _render(
    model: str | None, output_format: str, records: list[Sentence | _Paragraph], **options: Any
) -> Iterator[str]:
    from edgewise.api.models import load_parser
    from edgewise.formats.conllu import format_sentence

    parser = load_parser(model)
    groups = [
        [record]
        if isinstance(record, Sentence)
        else parser.tokenize(record.text, prefix=f"{record.number}-", source=record.source)
        for record in records
    ]
    trees = parser.parse_all((sentence for group in groups for sentence in group), **options)
    draw = format_sentence
    if output_format == "html":
        from edgewise.reports.html import sentence_html

        draw = sentence_html
    return ("".join(map(draw, islice(trees, len(group)))) for group in groups)
