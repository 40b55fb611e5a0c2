from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from edgewise.core.errors import ArgumentError, InputError, ModelError
from edgewise.decoding import SearchLimitError
from edgewise.ordering.paper import (
    START,
    Corpus,
    EdgeFactoredOrderer,
    Settings,
    perceptron,
    train_edge_factored,
)

SOUP = ["wash leek", "peel carrot", "chop onion", "fry onion", "simmer", "season", "serve"]


@pytest.fixture(scope="module")
def corpus(soups):
    return Corpus(soups)


@pytest.fixture(scope="module")
def orderer(corpus):
    return corpus.train(Settings(two_hop=True))


@pytest.mark.parametrize(
    "settings",
    [
        Settings(),
        Settings(features="fr"),
        Settings(features="fr+lex", keep_own_counts=True, time_limit=5),
        Settings(limit=100, reference_limit=30),
        Settings(method="greedy-prc"),
        Settings(method="greedy-loglin"),
    ],
)
def test_every_method_learns_the_order(settings, corpus, spelled_out):
    model = corpus.train(settings)
    for decoder in (None, "exact", "greedy"):
        ordering = model.order(spelled_out(*reversed(SOUP)), decoder=decoder)
        is_exact = decoder == "exact" or (decoder is None and settings.method == "global-prc")
        assert ordering.optimal == is_exact
        if is_exact or settings.method != "global-prc":
            assert ordering.steps == SOUP


def test_the_events_of_a_step_stay_together(orderer, spelled_out):
    steps = ["wash leek, peel leek", "chop leek, fry leek, simmer", "season, serve"]
    for shuffled in permutations(steps):
        assert orderer.order(spelled_out(*shuffled)).steps == steps


def test_a_step_without_a_verb_is_placed_by_its_first_word(orderer, spelled_out):
    assert orderer.order(spelled_out("Serve", "season", "simmer")).steps[-1] == "Serve"
    assert sorted(orderer.order(spelled_out("350", "Yum", "fry")).order) == [0, 1, 2]


def test_the_written_order_breaks_no_ties(orderer, spelled_out):
    unknown = ["juggle", "whistle", "dance", "yodel"]
    answers = {tuple(orderer.order(spelled_out(*steps)).steps) for steps in permutations(unknown)}
    assert len(answers) == 1


def test_a_saved_model_scores_the_same(orderer, soups, tmp_path):
    orderer.save(tmp_path / "model")
    loaded = EdgeFactoredOrderer.load(tmp_path / "model")
    events = soups[0].extraction.events
    assert np.array_equal(loaded.scores(events).adjacency, orderer.scores(events).adjacency)
    assert loaded.edges(5) == orderer.edges(5)
    assert loaded.card["extractor"] == "spelled-out"


def test_one_seed_gives_one_model(soups):
    first, again, other = (Corpus(soups).train(Settings(seed=seed)) for seed in (1, 1, 2))
    assert first.to_file().checksum() == again.to_file().checksum()
    assert not np.array_equal(first.to_file().arrays["weights"], other.to_file().arrays["weights"])


def test_the_best_edges_go_forward_and_the_worst_do_not(orderer):
    verbs = [step.split()[0] for step in SOUP]
    edges = orderer.edges(min_frequency=8)
    strides = [verbs.index(e.second.split()[0]) - verbs.index(e.first.split()[0]) for e in edges]
    assert strides[0] == 1 and strides[-1] != 1
    assert min(edge.frequency for edge in edges) == 8


def test_only_the_procedures_that_are_needed_are_extracted(soups):
    bare = [replace(soup, extraction=None) for soup in soups]
    asked = []

    def extract(procedures):
        asked.extend(procedures)
        return soups[: len(asked)]

    model = train_edge_factored(bare, Settings(limit=10, reference_limit=25), extract=extract)
    assert len(asked) == 25
    assert model.card["procedures"] == {"given": 150, "used": 10, "counted": 25}


def test_an_example_for_which_no_path_is_found_is_skipped(corpus, monkeypatch):
    def give_up(*_, **__):
        raise SearchLimitError

    monkeypatch.setattr(perceptron, "best_path", give_up)
    model = corpus.train(Settings(limit=10))
    assert model.card["fitting"] == {"searches": 30, "proved": 0, "skipped": 30}
    assert len(model.to_file().arrays["weights"]) == 0


def grows(first, second):
    """Words get longer by one letter at a time."""
    if first != START:
        return {"grows": len(second.predicate) == len(first.predicate) + 1}
    return f"opens with {len(second.predicate)} letters"


def test_a_custom_template_learns_what_the_others_cannot(spelled_out, tmp_path):
    corpus = Corpus([spelled_out(*(letter * n for n in range(1, 6))) for letter in "abcdefgh"])
    corpus.train(Settings(features="fr"), templates=[grows]).save(tmp_path / "model")
    model = EdgeFactoredOrderer.load(tmp_path / "model", templates=[grows])
    assert model.order(spelled_out("zzz", "z", "zzzz", "zz")).steps == ["z", "zz", "zzz", "zzzz"]
    with pytest.raises(ModelError, match=r"custom templates \['grows'\]"):
        EdgeFactoredOrderer.load(tmp_path / "model")


def test_a_template_cannot_see_where_an_event_stood(corpus):
    places = set()
    corpus.train(Settings(limit=5), templates=[lambda a, b: places.add((a.step, b.sentence))])
    assert places == {(0, 0)}


@pytest.mark.parametrize("template", ["verbs", lambda *_: 3, lambda *_: {"odd": float("nan")}])
def test_a_bad_template(template, corpus):
    with pytest.raises(ArgumentError, match="template"):
        corpus.train(Settings(limit=5), templates=[template])


def test_nothing_to_learn_from(spelled_out):
    for procedures in ([], [spelled_out("stir"), spelled_out("Yum", "Yes")]):
        with pytest.raises(InputError, match="nothing to learn from"):
            Corpus(procedures).train(Settings())


def test_a_reference_corpus_without_events_still_trains(soups, spelled_out):
    model = Corpus([spelled_out("Yum"), *soups]).train(Settings(reference_limit=1))
    assert model.order(spelled_out(*reversed(SOUP))).steps == SOUP


@pytest.mark.parametrize(
    "setting",
    [{"method": "beam"}, {"features": "all"}, {"passes": 0}, {"rate": 0}, {"time_limit": -1}],
)
def test_bad_settings(setting):
    with pytest.raises(ArgumentError, match=next(iter(setting))):
        Settings(**setting)
