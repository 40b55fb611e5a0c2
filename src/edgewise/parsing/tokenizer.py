"""Sentences and words from raw text, cut the way that a treebank cuts them.

White space makes *chunks*, and a chunk is a row of *atoms*: runs of letters, runs of digits and
single marks. One classifier ends sentences between chunks, another ends tokens between atoms.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from typing import Any, NamedTuple

from edgewise.core import splitter
from edgewise.core.errors import InputError, Source
from edgewise.core.sentence import NO_SPACE, MultiwordToken, Sentence, Token, Word
from edgewise.learning.classifier import Classifier
from edgewise.parsing.lexicon import normalize, shape
from edgewise.parsing.multiword import Expander

_CLOSES = re.compile(r"[.,;:!?%)\]}»”…]+")
_OPENS = re.compile(r"[(\[{«“„¿¡]")
_UNSPLIT = 3.0  # Chunks so many times as long as the treebank's words cannot be words.


class _Cut(NamedTuple):
    form: str
    words: Sequence[str]
    misc: str | None = None


class Tokenizer:
    """`word_length` is None where spaces part the words, and otherwise the mean length of one."""

    def __init__(
        self,
        sentences: Classifier,
        tokens: Classifier,
        expander: Expander,
        word_length: float | None,
    ) -> None:
        self.sentences = sentences
        self.tokens = tokens
        self.expander = expander
        self.word_length = word_length
        self._cached_tokens = lru_cache(maxsize=100_000)(self._tokens)

    def split(self, paragraph: str, source: Source | None = None) -> list[list[str]]:
        """The chunks of each sentence."""
        chunks = paragraph.split()
        if self.word_length is not None:
            return self._already_split(paragraph, self.word_length, source)
        ends = [gap for gap, features in _gaps(chunks) if self.sentences.accepts(features)]
        return [chunks[start:end] for start, end in pairwise([0, *ends, len(chunks)]) if chunks]

    def sentence(
        self, chunks: Sequence[str], comments: tuple[str, ...] = (), source: Source | None = None
    ) -> Sentence:
        """The words of one sentence."""
        words: list[Word] = []
        multiwords = []
        for position, chunk in enumerate(chunks, 1):
            for form, parts, misc in self._cached_tokens(chunk, position == len(chunks)):
                first = len(words) + 1
                if len(parts) == 1:
                    words.append(Word(first, form, None, None, None, None, None, None, None, misc))
                else:
                    words += [Word(number, part) for number, part in enumerate(parts, first)]
                    columns = (*"_______", misc or "_")
                    multiwords.append(MultiwordToken(first, len(words), form, columns))
        return Sentence(tuple(words), comments, tuple(multiwords), source=source)

    def _tokens(self, chunk: str, is_last: bool) -> list[_Cut]:
        if self.word_length is not None:
            return [_Cut(chunk, (chunk,))]
        cuts = [cut for cut, features in _joints(chunk, is_last) if self.tokens.accepts(features)]
        return [
            _Cut(form := chunk[start:end], self.expander.words(form), NO_SPACE if end else None)
            for start, end in zip([0, *cuts], [*cuts, None], strict=True)
        ]

    @staticmethod
    def _already_split(text: str, word_length: float, source: Source | None) -> list[list[str]]:
        lines = [line.split() for line in text.splitlines() if line.strip()]
        for words in lines:
            longest = word_length * (_UNSPLIT if len(words) > 1 else 2)
            own = [word for word in words if not word.isascii()]
            has_glued_stop = any(word[0].isalpha() and word[-1] in "，。！？" for word in own)
            if has_glued_stop or sum(map(len, own)) > longest * len(words):
                raise InputError(
                    "this model's language has no spaces between words, so the input must be split "
                    "into words: give CoNLL-U, or one sentence a line with spaces between words",
                    source,
                )
        return lines

    def to_json(self) -> dict[str, Any]:
        return {
            "sentences": self.sentences.to_json(),
            "tokens": self.tokens.to_json(),
            "multiwords": [self.expander.known, self.expander.endings],
            "word_length": self.word_length,
        }

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Tokenizer":
        sentences, tokens = (Classifier(dict(fields[name])) for name in ("sentences", "tokens"))
        return cls(sentences, tokens, Expander(*fields["multiwords"]), fields["word_length"])

    @classmethod
    def train(cls, treebank: Sequence[Sentence], *, seed: int) -> "Tokenizer":
        written = [list(sentence.tokens()) for sentence in treebank]
        if all(token.space_after for tokens in written for token in tokens):
            written = [_with_usual_spacing(tokens) for tokens in written]
        every = [token for tokens in written for token in tokens]
        expander = Expander.train(
            (token.form, [word.form for word in token.words]) for token in every
        )
        spaced = [
            a.space_after for a, b in pairwise(every) if a.form.isalpha() and b.form.isalpha()
        ]
        if sum(spaced) < len(spaced) / 2:
            length = sum(len(token.form) for token in every) / len(every)
            return cls(Classifier({}), Classifier({}), expander, length)

        chunked = [_chunks(tokens) for tokens in written]
        gaps = (
            example
            for paragraph in paragraphs(treebank)
            for example in _gap_examples(
                [list(map("".join, chunked[index])) for index in paragraph]
            )
        )
        return cls(
            Classifier.train(gaps, seed=seed, description="Learning where sentences end"),
            Classifier.train(
                _joint_examples(chunked), seed=seed, description="Learning where words end"
            ),
            expander,
            None,
        )


def paragraphs(treebank: Sequence[Sentence], longest: int = 200) -> Iterator[range]:
    """The indexes of each paragraph's sentences, as `# newpar` and `# newdoc` mark them."""
    start = 0
    for index, sentence in enumerate(treebank):
        opens = any(
            line[1:].lstrip().startswith(("newpar", "newdoc")) for line in sentence.comments
        )
        if index > start and (opens or index - start == longest):
            yield range(start, index)
            start = index
    if treebank:
        yield range(start, len(treebank))


def _gaps(chunks: list[str]) -> Iterator[tuple[int, list[str]]]:
    """The features of each gap where a sentence might end, by the index of the chunk after it."""
    by_rule = set(accumulate(text.count(" ") + 1 for text in splitter.sentences(" ".join(chunks))))
    for gap, (before, after) in enumerate(pairwise(chunks), 1):
        if after[0].isupper() or not (before[-1].isalnum() or before[-1] == ","):
            left, right = _outline(before), _outline(after)
            rule, near = gap in by_rule, min(gap, 4)
            earlier = _outline(chunks[gap - 2]) if gap > 1 else _EDGE
            later = _outline(chunks[gap + 1]) if gap + 1 < len(chunks) else _EDGE
            features = [
                f"rule {rule}",
                f"mark {left.mark} {rule}",
                f"start {near} {left.mark} {right.shape}",
                f"end {min(len(chunks) - gap, 4)} {left.mark} {right.shape}",
                f"left {left.word}",
                f"left-shape {left.word} {right.shape}",
                f"right {right.word} {right.shape} {left.mark}",
                f"shapes {left.shape} {right.shape} {rule}",
                f"earlier {earlier.shape} {left.shape} {right.shape}",
                f"later {left.mark} {right.shape} {later.shape}",
                f"next {left.mark} {right.shape} {later.word}",
            ]
            yield gap, features


class _Outline(NamedTuple):
    word: str
    shape: str
    mark: str


_EDGE = _Outline("", "", "")


@lru_cache(maxsize=100_000)
def _outline(chunk: str) -> _Outline:
    return _Outline(normalize(chunk), shape(chunk), "" if chunk[-1].isalnum() else chunk[-1])


def _joints(chunk: str, is_last: bool) -> Iterator[tuple[int, list[str]]]:
    """The features of each place between two atoms, by its offset."""
    if chunk.isalpha():
        return
    atoms = ["^", "^", *_atoms(chunk), *["$" if is_last else " "] * 2]
    words, shapes = [normalize(atom) for atom in atoms], [shape(atom) for atom in atoms]
    whole = normalize(chunk)[:20]
    is_address = any(sign in chunk for sign in ("://", "@", "www.", ".com"))
    offset = 0
    for at in range(3, len(atoms) - 2):
        offset += len(atoms[at - 1])
        (w0, w1, w2, w3), (s0, s1, s2, s3) = words[at - 2 : at + 2], shapes[at - 2 : at + 2]
        kinds = " ".join(unicodedata.category(atom[0]) for atom in atoms[at - 1 : at + 1])
        yield offset, [
            "bias", f"kinds {kinds}", f"same {w1 == w2}", f"whole {whole} {at} {is_last}",
            f"left {s1}", f"right {s2}", f"shapes {s1} {s2}", f"address {is_address} {s2} {s3}",
            f"shapes- {s0} {s1} {s2}", f"shapes+ {s1} {s2} {s3}", f"all {s0} {s1} {s2} {s3}",
            f"word {w1} {s2}", f"word+ {w1} {s2} {s3}", f"next {s1} {w2}", f"before {w0} {s1} {s2}",
            f"after {s1} {s2} {w3}", f"length {min(len(w1), 5)} {s1} {s2} {s3}",
        ]  # fmt: skip


def _atoms(chunk: str) -> Iterator[str]:
    for kind, run in groupby(chunk, lambda char: unicodedata.category(char)[0].replace("M", "L")):
        if kind in "LN":
            yield "".join(run)
        else:
            yield from run


def _with_usual_spacing(tokens: list[Token]) -> list[Token]:
    """Guess the text of a treebank that kept none."""
    glued = [False] * len(tokens)
    open_quotes: set[str] = set()
    for index, token in enumerate(tokens):
        if token.form in ('"', "'"):
            open_quotes ^= {token.form}
        if _OPENS.fullmatch(token.form) or token.form in open_quotes:
            glued[index] = index + 1 < len(tokens)
        elif index and (_CLOSES.fullmatch(token.form) or token.form in ('"', "'")):
            glued[index - 1] = True
    return [t._replace(space_after=not g) for t, g in zip(tokens, glued, strict=True)]


def _chunks(tokens: list[Token]) -> list[list[str]]:
    chunks: list[list[str]] = [[]]
    for token in tokens:
        chunks[-1].append("".join(token.form.split()))
        if token.space_after:
            chunks.append([])
    return [chunk for chunk in chunks if chunk]


def _gap_examples(sentences: list[list[str]]) -> Iterator[tuple[list[str], bool]]:
    ends = set(accumulate(map(len, sentences)))
    for gap, features in _gaps([chunk for sentence in sentences for chunk in sentence]):
        yield features, gap in ends


def _joint_examples(sentences: list[list[list[str]]]) -> Iterator[tuple[list[str], bool]]:
    for chunks in sentences:
        for position, chunk in enumerate(chunks, 1):
            cuts = set(accumulate(map(len, chunk)))
            for offset, features in _joints("".join(chunk), position == len(chunks)):
                yield features, offset in cuts
