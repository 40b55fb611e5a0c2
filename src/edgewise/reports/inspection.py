"""What a model was trained on, and what it learned."""

import textwrap
from collections.abc import Iterator, Mapping

from edgewise.formats.records import Record
from edgewise.learning.modelfile import FORMAT_VERSION
from edgewise.ordering.orderer import Orderer
from edgewise.ordering.paper import EdgeFactoredOrderer
from edgewise.parsing import Parser

_EDGE_LISTS = ("highest_edges", "lowest_edges")


def model_record(model: Orderer | Parser, *, top: int, min_frequency: int) -> Record:
    """The model's card, with a parser's inventory or an edge-factored orderer's extreme edges."""
    kind = "parser" if isinstance(model, Parser) else "orderer"
    record: Record = {"model": kind, "format": FORMAT_VERSION, **model.card}
    if isinstance(model, Parser):
        record["upos"] = sorted(model.inventory.upos)
        record["labels"] = sorted(model.inventory.labels)
        record["constraints"] = len(model.rulebook().names)
    elif isinstance(model, EdgeFactoredOrderer):
        edges = [edge._asdict() for edge in model.edges(min_frequency=min_frequency)]
        record |= zip(_EDGE_LISTS, (edges[:top], edges[::-1][:top]), strict=True)
    return record


def model_text(record: Record) -> str:
    """`model_record` as an outline."""
    lines = list(_outline({key: record[key] for key in record if key not in _EDGE_LISTS}, ""))
    for key in filter(record.__contains__, _EDGE_LISTS):
        lines += ["", f"{key.replace('_', ' ')} (score, frequency):"]
        lines += [
            f"{edge['score']:9.2f} {edge['frequency']:7,}  {edge['first']} -> {edge['second']}"
            for edge in record[key]
        ] or ["  none is frequent enough; lower --min-frequency"]
    return "\n".join(lines) + "\n"


def _outline(fields: Mapping[str, object], indent: str) -> Iterator[str]:
    for key, value in fields.items():
        heading = f"{indent}{key.replace('_', ' ')}:"
        if isinstance(value, Mapping):
            yield heading
            yield from _outline(value, indent + "  ")
        elif value is not None:
            text = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
            yield textwrap.fill(f"{heading} {text}", 100, subsequent_indent=indent + "    ")
