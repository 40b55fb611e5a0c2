import random
from itertools import permutations

import pytest

from edgewise.core.procedure import Procedure, Section
from tests.ordering.toys import Alphabetical


def check(steps, **options):
    return Alphabetical().check(steps, **options)


@pytest.mark.parametrize("steps", [[], ["a"], ["a", "b", "c"], ["a", "b2", "b1", "c"], ["a", "a"]])
def test_a_valid_order_has_no_findings(steps):
    review = check(steps)
    assert review.findings == () and review.steps == steps


@pytest.mark.parametrize(
    ("source", "target"), [pair for pair in permutations(range(6), 2) if abs(pair[0] - pair[1]) > 1]
)
def test_a_moved_step_is_named_and_put_back(source, target):
    steps = list("abcdef")
    steps.insert(target, steps.pop(source))
    review = check(steps)
    assert [(one.step, one.move_to) for one in review.findings] == [(target, source)]
    assert review.steps == list("abcdef")


def test_the_reason_counts_from_one_and_quotes_both_steps():
    (finding,) = check(["Drain the pasta.", "Add salt.", "Boil the pasta.", "Serve."]).findings
    assert finding.reason.startswith("step 1 'Drain the pasta' normally comes after step ")


def test_a_long_step_is_quoted_in_part():
    (finding,) = check(["c " + "stir " * 50, "a", "b"]).findings
    assert "...'" in finding.reason and len(finding.reason) < 120


def test_two_faults_are_both_mended_surest_first():
    review = check(list("cabdhefg"))
    assert review.steps == list("abcdefgh")
    assert [(one.step, one.move_to) for one in review.findings] == [(4, 7), (0, 2)]


def test_the_threshold_decides_what_is_said_and_done():
    steps = list("abdce")
    (finding,) = check(steps).findings
    quiet = check(steps, min_confidence=finding.confidence + 1e-6)
    assert quiet.findings == () and quiet.steps == steps


def test_findings_index_the_whole_procedure():
    sections = (Section("Cake", 0, 2), Section("Glaze", 2, 5))
    review = check(Procedure(tuple("xycab"), sections=sections))
    assert [(one.step, one.move_to) for one in review.findings] == [(2, 4)]
    assert review.steps == list("xyabc")


@pytest.mark.parametrize("seed", range(20))
def test_only_the_named_steps_move(seed):
    review = check(random.Random(seed).sample("abcdefg", 7))
    named = {finding.step for finding in review.findings}
    rest = [index for index in review.order if index not in named]
    assert rest == sorted(rest) and sorted(review.order) == list(range(7))
    assert all(finding.step != finding.move_to for finding in review.findings)
    assert review.steps == list("abcdefg")
