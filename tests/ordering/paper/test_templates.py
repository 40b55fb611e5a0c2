from collections import Counter

import numpy as np

from edgewise.core.events import Argument, Event
from edgewise.ordering.paper.templates import BROWN, LEXICAL, describe, event_type, instantiate

CLUSTERS = {"fry": "0", "add": "0", "boil": "11", "onions": "10", "oil": "10", "leeks": "10"}


def features(templates, first, second):
    """Of the edge between two events, each given as its verb and arguments."""
    events = [Event(v, tuple(map(Argument, rest))) for v, *rest in map(str.split, (first, second))]
    rows = describe(events, CLUSTERS)
    edges, indexes, _ = instantiate(np.array(templates), rows, rows, 0, 1 << 24)
    return Counter(indexes[edges == 1 * 3 + 2].tolist())


def test_an_event_type_has_the_preposition_of_its_first_argument():
    event = Event("mix", (Argument("spoon", "with"), Argument("bowl", "in")))
    assert event_type(event) == ("mix", "with spoon")


def test_each_word_is_in_two_of_the_four_lexical_features():
    base = features(LEXICAL, "fry onions", "add oil")
    assert len(base) == 4
    for pair in [("boil onions", "add oil"), ("fry leeks", "add oil"), ("fry onions", "add")]:
        assert len(base & features(LEXICAL, *pair)) == 2
    assert base == features(LEXICAL, "fry onions pan", "add oil salt")
    assert not base & features(LEXICAL, "add oil", "fry onions")


def test_brown_features_see_only_clusters():
    assert features(BROWN, "fry onions", "add oil") == features(BROWN, "add leeks", "fry onions")
    assert features(BROWN, "fry onions", "add oil") != features(BROWN, "boil onions", "add oil")


def test_brown_features_count_arguments_and_their_pairs():
    counts = features(BROWN, "fry onions leeks", "add oil onions leeks")
    assert sorted(counts.values()) == [1, 1, 3, 6]
