import random
from dataclasses import replace

import pytest

import edgewise
from edgewise.formats.conllu import format_sentence, read_sentences
from edgewise.parsing.annotation import check_heads
from tests.parsing.toys import arcs, tree, treebank


def complete(parser, text, **options):
    return parser.parse(tree(text), keep=True, **options)[0]


def test_kept_annotation_outranks_the_rules(toy_parser):
    done = complete(toy_parser, "The fox/_/3/nsubj sees the owl/_/3/nsubj .")
    assert arcs(done) == [
        (2, "det"),
        (3, "nsubj"),
        (0, "root"),
        (5, "det"),
        (3, "nsubj"),
        (3, "punct"),
    ]


def test_the_rules_still_hold_around_what_is_kept(toy_parser):
    done = complete(toy_parser, "The fox sees the owl/_/3/nsubj .")
    assert arcs(done).count((3, "nsubj")) == 1


def test_labels_and_tags_that_the_model_never_saw_are_kept(toy_parser):
    done = complete(toy_parser, "The fox/ANIMAL sees the owl/_/_/victim .")
    assert (done.words[1].upos, arcs(done)[1], arcs(done)[4]) == (
        "ANIMAL",
        (3, "nsubj"),
        (3, "victim"),
    )


def test_a_root_label_makes_the_root(toy_parser):
    assert complete(toy_parser, "The fox/_/_/root sees the owl .").words[1].head == 0


def test_marks_name_the_predicted_columns(toy_parser):
    done = complete(toy_parser, "The/DET/2/det/the fox/NOUN/_/_/fox+ sees", mark=True)
    assert [word.misc for word in done.words] == [
        None,
        "SpaceAfter=No|Predicted=HEAD,DEPREL",
        "Predicted=LEMMA,UPOS,HEAD,DEPREL",
    ]


def test_a_whole_tree_comes_back_byte_for_byte(toy_parser):
    text = (
        "# newdoc\n# text = atthe owl\n1-2\tatthe\t_\t_\t_\t_\t_\t_\t_\tNote=a=b\n"
        "1\tat\tat\tADP\tIN\t_\t3\tcase\t3:case\t_\n2\tthe\tthe\tDET\tDT\tA=B\t3\tdet\t3:det\t_\n"
        "2.1\tis\tbe\tAUX\t_\t_\t_\t_\t3:cop\t_\n3\towl\towl\tNOUN\tNN\t_\t0\troot\t0:root\tX=1\n\n"
    )
    (done,) = toy_parser.parse(read_sentences(text.splitlines(), "a"), keep=True)
    assert format_sentence(done) == text


@pytest.mark.parametrize("seed", range(40))
def test_any_part_of_any_tree_is_kept(toy_parser, seed):
    rng = random.Random(seed)
    (sentence,) = treebank(1, seed)
    ids = rng.sample(range(1, len(sentence) + 1), len(sentence))
    heads = {id: rng.choice(ids[:place] or [0]) for place, id in enumerate(ids)}
    given = []
    for word in sentence.words:
        label = rng.choice(["nsubj", "obj", "det", "new"]) if heads[word.id] else "root"
        values = {
            "upos": rng.choice(["NOUN", "DET", "NEW"]),
            "head": heads[word.id],
            "deprel": label,
        }
        given.append(
            word._replace(**{k: v if rng.random() < 0.5 else None for k, v in values.items()})
        )
    (done,) = toy_parser.parse(replace(sentence, words=tuple(given)), keep=True)
    check_heads(done)
    assert [word.head for word in done.words].count(0) == 1
    for before, after in zip(given, done.words, strict=True):
        assert None not in (after.upos, after.head, after.deprel)
        assert all(old in (None, new) for old, new in zip(before, after, strict=True))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a/_/2 b/_/1 c", "words 1 'a', 2 'b' form a cycle"),
        ("a b/_/2", "word 2 'b' is its own head"),
        ("a/_/0 b/_/_/root", "words 1 'a', 2 'b' are each marked as the root"),
        ("a/_/2/root b", "word 1 'a' is labelled root, but has the head 2"),
        ("a/_/0/obj b", "word 1 'a' has the head 0, but is labelled obj"),
        ("a/_/2 b/_/_/obj", "word 2 'b' cannot be the root"),
        ("a/_/7 b", "word 1 'a' has the head 7"),
    ],
)
def test_contradictions_name_the_sentence_and_the_words(toy_parser, text, message):
    with pytest.raises(edgewise.InputError, match=f"sentence s1: {message}"):
        complete(toy_parser, text)
