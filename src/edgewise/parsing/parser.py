"""The parser: words from text, scores from a model, and the best tree that obeys the rules."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache, cached_property, lru_cache, partial
from itertools import islice
from typing import Any, Literal

from edgewise.core.errors import ArgumentError, InfeasibleError, InputError, Source
from edgewise.core.extras import require_extra
from edgewise.core.limits import MAX_SENTENCE_WORDS, check_limit
from edgewise.core.sentence import Sentence, Word
from edgewise.decoding.budget import SearchLimitError
from edgewise.learning.modelfile import BUNDLED, ModelFile, pack_json, unpack_json
from edgewise.parsing.annotation import Annotation, read_annotation
from edgewise.parsing.constraints import Constraints
from edgewise.parsing.inventory import Inventory
from edgewise.parsing.lemmatizer import Lemmatizer
from edgewise.parsing.linear import LinearScorer
from edgewise.parsing.passages import paragraphs_of
from edgewise.parsing.results import Parse, ParsedSentence
from edgewise.parsing.rulebook import Rulebook
from edgewise.parsing.scores import Request, Scorer, Scores
from edgewise.parsing.solving import Solution, solve
from edgewise.parsing.tokenizer import Tokenizer

KIND = "parser"
_BATCH = 128
_PREDICTED = ("lemma", "upos", "xpos", "head", "deprel")

ConstraintsLike = Constraints | str | os.PathLike[str] | Literal["none"] | None
"""Constraints, the path of their file, "none", or None for the model's own."""

_rulebook = lru_cache(maxsize=16)(Rulebook)


@dataclass(frozen=True, repr=False, eq=False)
class Parser:
    """A trained tagger, lemmatizer and dependency parser. `card` says how it was made."""

    inventory: Inventory
    tokenizer: Tokenizer
    lemmatizer: Lemmatizer
    scorer: Scorer
    constraints: Constraints
    card: Mapping[str, Any]

    def parse(
        self,
        text: str | Sentence | Iterable[str | Sentence],
        *,
        constraints: ConstraintsLike = None,
        keep: bool = False,
        mark: bool = False,
    ) -> Parse:
        """Parse raw texts, or sentences whose words stay as they are. See `parse_all`."""
        sentences: list[Sentence] = []
        for item in [text] if isinstance(text, str) or not isinstance(text, Iterable) else text:
            if not isinstance(item, str):
                sentences.append(item)
            elif keep:
                raise ArgumentError("keep needs sentences, such as read_treebank gives, not text")
            else:
                sentences += self.tokenize(item, first=len(sentences) + 1)
        parsed = self.parse_all(sentences, constraints=constraints, keep=keep, mark=mark)
        return Parse(tuple(parsed))

    def parse_all(
        self,
        sentences: Iterable[Sentence],
        *,
        constraints: ConstraintsLike = None,
        keep: bool = False,
        mark: bool = False,
        method: str = "auto",
    ) -> Iterator[ParsedSentence]:
        """Parse lazily and in batches.

        `constraints` replace the model's own. With `keep`, whatever is filled in stays, even
        against them. With `mark`, MISC lists the columns that were predicted. `method="ilp"`
        gives the ILP even the sentences that a few branchings would settle; only ties may differ.
        """
        if method not in ("auto", "ilp"):
            raise ArgumentError(f"method must be auto or ilp, not {method!r}")
        rules = self.rulebook(constraints)
        remaining = iter(sentences)
        while batch := list(islice(remaining, _BATCH)):
            annotations = [self._annotation(sentence, keep) for sentence in batch]
            requests = list(map(_request, batch, annotations))
            scored = zip(batch, annotations, self.scorer.score(requests), strict=True)
            for sentence, known, scores in scored:
                widen = partial(self._widen, sentence, known)
                try:
                    solution = solve(scores, rules, known, widen, branch=method == "auto")
                except (InfeasibleError, SearchLimitError) as error:
                    raise InputError(f"{sentence.name}: {error}", sentence.source) from None
                yield self._fill_in(sentence, solution, keep, mark)

    def tokenize(
        self, text: str, *, prefix: str = "", first: int = 1, source: Source | None = None
    ) -> list[Sentence]:
        """The sentences of raw text, not yet tagged. Each `sent_id` is `prefix` and a number."""
        split = (
            chunks
            for _, paragraph in paragraphs_of(text.splitlines())
            for chunks in self.tokenizer.split(paragraph, source)
        )
        return [
            self.tokenizer.sentence(
                chunks, (f"# sent_id = {prefix}{number}", f"# text = {' '.join(chunks)}"), source
            )
            for number, chunks in enumerate(split, first)
        ]

    def rulebook(self, constraints: ConstraintsLike = None) -> Rulebook:
        """The constraints, checked against this model's tags and labels and compiled."""
        if constraints is None:
            return self._own_rulebook
        if constraints == "none":
            constraints = Constraints()
        elif isinstance(constraints, str | os.PathLike):
            constraints = Constraints.from_file(constraints)
        elif not isinstance(constraints, Constraints):
            raise ArgumentError(f'expected Constraints, a path or "none", not {constraints!r:.60}')
        return _rulebook(constraints, self.inventory)

    @cached_property
    def _own_rulebook(self) -> Rulebook:
        return Rulebook(self.constraints, self.inventory)

    def _annotation(self, sentence: Sentence, keep: bool) -> Annotation | None:
        if not (isinstance(sentence, Sentence) and {*map(type, sentence.words)} == {Word}):
            expected = "text, or sentences from read_treebank or Sentence.from_words"
            raise ArgumentError(f"expected {expected}, not {sentence!r:.60}")
        check_limit(len(sentence), MAX_SENTENCE_WORDS, "words in a sentence", sentence.source)
        return read_annotation(sentence, self.inventory) if keep else None

    def _widen(self, sentence: Sentence, known: Annotation | None) -> Scores:
        return self.scorer.score([_request(sentence, known)._replace(exhaustive=True)])[0]

    def _fill_in(
        self, sentence: Sentence, solution: Solution, keep: bool, mark: bool
    ) -> ParsedSentence:
        tags, labels = self.inventory.tags, (*self.inventory.labels, None)
        lemma_of = self.lemmatizer.lemma
        words = []
        for given, tag, head, label in zip(
            sentence.words, *(indexes.tolist() for indexes in solution[:3]), strict=True
        ):
            upos, xpos = tags[tag]
            lemma = lemma_of(given.form, upos, xpos)
            word = Word(
                given.id, given.form, lemma, upos, xpos, given.feats, head, labels[label],
                given.deps, given.misc,
            )  # fmt: skip
            words.append(_merge(given, word, keep, mark) if keep or mark else word)
        return ParsedSentence(
            tuple(words), sentence.comments, sentence.multiword_tokens, sentence.empty_nodes,
            sentence.source, *solution[3:],
        )  # fmt: skip

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to one file, whole or not at all."""
        self._file().save(path)

    @cached_property
    def checksum(self) -> str:
        """The same for the same model, whether fresh from training or loaded."""
        return self._file().checksum()

    def _file(self) -> ModelFile:
        parts = {
            "inventory": asdict(self.inventory),
            "tokenizer": self.tokenizer.to_json(),
            "lemmatizer": self.lemmatizer.to_json(),
            "constraints": self.constraints.to_toml(),
        }
        return ModelFile(KIND, self.card, {"parser": pack_json(parts), **self.scorer.pack()})

    @classmethod
    def from_file(cls, file: ModelFile) -> "Parser":
        parts = unpack_json(file.arrays["parser"])
        inventory = Inventory.from_json(parts["inventory"])
        parser = cls(
            inventory,
            Tokenizer.from_json(parts["tokenizer"]),
            Lemmatizer(*parts["lemmatizer"]),
            _scorer(inventory, file),
            Constraints.from_toml(parts["constraints"]),
            file.card,
        )
        vars(parser)["checksum"] = file.checksum()  # Spares packing it all again.
        return parser


@cache
def bundled_parser() -> Parser:
    """The parser of English and its recipes that comes with edgewise."""
    return Parser.from_file(ModelFile.load(BUNDLED / "parser.safetensors"))


def _scorer(inventory: Inventory, file: ModelFile) -> Scorer:
    if "encoder" not in file.arrays:
        return LinearScorer.unpack(inventory, file.arrays)
    require_extra("neural", "a parser with an encoder", "torch", "transformers")
    from edgewise.parsing.encoder.scorer import EncoderScorer

    return EncoderScorer.unpack(inventory, file.arrays)


def _request(sentence: Sentence, known: Annotation | None) -> Request:
    forms: Sequence[str] = [word.form for word in sentence.words]
    return Request(forms) if known is None else Request(forms, known.open_tags, known.open_arcs)


def _merge(given: Word, predicted: Word, keep: bool, mark: bool) -> Word:
    if keep and None not in (given.upos, given.head, given.deprel):
        return given  # Finished: a blank lemma or XPOS is meant.
    kept = {name: getattr(given, name) for name in _PREDICTED if keep}
    kept = {name: value for name, value in kept.items() if value is not None}
    if given.upos != predicted.upos and "upos" in kept:
        kept["xpos"] = given.xpos  # The predicted XPOS belongs to another UPOS.
    word = predicted._replace(**kept)
    new = [
        name.upper() for name in _PREDICTED if name not in kept and getattr(word, name) is not None
    ]
    if mark and new:
        others = [
            item
            for item in (given.misc or "").split("|")
            if item and not item.startswith("Predicted=")
        ]
        word = word._replace(misc="|".join([*others, f"Predicted={','.join(new)}"]))
    return word
