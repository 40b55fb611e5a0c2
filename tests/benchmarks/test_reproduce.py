"""The reproduction, on an archive of three small files."""

import gzip
import random

import pytest

from benchmarks.reproduce import __main__ as reproduce
from benchmarks.reproduce import archive
from edgewise.core.errors import InputError
from edgewise.ordering.paper import Corpus

STEPS = ["Peel the {}.", "Chop the {}.", "Fry the {} until they soften.", "Add salt.", "Serve hot."]
RECIPE = """MMMMM----- Recipe via Meal-Master (tm) v8.05

      Title: Fried {}
 Categories: Sides
      Yield: 2 Servings

      1 lb {}

  {}

MMMMM

"""


@pytest.fixture
def arguments(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "NAMES", ["train/a.mmf", "dev/B.mmf", "test/c.mmf"])
    folder = tmp_path / "mealmaster"
    folder.mkdir()
    rng = random.Random(0)
    for name in ("a.mmf", "b.mmf", "c.mmf"):
        foods = rng.choices(["leeks", "onions", "carrots"], k=12)
        text = "".join(RECIPE.format(f, f, " ".join(s.format(f) for s in STEPS)) for f in foods)
        (folder / f"{name}.gz").write_bytes(gzip.compress(text.encode()))
    return [str(tmp_path), "--cache", str(tmp_path / "cache")]


def test_it_resumes_and_gives_the_same_numbers_again(arguments, tmp_path, capsys, monkeypatch):
    reproduce.main(arguments)
    report = capsys.readouterr().out
    assert "| 4K GLOBAL-PRC, Fr+Lex | 100.0 (71.2) | 100.0 (77.7) |" in report
    assert "the two values of β coincide" in report

    for path in [*(tmp_path / "cache").rglob("*loglin*"), *(tmp_path / "cache").rglob("B.mmf*")]:
        path.unlink()
    trained, train = [], Corpus.train

    def watched(corpus, settings, **options):
        trained.append(settings.method)
        return train(corpus, settings, **options)

    monkeypatch.setattr(Corpus, "train", watched)
    reproduce.main(arguments)
    assert capsys.readouterr().out == report
    assert set(trained) == {"greedy-loglin"}


def test_a_missing_file_is_named(arguments, tmp_path):
    (tmp_path / "mealmaster" / "b.mmf.gz").unlink()
    with pytest.raises(InputError, match=r"lacks 1 of the 3 files, such as B\.mmf"):
        reproduce.main(arguments)
