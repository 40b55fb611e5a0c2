"""Training an edge-factored orderer."""

import random
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from typing import Any

from edgewise.core import progress
from edgewise.core.arrays import Floats
from edgewise.core.errors import EdgewiseWarning, InputError
from edgewise.core.events import Extraction
from edgewise.core.limits import MAX_STEPS
from edgewise.core.procedure import Procedure
from edgewise.learning.brown import brown_clusters
from edgewise.learning.hashing import table_size_for
from edgewise.ordering.evaluation import evaluate, trials
from edgewise.ordering.paper.counts import Counts
from edgewise.ordering.paper.custom import Template, names_of
from edgewise.ordering.paper.edges import mean_edges
from edgewise.ordering.paper.examples import Example, example_of
from edgewise.ordering.paper.features import FeatureSpace
from edgewise.ordering.paper.loglinear import fit_loglinear
from edgewise.ordering.paper.model import WORD, EdgeFactoredOrderer
from edgewise.ordering.paper.perceptron import fit_perceptron
from edgewise.ordering.paper.settings import Settings

_CLUSTERS = 50
_MOST_SLOTS = 1 << 23
_DEV_SAMPLE = 1000  # procedures, to report on after each pass
_EDGE_SAMPLE = 10_000  # procedures, to average edges over
_RAREST_EDGE = 5


def train_edge_factored(
    procedures: Sequence[Procedure],
    settings: Settings,
    *,
    extract: Callable[[Iterable[Procedure]], Iterable[Procedure]],
    dev: Sequence[Procedure] = (),
    templates: Sequence[Template] = (),
    card: Mapping[str, Any] | None = None,
) -> EdgeFactoredOrderer:
    """Train on `procedures`, reporting on `dev` after each pass.

    `extract` adds events to those that need them. `card` is what the caller knows of the data.
    """
    names_of(templates)  # A mistake there should not wait for the extraction.
    limits = settings.limit, settings.reference_limit
    used = procedures[: max(limit or len(procedures) for limit in limits)]
    both = [*used, *dev[:_EDGE_SAMPLE]]
    extracted = list(progress.track(extract(both), "Extracting events", len(both)))
    corpus = Corpus([*extracted[: len(used)], *procedures[len(used) :]])
    return corpus.train(settings, dev=extracted[len(used) :], templates=templates, card=card)


class Corpus:
    """Training procedures with their events. Its models share counts and clusters."""

    def __init__(self, procedures: Sequence[Procedure]) -> None:
        self._procedures = procedures
        self._counts: dict[int | None, Counts] = {}

    def train(
        self,
        settings: Settings,
        *,
        dev: Sequence[Procedure] = (),
        templates: Sequence[Template] = (),
        card: Mapping[str, Any] | None = None,
    ) -> EdgeFactoredOrderer:
        """A model. The options are those of `train_edge_factored`; `dev` has its events too."""
        template_names = names_of(templates)
        training = _extractions(self._procedures[: settings.limit])
        space = self._space(settings, templates, training)
        examples = self._examples(training, space, settings)
        given = len(self._procedures)
        facts = {
            "method": settings.method,
            "procedures": {
                "given": given,
                "used": len(examples),
                "counted": min(settings.reference_limit or given, given),
            },
            "extractor": ", ".join(sorted({one.extractor for one in training})),
            "settings": asdict(settings),
            "templates": template_names,
            **(card or {}),
        }
        dev = [one for one in dev if one.extraction and _is_usable(one.extraction)]

        def report(number: int, weights: Floats) -> None:
            orderer = EdgeFactoredOrderer(space, weights, facts)
            sample = dev[:: len(dev) // _DEV_SAMPLE + 1]
            accuracy = evaluate(trials(orderer, sample, unit="event")).all.acc2_macro
            progress.note(f"Pass {number}: dev pairs of events right {accuracy:.1f}%")

        if settings.method == "greedy-loglin":
            weights, facts["fitting"] = fit_loglinear(examples, space, settings.among_unplaced)
            if dev:
                report(1, weights)
        else:
            weights, facts["fitting"] = fit_perceptron(
                examples, space, settings, report if dev else None
            )
        del examples
        orderer = EdgeFactoredOrderer(space, weights, facts)
        sample = [one.events for one in _extractions(dev) or training if _is_usable(one)]
        edges = mean_edges(
            sample[:_EDGE_SAMPLE], lambda events: orderer.scores(events).adjacency, _RAREST_EDGE
        )
        return EdgeFactoredOrderer(space, weights, facts, edges)

    @cached_property
    def clusters(self) -> dict[str, str]:
        """The Brown cluster of each word that is frequent enough to have one."""
        steps = (WORD.findall(step.lower()) for one in self._procedures for step in one.steps)
        return brown_clusters(steps, clusters=_CLUSTERS)

    def _space(
        self, settings: Settings, templates: Sequence[Template], training: Sequence[Extraction]
    ) -> FeatureSpace:
        if not any(map(_is_usable, training)):
            raise InputError("nothing to learn from: no procedure has two events or more")
        limit = settings.reference_limit
        if limit not in self._counts:
            self._counts[limit] = Counts.of(_extractions(self._procedures[:limit]))
        hashes = settings.features != "fr" or templates
        edges = sum(len(one.events) ** 2 for one in training) if hashes else 0
        clusters = self.clusters if settings.features == "full" else {}
        slots = table_size_for(2 * edges, _MOST_SLOTS)
        return FeatureSpace(settings, self._counts[limit], clusters, templates, slots)

    def _examples(
        self, training: Sequence[Extraction], space: FeatureSpace, settings: Settings
    ) -> list[Example]:
        if too_long := sum(len(one.events) > MAX_STEPS for one in training):
            message = f"left out {too_long:,} procedures of more than {MAX_STEPS:,} events"
            warnings.warn(message, EdgewiseWarning, stacklevel=1)
        counted = 0 if settings.keep_own_counts else settings.reference_limit or len(training)
        rng = random.Random(settings.seed)
        return [
            example_of(one, space, rng, leave_out=position < counted)
            for position, one in enumerate(progress.track(training, "Finding features"))
            if _is_usable(one)
        ]


def _extractions(procedures: Sequence[Procedure]) -> list[Extraction]:
    for procedure in procedures:
        if procedure.extraction is None:
            raise InputError(
                "the procedure has no events yet; extract them first", procedure.source
            )
    return [procedure.extraction for procedure in procedures if procedure.extraction]


def _is_usable(extraction: Extraction) -> bool:
    return 2 <= len(extraction.events) <= MAX_STEPS
