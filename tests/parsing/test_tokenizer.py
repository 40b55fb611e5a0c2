from dataclasses import replace

import pytest

import edgewise
from edgewise.parsing.lemmatizer import Lemmatizer
from edgewise.parsing.multiword import Expander
from edgewise.parsing.passages import paragraphs_of
from edgewise.parsing.tokenizer import Tokenizer
from tests.parsing.toys import tree, treebank


def forms(text):
    return [[word.form for word in s.words] for s in edgewise.load_parser().tokenize(text)]


def test_recipe_abbreviations_end_only_the_right_sentences():
    assert forms("Heat to 350 F. Add 2 tbsp. butter and 1 1/2 cups milk. Don't stir.") == [
        ["Heat", "to", "350", "F", "."],
        ["Add", "2", "tbsp.", "butter", "and", "1", "1/2", "cups", "milk", "."],
        ["Do", "n't", "stir", "."],
    ]


@pytest.mark.parametrize(
    "text", ["İSTANBUL'S don’t", "a\u0301b\u00a0c…", "🍅+🧄!!", "'s n't ''", "x_y_"]
)
def test_no_character_is_lost(text):
    sentences = edgewise.load_parser().tokenize(text)
    assert " ".join(sentence.text for sentence in sentences).split() == text.split()


def test_a_treebank_that_kept_no_text_still_teaches_punctuation():
    spaced = [replace(s, words=tuple(w._replace(misc=None) for w in s.words)) for s in treebank(50)]
    sentence = Tokenizer.train(spaced, seed=0).sentence(["The", "owl."])
    assert [word.form for word in sentence.words] == ["The", "owl", "."]


def test_a_language_without_spaces_must_come_split():
    tokenizer = Tokenizer.train([tree("我+ 喜欢+ 热+ 茶+ 。")], seed=0)
    assert tokenizer.split("我 喜欢 茶 。") == [["我", "喜欢", "茶", "。"]]
    with pytest.raises(edgewise.InputError, match="must be split into words"):
        tokenizer.split("我喜欢茶。")


def test_multiword_tokens_are_learned_as_words_and_as_endings():
    clitics = [(f"{verb}-se", [verb, "se"]) for verb in ("lava", "corta", "junta")]
    expander = Expander.train([("do", ["de", "o"]), ("base", ["base"]), *clitics])
    tokens = ["Do", "DO", "Mexe-se", "frase"]
    expected = [["De", "o"], ["DE", "O"], ["Mexe", "se"], ["frase"]]
    assert [list(expander.words(token)) for token in tokens] == expected


def test_new_words_take_the_edit_that_gives_a_known_lemma():
    pairs = "mixed/mix boxed/box baked/bake raked/rake picked/pick kicked/kick went/go"
    trees = [tree("{}/VERB/0/root/{}".format(*pair.split("/"))) for pair in pairs.split()]
    lemmatizer = Lemmatizer.train(trees, more_lemmas=["smoke", "soak"])
    lemmas = [lemmatizer.lemma(form, "VERB", None) for form in ("Smoked", "soaked", "WENT")]
    assert lemmas == ["smoke", "soak", "go"]


def test_only_wrapped_lines_run_on():
    lines = ["Soup", "Chop the leeks and", "the celery", "- boil", "", "Serve"]
    expected = [(1, "Soup"), (2, "Chop the leeks and\nthe celery"), (4, "- boil"), (6, "Serve")]
    assert list(paragraphs_of(lines)) == expected
