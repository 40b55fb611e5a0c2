"""From a procedure's text to its events."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from edgewise.core.errors import ArgumentError, EdgewiseWarning
from edgewise.core.events import Event, Extraction, Linkage, SentenceSpan
from edgewise.core.procedure import Procedure
from edgewise.core.sentence import UNIVERSAL_TAGS, Sentence
from edgewise.core.splitter import split_sentences
from edgewise.extraction.connectives import ConnectiveClassifier
from edgewise.extraction.linkages import linked_verbs
from edgewise.extraction.verbs import Tree, find_verbs
from edgewise.learning.modelfile import BUNDLED, ModelFile
from edgewise.parsing.annotation import check_heads
from edgewise.parsing.parser import Parser, bundled_parser

RULES_VERSION = 1
"""Raised whenever the same tree would give other events."""

_BATCH = 16


class _Placed(NamedTuple):
    span: SentenceSpan
    sentence: Sentence


class Extractor:
    """Finds events with `parser`, by default the bundled one, which loads when first needed."""

    def __init__(self, parser: Parser | None = None) -> None:
        if not isinstance(parser, Parser | None):
            raise ArgumentError(f"expected a parser, such as load_parser gives, not {parser!r:.60}")
        self._parser = parser

    @cached_property
    def parser(self) -> Parser:
        return self._parser or bundled_parser()

    @property
    def name(self) -> str:
        """Equal names give equal events."""
        return f"rules-{RULES_VERSION}/parser-{self.parser.checksum[:12]}"

    def extract(self, procedure: Procedure) -> Extraction:
        """The procedure's events. Those that it already has, and its trees, are taken as given."""
        (extracted,) = self.extract_all([procedure])
        assert extracted.extraction is not None
        return extracted.extraction

    def extract_all(self, procedures: Iterable[Procedure]) -> Iterator[Procedure]:
        """Each procedure with its `extraction` set, lazily and in batches."""
        remaining = iter(procedures)
        while batch := list(islice(remaining, _BATCH)):
            if strays := [item for item in batch if not isinstance(item, Procedure)]:
                raise ArgumentError(
                    f"expected a Procedure, not {strays[0]!r:.60}; see extract_events"
                )
            new = self._extract([procedure for procedure in batch if not procedure.extraction])
            for procedure in batch:
                yield (
                    procedure if procedure.extraction else replace(procedure, extraction=next(new))
                )

    def _extract(self, procedures: list[Procedure]) -> Iterator[Extraction]:
        texts = [[] if one.trees else list(self._sentences(one)) for one in procedures]
        unparsed = [placed.sentence for text in texts for placed in text]
        trees = self.parser.parse_all(unparsed) if unparsed else iter(())
        for procedure, text in zip(procedures, texts, strict=True):
            if procedure.trees:
                yield self._from_trees(procedure)
            else:
                parsed = [_Placed(span, next(trees)) for span, _ in text]
                yield _events(procedure, parsed, self.name)

    def _from_trees(self, procedure: Procedure) -> Extraction:
        """Whole trees stand as they are, and partial ones are completed."""
        placed, name = [], f"rules-{RULES_VERSION}/given-trees"
        for index, (step, tree) in enumerate(zip(procedure.steps, procedure.trees, strict=True)):
            check_heads(tree)
            if not all(word.upos and word.head is not None and word.deprel for word in tree.words):
                (tree,), name = self.parser.parse(tree, keep=True), self.name
            placed.append(_Placed(SentenceSpan(index, 0, len(step)), tree))
        if not any(word.upos in UNIVERSAL_TAGS for _, tree in placed for word in tree.words):
            message = (
                "events are found by the tags of Universal Dependencies, which some trees lack"
            )
            warnings.warn(message, EdgewiseWarning, 1)
        return _events(procedure, placed, name)

    def _sentences(self, procedure: Procedure) -> Iterator[_Placed]:
        for index, step in enumerate(procedure.steps):
            for start, end in split_sentences(step):
                sentence = self.parser.tokenizer.sentence(
                    step[start:end].split(), (), procedure.source
                )
                yield _Placed(SentenceSpan(index, start, end), sentence)


def _events(procedure: Procedure, trees: list[_Placed], extractor: str) -> Extraction:
    events: list[Event] = []
    linkages = []
    for number, (span, sentence) in enumerate(trees):
        tree = Tree(sentence)
        verbs = find_verbs(tree)
        index = {verb.id: len(events) + position for position, verb in enumerate(verbs)}
        places = _places(sentence, procedure.steps[span.step], span.start) if verbs else []
        for verb in verbs:
            start, end = places[verb.first - 1][0], places[verb.last - 1][1]
            events.append(
                Event(verb.predicate, verb.arguments, verb.negated, span.step, number, start, end)
            )
        for connective in _connectives().find(tree) if len(verbs) > 1 else ():
            if pair := linked_verbs(tree, connective, index):
                linkages.append(Linkage(connective.text, index[pair[0]], index[pair[1]]))
    return Extraction(tuple(events), tuple(span for span, _ in trees), tuple(linkages), extractor)


def _places(sentence: Sentence, step: str, position: int) -> list[tuple[int, int]]:
    """Each word's span in the step. A word that its token does not spell has the token's."""
    places = []
    for token in sentence.tokens():
        start = step.index(token.form, position)
        position = start + len(token.form)
        for word in token.words:
            at = step.find(word.form, start, position)
            places.append((start, position) if at < 0 else (at, at + len(word.form)))
    return places


@cache
def _connectives() -> ConnectiveClassifier:
    return ConnectiveClassifier.from_file(ModelFile.load(BUNDLED / "connectives.safetensors"))
