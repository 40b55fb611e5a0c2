"""Templates written in Python, by a researcher."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from numbers import Real

import numpy as np

from edgewise.core.errors import ArgumentError
from edgewise.core.events import Event
from edgewise.learning.hashing import hash_text
from edgewise.ordering.paper.sparse import EdgeFeatures

Template = Callable[[Event, Event], str | Iterable[str] | Mapping[str, float] | None]
"""The features of the edge between two events: a name, some names, or a value for each name.

The first event may be `START` and the second `FINISH`. No event tells its place in the text.
"""

START = Event("<start>")
FINISH = Event("<finish>")


def names_of(templates: Sequence[Template]) -> list[str]:
    """The names by which a model file knows its templates."""
    for template in templates:
        if not callable(template):
            raise ArgumentError(f"a template is a function of two events, not {template!r}")
    return [getattr(template, "__name__", type(template).__name__) for template in templates]


def custom_features(
    templates: Sequence[Template],
    sources: Sequence[Event],
    targets: Sequence[Event],
    weights: range,
) -> EdgeFeatures:
    """The features of `templates` on every edge, hashed to `weights`."""
    edges, indexes, values = [], [], []
    pairs = product([START, *map(_placeless, sources)], [FINISH, *map(_placeless, targets)])
    for edge, (first, second) in enumerate(pairs):
        if edge % (len(targets) + 2) == 0:  # From a node to itself.
            continue
        for number, template in enumerate(templates):
            for name, value in _named_values(template, first, second):
                edges.append(edge)
                indexes.append(weights[hash_text(f"{number} {name}") % len(weights)])
                values.append(value)
    return EdgeFeatures(
        np.array(edges, np.int32), np.array(indexes, np.int32), np.array(values, np.float32)
    )


def _placeless(event: Event) -> Event:
    return Event(event.predicate, event.arguments, event.negated)


def _named_values(template: Template, first: Event, second: Event) -> list[tuple[str, float]]:
    given = template(first, second)
    if given is None or isinstance(given, str):
        return [(given, 1.0)] if given else []
    if isinstance(given, Mapping):
        if all(isinstance(v, Real | np.bool_) and math.isfinite(v) for v in given.values()):
            return list(given.items())
    elif isinstance(given, Iterable):
        return [(name, 1.0) for name in given]
    raise ArgumentError(
        f"the template {names_of([template])[0]} gave {given!r} for {first} and {second}; it must "
        "give a name, some names, or a finite number for each name"
    )
