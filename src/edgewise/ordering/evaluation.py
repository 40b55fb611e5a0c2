"""Measuring an orderer against the written order."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from edgewise.core.errors import ArgumentError
from edgewise.core.procedure import Procedure
from edgewise.learning.modelfile import ModelFile
from edgewise.ordering import metrics
from edgewise.ordering.orderer import Context, Orderer
from edgewise.ordering.scores import Judgement, Scores
from edgewise.ordering.search import Decoder, Part, Search
from edgewise.ordering.units import Unit, UnitKind

if TYPE_CHECKING:
    from edgewise.parsing import Parser

_SHUFFLES = 10


class Trial(NamedTuple):
    """One procedure's result: the true position of each unit as predicted.

    `binary` is the share of shuffled orders that the written one outscores, if that is known.
    """

    ranks: Sequence[int]
    binary: float | None = None


@dataclass(frozen=True, slots=True)
class Figures(metrics.Metrics):
    """The metrics, with the binary task in percent and, if asked for, 95% intervals."""

    binary: float | None = None
    intervals: dict[str, tuple[float, float]] | None = None


@dataclass(frozen=True, slots=True)
class Evaluation:
    """Figures for `all` procedures and, if the training data was given, for each kind."""

    all: Figures
    seen: Figures | None = None
    unseen: Figures | None = None


class RandomOrderer(Orderer):
    """The paper's RANDOM: every order is as likely. The seed and the units decide which."""

    def __init__(self, seed: int = 0) -> None:
        self._seed = seed
        self.card = {"method": "random", "settings": {"seed": seed}}

    def needs_events(self, kind: UnitKind) -> bool:
        return kind == "event"

    def judge(self, units: Sequence[Unit], kind: UnitKind, context: Context) -> Judgement:
        rng = random.Random(ascii((self._seed, context.title, [unit.text for unit in units])))
        ring = np.zeros((len(units) + 1, len(units) + 1))
        for edge in pairwise([0, *rng.sample(range(1, len(ring)), len(units)), 0]):
            ring[edge] = 1
        return Judgement(Scores.from_ring(ring))

    def to_file(self) -> ModelFile:
        raise ArgumentError("a random orderer has nothing to save")


def trials(
    orderer: Orderer,
    procedures: Iterable[Procedure],
    *,
    unit: UnitKind = "step",
    decoder: Decoder | None = None,
    time_limit: float | None = None,
    parser: "Parser | None" = None,
) -> Iterator[Trial]:
    """A trial for each procedure. Sections are dropped, since they give part of the order away."""
    search = Search(decoder or orderer.decoder, time_limit=time_limit)
    for procedure in orderer.prepare(procedures, unit, parser):
        units, parts = orderer.judge_sections(replace(procedure, sections=()), unit)
        order = search.best_orders(units, unit, parts)[0].order
        texts = [one.text for one in units]
        binary = _binary_task(texts, parts[0]) if parts else None
        yield Trial(metrics.ranks([texts[index] for index in order], texts), binary)


def evaluate(
    results: Iterable[Trial],
    *,
    seen: Sequence[bool] | None = None,
    intervals: bool = False,
    min_units: int = 2,
) -> Evaluation:
    """Sum up trials. `seen` says of each whether its procedure was in the training data."""
    results = list(results)

    def figures(flags: Iterable[bool]) -> Figures:
        chosen = [
            trial
            for trial, flag in zip(results, flags, strict=True)
            if flag and len(trial.ranks) >= min_units
        ]
        orders = [trial.ranks for trial in chosen]
        wins = [trial.binary for trial in chosen if trial.binary is not None]
        return Figures(
            **asdict(metrics.summarise(orders)),
            binary=100 * sum(wins) / len(wins) if wins else None,
            intervals=metrics.confidence_intervals(orders) if intervals else None,
        )

    everything = figures([True] * len(results))
    if seen is None:
        return Evaluation(everything)
    return Evaluation(everything, figures(seen), figures(not flag for flag in seen))


def _binary_task(texts: Sequence[str], part: Part) -> float | None:
    """How often the written order outscores one that reads differently. A tie counts half."""
    if len(set(texts)) < 2:
        return None
    scores = part.judgement.scores
    written = scores.total(np.argsort(part.indexes))
    rng = random.Random(ascii(texts))
    margins: list[float] = []
    while len(margins) < _SHUFFLES:
        rival = rng.sample(range(len(texts)), len(texts))
        if [texts[part.indexes[k]] for k in rival] != texts:
            margins.append(round(written - scores.total(rival), 9))
    return float(np.sign(margins).mean() + 1) / 2
