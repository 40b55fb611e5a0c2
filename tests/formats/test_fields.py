import json

import pytest

from edgewise.core.errors import InputError
from edgewise.formats.records import to_record

STEPS = ("Chop.", "Fry.")


@pytest.mark.parametrize(
    "value",
    [
        {"steps": ["Chop.", "Fry."]},
        {"steps": ["1. Chop.", "", "2. Fry."]},
        {"Directions": "Chop.\r\nFry."},
        {"instructions": [{"step": 1, "text": "Chop."}, {"step": 2, "text": "Fry."}]},
        {"recipes": [{"method": "Chop. Fry."}]},
        [{"directions": ["Chop.", "Fry.", "Serves 2."]}],
        ["Chop.", "Fry."],
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_common_shapes_need_no_option(one, value, indent):
    assert one("a.json", json.dumps(value, indent=indent)).steps == STEPS


def test_a_list_called_steps_keeps_its_indexes(one):
    steps = ["For the sauce:", "Chop. Fry.", "Serves 2."]
    assert one("a.jsonl", json.dumps({"steps": steps})).steps == tuple(steps)


def test_dotted_paths_go_through_objects_and_lists(one):
    record = {"meta": {"key": 7}, "dish": {"name": "Hash", "todo": [{"do": s} for s in STEPS]}}
    procedure = one("a.jsonl", json.dumps(record), steps_field="dish.todo.do", id_field="meta.key")
    assert (procedure.title, procedure.id, procedure.steps) == ("Hash", 7, STEPS)


def test_a_wrong_path_is_told_the_fields_that_exist(records):
    (error,) = records("a.jsonl", '{"name": "x", "todo": ["Chop."]}', steps_field="tood")
    assert error.cause == "nothing at --steps-field 'tood'; the fields are name, todo"


def test_each_bad_line_has_its_place_and_the_rest_go_on(records):
    good = json.dumps({"steps": STEPS})
    found = records("a.jsonl", "\n".join([good, "{oops", "", "null", '{"steps": [3]}', good]))
    assert [(r.source.line, isinstance(r, InputError)) for r in found] == [
        (1, False),
        (2, True),
        (4, True),
        (5, True),
        (6, False),
    ]


def test_a_damaged_or_unfinished_array_gives_its_sound_records(records):
    text = '[\n{"steps": ["Chop."]},\n{"steps": [oops]},\n{"steps": ["Fry."]},\n{"steps": ["Se'
    first, damaged, third, cut = records("a.json", text)
    assert first.steps + third.steps == STEPS
    assert damaged.source.line == 3
    assert "cut short" in cut.cause


def test_our_own_records_are_read_back_as_written(one):
    written = one("a.md", "# Pie\n## Method\n### Crust\n1. Rub.\n### Filling\n1. Stew.")
    again = one("a.jsonl", json.dumps(to_record(written)))
    assert (again.title, again.steps, again.sections) == ("Pie", written.steps, written.sections)
