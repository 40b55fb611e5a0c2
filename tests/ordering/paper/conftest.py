"""Procedures whose events are spelled out, so that no test depends on a parser."""

import random

import pytest

from edgewise.core.events import Argument, Event, Extraction, Linkage, SentenceSpan
from edgewise.core.procedure import Procedure

VERBS = ["wash", "peel", "chop", "fry", "simmer", "season", "serve"]
FOODS = ["leek", "carrot", "onion", "turnip"]


def _procedure(*steps, linkages=()):
    """In "chop leek board, fry leek", each clause is a verb and its arguments. "Yum" has none."""
    events = [
        Event(words[0], tuple(map(Argument, words[1:])), step=number, sentence=number)
        for number, step in enumerate(steps)
        for words in map(str.split, step.split(","))
        if step.islower()
    ]
    sentences = [SentenceSpan(number, 0, len(step)) for number, step in enumerate(steps)]
    extraction = Extraction(tuple(events), tuple(sentences), tuple(linkages), "spelled-out")
    return Procedure(steps, extraction=extraction)


@pytest.fixture(scope="session")
def spelled_out():
    return _procedure


@pytest.fixture(scope="session")
def soups():
    """Runs of `VERBS` in their order, on random foods, some of them joined by a connective."""
    rng = random.Random(0)
    procedures = []
    for _ in range(150):
        verbs = [verb for verb in VERBS if rng.random() < 0.8]
        steps = [" ".join([verb, *rng.sample(FOODS, rng.randrange(3))]) for verb in verbs]
        linkages = [
            Linkage(rng.choice(["until", "then"]), *rng.sample(range(len(steps)), 2))
            for _ in range(rng.randrange(3))
        ]
        procedures.append(_procedure(*steps, linkages=linkages))
    return procedures
