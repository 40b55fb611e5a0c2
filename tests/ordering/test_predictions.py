import pytest

from edgewise.core.errors import InputError
from edgewise.core.procedure import Procedure
from edgewise.core.shuffling import shuffled
from edgewise.ordering.predictions import Prediction, read_predictions, trials_of

GOLD = Procedure(tuple("abcde"))


def ranks(record, shuffle=None):
    return trials_of([Prediction(record)], [GOLD], "step", shuffle)[0].ranks


def test_steps_are_matched_by_text_whatever_the_order_says():
    assert ranks({"steps": list("bacde"), "order": [4, 3, 2, 1, 0]}) == [1, 0, 2, 3, 4]


def test_a_bare_order_indexes_the_shuffle():
    given = shuffled(GOLD, 3).steps
    assert ranks({"order": [given.index(step) for step in GOLD.steps]}, 3) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    "record", [{}, {"steps": "abcde"}, {"steps": list("abcdx")}, {"order": [0, 1, 2, 3, 3]}]
)
def test_a_prediction_of_other_units_is_refused(record):
    with pytest.raises(InputError):
        ranks(record)


def test_each_procedure_needs_a_prediction():
    with pytest.raises(InputError, match="0 predictions for 1 procedures"):
        trials_of([], [GOLD], "step")


def test_a_bad_line_is_named(tmp_path):
    path = tmp_path / "orders.jsonl"
    path.write_text('{"error": "unreadable"}\n\n{"order": [0]}\n[1]\n')
    predictions = read_predictions(path)
    assert next(predictions).record == {"order": [0]}
    with pytest.raises(InputError, match=r"orders\.jsonl:4"):
        next(predictions)
