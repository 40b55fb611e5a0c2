"""An orderer whose answers are known, and a kitchen whose recipes follow a rule."""

import random

import numpy as np

from edgewise.core.events import Argument, Event, Extraction, SentenceSpan
from edgewise.core.procedure import Procedure
from edgewise.ordering.orderer import Orderer
from edgewise.ordering.scores import Beliefs, Judgement, Scores

VERBS = ["wash", "peel", "chop", "fry", "season", "simmer", "cool", "serve"]
FOODS = ["leeks", "beets", "turnips", "pears", "yams", "onions", "squash", "parsnips", "quinces"]
TOOLS = ["bowl", "pan", "pot", "dish", "tray", "jug", "crock"]


class Alphabetical(Orderer):
    """Is sure that units go by their first letters, and has no view on those that share one."""

    has_beliefs = True

    def __init__(self):
        self.card = {}
        self.shown = []

    def needs_events(self, kind):
        return kind == "event"

    def is_familiar(self, steps):
        return all(step.isascii() for step in steps)

    def judge(self, units, kind, context):
        self.shown.append([unit.text for unit in units])
        letters = np.array([ord(unit.text[0]) for unit in units])
        logits = 6.0 * np.sign(letters - letters[:, None])
        before = 1 / (1 + np.exp(-logits))
        ring = np.zeros((len(units) + 1, len(units) + 1))
        beliefs = Beliefs(before, Scores.from_ring(ring, logits / 2))
        return Judgement(Scores.from_ring(ring, before), beliefs)

    def to_file(self):
        raise NotImplementedError


class Neighbourly(Alphabetical):
    """Scores only neighbours, as the paper's models do."""

    has_beliefs = False

    def judge(self, units, kind, context):
        letters = np.array([ord("a") - 1, *(ord(unit.text[0]) for unit in units)])
        return Judgement(Scores.from_ring((letters - letters[:, None] == 1).astype(float)))


def recipes(count, seed=0):
    """Distinct recipes whose verbs come in the order of VERBS, with their events."""
    rng = random.Random(seed)
    return [_recipe(rng) for _ in range(count)]


def _recipe(rng):
    verbs = sorted(rng.sample(VERBS, rng.randint(3, 6)), key=VERBS.index)
    parts = [(verb, rng.choice(FOODS), rng.choice(TOOLS)) for verb in verbs]
    steps = tuple(f"{verb.title()} the {food} in a {tool}." for verb, food, tool in parts)
    events = tuple(
        Event(verb, (Argument(food), Argument(tool, "in", "obl")), False, k, k, 0, len(verb))
        for k, (verb, food, tool) in enumerate(parts)
    )
    spans = tuple(SentenceSpan(k, 0, len(step)) for k, step in enumerate(steps))
    return Procedure(steps, "Roots", extraction=Extraction(events, spans, (), "toy"))
