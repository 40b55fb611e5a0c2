"""Orderings as Graphviz graphs."""

import textwrap
from collections.abc import Iterator
from itertools import pairwise, permutations

from edgewise.core.printable import printable
from edgewise.ordering.results import Ordering
from edgewise.ordering.units import sections_of
from edgewise.reports.ordering import percent

_LABEL_WIDTH = 36
_MOST_FOR_ALL_EDGES = 8  # Past this, a complete graph is a grey blot.
_PATH = "color=blue, penwidth=2.5, weight=10"


def ordering_dot(ordering: Ordering) -> str:
    """What must precede what, if the model can say; and for events, or else, the chosen path."""
    lines = ['node [shape=box, style=rounded, fontname="Helvetica"];']
    if title := ordering.procedure.title:
        lines.append(f'label={_quoted(title)}; labelloc=t; fontname="Helvetica";')
    lines += _nodes(ordering)
    if ordering.unit == "event" or ordering.precedences is None:
        lines += _path(ordering)
    lines += (
        f'u{before} -> u{after} [label=" {percent(probability)}"];'
        for before, after, probability in ordering.precedences or ()
    )
    return "digraph {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _nodes(ordering: Ordering) -> Iterator[str]:
    sections = ordering.procedure.sections
    for number, span in enumerate(sections_of(ordering.procedure, ordering.units)):
        nodes = [
            f"u{index} [label={_quoted(f'{position + 1}. {ordering.units[index].text}')}];"
            for position, index in zip(span, ordering.order[span.start : span.stop], strict=True)
        ]
        step = ordering.units[span.start].step
        if title := next((s.title for s in sections if s.start <= step < s.end), None):
            yield f"subgraph cluster_{number} {{"
            yield from (f"  {line}" for line in [f"label={_quoted(title)};", *nodes])
            yield "}"
        else:
            yield from nodes


def _path(ordering: Ordering) -> Iterator[str]:
    """The paper's Figure 1(c): the path in bold blue, other edges of the start and finish red."""
    nodes = [f"u{index}" for index in ordering.order]
    path = list(pairwise(["start", *nodes, "finish"]))
    yield "start [shape=ellipse]; finish [shape=ellipse];"
    yield from (f"{tail} -> {head} [{_PATH}];" for tail, head in path)
    if ordering.precedences is None and len(nodes) <= _MOST_FOR_ALL_EDGES:
        ends = [*(("start", node) for node in nodes), *((node, "finish") for node in nodes)]
        for colour, edges in (("red", ends), ("grey", list(permutations(nodes, 2)))):
            for tail, head in edges:
                if (tail, head) not in path:
                    yield f"{tail} -> {head} [color={colour}, constraint=false];"


def _quoted(text: str) -> str:
    """A DOT string that shows `text` as it is. Graphviz reads both escapes and entities."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    lines = textwrap.wrap(printable(text), _LABEL_WIDTH)
    return '"' + "\\n".join(line.translate(escapes) for line in lines) + '"'
