"""Small treebanks, written out or drawn from a grammar."""

import random

from edgewise.core.sentence import NO_SPACE, MultiwordToken, Sentence, Word

NOUNS = ["fox", "owl", "goat", "baker", "river", "lamp", "stone", "sailor"]
VERBS = ["see", "lift", "paint", "follow", "mend"]
ADJECTIVES = ["red", "tall", "quiet"]


def tree(text, name="s1"):
    """From "form/UPOS/head/label[/lemma]" a word. `_` is a blank, and a final + glues words."""
    words = []
    for id, item in enumerate(text.split(), 1):
        fields = [None if field == "_" else field for field in item.removesuffix("+").split("/")]
        form, upos, head, label, lemma = [*fields, None, None, None, None][:5]
        misc = NO_SPACE if item.endswith("+") else None
        words.append(Word(id, form, lemma, upos, None, None, head and int(head), label, None, misc))
    return Sentence(tuple(words), (f"# sent_id = {name}",))


def treebank(size, seed=0):
    """Sentences such as "The red fox sees the owl atthe river.", "atthe" being two words."""
    rng = random.Random(seed)
    return [_sentence(rng, number) for number in range(size)]


def _sentence(rng, number):
    rows = []  # form, lemma, UPOS, label, and the role of the word and of its head

    def phrase(role):
        rows.append(("the", "the", "DET", "det", None, role))
        if rng.random() < 0.4:
            rows.append((adjective := rng.choice(ADJECTIVES), adjective, "ADJ", "amod", None, role))
        rows.append((noun := rng.choice(NOUNS), noun, "NOUN", role, role, "root"))

    phrase("nsubj")
    rows.append(((verb := rng.choice(VERBS)) + "s", verb, "VERB", "root", "root", None))
    phrase("obj")
    tokens = ()
    if rng.random() < 0.5:
        rows.append(("at", "at", "ADP", "case", None, "obl"))
        tokens = (MultiwordToken(len(rows), len(rows) + 1, "atthe"),)
        phrase("obl")
    rows.append((".", ".", "PUNCT", "punct", None, "root"))

    ids = {row[4]: id for id, row in enumerate(rows, 1)} | {None: 0}
    words = [
        Word(id, form, lemma, upos, None, None, ids[head], label)
        for id, (form, lemma, upos, label, _, head) in enumerate(rows, 1)
    ]
    words[0], words[-2] = words[0]._replace(form="The"), words[-2]._replace(misc=NO_SPACE)
    text = Sentence(tuple(words), (), tokens).text
    return Sentence(tuple(words), (f"# sent_id = {number}", f"# text = {text}"), tokens)


def arcs(sentence):
    return [(word.head, word.deprel) for word in sentence.words]
