"""A small acyclic graph as SVG, drawn in layers after Sugiyama, Tagawa and Toda (1981)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from edgewise.reports.html.text import escaped, text_width

_FONT_SIZE = 12
_HEIGHT, _ROW, _GAP, _MARGIN = 26, 48, 12, 2
_BARE_WIDTH = 30
_WIDEST_WITH_LABELS = 400
_SWEEPS = 4


class Edge(NamedTuple):
    """Node `tail` precedes node `head`, which has the higher number."""

    tail: int
    head: int
    remark: str


@dataclass(eq=False)
class _Place:
    """Where a node stands, or where a long edge passes through a layer."""

    layer: int
    width: float = 0
    x: float = 0
    above: list["_Place"] = field(default_factory=list)
    below: list["_Place"] = field(default_factory=list)

    @property
    def y(self) -> float:
        return self.layer * _ROW + _HEIGHT / 2


def graph_svg(labels: Mapping[int, str], edges: Sequence[Edge]) -> str:
    """The nodes by number, with their labels if there is room."""
    widths = {n: 30 + text_width(label, _FONT_SIZE) for n, label in labels.items()}
    nodes, routes, width = _laid_out(widths, edges)
    has_room = width <= _WIDEST_WITH_LABELS
    if not has_room:
        nodes, routes, width = _laid_out(dict.fromkeys(labels, _BARE_WIDTH), edges)
    height = max(node.y for node in nodes.values()) + _HEIGHT / 2
    drawn = [*map(_arrow, edges, routes)]
    drawn += (_node(number, labels[number], node, has_room) for number, node in nodes.items())
    width, height = width + 2 * _MARGIN, height + 2 * _MARGIN
    return (
        f'<svg class="graph" role="img" aria-label="Precedence graph" width="{width:.0f}" '
        f'viewBox="{-_MARGIN} {-_MARGIN} {width:.0f} {height:.0f}">{"".join(drawn)}</svg>'
    )


def _laid_out(
    widths: Mapping[int, float], edges: Sequence[Edge]
) -> tuple[dict[int, _Place], list[list[_Place]], float]:
    """The place of each node, the places along each edge, and the width of the whole."""
    nodes = {n: _Place(layer, widths[n]) for n, layer in _layers(sorted(widths), edges).items()}
    trunks: dict[tuple[int, int], _Place] = {}  # Long edges from one node travel together.
    routes = []
    for tail, head, _ in edges:
        passed = range(nodes[tail].layer + 1, nodes[head].layer)
        trunk = [trunks.setdefault((tail, layer), _Place(layer)) for layer in passed]
        routes.append([nodes[tail], *trunk, nodes[head]])
    for route in routes:
        for upper, lower in pairwise(route):
            upper.below.append(lower)
            lower.above.append(upper)
    places = [*nodes.values(), *trunks.values()]
    rows: list[list[_Place]] = [[] for _ in range(1 + max(place.layer for place in places))]
    for place in places:
        rows[place.layer].append(place)
    for _ in range(_SWEEPS):
        for row in reversed(rows):
            _spread(row, {place: _centre(place.below, place.x) for place in row})
        for row in rows:
            _spread(row, {place: _centre(place.above, place.x) for place in row})
    left = min(place.x - place.width / 2 for place in places)
    for place in places:
        place.x -= left
    return nodes, routes, max(place.x + place.width / 2 for place in places)


def _layers(numbers: Sequence[int], edges: Sequence[Edge]) -> dict[int, int]:
    """Each node below all that precede it, and none above a node of a lower number."""
    layers: dict[int, int] = {}
    layer = 0
    for number in numbers:
        layer = max([layer, *(layers[edge.tail] + 1 for edge in edges if edge.head == number)])
        layers[number] = layer
    return layers


def _centre(neighbours: Sequence[_Place], default: float) -> float:
    return fmean(place.x for place in neighbours) if neighbours else default


def _spread(row: list[_Place], wanted: Mapping[_Place, float]) -> None:
    """Put the places of a layer near where their edges pull them, without overlap."""
    row.sort(key=wanted.__getitem__)
    edge = float("-inf")
    for place in row:
        place.x = max(wanted[place], edge + place.width / 2)
        edge = place.x + place.width / 2 + _GAP
    drift = fmean(place.x - wanted[place] for place in row)
    for place in row:
        place.x -= drift


def _node(number: int, label: str, place: _Place, has_room: bool) -> str:
    words = f" {escaped(label)}" if has_room else ""
    return (
        f'<g class="node"><title>{escaped(label)}</title>'
        f'<rect x="{place.x - place.width / 2:.0f}" y="{place.y - _HEIGHT / 2:.0f}" '
        f'width="{place.width:.0f}" height="{_HEIGHT}" rx="{_HEIGHT / 2:.0f}"/>'
        f'<text x="{place.x:.0f}" y="{place.y + 4:.0f}"><tspan>{number}</tspan>{words}</text></g>'
    )


def _arrow(edge: Edge, route: Sequence[_Place]) -> str:
    """Edges bend only between layers, so that none crosses a node."""
    tail, head = route[0], route[-1]
    xs = [_port(tail, route[1]), *(place.x for place in route[1:-1]), _port(head, route[-2])]
    path = f"M{xs[0]:.0f} {tail.y + _HEIGHT / 2:.0f}"
    for (upper, lower), (start, end) in zip(pairwise(route), pairwise(xs), strict=True):
        top, bottom = upper.y + _HEIGHT / 2, lower.y - _HEIGHT / 2 - 5 * (lower is head)
        middle = (top + bottom) / 2
        path += f"V{top:.0f}C{start:.0f} {middle:.0f} {end:.0f} {middle:.0f} {end:.0f} {bottom:.0f}"
    return (
        f'<g class="edge"><title>{edge.tail} before {edge.head}: {escaped(edge.remark)}</title>'
        f'<path d="{path}"/>{arrowhead(xs[-1], head.y - _HEIGHT / 2)}</g>'
    )


def _port(node: _Place, other: _Place) -> float:
    """Where an edge meets a node: toward the side that it comes from."""
    reach = max(0, node.width / 2 - _HEIGHT / 2)
    return node.x + max(-reach, min(reach, (other.x - node.x) / 3))


def arrowhead(x: float, y: float) -> str:
    """A triangle that points down at `(x, y)`."""
    return f'<path class="tip" d="M{x:.0f} {y:.0f}l-3.5 -7h7z"/>'
