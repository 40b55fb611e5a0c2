from dataclasses import replace

import pytest

from edgewise.core.procedure import Procedure, Section
from edgewise.ordering.evaluation import RandomOrderer, Trial, evaluate, trials
from tests.ordering.toys import Alphabetical, recipes


def test_a_perfect_model_and_a_perverse_one():
    right = evaluate(trials(Alphabetical(), [list("abcd")])).all
    wrong = evaluate(trials(Alphabetical(), [list("dcba")])).all
    assert (right.exact, right.tau, right.binary) == (100, 1, 100)
    assert (wrong.exact, wrong.tau, wrong.binary) == (0, -1, 0)


def test_a_model_that_knows_nothing_scores_at_chance():
    numbered = [[f"a{recipe} {step}" for step in range(5)] for recipe in range(200)]
    figures = evaluate(trials(Alphabetical(), numbered)).all
    assert figures.acc2_micro == pytest.approx(50, abs=8) and figures.binary == 50


def test_random_is_at_chance_and_follows_its_seed():
    first, again, other = (list(trials(RandomOrderer(seed), recipes(200))) for seed in (1, 1, 2))
    assert first == again != other
    assert evaluate(first).all.acc2_micro == pytest.approx(50, abs=4)


def test_sections_give_nothing_away():
    plain = Procedure(tuple("cdab"))
    divided = replace(plain, sections=(Section("One", 0, 2), Section("Two", 2, 4)))
    assert list(trials(Alphabetical(), [plain])) == list(trials(Alphabetical(), [divided]))


def test_groups_and_the_least_length():
    results = [Trial([0, 1, 2]), Trial([2, 1, 0]), Trial([0, 1]), Trial([])]
    evaluation = evaluate(results, seen=[True, False, False, False], min_units=3, intervals=True)
    assert (evaluation.all.exact, evaluation.seen.exact, evaluation.unseen.exact) == (50, 100, 0)
    assert evaluation.all.intervals["exact"] == (0, 100)
