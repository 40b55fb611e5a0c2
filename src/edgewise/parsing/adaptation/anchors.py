"""What is sure about an imperative sentence before it is parsed, as masks on tags and arcs."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from edgewise.core.arrays import Bools
from edgewise.core.vocabulary import words
from edgewise.parsing.adaptation.particles import Particles
from edgewise.parsing.adaptation.verbs import LOOSE_CUES, OPENERS_OF_CLAUSES, SURE_CUES, Imperatives
from edgewise.parsing.inventory import Inventory
from edgewise.parsing.scores import Request

# A subject, and so a finite verb, can follow these.
_SUBORDINATORS = words("""
    after although as because before but if once since so sure than that till til unless until when
    where whether which while (
""")
_FINITE = words("""
    is are was were will would can could may might must should has have had does 's 'll i you we
    they
""")
_BEFORE_INFINITIVES = words("to not n't")
_OPENING_PREPOSITIONS = words("in into on over with using")
_BEFORE_NOUNS = words("0 a an the in into of on over with and add")
_BEFORE_GERUNDS = words("avoid begin continue finish keep repeat resume start stop try")
_ENDS_OF_SUBJECTS = words(", ; : . ) then") | _SUBORDINATORS | (_FINITE - {"they"})
_SURE = 0.85


class Verbs(NamedTuple):
    """Positions in a sentence."""

    orders: list[int]
    doubtful: list[int]
    complements: dict[int, int]  # The verb of "let the dough rest", and its "let".
    finite: dict[int, int]  # The verb of "until the sauce thickens", and its "until".


class Anchors:
    """Tags are those of the Penn Treebank, and a `sentence` is in its normalized spelling."""

    def __init__(
        self, inventory: Inventory, imperatives: Imperatives, particles: Particles
    ) -> None:
        self.imperatives = imperatives
        self.particles = particles
        upos = np.array([upos for upos, _ in inventory.tags])
        xpos = np.array([xpos or "" for _, xpos in inventory.tags])
        self._bare_verb = (upos == "VERB") & (xpos == "VB")
        self._participle = (upos == "VERB") & (xpos == "VBG")
        self._singular_verb = (upos == "VERB") & (xpos == "VBZ")
        self._plural_verb = (upos == "VERB") & (xpos == "VBP")
        self._nominal = np.isin(upos, ("NOUN", "ADJ"))
        self._particle = (upos == "ADP") & (xpos == "RP")
        self._finite = np.isin(xpos, ("VBZ", "VBP", "VBD"))
        self._name = upos == "PROPN"
        self._subordinator = upos == "SCONJ"

    def verbs(self, sentence: Sequence[str]) -> Verbs | None:
        """None unless the sentence gives orders, and states nothing outside subordinate clauses."""
        found = Verbs([], [], {}, {})
        is_embedded, pending_let = False, None
        for at, word in enumerate(sentence):
            if word in _FINITE and not is_embedded:
                return None
            if word in OPENERS_OF_CLAUSES and (verb := self._finite_verb(sentence, at)):
                found.finite[verb] = at
            chance = self._chance_of_order(sentence, at, is_embedded, bool(found.orders))
            if at in found.finite:
                continue
            if chance > _SURE:
                found.orders.append(at)
                is_embedded, pending_let = False, at if word == "let" else None
            elif chance >= 1 - _SURE:
                found.doubtful.append(at)
            elif pending_let is not None and self._is_complement(sentence, at):
                found.complements[at], pending_let = pending_let, None
            is_embedded |= word in _SUBORDINATORS
        return found if found.orders else None

    def request(self, forms: Sequence[str], sentence: Sequence[str], verbs: Verbs) -> Request:
        open_tags, open_arcs = (
            self._tags(forms, sentence, verbs),
            self._arcs(sentence, verbs.orders),
        )
        particles = {at + 1: at for at in verbs.orders if self.particles.follows(sentence, at)}
        for tags, attached in ((self._particle, particles), (self._bare_verb, verbs.complements)):
            for word, head in attached.items():
                open_tags[word] = tags
                open_arcs[word] = np.arange(len(sentence) + 1) == head + 1
        for verb, opener in verbs.finite.items():
            is_singular = sentence[verb].endswith("s")
            open_tags[verb] = self._singular_verb if is_singular else self._plural_verb
            open_tags[opener:verb] &= ~self._finite
            # The opener and the subject hang from the verb, and nothing else hangs from them.
            open_arcs[:opener, opener + 1 : verb + 1] = False
            open_arcs[verb:, opener + 1 : verb + 1] = False
            open_arcs[opener:verb] = False
            open_arcs[opener + 1 : verb, opener + 2 : verb + 2] = ~np.eye(
                verb - opener - 1, verb - opener, dtype=np.bool_
            )
            open_arcs[opener, verb + 1] = True
        return Request(forms, open_tags, open_arcs)

    def _chance_of_order(
        self, sentence: Sequence[str], at: int, is_embedded: bool, has_order: bool
    ) -> float:
        imperatives, word = self.imperatives, sentence[at]
        if word not in imperatives.verbs:
            return 0.0
        cue, following = imperatives.cue(sentence, at), _following(sentence, at)
        chance = imperatives.probability(word, following)
        if cue in SURE_CUES:
            return 1.0
        if cue in LOOSE_CUES:  # "until soft and brown" could go either way.
            return 0.5 if is_embedded and "," not in sentence[max(at - 2, 0) : at] else chance
        if cue in _BEFORE_INFINITIVES or cue in _FINITE or cue in ("a", "the", "let", "help"):
            return 0.0
        is_plain = word in imperatives.plain_verbs
        if sentence[0] in _OPENING_PREPOSITIONS and at > 1 and not has_order:
            return float(is_plain or chance > _SURE)  # "In a bowl mix the eggs"
        return float(is_plain and following == "the")  # "When cool peel the beets"

    def _finite_verb(self, sentence: Sequence[str], opener: int) -> int | None:
        """The verb of the clause that opens here, if it has one and no auxiliary."""
        for at, (before, word) in enumerate(pairwise(sentence[opener + 1 :]), opener + 2):
            if {before, word} & _ENDS_OF_SUBJECTS:
                break
            agrees = word.endswith("s") or before.endswith("s") or before == "they"
            if word in self.imperatives.finite_verbs and agrees and before not in _BEFORE_NOUNS:
                return at
        return None

    def _is_complement(self, sentence: Sequence[str], at: int) -> bool:
        word, following = sentence[at], _following(sentence, at)
        if word not in self.imperatives.verbs or sentence[at - 1] in ("the", "to", "in", "of"):
            return False
        return sentence[at - 1] == "let" or following not in self.imperatives.verbs

    def _tags(self, forms: Sequence[str], sentence: Sequence[str], verbs: Verbs) -> Bools:
        open_tags = np.ones((len(sentence), len(self._finite)), np.bool_)
        is_embedded = False
        for at, word in enumerate(sentence):
            cue, following = self.imperatives.cue(sentence, at), _following(sentence, at)
            if at in verbs.orders:
                open_tags[at], is_embedded = self._bare_verb, False
            elif cue in _BEFORE_INFINITIVES:
                if self.imperatives.probability(word, following) > _SURE:
                    open_tags[at] = self._bare_verb
                elif word not in self.imperatives.verbs and cue == "to" and following in ".,;":
                    open_tags[at] &= ~self._bare_verb
            elif cue == "," and word in self.imperatives.participles:
                open_tags[at] = self._participle
            elif word in self.imperatives.nominal_participles and (
                cue in _BEFORE_NOUNS or (at - 1 in verbs.orders and cue not in _BEFORE_GERUNDS)
            ):
                open_tags[at] = self._nominal
            elif word in ("until", "till"):
                open_tags[at] = self._subordinator
            elif not is_embedded:
                open_tags[at] &= ~self._finite
                if at not in verbs.doubtful and word not in ("do", "be") and "let" not in sentence:
                    open_tags[at] &= ~self._bare_verb
            if forms[at].islower():
                open_tags[at] &= ~self._name
            is_embedded |= word in _SUBORDINATORS
        return open_tags

    def _arcs(self, sentence: Sequence[str], orders: list[int]) -> Bools:
        """Each order heads a clause of its own, and the first one heads the others."""
        size = len(sentence)
        bounds = [0, *(self._clause_start(sentence, *pair) for pair in pairwise(orders)), size]
        open_arcs = np.zeros((size, size + 1), np.bool_)
        heads = open_arcs[:, 1:]
        for verb, (start, end) in zip(orders, pairwise(bounds), strict=True):
            heads[start:verb, start : verb + 1] = heads[verb + 1 : end, verb:end] = True
            heads[verb, orders[0]] = True
        if sentence[-1] in (".", "!"):
            heads[-1] = np.arange(size) == orders[0]
        np.fill_diagonal(heads, False)
        open_arcs[orders[0], 0] = True
        return open_arcs

    def _clause_start(self, sentence: Sequence[str], previous: int, verb: int) -> int:
        if ";" in sentence[previous:verb]:
            return sentence.index(";", previous)
        start = verb
        for skipped in (self.imperatives.adverbs, (*SURE_CUES, *LOOSE_CUES)):
            while start - 1 > previous and sentence[start - 1] in skipped:
                start -= 1
        return start


def _following(sentence: Sequence[str], at: int) -> str:
    return sentence[at + 1] if at + 1 < len(sentence) else "."
