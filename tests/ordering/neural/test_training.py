import warnings
from dataclasses import replace

import pytest

import edgewise
from edgewise.core import progress
from edgewise.core.errors import EdgewiseWarning, InputError, ModelError
from tests.ordering.toys import recipes

pytest.importorskip("torch")


def train(procedures=None, **options):
    options |= {"method": "neural", "start_from": "scratch", "epochs": 2}
    return edgewise.train_orderer(procedures or recipes(24), **options)


class Listener:
    """Keeps the notes, and is interrupted at the one that opens with `stop_at`."""

    def __init__(self, stop_at=()):
        self.stop_at, self.notes = stop_at, []

    def track(self, items, description, total):
        return iter(items)

    def note(self, message):
        self.notes.append(message)
        if message.startswith(self.stop_at):
            raise KeyboardInterrupt


@pytest.mark.parametrize("unit", ["step", "sentence", "event"])
def test_it_learns_the_rule_of_the_kitchen(trained, unit):
    figures = edgewise.evaluate_orderer(recipes(40, seed=1), model=trained, unit=unit).all
    assert figures.acc2_macro > 95


def test_saving_changes_no_answer(trained, tmp_path):
    trained.save(tmp_path / "model")
    loaded = edgewise.load(tmp_path / "model")
    (recipe,) = recipes(1, seed=2)
    for unit in ("step", "event"):
        assert loaded.order(recipe, unit=unit) == trained.order(recipe, unit=unit)
    assert loaded.card["extractor"] == "toy" and loaded.card["settings"]["epochs"] == 8


def test_it_knows_its_own_trade(trained):
    assert trained.is_familiar(recipes(1, seed=3)[0].steps)
    assert not trained.is_familiar(["Loosen the wheel nuts.", "Raise the car on the jack."])


def test_a_resumed_run_gives_the_model_of_an_unbroken_one(tmp_path):
    checkpoint = tmp_path / "checkpoint"
    stop = Listener(stop_at="Text, network 2 of 4, epoch 1")
    with progress.listening(stop), pytest.raises(KeyboardInterrupt):
        train(checkpoint=checkpoint)
    with progress.listening(listener := Listener()):
        resumed = train(checkpoint=checkpoint)
    assert "Resuming on text, network 2 of 4 after epoch 1 of 2" in listener.notes
    assert resumed.to_file().checksum() == train().to_file().checksum()

    with pytest.warns(EdgewiseWarning, match="other data or settings"):
        other = train(checkpoint=checkpoint, seed=1)
    assert other.to_file().checksum() != resumed.to_file().checksum()


def test_a_file_that_is_no_checkpoint_is_left_alone(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("mine")
    with pytest.raises(ModelError, match="not a usable checkpoint"):
        train(checkpoint=path)
    assert path.read_text() == "mine"


def test_near_duplicates_count_once_and_are_never_held_out():
    originals = recipes(5)
    card = train(originals * 3, dev=[*originals, *recipes(2, seed=1)]).card
    assert card["procedures"] == {"given": 15, "used": 5, "held_out": 2}


def test_text_without_verbs_still_gives_a_model():
    silent = [replace(r, extraction=replace(r.extraction, events=())) for r in recipes(3)]
    with pytest.warns(EdgewiseWarning, match="too few"):
        orderer = train(silent)
    assert len(orderer.order(recipes(1)[0], unit="event").order) >= 3


def test_a_small_corpus_starts_from_the_bundled_model():
    orderer = edgewise.train_orderer(recipes(2), dev=recipes(2, seed=1), method="neural", epochs=1)
    assert orderer.card["started_from"] == edgewise.load_orderer().card["training_data"]


def test_nothing_to_learn_from():
    with warnings.catch_warnings(action="ignore"), pytest.raises(InputError, match="nothing"):
        train([["Eat."]])


def test_a_model_adapts_to_new_words_and_keeps_what_it_knew(trained):
    def with_garnish(recipe):
        return replace(recipe, steps=(*recipe.steps, "Garnish with chervil."))

    own = [with_garnish(recipe) for recipe in recipes(40, seed=4)]
    adapted = edgewise.train_orderer(own, method="neural", start_from=trained, epochs=3)
    assert adapted.vocabulary.words[: len(trained.vocabulary.words)] == trained.vocabulary.words
    assert "chervil" in adapted.vocabulary.words
    unseen = map(with_garnish, recipes(20, seed=5))
    assert edgewise.evaluate_orderer(unseen, model=adapted).all.acc2_macro > 95
    assert adapted.card["started_from"] == trained.card["training_data"]
