"""Trees rewritten in the style of instructions."""

import random
from collections.abc import Collection
from dataclasses import replace

from edgewise.core.sentence import Sentence, Word

_ARTICLES = ("the", "a", "an")
_OF_VERBS = ("at", "for", "from", "in", "into", "on", "onto", "over", "through", "to", "with")
_UNITS_OF_TIME = ("second", "sec", "minute", "min", "hour", "hr", "day", "week")
_LONGEST = 25


def as_instruction(sentence: Sentence) -> Sentence | None:
    """From "We have sent the letter" to "Send the letter", if the main clause is that simple."""
    words = sentence.words
    root = next((word for word in words if word.head == 0), None)
    if root is None or root.upos != "VERB" or words[-1].form == "?" or len(words) > _LONGEST:
        return None
    roles = {word.deprel for word in words if word.head == root.id}
    if not roles & {"obj", "obl"} or roles & {"nsubj:pass", "aux:pass", "expl", "ccomp"}:
        return None
    if any(word.id > root.id > (word.head or root.id) for word in words):
        return None  # Something after the verb depends on what goes.
    has_own_subject = {
        word.head for word in words if (word.deprel or "").startswith(("nsubj", "aux"))
    }
    verbs = {root.id} | {
        word.id
        for word in words
        if (word.head, word.deprel, word.xpos) == (root.id, "conj", root.xpos)
        and word.id not in has_own_subject
    }
    bare = [
        word._replace(form=word.lemma or word.form, xpos="VB") if word.id in verbs else word
        for word in words
    ]
    return _without(replace(sentence, words=tuple(bare)), range(1, root.id))


def attach_to_verbs(sentence: Sentence) -> Sentence:
    """Move "with cocoa" in "dust the top with cocoa" from the noun to the verb.

    A treebank of web text gives such phrases to nouns far more often than instructions do. It
    also takes the time in "simmer 10 minutes" for an object.
    """
    words = [Word(0, ""), *sentence.words]
    marked = {w.head for w in words if w.deprel == "case" and w.form.lower() in _OF_VERBS}
    for word in reversed(sentence.words):
        if word.deprel == "obj" and word.form.lower().rstrip("s.") in _UNITS_OF_TIME:
            words[word.id] = word._replace(deprel="obl:unmarked")
        if word.deprel != "nmod" or word.id not in marked or word.upos == "NUM":
            continue
        passed, above = set(), words[word.head or 0]
        while above.id and above.upos != "VERB":
            passed.add(above.id)
            above = words[above.head or 0]
        would_cross = any(other.head in passed for other in words[word.id + 1 :])
        if 0 < above.id < word.id and not would_cross:
            words[word.id] = word._replace(head=above.id, deprel="obl")
    return Sentence(tuple(words[1:]))


def roughen(sentence: Sentence, rng: random.Random) -> Sentence:
    """At random, leave out what cooks leave out: articles, the full stop, the capital.

    Now and then a made-up word or a noun stands for the verb, as one of another trade would.
    """
    words = sentence.words
    if rng.random() < 0.05 and words[0].xpos == "VB":
        form = words[0].form.lower()
        unknown = "".join(rng.choices(form, k=rng.randint(2, 5))) + form[-2:]
        nouns = [word.form for word in words if word.xpos == "NN" and words[1].deprel == "det"]
        sentence = Sentence((words[0]._replace(form=rng.choice([unknown, *nouns])), *words[1:]))
    heads = {word.head for word in words}
    dropped = set()
    if rng.random() < 0.4:
        dropped |= {w.id for w in words if w.deprel == "det" and w.form.lower() in _ARTICLES}
    if rng.random() < 0.15 and words[-1].form == ".":
        dropped.add(words[-1].id)
    return _without(sentence, dropped - heads, capital=rng.random() > 0.1)


def _without(sentence: Sentence, dropped: Collection[int], *, capital: bool = True) -> Sentence:
    kept = [word for word in sentence.words if word.id not in dropped]
    new_id: dict[int | None, int] = {word.id: id for id, word in enumerate(kept, 1)}
    new_id[0] = 0
    words = [word._replace(id=new_id[word.id], head=new_id.get(word.head)) for word in kept]
    return Sentence((_opening(words[0], capital), *words[1:]))


def _opening(word: Word, capital: bool) -> Word:
    if word.form.isupper():
        return word
    return word._replace(form=word.form.capitalize() if capital else word.form.lower())
