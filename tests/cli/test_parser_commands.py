import json
import runpy
from pathlib import Path

import pytest
from click.testing import CliRunner
from udtools.validator import Validator

import edgewise
from edgewise.cli import main
from edgewise.formats.conllu import format_sentence
from tests.parsing.toys import treebank

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin)


@pytest.fixture
def gold(tmp_path):
    (tmp_path / "gold.conllu").write_text("".join(map(format_sentence, treebank(60))))
    return tmp_path / "gold.conllu"


def test_train_parse_evaluate_and_inspect(gold, tmp_path):
    model, predictions = tmp_path / "model", tmp_path / "predictions.conllu"
    assert run("train", "parser", gold, "--dev", gold, "--epochs", 3, "-o", model).exit_code == 0
    assert run("parse", gold, "--model", model, "-o", predictions).exit_code == 0
    for system in (("--model", model, "--raw"), ("--predictions", predictions)):
        scores = json.loads(run("evaluate", "parser", gold, *system, "--format", "json").stdout)
        assert (scores["sentences"], scores["las"]) == (60, 100)
    card = json.loads(run("inspect", model, "--format", "json").stdout)
    assert (card["training_data"]["sentences"], card["dev"]["las"]) == (60, 100)
    rules = edgewise.Constraints.from_toml(run("inspect", model, "--constraints").stdout)
    assert rules == edgewise.load(model).constraints


def test_training_skips_a_broken_sentence_and_says_so(gold, tmp_path):
    gold.write_text(gold.read_text() + "1\tloop\t_\tX\t_\t_\t1\tdep\t_\t_\n")
    result = run("train", "parser", gold, "--epochs", 1, "-o", tmp_path / "model")
    assert result.exit_code == 0
    assert "skipped 1 of 61" in result.stderr


def test_raw_text_passes_the_official_validator(tmp_path):
    text = "Pea soup\n\nDon't boil the cook's peas (1 1/2 c.)! Blend\nthem at 350 F. Serve.\n"
    assert run("parse", "--mark", "-o", tmp_path / "out.conllu", stdin=text).exit_code == 0
    state = Validator(lang="en", level=2).validate_files([str(tmp_path / "out.conllu")])
    assert state.passed()
    assert len(list(edgewise.read_treebank(tmp_path / "out.conllu"))) == 4


def test_a_contradiction_costs_only_its_sentence():
    partial = (EXAMPLES / "partial.conllu").read_text()
    result = run("parse", "--keep", stdin=partial.replace("\t3\tnmod", "\t5\tnmod") + partial)
    assert result.exit_code == 2
    assert "<stdin>:1: sentence soup-1: word 5 'bread' is its own head" in result.stderr
    assert result.stdout.count("\t3\tnmod:with") == 1


def test_events_take_given_trees_and_their_own_records_as_they_are(gold):
    written = run("events", gold, "--format", "json").stdout
    record = json.loads(written)
    assert record["edgewise"] == {"format": 1, "extractor": "rules-1/given-trees"}
    assert len(record["events"]) == 60
    assert (
        json.loads(run("events", "--format", "json", stdin=written).stdout)["events"]
        == record["events"]
    )


@pytest.mark.parametrize("command", ["parse", "events", "inspect", "evaluate parser"])
@pytest.mark.parametrize("content", [None, b"", b" \n", bytes(range(256))])
def test_an_unusable_file_gets_one_line_and_status_2(tmp_path, command, content):
    if content is not None:
        (tmp_path / "input").write_bytes(content)
    result = run(*command.split(), tmp_path / "input")
    assert (result.exit_code, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert f"{tmp_path / 'input'}:" in line


def test_another_parsers_scores_go_through_our_constraints(capsys):
    runpy.run_path(str(EXAMPLES / "other_parser.py"))
    assert capsys.readouterr().out.splitlines() == [
        "free: Dan/2/advmod krijg/0/root je/2/nsubj koffie/2/nsubj",
        "constrained: Dan/2/advmod krijg/0/root je/2/nsubj koffie/2/obj",
    ]


@pytest.mark.parametrize(
    "text",
    ["# One\n\nThe cat sat.\n\nNotes:\n\nIt slept.", "Name, steps, and more.\nWe walk, talk, eat."],
)
def test_prose_that_looks_like_another_format_is_parsed_whole(text):
    lines = run("parse", stdin=text).stdout.splitlines()
    parsed = " ".join(line.removeprefix("# text = ") for line in lines if line.startswith("# text"))
    assert parsed.split() == text.split()
