"""CoNLL-U and CoNLL-X, read and written without loss."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from edgewise.core.errors import InputError, Source
from edgewise.core.procedure import Procedure
from edgewise.core.sentence import EmptyNode, MultiwordToken, Sentence, Word

_COLUMNS = 10
_NUMBER = re.compile(r"[0-9]{1,6}")
_RANGE = re.compile(r"([0-9]{1,6})-([0-9]{1,6})")
_EMPTY_NODE = re.compile(r"[0-9]+\.[0-9]+")
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b")

_Block = list[tuple[int, str]]


def read_sentences(lines: Iterable[str], path: str) -> Iterator[Sentence | InputError]:
    """Each sentence of a file, or in its place the reason why it cannot be read."""
    return (_sentence_or_error(block, path) for block in _blocks(lines))


def read_procedures(lines: Iterable[str], path: str) -> Iterator[Procedure | InputError]:
    """Each document (`# newdoc`, or else the whole file) as a procedure of one step a sentence."""
    document: list[Sentence | InputError] = []
    for block in _blocks(lines):
        if document and any(_NEW_DOCUMENT.match(line) for _, line in block):
            yield _procedure(document)
            document = []
        document.append(_sentence_or_error(block, path))
    if document:
        yield _procedure(document)


def format_sentence(sentence: Sentence) -> str:
    """The sentence's lines, with the blank line that ends it."""
    tokens = {token.first: token for token in sentence.multiword_tokens}
    empty_nodes: dict[int, list[str]] = {}
    for node in sentence.empty_nodes:
        empty_nodes.setdefault(node.after, []).append(node.line)
    lines = [*sentence.comments, *empty_nodes.get(0, ())]
    for word in sentence.words:
        if token := tokens.get(word.id):
            lines.append("\t".join([f"{token.first}-{token.last}", token.form, *token.columns]))
        lines.append("\t".join(["_" if column is None else str(column) for column in word]))
        lines += empty_nodes.get(word.id, ())
    return "\n".join(lines) + "\n\n"


def _blocks(lines: Iterable[str]) -> Iterator[_Block]:
    numbered = ((number, line.rstrip("\r\n")) for number, line in enumerate(lines, 1))
    block: _Block = []
    for blank, group in groupby(numbered, key=lambda item: not item[1].strip()):
        if blank:
            continue
        block += group
        # Comments that a blank line parts from their sentence still belong to it.
        if not all(line.startswith("#") for _, line in block):
            yield block
            block = []


def _procedure(document: list[Sentence | InputError]) -> Procedure | InputError:
    trees = []
    for sentence in document:
        if isinstance(sentence, InputError):
            return sentence
        trees.append(sentence)
    first = trees[0]
    return Procedure(
        tuple(tree.text for tree in trees),
        first.metadata("title"),
        id=first.metadata("newdoc id") or first.metadata("newdoc_id"),
        source=first.source,
        trees=tuple(trees),
    )


def _sentence_or_error(block: _Block, path: str) -> Sentence | InputError:
    try:
        return _sentence(block, path)
    except InputError as error:
        return error


def _sentence(block: _Block, path: str) -> Sentence:
    words: list[Word] = []
    comments: list[str] = []
    tokens: list[MultiwordToken] = []
    empty_nodes: list[EmptyNode] = []
    references: list[tuple[int, int]] = []  # (word referred to, line), checked once all are read
    for number, line in block:
        if line.startswith("#"):
            comments.append(line)
            continue
        try:
            columns = _columns(line)
            if span := _RANGE.fullmatch(columns[0]):
                tokens.append(_token(int(span[1]), int(span[2]), columns, len(words) + 1))
                references.append((tokens[-1].last, number))
            elif _EMPTY_NODE.fullmatch(columns[0]):
                empty_nodes.append(EmptyNode(len(words), line))
            else:
                words.append(_word(columns, len(words) + 1))
                references.append((words[-1].head or 0, number))
        except ValueError as error:
            raise InputError(str(error), Source(path, number)) from None
    source = Source(path, block[0][0])
    if not words:
        raise InputError("a sentence without words", source)
    for word, number in references:
        if word > len(words):
            cause = f"refers to word {word}, but the sentence has {len(words)}"
            raise InputError(cause, Source(path, number))
    return Sentence(tuple(words), tuple(comments), tuple(tokens), tuple(empty_nodes), source)


def _columns(line: str) -> list[str]:
    columns = line.split("\t")
    if len(columns) > _COLUMNS and not "".join(columns[_COLUMNS:]).strip():
        del columns[_COLUMNS:]  # Spreadsheets pad rows.
    if len(columns) == _COLUMNS - 2:  # CoNLL-X often comes without PHEAD and PDEPREL.
        columns += ["_", "_"]
    if len(columns) != _COLUMNS:
        raise ValueError(f"expected {_COLUMNS} columns separated by tabs, found {len(columns)}")
    if not columns[1].strip():
        raise ValueError("the FORM column is empty")
    return columns


def _token(first: int, last: int, columns: list[str], next_word: int) -> MultiwordToken:
    if first != next_word or last <= first:
        raise ValueError(f"the range {columns[0]} should start at {next_word} and span two words")
    return MultiwordToken(first, last, columns[1], tuple(columns[2:]))


def _word(columns: list[str], expected_id: int) -> Word:
    if columns[0].strip() != str(expected_id):
        hint = "; is a blank line missing?" if columns[0] == "1" else ""
        raise ValueError(f"expected word {expected_id}, found the ID {columns[0]!r}{hint}")
    lemma, upos, xpos, feats, head, deprel, deps, misc = (
        None if column in ("_", "") else column for column in map(str.strip, columns[2:])
    )
    if head is not None and not _NUMBER.fullmatch(head):
        raise ValueError(f"HEAD should be a word's number, 0 or _, not {head!r}")
    head_id = None if head is None else int(head)
    return Word(expected_id, columns[1], lemma, upos, xpos, feats, head_id, deprel, deps, misc)
