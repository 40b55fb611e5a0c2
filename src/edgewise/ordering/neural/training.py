"""Training a neural orderer: first on text, then, from those weights, on events."""

import math
import os
import random
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from edgewise.core import progress
from edgewise.core.arrays import Array
from edgewise.core.atomic import require_writable
from edgewise.core.errors import EdgewiseWarning, InputError
from edgewise.core.procedure import Procedure
from edgewise.learning.checkpoint import Checkpoint, fingerprint_of
from edgewise.ordering.duplicates import are_repeats
from edgewise.ordering.neural.calibration import Calibration, true_pairs
from edgewise.ordering.neural.examples import Document, held_out_examples
from edgewise.ordering.neural.familiarity import Familiarity
from edgewise.ordering.neural.features import Example, View
from edgewise.ordering.neural.fitting import Learner, gains_by_half_precision
from edgewise.ordering.neural.model import NeuralOrderer, Scorer, as_saved, clauses_of, logits_of
from edgewise.ordering.neural.network import Network, initial_weights
from edgewise.ordering.neural.plan import Plan
from edgewise.ordering.neural.words import Ingredients, Vocabulary, words_of
from edgewise.ordering.units import UnitKind, units_of

_WORDS = 14_000
_MOST_NOTES = 6
_MOST_HELD_OUT = 3000
_FEWEST_TO_HOLD_OUT = 20


def train_neural(
    procedures: Sequence[Procedure],
    *,
    extract: Callable[[Iterable[Procedure]], Iterable[Procedure]],
    dev: Sequence[Procedure] = (),
    epochs: int | None = None,
    seed: int = 0,
    start_from: NeuralOrderer | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    card: Mapping[str, Any],
) -> NeuralOrderer:
    """Train on `procedures`, and calibrate on `dev` or else on a tenth of them.

    `extract` adds events to procedures. `start_from` is a model to adapt, in place of random
    weights. `card` is what the caller knows of the data.
    """
    if checkpoint is not None:
        require_writable(checkpoint)
    saved = Checkpoint(checkpoint)
    training, held_out = _split(procedures, dev, seed)
    text, held_out_text = _documents(training, "step"), _documents(held_out, "step")
    if not text:
        raise InputError("nothing to learn from: no procedure has two sentences or more")
    vocabulary = Vocabulary.of((document.words for document in text), size=_WORDS)
    familiarity = Familiarity.of(
        (d.words for d in text), (d.words for d in held_out_text or text), vocabulary
    )
    plan = Plan.for_corpus(len(text), epochs, may_halve=gains_by_half_precision())
    if start_from:
        plan = plan.for_adapting(start_from.scorers["text"].networks[0].shape, epochs)
        vocabulary = start_from.vocabulary.extended(vocabulary)
    run = _Run(plan, vocabulary, seed, saved)
    start = start_from.scorers["text"] if start_from else None
    text_scorer = run.stage("text", start, text, held_out_text)

    both = [*training, *held_out]
    extracted = list(progress.track(extract(both), "Extracting events", len(both)))
    events = _documents(extracted[: len(training)], "event")
    held_out_events = _documents(extracted[len(training) :], "event")
    # Text without verbs leaves only the first network to order events with.
    scorers = {"text": text_scorer, "events": text_scorer}
    if events:
        start = start_from.scorers["events"] if start_from else text_scorer
        run = replace(run, plan=plan.for_events())
        scorers["events"] = run.stage("events", start, events, held_out_events)

    extractors = {one.extraction.extractor for one in extracted if one.extraction}
    facts: dict[str, object] = {
        "method": "neural",
        "procedures": {"given": len(procedures), "used": len(text), "held_out": len(held_out_text)},
        "extractor": ", ".join(sorted(extractors)),
        "settings": {"seed": seed, **asdict(plan)},
    }
    if start_from:
        facts["started_from"] = start_from.card.get("training_data")
    return NeuralOrderer(vocabulary, familiarity, scorers, {**facts, **card})


@dataclass(frozen=True)
class _Run:
    plan: Plan
    vocabulary: Vocabulary
    seed: int
    checkpoint: Checkpoint

    def stage(
        self,
        name: str,
        start: Scorer | None,
        documents: Sequence[Document],
        held_out: Sequence[Document],
    ) -> Scorer:
        """Train the networks of `start` further, or else new ones, and calibrate them together."""
        examples = held_out_examples(held_out or documents)
        data, probes = fingerprint_of(documents), examples[View.CLAUSES][:500]
        networks = []
        for member, weights in enumerate(self._starting_weights(start), 1):
            count = self.plan.members
            title = name if count == 1 else f"{name}, network {member} of {count}"
            networks.append(self._fit(title, weights, documents, data, probes))
        calibrations = {
            view: Calibration.fit([logits_of(networks, one, self.vocabulary) for one in ones])
            for view, ones in progress.track(examples.items(), "Calibrating")
        }
        return Scorer(networks, calibrations)

    def _starting_weights(self, start: Scorer | None) -> Iterator[dict[str, Array]]:
        plan, rng = self.plan, np.random.default_rng(abs(self.seed))
        for member in range(plan.members):
            weights = initial_weights(plan.shape, len(self.vocabulary), plan.word_scale, rng)
            known = start.networks[member % len(start.networks)].weights if start else {}
            for name, array in known.items():
                weights[name][: len(array)] = array  # Only the table of words can have grown.
            yield weights

    def _fit(
        self,
        title: str,
        start: Mapping[str, Array],
        documents: Sequence[Document],
        data_fingerprint: str,
        probes: Sequence[Example],
    ) -> Network:
        plan = self.plan
        weights = (start[part].tobytes() for part in sorted(start))
        fingerprint = fingerprint_of([plan, self.seed, data_fingerprint, *weights])
        learner = Learner(plan, start, self.vocabulary)
        done, state = self.checkpoint.load(title, fingerprint)
        if done:
            progress.note(f"Resuming on {title} after epoch {done} of {plan.epochs}")
            learner.restore(state)
        for epoch in range(done, plan.epochs):
            label = f"{title.capitalize()}, epoch {epoch + 1} of {plan.epochs}"
            loss = learner.run_epoch(documents, epoch, f"{self.seed} {title}", label)
            self.checkpoint.save(title, fingerprint, epoch + 1, learner.state)
            if (plan.epochs - epoch - 1) % math.ceil(plan.epochs / _MOST_NOTES) == 0:
                network = as_saved(plan.shape, learner.weights)
                outputs = [logits_of([network], one, self.vocabulary) for one in probes]
                right = np.mean(true_pairs(outputs) > 0)
                progress.note(f"{label}: loss {loss:.3f}, held-out pairs right {right:.1%}")
        return as_saved(plan.shape, learner.weights)


def _split(
    procedures: Sequence[Procedure], dev: Sequence[Procedure], seed: int
) -> tuple[list[Procedure], list[Procedure]]:
    """Procedures to learn from and to calibrate on, no two of them near-duplicates."""
    repeats = are_repeats([*procedures, *dev])
    training = [one for one, is_repeat in zip(procedures, repeats, strict=False) if not is_repeat]
    dev_repeats = repeats[len(procedures) :]
    held_out = [one for one, is_repeat in zip(dev, dev_repeats, strict=True) if not is_repeat]
    progress.note(f"{len(training):,} of {len(procedures):,} procedures are distinct")
    rng = random.Random(seed)
    if held_out:
        return training, rng.sample(held_out, min(len(held_out), _MOST_HELD_OUT))
    if training and len(training) < _FEWEST_TO_HOLD_OUT:
        message = "too few distinct procedures to hold any out, so probabilities will be too bold"
        warnings.warn(message, EdgewiseWarning, stacklevel=1)
        return training, []
    rng.shuffle(training)
    count = min(len(training) // 10, _MOST_HELD_OUT)
    return training[count:], training[:count]


def _documents(procedures: Iterable[Procedure], kind: UnitKind) -> list[Document]:
    """Those of two clauses or more, as the network reads them."""
    documents = []
    for procedure in progress.track(procedures, f"Reading {kind}s"):
        ingredients = Ingredients(procedure.ingredients)
        steps = [clauses_of(unit, kind, ingredients) for unit in units_of(procedure, kind)]
        if sum(map(len, steps)) >= 2:
            documents.append(Document(steps, words_of(procedure.title or "")))
    return documents
