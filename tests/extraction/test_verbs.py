import pytest

import edgewise
from tests.parsing.toys import tree


def extraction(text):
    given = tree(text)
    return edgewise.extract_events(edgewise.Procedure((given.text,), trees=(given,)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "you/PRON/3/nsubj should/AUX/3/aux begin/VERB/0/root to/PART/5/mark "
            "chop/VERB/3/xcomp leeks/NOUN/5/obj",
            ["chop(you, leeks)"],
        ),
        ("Begin/VERB/0/root with/ADP/3/case eggs/NOUN/1/obl", ["begin(with eggs)"]),
        (
            "Pour/VERB/0/root off/ADP/1/compound:prt fat/NOUN/1/obj and/CCONJ/5/cc "
            "juice/NOUN/3/conj into/ADP/7/case cups/NOUN/1/obl or/CCONJ/9/cc jars/NOUN/7/conj",
            ["pour off(fat, juice, into cups, into jars)"],
        ),
        (
            "Add/VERB/0/root peeled/VERB/5/amod and/CCONJ/4/cc diced/VERB/2/conj pears/NOUN/1/obj",
            ["add(pears)"],
        ),
        (
            "Peel/VERB/0/root and/CCONJ/3/cc dice/VERB/1/conj pears/NOUN/1/obj",
            ["peel(pears)", "dice(pears)"],
        ),
        (
            "Never/ADV/2/advmod let/VERB/0/root it/PRON/2/obj boil/VERB/2/xcomp or/CCONJ/6/cc "
            "burn/VERB/4/conj",
            ["not boil(it)", "not burn()"],
        ),
        (
            "Do/AUX/3/aux not/PART/3/advmod forget/VERB/0/root to/PART/5/mark stir/VERB/3/xcomp",
            ["stir()"],
        ),
        (
            "Fry/VERB/0/root without/SCONJ/3/mark stirring/VERB/1/advcl/stir",
            ["fry()", "not stir()"],
        ),
        (
            "Stir/VERB/3/compound+ -/PUNCT/1/punct+ fry/VERB/0/root tofu/NOUN/3/obj",
            ["stir-fry(tofu)"],
        ),
        ("Add/VERB/0/root salt/NOUN/1/dobj to/ADP/4/case it/PRON/1/nmod", ["add(salt, to it)"]),
    ],
)
def test_events_of_a_given_tree(text, expected):
    assert list(map(str, extraction(text).events)) == expected


def test_a_given_tree_with_a_cycle_is_refused():
    with pytest.raises(edgewise.InputError, match="form a cycle"):
        extraction("mix/VERB/2/conj bake/VERB/1/conj")


def test_a_partial_tree_is_completed_and_not_replaced():
    assert [event.predicate for event in extraction("Boil/NOUN/0/root the water").events] == []
    assert [event.predicate for event in extraction("Boil the water").events] == ["boil"]
