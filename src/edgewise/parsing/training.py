"""A parser from a treebank."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from edgewise.core import progress
from edgewise.core.errors import EdgewiseWarning, InputError
from edgewise.core.limits import MAX_SENTENCE_WORDS, check_limit
from edgewise.core.sentence import Sentence
from edgewise.parsing.annotation import check_heads
from edgewise.parsing.evaluation import score_trees
from edgewise.parsing.induction import induce_constraints
from edgewise.parsing.inventory import Inventory
from edgewise.parsing.lemmatizer import Lemmatizer
from edgewise.parsing.linear import LinearScorer
from edgewise.parsing.parser import Parser
from edgewise.parsing.scores import Scorer
from edgewise.parsing.templates import ANY_LANGUAGE
from edgewise.parsing.tokenizer import Tokenizer

_LINEAR_PASSES = 10
_ENCODER_EPOCHS = 8
_FOLDS = 4


def train(
    treebank: Sequence[Sentence],
    *,
    dev: Sequence[Sentence],
    encoder: str | None,
    epochs: int | None,
    seed: int,
    checkpoint: str | os.PathLike[str] | None,
) -> Parser:
    """Learn every part of a parser, and note its scores on `dev` if there is any."""
    if not any(word.head is not None for sentence in treebank for word in sentence.words):
        source = treebank[0].source if treebank else None
        raise InputError("the treebank has no heads to learn from", source)
    treebank = _with_one_root(_with_coarse_tags(treebank))
    epochs = epochs or (_LINEAR_PASSES if encoder is None else _ENCODER_EPOCHS)
    settings = {"encoder": encoder and _last_names(encoder), "epochs": epochs, "seed": seed}
    card = {"training_data": describe(treebank), "settings": settings}
    inventory = Inventory.of(treebank)
    tokenizer, lemmatizer = Tokenizer.train(treebank, seed=seed), Lemmatizer.train(treebank)
    constraints = induce_constraints(treebank, inventory)

    def around(scorer: Scorer) -> Parser:
        return Parser(inventory, tokenizer, lemmatizer, scorer, constraints, card)

    def report(epoch: int, scorer: Scorer) -> None:
        if dev and epoch < epochs:
            _score(around(scorer), dev, f"After epoch {epoch}, on dev")

    if encoder is None:
        parser = around(
            LinearScorer.train(
                treebank,
                inventory,
                ANY_LANGUAGE,
                clusters={},
                passes=epochs,
                folds=_FOLDS,
                seed=seed,
            )
        )
    else:
        from edgewise.parsing.encoder.training import train_encoder

        parser = around(
            train_encoder(
                treebank, inventory, encoder, epochs=epochs, seed=seed, checkpoint=checkpoint,
                after_epoch=report,
            )
        )  # fmt: skip
    return replace(parser, card=card | {"dev": _score(parser, dev, "On dev")}) if dev else parser


def _with_coarse_tags(treebank: Sequence[Sentence]) -> Sequence[Sentence]:
    words = [word for sentence in treebank for word in sentence.words]
    if any(word.upos for word in words) or not any(word.xpos for word in words):
        return treebank
    warnings.warn("the treebank has no UPOS, so XPOS fills both columns", EdgewiseWarning, 1)
    return [replace(s, words=tuple(w._replace(upos=w.xpos) for w in s.words)) for s in treebank]


def _with_one_root(treebank: Sequence[Sentence]) -> list[Sentence]:
    """CoNLL-X allows several roots. The others are hung from the one with the most dependents."""
    trees, changed = [], 0
    for sentence in treebank:
        heads = [word.head for word in sentence.words]
        if heads.count(0) > 1:
            root = max((word.id for word in sentence.words if word.head == 0), key=heads.count)
            words = (
                word._replace(head=root) if word.head == 0 and word.id != root else word
                for word in sentence.words
            )
            sentence, changed = replace(sentence, words=tuple(words)), changed + 1
        trees.append(sentence)
    if changed:
        message = f"{changed:,} trees have several roots; the parser learns to join them under one"
        warnings.warn(message, EdgewiseWarning, 1)
    return trees


def usable(sentences: Iterable[Sentence | InputError]) -> Iterator[Sentence | InputError]:
    """The sentences, with an error in the place of each that is too long or is no tree."""
    for sentence in sentences:
        try:
            if isinstance(sentence, Sentence):
                size, source = len(sentence), sentence.source
                check_limit(size, MAX_SENTENCE_WORDS, "words in a sentence", source)
                check_heads(sentence)
        except InputError as error:
            yield error
        else:
            yield sentence


def describe(treebank: Sequence[Sentence]) -> dict[str, Any]:
    """A model card's account of its data."""
    paths = dict.fromkeys(sentence.source.path for sentence in treebank if sentence.source)
    return {
        "files": [_last_names(path) for path in paths],
        "sentences": len(treebank),
        "words": sum(map(len, treebank)),
    }


def _last_names(path: str) -> str:
    """A model travels, and the folders of its maker should not go with it."""
    return "/".join(path.replace("\\", "/").rstrip("/").split("/")[-2:])


def _score(parser: Parser, dev: Sequence[Sentence], heading: str) -> dict[str, float]:
    scores = score_trees(dev, parser.parse(dev))
    measured = {"upos": scores.upos, "uas": scores.uas, "las": scores.las}
    figures = {name: round(value, 2) for name, value in measured.items() if value is not None}
    progress.note(f"{heading}: " + ", ".join(f"{k.upper()} {v:.2f}" for k, v in figures.items()))
    return figures
