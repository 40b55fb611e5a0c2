"""Unlabelled steps, split into words, with what can be counted in them."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from sys import intern

from edgewise.core import progress
from edgewise.core.sentence import NO_SPACE, Sentence, Word
from edgewise.core.splitter import sentences as split
from edgewise.learning.brown import brown_clusters
from edgewise.parsing.adaptation.verbs import Imperatives
from edgewise.parsing.lexicon import normalize
from edgewise.parsing.tokenizer import Tokenizer

_TOKENIZER_STEPS = 6_000
# Left whole: an abbreviation, whose full stop ends no sentence, and a size such as 9x13.
_WHOLE = re.compile(r"[^\W\d]+\.(?=.*\w)(?![\w.])|\d+(?:[xX]\d+)+")
_ADVERB = re.compile(r"([^l]|al|ful)ly$")  # "Gradually", but not "jelly".
_CONTENT_TAGS = ("NOUN", "PROPN", "VERB", "ADJ", "X")


def adapt_tokenizer(treebank: Sequence[Sentence], steps: Sequence[str], seed: int) -> Tokenizer:
    """A tokenizer that has also seen steps, with sentences ended by the rule-based splitter."""
    plain = Tokenizer.train(treebank, seed=seed)
    examples = list(treebank)
    for step in random.Random(seed).sample(steps, min(len(steps), _TOKENIZER_STEPS)):
        for index, text in enumerate(split(step)):
            sentence = plain.sentence(text.split())
            if not sentence.multiword_tokens:
                examples.append(Sentence(tuple(_rejoin(sentence)), () if index else ("# newpar",)))
    return Tokenizer.train(examples, seed=seed)


def _rejoin(sentence: Sentence) -> Iterator[Word]:
    inside = {at for whole in _WHOLE.finditer(sentence.text) for at in range(*whole.span())[1:]}
    form, end, id = "", 0, 1
    for word in sentence.words:
        form, end = form + word.form, end + len(word.form)
        if end not in inside:
            yield Word(id, form, misc=word.misc)
            form, id = "", id + 1
        end += word.misc != NO_SPACE


class Corpus:
    """Each distinct sentence, as written (`forms`) and normalized (`sentences`)."""

    def __init__(
        self, steps: Sequence[str], tokenizer: Tokenizer, treebank: Sequence[Sentence]
    ) -> None:
        texts = dict.fromkeys(text for step in steps for text in split(step))
        self.forms = [
            [intern(word.form) for word in tokenizer.sentence(text.split()).words]
            for text in progress.track(texts, "Splitting steps into words")
        ]
        spelling = cache(normalize)
        self.sentences = [list(map(spelling, forms)) for forms in self.forms]
        self.treebank = treebank

    def clusters(self, count: int) -> dict[str, str]:
        """Brown clusters of the words of the steps and the treebank."""
        texts = [[normalize(word.form) for word in sentence.words] for sentence in self.treebank]
        return brown_clusters([*self.sentences, *texts], clusters=count, min_count=8)

    def imperatives(self) -> Imperatives:
        tags: dict[str, Counter[str | None]] = defaultdict(Counter)
        verbs = set()
        for word in (word for sentence in self.treebank for word in sentence.words):
            tags[normalize(word.form)][word.upos] += 1
            if (word.upos, word.xpos) == ("VERB", "VB"):
                verbs.add(normalize(word.form))
        usual = {word: counts.most_common(1)[0][0] for word, counts in tags.items()}
        vocabulary = {word for sentence in self.sentences for word in sentence}
        adverbs = set(filter(_ADVERB.search, vocabulary))
        return Imperatives(
            self.sentences,
            treebank_verbs=verbs,
            function_words={
                word
                for word, tag in usual.items()
                if tag not in _CONTENT_TAGS and tags[word].total() > 2
            },
            adverbs=(adverbs | {"just", "now", "first", "next", "also"}) - verbs,
        )
