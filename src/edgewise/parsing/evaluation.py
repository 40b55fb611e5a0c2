"""Attachment scores as the CoNLL 2018 shared task defines them.

Every figure is an F1 in percent over aligned words, which is plain accuracy on gold words.
Punctuation counts, and labels are compared without their subtypes.
"""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from edgewise.core import progress
from edgewise.core.errors import InputError
from edgewise.core.sentence import Sentence, Word
from edgewise.parsing.alignment import aligned_words, shared_sentences
from edgewise.parsing.conflicts import NONE
from edgewise.parsing.parser import ConstraintsLike, Parser
from edgewise.parsing.results import ParsedSentence
from edgewise.parsing.rulebook import Rulebook
from edgewise.parsing.tokenizer import paragraphs

_ROOT = -1
_WARM_UP = 50  # Sentences: loading kernels is not parsing time.


@dataclass(frozen=True)
class RuleEffect:
    """In how many sentences a rule `fired`, and the arcs that then changed: `fixed` ones became
    right, and `spoiled` ones had been right."""

    fired: int = 0
    changed: int = 0
    fixed: int = 0
    spoiled: int = 0


@dataclass(frozen=True, kw_only=True)
class ParserScores:
    """`complete_match` is the share of gold sentences whose every head and label was found.

    A figure is None where the treebank leaves nothing to score.
    The fields from `violations` on are None, or empty, when no model of ours made the trees.
    """

    sentences: int
    words: int
    sentence_f1: float | None
    word_f1: float | None
    upos: float | None
    xpos: float | None
    lemmas: float | None
    uas: float | None
    las: float | None
    complete_match: float | None
    violations: int | None = None
    ilp_sentences: int | None = None
    ilp_rounds: int | None = None
    seconds: float | None = None
    rules: dict[str, RuleEffect] = field(default_factory=dict)


def score_trees(gold: Sequence[Sentence], predicted: Sequence[Sentence]) -> ParserScores:
    """Compare two analyses of the same text, however each splits it into sentences and words.

    A tag, head or label that `gold` leaves blank is not counted.
    """
    pairs = list(_pairs(gold, predicted))
    total = sum(map(len, gold)) + sum(map(len, predicted))

    def f1(outcomes: Iterable[bool | None]) -> float | None:
        counts = Counter(outcomes)
        return _percent(2 * counts[True], total - 2 * counts[None])

    found = Counter(
        pair.gold_sentence for pair in pairs if False not in (pair.attached, pair.labelled)
    )
    whole = sum(found[index] == len(sentence) for index, sentence in enumerate(gold))
    return ParserScores(
        sentences=len(gold),
        words=sum(map(len, gold)),
        sentence_f1=_percent(2 * shared_sentences(gold, predicted), len(gold) + len(predicted)),
        word_f1=f1(True for _ in pairs),
        upos=f1(pair.word.upos == pair.truth.upos if pair.truth.upos else None for pair in pairs),
        xpos=f1(pair.word.xpos == pair.truth.xpos if pair.truth.xpos else None for pair in pairs),
        lemmas=f1(pair.truth.lemma in (None, pair.word.lemma) for pair in pairs),
        uas=f1(pair.attached for pair in pairs),
        las=f1(pair.labelled for pair in pairs),
        complete_match=_percent(whole, len(gold)),
    )


def evaluate(
    parser: Parser,
    gold: Sequence[Sentence],
    *,
    raw: bool,
    constraints: ConstraintsLike,
    method: str,
) -> ParserScores:
    """Score the parser on the gold words or, if `raw`, from the treebank's text.

    With constraints off, `violations` counts against the model's own.
    """
    rules = parser.rulebook(constraints)
    parse = partial(parser.parse_all, constraints=rules.constraints, method=method)
    list(parse(gold[:_WARM_UP]))
    started = time.perf_counter()
    sentences = _from_text(parser, gold) if raw else gold
    parsed = list(parse(progress.track(sentences, "Parsing")))
    seconds = time.perf_counter() - started
    held_to = rules if rules.names else parser.rulebook()
    return replace(
        score_trees(gold, parsed),
        violations=sum(count_violations(sentence, held_to) for sentence in parsed),
        ilp_sentences=sum(sentence.rounds > 0 for sentence in parsed),
        ilp_rounds=sum(sentence.rounds for sentence in parsed),
        seconds=seconds,
        rules=_effects(parser, gold, parsed),
    )


def count_violations(sentence: Sentence, rules: Rulebook) -> int:
    """How many of the sentence's arcs break a rule."""
    inventory, words = rules.inventory, sentence.words
    tags: dict[str | None, int] = {tag: index for index, tag in enumerate(inventory.upos)}
    broken = rules.broken(
        np.array([NONE if word.head is None else word.head for word in words]),
        np.array([inventory.label_index.get(word.deprel, NONE) for word in words]),
        np.array([tags.get(word.upos, NONE) for word in words]),
    )
    return int((broken != NONE).sum())


def _from_text(parser: Parser, gold: Sequence[Sentence]) -> list[Sentence]:
    tokenizer = parser.tokenizer
    if tokenizer.word_length is not None:
        cause = "this model's language has no spaces between words, so the input must be split"
        raise InputError(f"{cause} into words; evaluate without --raw", gold[0].source)
    texts = (" ".join(gold[index].text for index in indexes) for indexes in paragraphs(gold))
    return [tokenizer.sentence(chunks) for text in texts for chunks in tokenizer.split(text)]


def _effects(
    parser: Parser, gold: Sequence[Sentence], parsed: Sequence[ParsedSentence]
) -> dict[str, RuleEffect]:
    """What each rule did, most often fired first. Rules that fire together share the credit."""
    free = [parser.parse(tree, constraints="none")[0] if tree.changed else tree for tree in parsed]
    before, after = (
        {pair.position for pair in _pairs(gold, trees) if pair.labelled} for trees in (free, parsed)
    )
    tallies: dict[str, Counter[str]] = {}
    offset = 0
    for tree in parsed:
        changed = {offset + word - 1 for word in tree.changed}
        for rule in tree.fired:
            tallies.setdefault(rule, Counter()).update(
                fired=1,
                changed=len(changed),
                fixed=sum(word in after and word not in before for word in changed),
                spoiled=sum(word in before and word not in after for word in changed),
            )
        offset += len(tree)
    ranked = sorted(tallies.items(), key=lambda item: (-item[1]["fired"], item[0]))
    return {rule: RuleEffect(**tally) for rule, tally in ranked}


class _Pair(NamedTuple):
    """A predicted word, at `position` among all of them, and the gold word that it stands for."""

    position: int
    word: Word
    truth: Word
    gold_sentence: int
    attached: bool | None

    @property
    def labelled(self) -> bool | None:
        if self.attached is None or self.truth.deprel is None:
            return None
        label, true_label = (
            (self.word.deprel or "").partition(":"),
            self.truth.deprel.partition(":"),
        )
        return self.attached and label[0] == true_label[0]


def _pairs(gold: Sequence[Sentence], predicted: Sequence[Sentence]) -> Iterator[_Pair]:
    gold_words, words = _in_a_row(gold), _in_a_row(predicted)
    matched = dict(aligned_words(gold, predicted))
    gold_position = {_ROOT: _ROOT, **matched}
    for position, twin in matched.items():
        (word, head, _), (truth, true_head, sentence) = words[position], gold_words[twin]
        is_right = head is not None and gold_position.get(head) == true_head
        yield _Pair(position, word, truth, sentence, None if true_head is None else is_right)


def _in_a_row(sentences: Sequence[Sentence]) -> list[tuple[Word, int | None, int]]:
    """All the words, each with the position of its head in this list, and its sentence."""
    row: list[tuple[Word, int | None, int]] = []
    for index, sentence in enumerate(sentences):
        positions = {None: None, 0: _ROOT} | {w.id: len(row) + w.id - 1 for w in sentence.words}
        row += [(word, positions[word.head], index) for word in sentence.words]
    return row


def _percent(part: int, whole: int) -> float | None:
    return 100 * part / whole if whole else None
