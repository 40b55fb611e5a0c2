import io
import random
from dataclasses import replace

import pytest
from udtools import udeval

import edgewise
from edgewise.formats.conllu import format_sentence
from edgewise.parsing import Constraints, Forbidden, score_trees
from tests.parsing.toys import tree, treebank


def official(gold, predicted):
    loaded = (
        udeval.load_conllu(io.StringIO("".join(map(format_sentence, side))), "file", {})
        for side in (gold, predicted)
    )
    return {name: 100 * score.f1 for name, score in udeval.evaluate(*loaded).items()}


@pytest.mark.parametrize("seed", range(10))
def test_scores_equal_the_official_ones_whatever_the_segmentation(toy_parser, seed):
    rng = random.Random(seed)
    gold = treebank(15, seed)
    text = " ".join(sentence.text for sentence in gold)
    noisy = "".join(
        rng.choice(["", "\n\n"] if char == " " else [f"{char} "]) if rng.random() < 0.06 else char
        for char in text
    )
    predicted = toy_parser.parse(noisy)
    ours, theirs = score_trees(gold, predicted), official(gold, predicted)
    assert ours.las < 100
    assert [
        ours.sentence_f1,
        ours.word_f1,
        ours.upos,
        ours.lemmas,
        ours.uas,
        ours.las,
    ] == pytest.approx(
        [theirs[name] for name in ("Sentences", "Words", "UPOS", "Lemmas", "UAS", "LAS")]
    )


def test_subtypes_and_blanks_are_not_counted():
    gold = [tree("a/X/0/root b/X/1/obl:tmod c/X d/X/1/obj"), tree("e/X/0/root")]
    predicted = [tree("a/X/0/root b/X/1/obl c/X/1/obj d/X/1/obl"), tree("e/X/0/root")]
    scores = score_trees(gold, predicted)
    assert (scores.uas, scores.las, scores.complete_match) == (100, 75, 50)


def test_predictions_of_another_text_are_refused():
    with pytest.raises(edgewise.InputError, match="'c' where the treebank has 'b'"):
        score_trees([tree("a/X/0/root b/X/1/dep")], [tree("a/X/0/root c/X/1/dep")])


def test_each_rule_reports_what_it_changed(toy_parser):
    gold = treebank(10, seed=2)
    rules = Constraints(forbid=[Forbidden(labels="obj")])
    scores = edgewise.evaluate_parser(gold, model=toy_parser, constraints=rules)
    (effect,) = scores.rules.values()
    assert (effect.fired, effect.fixed, effect.spoiled, scores.violations) == (10, 0, 10, 0)


def test_without_constraints_violations_count_against_the_models_own(toy_parser):
    strict = replace(toy_parser, constraints=Constraints(forbid=[Forbidden(labels="obj")]))
    assert edgewise.evaluate_parser(treebank(10), model=strict, constraints="none").violations == 10


def test_an_unlabelled_treebank_scores_heads_alone():
    scores = score_trees([tree("a/_/0 b/_/1 c/_/1")], [tree("a/X/0/root b/X/1/obj c/X/2/obj")])
    assert (round(scores.uas), scores.las, scores.upos, scores.complete_match) == (
        67,
        None,
        None,
        0,
    )
