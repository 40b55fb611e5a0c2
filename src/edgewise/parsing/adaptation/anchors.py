"""What is sure about an imperative sentence before it is parsed, as masks on tags and arcs."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from edgewise.core.arrays import Bools
from edgewise.core.vocabulary import words
from edgewise.parsing.adaptation.verbs import LOOSE_CUES, SURE_CUES, Imperatives
from edgewise.parsing.inventory import Inventory
from edgewise.parsing.scores import Request

# A subject, and so a finite verb, can follow these.
_SUBORDINATORS = words("""
    after although as because before if once since so sure than that till til unless until when
    where whether which while ( but
""")
_FINITE = words("""
    is are was were will would can could may might must should has have had does 's 'll i you we
    they
""")
_OPENING_PREPOSITIONS = words("in into on over with using")
_SURE = 0.85


def find_orders(sentence: Sequence[str], imperatives: Imperatives) -> dict[int, bool | None]:
    """By position, whether each word that could be an imperative is one; None if unsure.

    Empty unless the sentence's first clause gives an order.
    """
    orders: dict[int, bool | None] = {}
    is_embedded = False
    for at, word in enumerate(sentence):
        cue = imperatives.cue(sentence, at)
        chance = imperatives.probability(word, sentence[at + 1] if sentence[at + 1 :] else ".")
        if word in _FINITE and not is_embedded:
            return {}
        if word in imperatives.verbs and cue in SURE_CUES:
            orders[at] = True
        elif word in imperatives.verbs and cue in LOOSE_CUES:
            orders[at] = True if chance > _SURE else False if chance < 1 - _SURE else None
            if is_embedded and cue != "," and sentence[at - 2] != ",":
                orders[at] = None  # "until soft and brown"
        elif sentence[0] in _OPENING_PREPOSITIONS and at > 1 and not any(orders.values()):
            is_likely = word in imperatives.plain_verbs or chance > _SURE
            if is_likely and cue not in ("to", "a", "the"):
                orders[at] = True  # "In a bowl mix the eggs"
        if word in _SUBORDINATORS or orders.get(at):
            is_embedded = word in _SUBORDINATORS
    return orders if any(orders.values()) else {}


class Anchors:
    """Turns the orders of a sentence into a request. Tags are those of the Penn Treebank."""

    def __init__(self, inventory: Inventory, imperatives: Imperatives) -> None:
        self.imperatives = imperatives
        upos = np.array([upos for upos, _ in inventory.tags])
        xpos = np.array([xpos or "" for _, xpos in inventory.tags])
        self.imperative = (upos == "VERB") & (xpos == "VB")
        self.finite = np.isin(xpos, ("VBZ", "VBP", "VBD"))
        self.name = upos == "PROPN"
        self.subordinator = upos == "SCONJ"

    def request(
        self, forms: Sequence[str], sentence: Sequence[str], orders: dict[int, bool | None]
    ) -> Request:
        """`sentence` is `forms` in the spelling that `imperatives` counted."""
        return Request(forms, self._tags(forms, sentence, orders), self._arcs(sentence, orders))

    def _tags(
        self, forms: Sequence[str], sentence: Sequence[str], orders: dict[int, bool | None]
    ) -> Bools:
        open_tags = np.ones((len(sentence), len(self.finite)), np.bool_)
        is_embedded = awaits_complement = False
        for at, word in enumerate(sentence):
            following = sentence[at + 1] if sentence[at + 1 :] else "."
            is_verb = word in self.imperatives.verbs
            # "Let the dough rest": the complement is the first word to be a verb in that place.
            is_complement = (
                awaits_complement
                and is_verb
                and sentence[at - 1] != "the"
                and self.imperatives.probability(word, following) >= 0.5
            )
            before = self.imperatives.cue(sentence, at)
            is_infinitive = before in ("to", "not", "n't") and is_verb
            if (
                orders.get(at)
                or is_complement
                or (is_infinitive and self._is_likely(word, following))
            ):
                open_tags[at] = self.imperative
                is_embedded, awaits_complement = is_embedded and not orders.get(at), word == "let"
            elif not is_embedded:
                open_tags[at] &= ~self.finite
                may_be_verb = orders.get(at, False) is None or before in ("to", "not", "n't")
                if not (may_be_verb or awaits_complement or word in ("do", "be")):
                    open_tags[at] &= ~self.imperative
            if word in ("until", "till") and following != "the":
                open_tags[at] = self.subordinator
            if forms[at].islower():
                open_tags[at] &= ~self.name
            is_embedded |= word in _SUBORDINATORS
        return open_tags

    def _is_likely(self, word: str, following: str) -> bool:
        return self.imperatives.probability(word, following) > _SURE

    def _arcs(self, sentence: Sequence[str], orders: dict[int, bool | None]) -> Bools:
        """Each order heads a clause of its own, and the first one heads the others."""
        verbs = [at for at, is_order in orders.items() if is_order]
        starts = [0, *(self._clause_start(sentence, a, b) for a, b in pairwise(verbs))]
        size = len(sentence)
        open_arcs = np.zeros((size, size + 1), np.bool_)
        heads = open_arcs[:, 1:]
        for verb, (start, end) in zip(verbs, pairwise([*starts, size]), strict=True):
            heads[start:end, start:end] = True
            heads[start:verb, verb + 1 :] = heads[verb + 1 : end, :verb] = False
            heads[verb] = False
            heads[verb, verbs[0]] = True
        open_arcs[verbs[0], 0] = True
        if sentence[-1] in ".!":
            heads[-1] = np.arange(size) == verbs[0]
        np.fill_diagonal(heads, False)
        return open_arcs

    def _clause_start(self, sentence: Sequence[str], previous: int, verb: int) -> int:
        if ";" in sentence[previous:verb]:
            return sentence.index(";", previous)
        start = verb
        while start - 1 > previous and sentence[start - 1] in self.imperatives.adverbs:
            start -= 1
        while start - 1 > previous and sentence[start - 1] in (*SURE_CUES, *LOOSE_CUES):
            start -= 1
        return start
