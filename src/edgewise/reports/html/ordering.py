"""An ordering: its steps with their verbs marked, beside the graph of what must precede what."""

import textwrap
from itertools import pairwise

from edgewise.ordering.results import Ordering
from edgewise.ordering.units import Unit, sections_of
from edgewise.reports.html.graph import Edge, graph_svg
from edgewise.reports.html.text import caption, escaped, marked, notices, section_title, step_row
from edgewise.reports.ordering import percent

_LABEL_CHARACTERS = 20
_MOST_IN_A_GRAPH = 100


def ordering_html(ordering: Ordering) -> str:
    """One entry of a page."""
    sections = sections_of(ordering.procedure, ordering.units)
    body = "".join(_section(ordering, positions) for positions in sections)
    body = body or f'<p class="aside">There are no {ordering.unit}s to order.</p>'
    if not ordering.optimal:
        body += '<p class="aside">This order is not proved to be the model’s best.</p>'
    return (
        f'<article class="ordering"><header>{caption(ordering.procedure)}</header>'
        f"{notices(ordering)}{body}{_alternatives(ordering)}</article>\n"
    )


def _section(ordering: Ordering, positions: range) -> str:
    rows = []
    for position in positions:
        index = ordering.order[position]
        was = f"was {index + 1}" if index != position else ""
        text = marked(ordering, ordering.units[index])
        rows.append(step_row(position + 1, text, aside=f'<span class="was">{was}</span>'))
    title = section_title(ordering, ordering.units[positions.start])
    heading = f'<h3 dir="auto">{escaped(title)}</h3>' if title else ""
    steps = f'<ol class="steps">{"".join(rows)}</ol>'
    return f'{heading}<div class="beside">{steps}{_graph(ordering, positions)}</div>'


def _graph(ordering: Ordering, positions: range) -> str:
    if not 1 < len(positions) <= _MOST_IN_A_GRAPH:
        return ""
    number_of = {ordering.order[position]: position + 1 for position in positions}
    labels = {number: _label(ordering.units[index]) for index, number in number_of.items()}
    if ordering.precedences is None:
        edges = [Edge(tail, head, "comes next") for tail, head in pairwise(labels)]
        title = "The chosen path"
    else:
        edges = [
            Edge(number_of[before], number_of[after], f"{percent(probability)} sure")
            for before, after, probability in ordering.precedences
            if before in number_of and after in number_of
        ]
        title = "What must precede what"
    return f"<figure><figcaption>{title}</figcaption>{graph_svg(labels, edges)}</figure>"


def _label(unit: Unit) -> str:
    """The first thing done, as in "heat oil"."""
    text = unit.text
    if unit.events:
        event = unit.events[0]
        things = [argument.word for argument in event.arguments if argument.relation == "obj"]
        things += (str(one) for one in event.arguments if one.preposition in ("in", "into"))
        text = " ".join(["not"] * event.negated + [event.predicate, *things[:1]])
    lines = textwrap.wrap(text.rstrip("."), _LABEL_CHARACTERS) or [""]
    return lines[0] + "…" * (len(lines) > 1)


def _alternatives(ordering: Ordering) -> str:
    """Each by the numbers on the page, with the units that stand elsewhere in bold."""
    position_of = {index: position for position, index in enumerate(ordering.order)}
    rows = []
    for order, score in ordering.alternatives:
        numbers = (
            f"<b>{position_of[index] + 1}</b>" if position_of[index] != place else str(place + 1)
            for place, index in enumerate(order)
        )
        loss = f'<span class="source">scores {ordering.score - score:.2f} less</span>'
        rows.append(f"<li>{' '.join(numbers)} {loss}</li>")
    return f'<h3>Next best orders</h3><ul class="orders">{"".join(rows)}</ul>' if rows else ""
