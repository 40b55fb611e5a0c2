from dataclasses import replace

import pytest

import edgewise
from edgewise.parsing.evaluation import count_violations
from tests.parsing.toys import arcs, tree, treebank


def test_it_learns_a_grammar(toy_parser):
    scores = edgewise.evaluate_parser(treebank(40, seed=1), model=toy_parser, raw=True)
    assert (scores.las, scores.upos, scores.lemmas, scores.sentence_f1) == (100, 100, 100, 100)


def test_raw_text_gets_multiword_tokens_and_comments(toy_parser):
    first, second = toy_parser.parse("The fox sees the owl atthe river. The goat lifts the lamp.")
    assert [word.form for word in first.words[5:7]] == ["at", "the"]
    assert first.multiword_tokens[0][:3] == (6, 7, "atthe")
    assert second.comments == ("# sent_id = 2", "# text = The goat lifts the lamp.")


def test_a_saved_model_parses_alike(toy_parser, tmp_path):
    toy_parser.save(tmp_path / "model")
    loaded = edgewise.load(tmp_path / "model")
    text = "The tall wolf mends atthe quiet owl the stone!"
    assert loaded.parse(text) == toy_parser.parse(text)
    assert (loaded.checksum, loaded.constraints) == (toy_parser.checksum, toy_parser.constraints)


def test_training_repeats_itself(toy_parser):
    assert edgewise.train_parser(treebank(120), epochs=4).checksum == toy_parser.checksum


def test_training_uses_the_known_arcs_of_partial_trees():
    def thinned(index, sentence):
        blank = {"head": None, "deprel": None}
        words = [w._replace(**blank) if (w.id + index) % 2 else w for w in sentence.words]
        return replace(sentence, words=tuple(words))

    parser = edgewise.train_parser([thinned(*item) for item in enumerate(treebank(120))], epochs=4)
    assert edgewise.evaluate_parser(treebank(30, seed=1), model=parser).las > 95


def test_a_treebank_of_one_word_trains():
    parser = edgewise.train_parser([tree("Go/VERB/0/root")])
    assert sorted(word.head for word in parser.parse("Go away")[0].words)[0] == 0


def test_a_treebank_without_heads_is_refused():
    with pytest.raises(edgewise.InputError, match="no heads"):
        edgewise.train_parser([tree("Go/VERB")])


@pytest.mark.parametrize("text", ["", " \n\n"])
def test_no_text_gives_no_sentences(toy_parser, text):
    assert len(toy_parser.parse(text)) == 0


def test_a_sentence_past_the_limit_is_refused(toy_parser):
    with pytest.raises(edgewise.LimitError, match="1,000 words"):
        toy_parser.parse("fox " * 1001)


def test_the_bundled_parser_reads_an_imperative():
    (sentence,) = edgewise.parse("Brown the sausages in a pan.")
    assert [word.upos for word in sentence.words[:3]] == ["VERB", "DET", "NOUN"]
    assert arcs(sentence)[:3] == [(0, "root"), (3, "det"), (1, "obj")]
    assert sentence.words[2].lemma == "sausage"


def test_a_sentence_of_400_words_gets_a_lawful_tree():
    parser = edgewise.load_parser()
    (sentence,) = parser.parse("stir the onions that she said he fried , and " * 40)
    assert [word.head for word in sentence.words].count(0) == 1
    assert count_violations(sentence, parser.rulebook()) == 0


def test_texts_and_split_words_may_be_mixed(toy_parser):
    split = edgewise.Sentence.from_words(["The", "red fox"])
    parse = toy_parser.parse(["The fox sees the owl.", split, "The owl sees the fox."])
    assert [sentence.metadata("sent_id") for sentence in parse] == ["1", None, "3"]
    assert str(parse[1]).splitlines()[1].startswith("2\tred fox\t")


@pytest.mark.parametrize(
    "arguments",
    [
        {"text": None},
        {"text": edgewise.Sentence(("Boil", "it"))},
        {"text": "Boil it.", "keep": True},
        {"text": "Boil it.", "constraints": ["one-subject"]},
        {"text": "Boil it.", "model": 3},
    ],
)
def test_a_wrong_argument_is_an_edgewise_error(arguments):
    with pytest.raises(edgewise.ArgumentError):
        edgewise.parse(**arguments)


def test_a_treebank_without_tags_is_not_ruled_by_them():
    parser = edgewise.train_parser([tree("the/_/2/det dog/_/3/nsubj runs/_/0/root")] * 40)
    assert arcs(parser.parse("the dog runs")[0]) == [(2, "det"), (3, "nsubj"), (0, "root")]


def test_several_roots_are_joined_under_one():
    with pytest.warns(edgewise.EdgewiseWarning, match="several roots"):
        parser = edgewise.train_parser([tree("ga/V/0/ROOT weg/A/1/mod !/P/0/PUNCT")] * 5)
    assert arcs(parser.parse("ga weg !")[0]) == [(0, "ROOT"), (1, "mod"), (1, "PUNCT")]
