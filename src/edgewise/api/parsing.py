"""Parse, extract events, train and evaluate, with the bundled parser unless another is given."""

import os
from collections.abc import Iterable, Iterator, Sequence

from edgewise.api.models import StrPath, load_parser
from edgewise.core.errors import ArgumentError, InputError
from edgewise.core.events import Extraction
from edgewise.core.extras import require_extra
from edgewise.core.procedure import Procedure
from edgewise.core.sentence import Sentence
from edgewise.extraction.extractor import Extractor
from edgewise.formats.treebank import read_treebank
from edgewise.parsing import training
from edgewise.parsing.evaluation import ParserScores, evaluate, score_trees
from edgewise.parsing.parser import ConstraintsLike, Parser
from edgewise.parsing.results import Parse

Treebank = StrPath | Iterable[StrPath | Sentence]
"""Sentences, or the CoNLL-U or CoNLL-X files and folders that hold them."""


def parse(
    text: str | Sentence | Iterable[str | Sentence],
    *,
    model: Parser | StrPath | None = None,
    constraints: ConstraintsLike = None,
    keep: bool = False,
    mark: bool = False,
) -> Parse:
    """The trees of raw text or of sentences. The options are those of `Parser.parse_all`."""
    return _parser(model).parse(text, constraints=constraints, keep=keep, mark=mark)


def extract_events(
    steps: str | Sequence[str] | Procedure, *, parser: Parser | StrPath | None = None
) -> Extraction:
    """The events of one step, of a list of steps, or of a procedure."""
    if not isinstance(steps, Procedure):
        texts = tuple(steps) if isinstance(steps, list | tuple) else (steps,)
        if not all(isinstance(text, str) for text in texts):
            raise ArgumentError(f"expected a string, strings or a Procedure, not {steps!r:.60}")
        steps = Procedure(texts)
    return Extractor(None if parser is None else _parser(parser)).extract(steps)


def train_parser(
    treebank: Treebank,
    *,
    dev: Treebank = (),
    encoder: StrPath | None = None,
    epochs: int | None = None,
    seed: int = 0,
    checkpoint: StrPath | None = None,
) -> Parser:
    """Learn to split, tag and parse, and induce the treebank's constraints. Blanks are skipped.

    `encoder` is a pretrained model on Hugging Face or in a folder, to fine-tune in the place of
    the linear model; its training carries on from `checkpoint`. `dev` is only scored.
    """
    if epochs is not None and (not isinstance(epochs, int) or epochs < 1):
        raise ArgumentError(f"epochs must be a whole number from 1, not {epochs!r}")
    if encoder is not None:
        require_extra("neural", "training a parser with an encoder", "torch", "transformers")
    elif checkpoint is not None:
        raise ArgumentError("a checkpoint goes with an encoder; the linear model trains in minutes")
    return training.train(
        _trees(treebank),
        dev=_trees(dev),
        encoder=None if encoder is None else os.fspath(encoder),
        epochs=epochs,
        seed=seed,
        checkpoint=checkpoint,
    )


def evaluate_parser(
    treebank: Treebank,
    *,
    model: Parser | StrPath | None = None,
    raw: bool = False,
    constraints: ConstraintsLike = None,
    method: str = "auto",
    predictions: Treebank | None = None,
) -> ParserScores:
    """Score a parser on the treebank's words or, if `raw`, on its text.

    `method` is that of `Parser.parse_all`. `predictions` are another system's trees for the same
    text, to be scored instead.
    """
    if predictions is not None and (model is not None or constraints is not None):
        raise ArgumentError("predictions are scored as they are: give no model or constraints")
    gold = _trees(treebank)
    if not any(word.head is not None for sentence in gold for word in sentence.words):
        raise InputError("the treebank has no heads to score", gold[0].source if gold else None)
    if predictions is not None:
        return score_trees(gold, list(_sentences(predictions)))
    return evaluate(_parser(model), gold, raw=raw, constraints=constraints, method=method)


def _parser(model: Parser | StrPath | None) -> Parser:
    if model is None or isinstance(model, str | os.PathLike):
        return load_parser(model)
    if not isinstance(model, Parser):
        raise ArgumentError(f"expected a parser or the path of one, not {type(model).__name__}")
    return model


def _sentences(treebank: Treebank) -> Iterator[Sentence]:
    if isinstance(treebank, str | os.PathLike) or not isinstance(treebank, Iterable):
        treebank = [treebank]
    for item in treebank:
        if isinstance(item, Sentence):
            yield item
        elif isinstance(item, str | os.PathLike):
            yield from read_treebank(item)
        else:
            raise ArgumentError(f"expected paths or sentences, not {item!r:.60}")


def _trees(treebank: Treebank) -> list[Sentence]:
    trees = []
    for sentence in training.usable(_sentences(treebank)):
        if isinstance(sentence, InputError):
            raise sentence
        trees.append(sentence)
    return trees
