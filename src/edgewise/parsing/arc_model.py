"""A linear model of labelled arcs, trained by the perceptron with tree decoding in the loop."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from edgewise.core.arrays import Array, Floats, Ints
from edgewise.core.jit import float_kernel, kernel
from edgewise.learning.hashing import Share, Weights, add_rows, slot
from edgewise.learning.perceptron import Features, train_perceptron
from edgewise.parsing.arc_properties import ARC_COLUMNS, BETWEEN, NODE_COLUMNS, SET_BITS, Graph
from edgewise.parsing.inventory import UNKNOWN
from edgewise.parsing.scores import spanning_arcs

MARGIN = 120.0
"""How far the right head must beat a wrong one before training leaves it alone."""
_LABEL_MARGIN = 80.0
_ARCS_AT_ONCE = 20_000  # Bounds the memory of a very long sentence.


class ArcTemplates(NamedTuple):
    arcs: Sequence[str]
    between: Sequence[str]  # Each fires once for every UPOS between the two words.
    labels: Sequence[str]  # Each has a weight for every label.


class KnownTree(NamedTuple):
    """A training example: each word's right arc in the graph and its label, or UNKNOWN."""

    graph: Graph
    arcs: Ints
    labels: Ints


class ArcModel:
    """`label_bias[1 if the head is a word, label]` is added to every score."""

    def __init__(self, templates: ArcTemplates, label_bias: Floats, weights: Weights) -> None:
        self.templates = templates
        self.weights = weights
        self._problem = _TreeProblem(templates, label_bias, len(weights.values))

    @classmethod
    def train(
        cls,
        templates: ArcTemplates,
        label_bias: Floats,
        examples: Sequence[KnownTree],
        *,
        size: int,
        passes: int,
        seed: int,
        description: str,
    ) -> "ArcModel":
        problem = _TreeProblem(templates, label_bias, size)
        weights = train_perceptron(
            problem, examples, size, passes=passes, seed=seed, description=description
        )
        return cls(templates, label_bias, Weights.quantize(weights))

    def score(self, graph: Graph) -> Floats:
        """The score of each [arc, label]."""
        return self._problem.score(graph, *self.weights)


class _TreeProblem:
    def __init__(self, templates: ArcTemplates, label_bias: Floats, size: int) -> None:
        every = [template for group in templates for template in group]
        self.head = Share(every, "head", NODE_COLUMNS)
        self.dependent = Share(every, "dep", NODE_COLUMNS)
        self.arc = Share(every, "arc", ARC_COLUMNS)
        self.bounds = (len(templates.arcs), len(templates.arcs) + len(templates.between))
        self.label_bias = label_bias
        self.size = size

    def features(self, graph: Graph, arcs: slice | Ints) -> Ints:
        """The hash of each [arc, template]."""
        features = self.arc.of(graph.properties[arcs])
        _add_shares(features, self.head.of(graph.nodes), graph.heads[arcs])
        _add_shares(features, self.dependent.of(graph.nodes), graph.dependents[arcs])
        return features

    def score(self, graph: Graph, weights: Array, scale: float) -> Floats:
        scores = np.empty((len(graph.heads), self.label_bias.shape[1]), np.float32)
        for start in range(0, len(scores), _ARCS_AT_ONCE):
            arcs = slice(start, start + _ARCS_AT_ONCE)
            _score(
                scores[arcs], self.features(graph, arcs), graph.properties[arcs], graph.heads[arcs],
                self.bounds, self.label_bias, weights, scale,
            )  # fmt: skip
        return scores

    def decode(self, example: KnownTree, weights: Floats) -> tuple[Ints, Ints] | None:
        graph = example.graph
        scores = self.score(graph, weights, 1.0)
        _handicap(scores, example.arcs, example.labels)
        return spanning_arcs(scores, graph.heads, graph.dependents)

    def correction(self, example: KnownTree, predicted: tuple[Ints, Ints]) -> Features:
        arcs, labels, signs = _mistakes(example.arcs, example.labels, *predicted)
        features = self.features(example.graph, arcs)
        between = example.graph.properties[arcs, BETWEEN]
        return Features(*_vector(features, between, labels, signs, self.bounds, self.size))


@kernel
def _add_shares(features: Ints, shares: Ints, nodes: Ints) -> None:
    for arc, node in enumerate(nodes):
        for template in range(features.shape[1]):
            features[arc, template] += shares[node, template]


@kernel
def _unlabelled_slots(
    slots: Ints, features: Ints, between: int, bounds: tuple[int, int], size: int
) -> int:
    """Fill `slots` with one arc's features that know no label, and say how many there are."""
    count = bounds[0]
    for template in range(count):
        slots[template] = slot(features[template], size)
    upos = 0
    while between >> upos:
        if between >> upos & 1:
            for template in range(bounds[0], bounds[1]):
                slots[count] = slot(features[template] + upos, size)
                count += 1
        upos += 1
    return count


@float_kernel
def _score(
    scores: Floats,
    features: Ints,
    properties: Ints,
    heads: Ints,
    bounds: tuple[int, int],
    label_bias: Floats,
    weights: Array,
    scale: float,
) -> None:
    slots = np.empty(bounds[1] * SET_BITS, np.int64)
    for arc in range(len(scores)):
        count = _unlabelled_slots(
            slots, features[arc], properties[arc, BETWEEN], bounds, len(weights)
        )
        unlabelled = np.float32(0)
        for position in range(count):
            unlabelled += np.float32(weights[slots[position]])
        row = scores[arc]
        row.fill(unlabelled)
        add_rows(row, weights, features[arc, bounds[1] :])
        for label in range(len(row)):
            row[label] = row[label] * scale + label_bias[min(heads[arc], 1), label]


@kernel
def _handicap(scores: Floats, right_arcs: Ints, right_labels: Ints) -> None:
    """Hold back the right answers, so that training goes on until they win by a margin."""
    for word, arc in enumerate(right_arcs):
        if arc != UNKNOWN:
            for label in range(scores.shape[1]):
                scores[arc, label] -= MARGIN + _LABEL_MARGIN * (label == right_labels[word])


@kernel
def _mistakes(
    right_arcs: Ints, right_labels: Ints, arcs: Ints, labels: Ints
) -> tuple[Ints, Ints, Ints]:
    """The right and the predicted arc of each word known to be wrong, with labels and signs."""
    found = np.empty((3, 2 * len(arcs)), np.int64)
    count = 0
    for word, right_arc in enumerate(right_arcs):
        right_label = right_labels[word]
        label = labels[word] if right_label != UNKNOWN else UNKNOWN
        if right_arc != UNKNOWN and (right_arc != arcs[word] or right_label != label):
            for mistake in ((right_arc, right_label, 1), (arcs[word], label, -1)):
                found[0, count], found[1, count], found[2, count] = mistake
                count += 1
    return found[0, :count], found[1, :count], found[2, :count]


@kernel
def _vector(
    features: Ints, between: Ints, labels: Ints, signs: Ints, bounds: tuple[int, int], size: int
) -> tuple[Ints, Floats]:
    room = features.shape[1] + (bounds[1] - bounds[0]) * SET_BITS
    indexes = np.empty(len(features) * room, np.int64)
    values = np.empty(len(indexes), np.float32)
    count = 0
    for arc, label in enumerate(labels):
        start = count
        count += _unlabelled_slots(indexes[start:], features[arc], between[arc], bounds, size)
        if label != UNKNOWN:
            for feature in features[arc, bounds[1] :]:
                indexes[count] = slot(feature, size) + label
                count += 1
        values[start:count].fill(signs[arc])
    return indexes[:count], values[:count]
