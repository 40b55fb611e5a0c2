"""Plain text: numbered, bulleted, wrapped or one paragraph, perhaps with title and ingredients."""

import re
from collections.abc import Iterator, Sequence

from edgewise.core.errors import InputError
from edgewise.core.limits import MAX_DIRECTIONS_CHARACTERS, check_limit
from edgewise.core.procedure import Procedure
from edgewise.core.vocabulary import words
from edgewise.formats.boilerplate import is_boilerplate
from edgewise.formats.directions import Passage, tidy
from edgewise.formats.document import Document
from edgewise.formats.headings import Role, heading_text, role_of
from edgewise.formats.options import ReadOptions
from edgewise.formats.outline import FACT, passages_of, read_outline
from edgewise.formats.wording import is_finished, is_ingredient, is_instruction, opens_with_action
from edgewise.formats.wrapping import Block, Kind, blocks_of

_TITLE_LEVEL, _ROLE_LEVEL = 1, 2
_TITLE_LABEL = re.compile(r"(?i)(title|recipe|name)\s*:\s*(?=\S)")
# Unlike the verbs of "Roast chicken" and "Stir fry", these open no name of a dish.
_NEVER_IN_TITLES = words("""
    add allow beat boil bring combine cover drain enjoy garnish grease heat let melt peel place pour
    preheat put remove rinse season serve set simmer sprinkle transfer wash whisk
""")
_PIPE = re.compile(r"(?<=[.!])\s*\|+|\s\|+\s(?=[A-Z])")
_ARTICLE = re.compile(r"(?i)\b(the|a|an|it|them|until|into|for \d+|to \d+)\b")


def read(document: Document, options: ReadOptions) -> Iterator[Procedure | InputError]:
    """The procedure in a text file, or each of them if it has several under titles."""
    text = document.text()
    check_limit(len(text), 4 * MAX_DIRECTIONS_CHARACTERS, "characters of plain text", document.at())
    return read_outline(with_title(with_headings(blocks_of(_lines(text)))), document.path)


def passages_in(text: str) -> list[Passage]:
    """The passages of a field or cell that is known to hold only directions."""
    if "\n" in text or "\r" in text:
        return passages_of(blocks_of(_lines(text)))
    return list(_PIPE.split(text)) if "|" in text else [text]


def _lines(text: str) -> list[str]:
    return re.sub("[\x00\x1a\ufeff\u200b]", "", text).replace("\xa0", " ").splitlines()


def with_title(blocks: list[Block]) -> list[Block]:
    """The blocks with the first as a heading if it is a title, and so for later recipes."""
    if blocks and _is_title(blocks):
        blocks[0] = _title(blocks[0])
        _mark_later_titles(blocks)
    return blocks


def with_headings(blocks: Sequence[Block], level: int = _ROLE_LEVEL) -> list[Block]:
    """Make headings, from `level` down, of lines such as "Method" and "For the glaze:"."""
    marked: list[Block] = []
    for index, block in enumerate(blocks):
        block.text = tidy(block.text)
        label, _, rest = block.text.partition(":")
        role = role_of(label) if block.kind is Kind.PARAGRAPH or block.level > level else None
        if role and not is_finished(label) and (role is not Role.OTHER or not rest):
            marked.append(Block(Kind.HEADING, label, block.line, level))
            if rest.strip():
                marked.append(Block(Kind.PARAGRAPH, rest.strip(), block.line))
        elif block.kind is Kind.PARAGRAPH and (title := _section(blocks, index)):
            marked.append(Block(Kind.HEADING, title, block.line, level + 1))
        elif block.text:
            marked.append(block)
    return marked


def _section(blocks: Sequence[Block], index: int) -> str | None:
    """The block's text if it heads a section: by its wording, or by standing out before a list."""
    block = blocks[index]
    if title := heading_text(block.text):
        return title if index or title.lower().startswith(("for ", "to ")) else None
    if not 0 < index < len(blocks) - 1 or not _could_be_name(block.text):
        return None
    above, following = blocks[index - 1], blocks[index + 1]
    if len(block.text.split()) > 4:
        return None
    leans_down = following.line == block.line + 1 and block.line > above.line + 1
    if leans_down and is_finished(above.text) and is_finished(following.text):
        return None if is_instruction(block.text) or not block.text.istitle() else block.text
    is_capitals = block.text.isupper() and not following.text.isupper()
    stands_out = is_capitals or following.kind is not Kind.PARAGRAPH
    return block.text if stands_out and not opens_with_action(block.text) else None


def _could_be_name(text: str) -> bool:
    return (
        len(text.split()) <= 14 and not text.endswith((".", ",", ";")) and not is_ingredient(text)
    )


def _is_title(blocks: Sequence[Block]) -> bool:
    """A first line is the title if it is unlike the steps. In doubt, it is a step."""
    first, rest = blocks[0], blocks[1:]
    if first.kind is not Kind.PARAGRAPH or not rest:
        return False
    if _TITLE_LABEL.match(first.text) or rest[0].level == _ROLE_LEVEL:
        return len(first.text) < 120
    if not _could_be_name(first.text) or heading_text(first.text):
        return False
    if rest[0].kind is not Kind.PARAGRAPH or is_ingredient(rest[0].text):
        return True
    if FACT.match(rest[0].text) or is_boilerplate(rest[0].text):
        return not opens_with_action(first.text) or _is_title_case(first.text)
    if first.text.split()[0].lower() in _NEVER_IN_TITLES:
        return False
    if _is_title_case(first.text) and not any(_is_title_case(block.text) for block in rest[:2]):
        return not opens_with_action(first.text) or len(first.text.split()) > 1
    is_set_apart = rest[0].line > first.line + 1
    are_sentences = all(is_finished(block.text) for block in rest[:2])
    if opens_with_action(first.text):
        return is_set_apart and are_sentences and not _ARTICLE.search(first.text)
    is_unlike = are_sentences or (is_set_apart and is_instruction(rest[0].text))
    return is_unlike and not (is_instruction(first.text) and _ARTICLE.search(first.text))


def _is_title_case(text: str) -> bool:
    long_words = [word for word in text.split() if len(word) > 4 or word == text.split()[0]]
    return all(not word[0].islower() for word in [*long_words, text.split()[-1]])


def _title(block: Block) -> Block:
    label = _TITLE_LABEL.match(block.text)
    return Block(Kind.HEADING, block.text[label.end() if label else 0 :], block.line, _TITLE_LEVEL)


def _mark_later_titles(blocks: list[Block]) -> None:
    """A name shortly before a second list of ingredients starts another recipe."""
    lists = [
        index
        for index, block in enumerate(blocks)
        if block.level == _ROLE_LEVEL and role_of(block.text) is Role.INGREDIENTS
    ]
    for start in lists[1:]:
        for index in reversed(range(max(1, start - 4), start)):
            block = blocks[index]
            if block.kind in (Kind.NUMBERED, Kind.BULLET) or block.level == _ROLE_LEVEL:
                break
            is_fact = re.search(r"\d|:", block.text) and not _TITLE_LABEL.match(block.text)
            if _could_be_name(block.text) and not is_fact and not heading_text(block.text):
                blocks[index] = _title(block)
                break
