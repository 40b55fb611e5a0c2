"""The neural orderer: one network for steps and sentences, and one for events."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from edgewise.core.arrays import Array
from edgewise.core.limits import check_limit
from edgewise.core.splitter import sentences
from edgewise.learning.modelfile import ModelFile, pack_json, unpack_json
from edgewise.ordering.neural.calibration import Calibration, Logits
from edgewise.ordering.neural.familiarity import Familiarity
from edgewise.ordering.neural.features import Example, View, encode
from edgewise.ordering.neural.network import Network, NumpyOperations, Shape
from edgewise.ordering.neural.words import (
    Clause,
    Ingredients,
    Vocabulary,
    words_of,
    words_of_event,
)
from edgewise.ordering.orderer import Context, Orderer
from edgewise.ordering.scores import Judgement, Scores
from edgewise.ordering.units import Unit, UnitKind

KIND = "neural-orderer"
MAX_CLAUSES = 600
"""Sentences or events in a section. Each pair of them takes about a kilobyte."""

# The sum of precedence probabilities is the expected number of pairs in order. Adjacency gives up
# a little of that for many more orders that are exactly right.
_ADJACENCY_WEIGHT = 0.3


@dataclass(frozen=True)
class Scorer:
    """Trained networks of one shape, with a calibration of their mean for each view."""

    networks: Sequence[Network]
    calibrations: Mapping[View, Calibration]


class NeuralOrderer(Orderer):
    """Reads all the units together, with the title and ingredients where there are any."""

    has_beliefs = True

    def __init__(
        self,
        vocabulary: Vocabulary,
        familiarity: Familiarity,
        scorers: Mapping[str, Scorer],
        card: Mapping[str, Any],
    ) -> None:
        self.vocabulary = vocabulary
        self._familiarity = familiarity
        self.scorers = scorers
        self.card = card

    def needs_events(self, kind: UnitKind) -> bool:
        return kind == "event"

    def is_familiar(self, steps: Sequence[str]) -> bool:
        return self._familiarity.accepts(tuple(word for step in steps for word in words_of(step)))

    def judge(self, units: Sequence[Unit], kind: UnitKind, context: Context) -> Judgement:
        ingredients = Ingredients(context.ingredients)
        clauses = [clauses_of(unit, kind, ingredients) for unit in units]
        what = f"{'events' if kind == 'event' else 'sentences'} a section"
        check_limit(sum(map(len, clauses)), MAX_CLAUSES, what, context.source)
        view = View.EXCERPT if context.is_excerpt else View.of(clauses)
        scorer = self.scorers["events" if kind == "event" else "text"]
        example = Example(clauses, words_of(context.title or ""), view)
        logits = logits_of(scorer.networks, example, self.vocabulary)
        beliefs = scorer.calibrations[view].beliefs(logits)
        return Judgement(Scores.from_ring(_ADJACENCY_WEIGHT * logits.ring, beliefs.before), beliefs)

    def to_file(self) -> ModelFile:
        tables = {"words": self.vocabulary.words, "familiarity": asdict(self._familiarity)}
        arrays = {"tables": pack_json(tables)}
        for name, scorer in self.scorers.items():
            calibrations = {view.name: fit for view, fit in scorer.calibrations.items()}
            shapes = [asdict(network.shape) for network in scorer.networks]
            arrays[name] = pack_json({"shapes": shapes, "calibrations": calibrations})
            for member, network in enumerate(scorer.networks):
                for part, weight in network.weights.items():
                    arrays[f"{name}/{member}/{part}"] = weight.astype(np.float16)
        return ModelFile(KIND, self.card, arrays)

    @classmethod
    def from_file(cls, file: ModelFile) -> "NeuralOrderer":
        tables = unpack_json(file.arrays["tables"])
        scorers = {}
        for name in ("text", "events"):
            header = unpack_json(file.arrays[name])
            scorers[name] = Scorer(
                [
                    as_saved(Shape(**shape), _under(f"{name}/{member}/", file.arrays))
                    for member, shape in enumerate(header["shapes"])
                ],
                {View[view]: Calibration(*fit) for view, fit in header["calibrations"].items()},
            )
        familiarity = Familiarity(**tables["familiarity"])
        return cls(Vocabulary(tables["words"]), familiarity, scorers, file.card)


def logits_of(networks: Sequence[Network], example: Example, vocabulary: Vocabulary) -> Logits:
    """Run one example alone, so that not even rounding depends on what else is in its file."""
    batch = encode([example], vocabulary)
    with _thread_pools().limit(limits=1):  # Products this small only lose by threads.
        before, after = np.mean([network(batch) for network in networks], axis=0)
    return Logits.of(before[0], after[0])


def as_saved(shape: Shape, weights: Mapping[str, Array]) -> Network:
    """A network for numpy, rounded as its file will be, so that saving changes no answer."""
    rounded = {name: w.astype(np.float16).astype(np.float32) for name, w in weights.items()}
    return Network(shape, rounded, NumpyOperations())


def clauses_of(unit: Unit, kind: UnitKind, ingredients: Ingredients) -> list[Clause]:
    """The one or more clauses that a unit is read as."""
    if kind == "event":
        return [ingredients.clause(words_of_event(event)) for event in unit.events]
    texts = sentences(unit.text) if kind == "step" else [unit.text]
    return [ingredients.clause(words_of(text)) for text in texts or [""]]


def _under(prefix: str, arrays: Mapping[str, Array]) -> dict[str, Array]:
    return {k.removeprefix(prefix): array for k, array in arrays.items() if k.startswith(prefix)}


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()
