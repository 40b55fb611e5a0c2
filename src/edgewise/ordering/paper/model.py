"""A trained edge-factored model, as an orderer."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from edgewise.core.arrays import Floats
from edgewise.core.errors import ModelError, Source
from edgewise.core.events import Event
from edgewise.learning.modelfile import ModelFile, pack_json, unpack_json, unpacking
from edgewise.ordering.orderer import Context, Orderer
from edgewise.ordering.paper.counts import Counts
from edgewise.ordering.paper.custom import Template, names_of
from edgewise.ordering.paper.edges import Edge
from edgewise.ordering.paper.features import FeatureSpace, edge_scores
from edgewise.ordering.paper.settings import Settings
from edgewise.ordering.scores import Judgement, Scores
from edgewise.ordering.units import Unit, UnitKind

KIND = "edge-factored-orderer"
WORD = re.compile(r"[^\W_]+(?:[-'][^\W_]+)*|\S")


class EdgeFactoredOrderer(Orderer):
    """Scores an order by its neighbours: the last event of each unit with the first of the next."""

    def __init__(
        self,
        space: FeatureSpace,
        weights: Floats,
        card: Mapping[str, Any],
        edges: Sequence[Edge] = (),
    ) -> None:
        self.card = card
        self.decoder = "exact" if card["method"] == "global-prc" else "greedy"
        self._space = space
        self._weights = weights
        self._edges = edges

    def judge(self, units: Sequence[Unit], kind: UnitKind, context: Context) -> Judgement:
        events = [unit.events or (_stand_in(unit),) for unit in units]
        firsts = None if kind == "event" else [own[0] for own in events]
        return Judgement(self.scores([own[-1] for own in events], firsts))

    def scores(self, events: Sequence[Event], targets: Sequence[Event] | None = None) -> Scores:
        """The scores of the edges between `events`, or from them to as many `targets`."""
        graph = self._space.graph(events, targets)
        features = self._space.features(graph)
        return Scores.from_ring(edge_scores(features, self._weights, graph.nodes))

    def edges(self, min_frequency: int = 20) -> list[Edge]:
        """Pairs of event types, best first, as scored on the development or training data.

        The model keeps none that met fewer than 5 times.
        """
        return [edge for edge in self._edges if edge.frequency >= min_frequency]

    def to_file(self) -> ModelFile:
        in_use = self._weights != 0
        arrays = {
            **self._space.counts.to_arrays(),
            "clusters": pack_json(self._space.clusters),
            "slots": np.array([self._space.slots]),
            "in_use": np.packbits(in_use),
            "weights": self._weights[in_use],
            "edges": pack_json(self._edges),
        }
        return ModelFile(KIND, self.card, arrays)

    @classmethod
    def from_file(
        cls, file: ModelFile, templates: Sequence[Template] = ()
    ) -> "EdgeFactoredOrderer":
        """The inverse of `to_file`. A file holds no code, so custom `templates` are given again."""
        if (needed := file.card["templates"]) != names_of(templates):
            raise ModelError(
                f"the model was trained with the custom templates {needed}, but was given "
                f"{names_of(templates)}; open it with EdgeFactoredOrderer.load(path, templates=...)"
            )
        arrays = file.arrays
        space = FeatureSpace(
            Settings(**file.card["settings"]),
            Counts.from_arrays(arrays),
            unpack_json(arrays["clusters"]),
            templates,
            int(arrays["slots"][0]),
        )
        weights = np.zeros(space.size, np.float32)
        weights[np.unpackbits(arrays["in_use"], count=space.size) == 1] = arrays["weights"]
        return cls(space, weights, file.card, [Edge(*row) for row in unpack_json(arrays["edges"])])

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], *, templates: Sequence[Template] = ()
    ) -> "EdgeFactoredOrderer":
        """Like `edgewise.load`, for a model that has custom `templates`."""
        file = ModelFile.load(path)
        if file.kind != KIND:
            raise ModelError(
                f"the model's kind is {file.kind}, not {KIND}", Source(os.fspath(path))
            )
        with unpacking(path):
            return cls.from_file(file, templates)


def _stand_in(unit: Unit) -> Event:
    """An event for a unit without a verb. If the parser missed one, it is most likely the first."""
    words = (word for word in WORD.findall(unit.text.lower()) if word[0].isalpha())
    return Event(next(words, ""))
