"""`order`, `check`, `ask`, `train orderer` and `evaluate orderer`."""

import json

import pytest
from click.testing import CliRunner

import edgewise
from edgewise.cli import main
from edgewise.formats.records import json_line, to_record
from tests.ordering.toys import recipes

CAKE = [
    "Preheat the oven to 350 degrees F and grease a cake pan.",
    "Cream the butter and sugar in a large bowl, then beat in the eggs.",
    "Fold in the flour, and pour the batter into the prepared pan.",
    "Bake for 30 minutes, until a toothpick comes out clean.",
    "Let the cake cool before serving.",
]
MUDDLED = [CAKE[k] for k in (0, 3, 1, 2, 4)]


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin)


def lines(*procedures):
    return "".join(json_line({"id": k, "steps": steps}) for k, steps in enumerate(procedures))


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "roots.jsonl"
    path.write_text("".join(json_line(to_record(recipe)) for recipe in recipes(30)))
    return path


def test_order_as_text():
    result = run("order", stdin="\n".join(MUDDLED))
    assert result.stdout.splitlines() == [f"{k}. {step}" for k, step in enumerate(CAKE, 1)]


def test_order_as_json():
    (record,) = records(run("order", "--format", "json", "--top", 3, stdin=lines(MUDDLED)))
    assert (record["id"], record["order"], record["steps"]) == (0, [0, 2, 3, 1, 4], CAKE)
    assert record["optimal"] is True and len(record["alternatives"]) == 2
    assert (3, 1) in {(edge["before"], edge["after"]) for edge in record["precedences"]}


def test_options_count_from_one():
    options = ["--first", 5, "--last", 1, "--adjacent", "4:3", "--before", "3:2"]
    (record,) = records(run("order", "--format", "json", *options, stdin=lines(CAKE)))
    assert record["order"] == [4, 3, 2, 1, 0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--first", 9], "there is no step 9"),
        (["--first", 0], "--first"),
        (["--before", "1-2"], "such as 2:5"),
        (["--before", "1:2", "--before", "2:1"], "no order has"),
        (["--model", "absent.safetensors"], "cannot open the model"),
    ],
)
def test_bad_options_end_in_status_2(options, message):
    result = run("order", *options, stdin=lines(CAKE))
    assert result.exit_code == 2 and message in result.stderr


def test_check_passes_a_good_recipe():
    result = run("check", stdin=lines(CAKE))
    assert (result.exit_code, result.stdout) == (0, "<stdin>:1: nothing out of place\n")


def test_check_explains_a_fault_and_ends_in_status_1():
    result = run("check", stdin=lines(MUDDLED))
    assert result.exit_code == 1
    assert "step 2 'Bake for 30 minutes" in result.stdout and "to position 4" in result.stdout


def test_check_filters_a_collection():
    result = run("check", "--only-flagged", "--format", "json", stdin=lines(CAKE, MUDDLED, CAKE))
    (record,) = records(result)
    assert (record["id"], record["steps"]) == (1, CAKE)
    assert [(one["step"], one["move_to"]) for one in record["findings"]] == [(1, 3)]
    assert run("check", stdin=result.stdout).exit_code == 0


def test_foreign_text_is_warned_of_once_and_not_passed_as_good():
    foreign = ["Die Nudeln abgießen.", "Wasser zum Kochen bringen."]
    result = run("check", stdin=lines(foreign, foreign))
    assert result.stderr.count("warning:") == 1 and result.stdout.count("not checked") == 2


def test_ask():
    assert run("ask", "drain the pasta", "boil the pasta").stdout.startswith(
        "'boil the pasta' comes before 'drain the pasta' ("
    )
    (record,) = records(run("ask", "drain the pasta", "boil the pasta", "--format", "json"))
    assert record["first"] == "boil the pasta" and 0.5 < record["probability"] < 1


def test_evaluate_splits_seen_from_unseen(tmp_path):
    (tmp_path / "seen.jsonl").write_text(lines(CAKE))
    options = ["--seen", tmp_path / "seen.jsonl", "--format", "json"]
    other = ["Serve hot.", "Boil the pasta."]
    (figures,) = records(run("evaluate", "orderer", *options, stdin=lines(CAKE, other)))
    assert [figures[group]["exact"] for group in ("all", "seen", "unseen")] == [50, 100, 0]
    assert "95% from" in run("evaluate", "orderer", "--intervals", stdin=lines(CAKE)).stdout


def test_predictions_on_a_shuffle_score_as_the_model_does(corpus, tmp_path):
    shuffled = run("steps", corpus, "--shuffle", 1, "--format", "json").stdout
    run("order", "--format", "json", "-o", tmp_path / "orders.jsonl", stdin=shuffled)
    evaluate = ["evaluate", "orderer", corpus, "--format", "json"]
    (direct,) = records(run(*evaluate))
    (scored,) = records(run(*evaluate, "--predictions", tmp_path / "orders.jsonl"))
    del direct["all"]["binary"]
    assert scored == direct


@pytest.mark.parametrize(
    "options",
    [["--features", "fr+lex"], ["--method", "neural", "--start-from", "scratch", "--epochs", 1]],
    ids=str,
)
def test_a_trained_model_is_saved_and_used(corpus, tmp_path, options):
    if "neural" in options:
        pytest.importorskip("torch")
    model = tmp_path / "model"
    assert run("train", "orderer", corpus, "-o", model, *options).exit_code == 0
    assert sorted(tmp_path.iterdir()) == [model, corpus]
    assert edgewise.load(model).card["training_data"] == "30 procedures from roots.jsonl"
    assert len(records(run("order", corpus, "--model", model, "--format", "json"))) == 30


@pytest.mark.parametrize("options", [["--epochs", 2], ["--method", "neural", "--two-hop"]])
def test_a_setting_of_another_method_is_refused(corpus, tmp_path, options):
    result = run("train", "orderer", corpus, "-o", tmp_path / "model", *options)
    assert result.exit_code == 2 and "has no setting" in result.stderr
