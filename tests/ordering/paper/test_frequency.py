"""The Frequency features, against the paper's formulas written out plainly."""

import math
from collections import Counter
from itertools import pairwise, product
from statistics import mean

import numpy as np
import pytest

from edgewise.ordering.paper import frequency
from edgewise.ordering.paper.counts import NOTHING, Counts
from edgewise.ordering.paper.templates import event_type

KINDS = ["linear", "then", "until"]


class Formulas:
    def __init__(self, extractions):
        self.links = {kind: Counter() for kind in KINDS}
        self.ordinals = {}
        for extraction in extractions:
            types = list(map(event_type, extraction.events))
            self.links["linear"].update(pairwise([None, *types, None]))
            for link in extraction.linkages:
                self.links[link.connective][types[link.head], types[link.dependent]] += 1
            for place, name in enumerate(types, 1):
                self.ordinals.setdefault(name, []).append(place - len(types) / 2)

    def conditional(self, kind, first, second):
        links = self.links[kind]
        return links[first, second] / max(sum(n for (a, _), n in links.items() if a == first), 1)

    def pmi(self, kind, first, second):
        links = self.links[kind]
        if not links[first, second]:
            return 0
        marginal = sum(n for (_, b), n in links.items() if b == second) / links.total()
        return math.log(self.conditional(kind, first, second) / marginal)

    def vector(self, first, second):
        two_hop = sum(
            self.conditional("linear", first, middle) * self.conditional("linear", middle, second)
            for middle in self.ordinals
        )
        values = [mean(self.ordinals.get(second, [0])), shifted_log(two_hop)]
        for kind in KINDS:
            values.append(shifted_log(self.conditional(kind, first, second)))
            values += self.pmi(kind, first, second), self.pmi(kind, second, first)
        return values


def shifted_log(probability):
    return math.log(1e-3 + probability) - math.log(1e-3)


def check(counts, events, own, formulas):
    types = counts.types_of(events)
    found = np.zeros((len(types) ** 2, frequency.weight_count(counts)))
    for edges, indexes, values in (
        frequency.link_features(counts, types, types, own),
        frequency.mean_ordinals(counts, types, types, own),
        frequency.TwoHop(counts).features(types, types, own),
    ):
        np.add.at(found, (edges, indexes), values)
    names = [None, *map(event_type, events)]
    expected = [formulas.vector(*pair) for pair in product(names, repeat=2)]
    assert found == pytest.approx(np.array(expected), abs=1e-5)


def test_features_follow_the_formulas(soups, spelled_out):
    corpus = [soup.extraction for soup in soups[:60]]
    strange = spelled_out("wash leek", "juggle leek", "wash leek", "serve")
    for procedure in (strange, *soups[58:62]):
        check(Counts.of(corpus), procedure.extraction.events, NOTHING, Formulas(corpus))


def test_leaving_a_share_out_is_like_never_counting_it(soups, spelled_out):
    repetitive = spelled_out("stir", "stir", "chop", "stir", "chop", "serve")
    corpus = [procedure.extraction for procedure in (repetitive, *soups[:40])]
    counts = Counts.of(corpus)
    for number, own in enumerate(corpus[:6]):
        others = corpus[:number] + corpus[number + 1 :]
        check(counts, own.events, counts.share(own), Formulas(others))
