"""The bundled model, on recipes that it cannot have seen."""

import subprocess
import sys
from itertools import permutations
from pathlib import Path

import pytest

import edgewise
from edgewise.core.errors import EdgewiseWarning, LimitError
from edgewise.ordering.neural.model import MAX_CLAUSES

EXAMPLES = Path(__file__).parents[3] / "examples"
PASTA = ["Boil the pasta.", "Drain it.", "Serve hot."]


def example(name):
    return next(edgewise.read(EXAMPLES / name))


def test_every_shuffle_gives_the_same_order_and_score():
    orderings = [edgewise.order(steps) for steps in permutations(PASTA)]
    assert {(tuple(one.steps), one.score) for one in orderings} == {
        (tuple(PASTA), orderings[0].score)
    }


def test_the_shuffled_example_is_put_right_and_then_passes_the_check():
    ordering = edgewise.order(example("shuffled-lentil-soup.txt"))
    assert ordering.order == (4, 1, 6, 3, 5, 0, 2)
    assert edgewise.check(ordering.steps).findings == ()


def test_the_misplaced_step_of_the_example_is_named():
    (finding,) = edgewise.check(example("misplaced-step.txt")).findings
    assert finding.step == 1 and "'Drain the spaghetti" in finding.reason


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("heat the oil", "fry the onion"),
        ("boil the pasta", "drain the pasta"),
        ("preheat the oven", "bake until golden"),
        ("knead the dough", "slice the loaf and serve"),
    ],
)
def test_ask(first, second):
    answer = edgewise.ask(second, first)
    assert answer.first == first and answer.probability > 0.65


@pytest.mark.parametrize(
    "steps",
    [
        ["Die Nudeln abgießen.", "Wasser zum Kochen bringen.", "Mit Käse bestreuen."],
        ["把水烧开。", "放入面条。", "捞出沥干。"],
        ["Tighten the lug nuts.", "Raise the car with the jack.", "Mount the spare tyre."],
    ],
)
def test_another_language_or_trade_is_warned_of(steps):
    with pytest.warns(EdgewiseWarning, match="unlike"):
        assert edgewise.check(steps).findings == ()


@pytest.mark.filterwarnings("ignore::edgewise.EdgewiseWarning")
@pytest.mark.parametrize(
    "steps", [[""], ["", " ", "..."], ["the", "the"], ["🍳", "\ud800", "Stir."]]
)
def test_steps_without_words_are_still_placed(steps):
    assert sorted(edgewise.order(steps).steps) == sorted(steps)
    assert sorted(edgewise.check(steps).steps) == sorted(steps)


def test_a_section_of_too_many_sentences():
    with pytest.raises(LimitError, match="sentences a section"):
        edgewise.order(["Stir well. " * MAX_CLAUSES, "Serve."])


def test_running_it_needs_neither_torch_nor_the_parser():
    script = (
        f"import sys, edgewise; edgewise.check({PASTA}); edgewise.order({PASTA}); "
        "sys.exit(bool({'torch', 'edgewise.parsing.parser'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
