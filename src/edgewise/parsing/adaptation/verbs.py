"""Which words give orders, and where, judged from unlabelled instructions alone.

A word that opens a sentence before "the" is an imperative ("Brown the meat"), and one after "the"
or "with" is not. After a comma or "and" it may be either, so those places are a mixture of the
two, told apart by the next word: "and brown on all sides", "and brown sugar".
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

SURE_CUES = ("", ";", "then", ":")
LOOSE_CUES = (",", "and", "or", "&", "(")
OPENERS_OF_CLAUSES = ("until", "till", "til", "when", "while", "once", "if", "as")

_OBJECT_OPENERS = ("the", "a", "an", "it", "them", "each", "your")
_BEFORE_NOUNS = ("the", "a", "with", "of", "into", "add", "remaining", "cup", "cups", "some")
_INFLECTED = re.compile(r"[aeiouy].*(ing|[^e]ed|[^s]s)$")
_MIN_EVIDENCE = 3
_PLAIN = 30
_SMOOTHING = 3.0
_EM_ROUNDS = 10


class Imperatives:
    """Counts over lower-cased sentences.

    `treebank_verbs` need less evidence than other words. `function_words` are never verbs, and
    `adverbs` may stand between a cue and its verb.
    """

    def __init__(
        self,
        sentences: Iterable[Sequence[str]],
        *,
        treebank_verbs: Collection[str],
        function_words: Collection[str],
        adverbs: Collection[str],
    ) -> None:
        self.adverbs = adverbs
        # What follows each word: as a verb, as a noun, and after a loose cue.
        self._as_verb, self._as_noun, self._loose = (
            defaultdict[str, Counter[str]](Counter) for _ in range(3)
        )
        after_subjects = Counter[str]()
        for sentence in sentences:
            for at, (word, following) in enumerate(
                zip(sentence, [*sentence[1:], "."], strict=True)
            ):
                cue = self.cue(sentence, at)
                if cue in SURE_CUES:
                    self._as_verb[word][following] += 1
                elif cue in LOOSE_CUES:
                    self._loose[word][following] += 1
                elif sentence[at - 1] in _BEFORE_NOUNS:
                    self._as_noun[word][following] += 1
                elif at > 1 and sentence[at - 2] in OPENERS_OF_CLAUSES:
                    after_subjects[word] += cue == ("it" if word.endswith("s") else "they")

        self.verbs = frozenset(
            word
            for word in self._as_verb.keys() | self._loose.keys()
            if word.isalpha()
            and word not in function_words
            and word not in adverbs
            and self._gives_orders(word, word in treebank_verbs)
        )
        # These need no cue: "In a bowl combine the eggs".
        self.plain_verbs = frozenset(
            word
            for word in self.verbs
            if self._as_verb[word].total() >= _PLAIN * (self._as_noun[word].total() + 1)
        )
        # These go on from an order, as in "cook, stirring often". "Topping" does not.
        self.participles = frozenset(
            word
            for word, uses in self._loose.items()
            if word.endswith("ing")
            and {word[:-3], word[:-3] + "e", word[:-4]} & self.verbs
            and uses.total() >= _PLAIN * (self._as_noun[word].total() + 1)
        )
        # These name things, or say which: "the topping", "the remaining eggs".
        self.nominal_participles = frozenset(
            word
            for word, uses in self._as_noun.items()
            if _INFLECTED.search(word) and word.endswith("ing") and uses.total() >= _PLAIN
        )
        # These follow "until it" or "until they", so they may follow "until the sauce".
        self.finite_verbs = frozenset(
            word
            for word, count in after_subjects.items()
            if count >= _MIN_EVIDENCE and word not in function_words and word not in adverbs
        )
        self._any_verb, self._any_noun = Counter[str](), Counter[str]()
        for word in self.verbs:
            self._any_verb.update(self._as_verb[word])
            self._any_noun.update(self._as_noun[word])
        self._totals = self._any_verb.total(), self._any_noun.total()
        self._posteriors = {word: self._unmix(word) for word in self.verbs}

    def cue(self, sentence: Sequence[str], at: int) -> str:
        """The word before this one, adverbs aside; "" at the start."""
        while at and sentence[at - 1] in self.adverbs and sentence[at - 1] not in SURE_CUES:
            at -= 1
        return sentence[at - 1] if at else ""

    def probability(self, word: str, following: str) -> float:
        """That `word`, after a loose cue and before `following`, is an imperative."""
        return self._posteriors.get(word, {}).get(following, 0.5 if word in self.verbs else 0.0)

    def _gives_orders(self, word: str, is_in_treebank: bool) -> bool:
        sure, loose = self._as_verb[word], self._loose[word]
        if _INFLECTED.search(word):
            return False
        if is_in_treebank and sure.total() >= max(_MIN_EVIDENCE, self._as_noun[word].total()):
            return True
        return any(
            sum(uses[opener] for opener in openers) >= max(_MIN_EVIDENCE, share * uses.total())
            for uses, openers, share in ((sure, _OBJECT_OPENERS, 0.02), (loose, ("the", "it"), 0.1))
        )

    def _unmix(self, word: str) -> dict[str, float]:
        """Fit the share of verbs among the word's loose uses by EM; then apply Bayes' rule."""
        uses = self._loose[word]
        sides = [
            (counts, counts.total() + _SMOOTHING, prior, total)
            for counts, prior, total in zip(
                (self._as_verb[word], self._as_noun[word]),
                (self._any_verb, self._any_noun),
                self._totals,
                strict=True,
            )
        ]
        likelihoods = {
            following: [
                (counts[following] + _SMOOTHING * (prior[following] + 1) / (total + 1)) / size
                for counts, size, prior, total in sides
            ]
            for following in uses
        }
        # "Mix." is rare where "and mix." is common, so punctuation says nothing.
        likelihoods |= {mark: [1.0, 1.0] for mark in uses if not mark[0].isalnum()}
        # The word's sure uses act as a prior, worth as much as the loose ones.
        sure_share = sides[0][1] / (sides[0][1] + sides[1][1])
        share, posteriors = sure_share, {}
        for _ in range(_EM_ROUNDS):
            posteriors = {
                following: share * verb / (share * verb + (1 - share) * noun)
                for following, (verb, noun) in likelihoods.items()
            }
            verbs = sum(posteriors[following] * count for following, count in uses.items())
            share = (verbs / max(uses.total(), 1) + sure_share) / 2
        return posteriors
