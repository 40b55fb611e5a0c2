from dataclasses import replace
from itertools import permutations

import pytest

from edgewise.core.errors import (
    ArgumentError,
    EdgewiseWarning,
    InfeasibleError,
    LimitError,
    ModelError,
)
from edgewise.core.limits import MAX_STEPS
from edgewise.core.procedure import Procedure, Section
from tests.ordering.toys import Alphabetical, Neighbourly, recipes

TWO_SECTIONS = Procedure(
    ("d", "c", "b", "a"), sections=(Section("Cake", 0, 2), Section("Glaze", 2, 4))
)


@pytest.fixture(params=[Alphabetical, Neighbourly])
def orderer(request):
    return request.param()


def test_orders_steps(orderer):
    ordering = orderer.order(["c", "a", "d", "b"])
    assert (ordering.order, ordering.steps) == ((1, 3, 0, 2), ["a", "b", "c", "d"])
    assert ordering.optimal


@pytest.mark.parametrize("steps", [[], ["a"]])
def test_too_few_steps_to_move(orderer, steps):
    assert orderer.order(steps).steps == steps


def test_neither_the_model_nor_a_tie_sees_the_input_order():
    orderer = Alphabetical()
    results = {tuple(orderer.order(steps).steps) for steps in permutations(["a1", "a2", "a3", "b"])}
    assert len(results) == 1
    assert len({tuple(shown) for shown in orderer.shown}) == 1


def test_identical_steps_keep_their_order(orderer):
    order = orderer.order(["b", "a", "b", "b"]).order
    assert [index for index in order if index != 1] == [0, 2, 3]


def test_sentences_move_across_steps():
    ordering = Alphabetical().order(["Cut it. Add salt.", "Boil it."], unit="sentence")
    assert ordering.steps == ["Add salt.", "Boil it.", "Cut it."]


def test_steps_stay_in_their_sections():
    assert Alphabetical().order(TWO_SECTIONS).steps == ["c", "d", "a", "b"]


@pytest.mark.parametrize(
    ("options", "holds"),
    [
        ({"first": 3}, lambda order: order[0] == 3),
        ({"last": 0}, lambda order: order[-1] == 0),
        ({"before": [(2, 1)]}, lambda order: order.index(2) < order.index(1)),
        ({"adjacent": [(3, 0)]}, lambda order: order.index(3) + 1 == order.index(0)),
    ],
)
def test_constraints_overrule_the_model(orderer, options, holds):
    assert holds(orderer.order(["a", "b", "c", "d"], **options).order)


def test_a_constraint_tells_identical_steps_apart(orderer):
    assert orderer.order(["a", "b", "a"], first=2).order[0] == 2


def test_adjacency_across_sections():
    assert Alphabetical().order(TWO_SECTIONS, adjacent=[(1, 2)]).order == (0, 1, 2, 3)


def test_a_clash_is_told_in_the_users_numbers(orderer):
    with pytest.raises(InfeasibleError) as caught:
        orderer.order(["a", "b", "c", "d"], before=[(0, 1), (2, 3), (1, 0)])
    message = str(caught.value)
    assert "step 1 before step 2" in message and "step 2 before step 1" in message
    assert "step 3" not in message


def test_a_constraint_cannot_cross_sections():
    with pytest.raises(InfeasibleError, match="only within their section"):
        Alphabetical().order(TWO_SECTIONS, first=3)


@pytest.mark.parametrize(
    "options",
    [
        {"first": 2},
        {"last": -1},
        {"before": [0, 1]},
        {"top": 0},
        {"time_limit": float("nan")},
        {"unit": "word"},
        {"decoder": "beam"},
        {"min_confidence": 90},
    ],
)
def test_bad_options(options):
    with pytest.raises(ArgumentError):
        Alphabetical().order(["a", "b"], **options)


@pytest.mark.parametrize("steps", [None, 3, ["a", 3], {"steps": ["a"]}])
def test_bad_steps(steps):
    with pytest.raises(ArgumentError):
        Alphabetical().order(steps)


def test_a_path_is_not_taken_for_many_procedures():
    with pytest.raises(ArgumentError, match=r"edgewise\.read"):
        list(Alphabetical().order_all("recipes.jsonl"))


def test_too_many_steps():
    with pytest.raises(LimitError):
        Alphabetical().order(["a"] * (MAX_STEPS + 1))


def test_alternatives_are_distinct_and_ever_worse(orderer):
    ordering = orderer.order(["b", "a", "b", "c"], top=50)
    found = [(ordering.order, ordering.score), *ordering.alternatives]
    assert len({tuple("babc"[k] for k in order) for order, _ in found}) == len(found) == 12
    scores = [round(score, 9) for _, score in found]
    assert scores == sorted(scores, reverse=True)


def test_alternatives_span_sections():
    assert len(Alphabetical().order(TWO_SECTIONS, top=9).alternatives) == 3


def test_order_all_is_lazy():
    def procedures():
        yield ["b", "a"]
        raise AssertionError("read too far")

    assert next(Alphabetical().order_all(procedures())).steps == ["a", "b"]


def test_the_graph_leaves_free_steps_unjoined():
    edges = Alphabetical().order(["c", "b1", "a", "b2"]).precedences
    assert {edge[:2] for edge in edges} == {(2, 1), (2, 3), (1, 0), (3, 0)}


def test_a_model_of_neighbours_has_no_probabilities():
    assert Neighbourly().order(["a", "b"]).precedences is None
    with pytest.raises(ModelError, match="--method neural"):
        Neighbourly().check(["a", "b"])
    with pytest.raises(ModelError, match="--method neural"):
        Neighbourly().ask("a", "b")


def test_ask_ignores_which_is_asked_first():
    answer = Alphabetical().ask("b", "a")
    assert answer == Alphabetical().ask("a", "b")
    assert (answer.first, answer.second) == ("a", "b") and answer.probability > 0.99
    with pytest.raises(ArgumentError):
        Alphabetical().ask("a", " ")


def test_unfamiliar_text_gets_a_warning_and_no_claims():
    steps = ["ç", "b", "a"]
    with pytest.warns(EdgewiseWarning, match="unlike"):
        ordering, review = Alphabetical().order(steps), Alphabetical().check(steps)
        answer = Alphabetical().ask("ç", "a")
    assert ordering.warnings and review.warnings and answer.warnings
    assert (ordering.precedences, review.findings, answer.probability) == ((), (), 0.5)


def test_another_extractor_is_warned_of_once():
    orderer = Alphabetical()
    orderer.card = {"extractor": "other"}
    with pytest.warns(EdgewiseWarning, match="extractor other") as caught:
        orderings = list(orderer.order_all(recipes(3), unit="event"))
    assert len(caught) == 1 and len(orderings) == 3


def test_a_procedure_without_events_has_an_empty_order():
    (recipe,) = recipes(1)
    silent = replace(recipe, extraction=replace(recipe.extraction, events=()))
    assert Alphabetical().order(silent, unit="event").order == ()
