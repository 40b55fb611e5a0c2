import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from edgewise.cli import main

GOOD = '{"id": 5, "title": "Tea", "steps": ["Boil.", "Steep.", "Strain.", "Pour.", "Sip."]}\n'


def steps(*arguments, stdin=None):
    return CliRunner().invoke(main, ["steps", *map(str, arguments)], input=stdin)


def test_its_text_is_read_back_as_the_same_text():
    text = "Pie\nFor the crust:\n1. Rub.\n2. Roll.\nFor the filling:\n3. Stew.\n"
    assert steps(stdin=text).stdout == text


def test_a_bad_record_keeps_its_place_and_ends_in_status_2():
    result = steps("--format", "json", stdin=GOOD + "{oops\n" + GOOD)
    first, bad, last = map(json.loads, result.stdout.splitlines())
    assert (first["id"], last["source"]) == (5, {"path": "<stdin>", "line": 3})
    assert bad.keys() == {"source", "error"}
    assert result.exit_code == 2
    assert result.stderr.startswith("error: <stdin>:2: invalid JSON")


def test_strict_stops_at_the_bad_record():
    result = steps("--strict", "--format", "json", stdin=GOOD + "{oops\n" + GOOD)
    assert (result.exit_code, len(result.stdout.splitlines())) == (2, 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "the file is empty"), (b"\0\1\2\3", "binary"), (None, "no such file")],
)
def test_an_unusable_file_gets_one_line(tmp_path, content, cause):
    path = tmp_path / "thing"
    if content is not None:
        path.write_bytes(content)
    result = steps(path)
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    assert line.startswith(f"error: {path}: ")
    assert cause in line


def test_evaluation_skips_bad_records_and_says_how_many():
    result = CliRunner().invoke(main, ["evaluate", "orderer"], input=GOOD + "{oops\n" + GOOD)
    assert result.exit_code == 0
    assert "warning: skipped 1 of 3 records, first <stdin>:2: invalid JSON" in result.stderr


def test_a_seed_gives_one_shuffle():
    def shuffled(seed):
        return json.loads(steps("--shuffle", seed, "--format", "json", stdin=GOOD).stdout)["steps"]

    assert shuffled(1) == shuffled(1) != shuffled(2)
    assert sorted(shuffled(1)) == sorted(json.loads(GOOD)["steps"])


def test_text_cannot_drive_the_terminal():
    own = {"source": {"path": "a", "line": 1}, "steps": ["Boil\x1b]0;title\x07 it\u202e."]}
    assert steps(stdin=json.dumps(own)).stdout == "1. Boil\\u001b]0;title\\u0007 it\\u202e.\n"


@pytest.mark.parametrize("command", [[], ["order"], ["check"], ["steps"], ["train", "orderer"]])
def test_help_loads_nothing_heavy(command):
    arguments = [sys.executable, "-X", "importtime", "-m", "edgewise", *command, "--help"]
    imports = subprocess.run(arguments, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "click" in loaded
    assert loaded.isdisjoint({"numpy", "numba", "highspy", "lxml", "rich"})
