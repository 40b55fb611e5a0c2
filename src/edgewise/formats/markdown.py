"""Markdown: headings say what is what, and list items or paragraphs are the steps."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from edgewise.core.errors import InputError
from edgewise.core.limits import MAX_DIRECTIONS_CHARACTERS, check_limit
from edgewise.core.procedure import Procedure
from edgewise.formats.document import Document
from edgewise.formats.front_matter import split_front_matter
from edgewise.formats.options import ReadOptions
from edgewise.formats.outline import read_outline, with_detail
from edgewise.formats.plain_text import with_headings, with_title
from edgewise.formats.wording import is_finished, opens_with_action
from edgewise.formats.wrapping import Block, Kind, blocks_of

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
_BOLD_LEVEL = 7  # Below every real heading.
_NOT_TEXT = re.compile(r"\{\{[<%][^{}]*\}\}|\[\^\w+\]|^\[[ xX]\] ")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")


def read(document: Document, options: ReadOptions) -> Iterator[Procedure | InputError]:
    """The procedure in a document, or each of them if it has several under titles."""
    text = document.text().replace("\0", "")
    check_limit(len(text), MAX_DIRECTIONS_CHARACTERS, "characters of Markdown", document.at())
    title, text = split_front_matter(text)
    blocks = _blocks(_PARSER.parse(text))
    if blocks and all(
        block.kind is not Kind.HEADING or block.level == _BOLD_LEVEL for block in blocks
    ):
        blocks = with_headings(blocks) if title else with_title(with_headings(blocks))
    else:
        blocks = with_headings(blocks, level=_BOLD_LEVEL - 1)
    return read_outline(blocks, document.path, title)


def _blocks(tokens: Sequence[Token]) -> list[Block]:
    blocks: list[Block] = []
    items: list[Block] = []  # The list items that are open, outermost first.
    asides = 0  # Quotations and tables that are open.
    for index, token in enumerate(tokens):
        line = token.map[0] + 1 if token.map else 1
        if token.tag in ("blockquote", "table"):
            asides += token.nesting
        elif token.type == "list_item_open":
            is_numbered = token.markup in ".)"
            parent = items[-1] if items else None
            if parent and not _heads_list(parent, is_numbered):
                items.append(parent)  # Details of a step stay with it.
            else:
                if parent:
                    parent.kind, parent.level = Kind.HEADING, _BOLD_LEVEL
                items.append(Block(Kind.NUMBERED if is_numbered else Kind.BULLET, "", line))
                blocks.append(items[-1])
        elif token.type == "list_item_close":
            items.pop()
        elif token.type == "html_block" and not asides:
            blocks += _html_blocks(token.content, line)
        elif token.type == "inline" and not asides:
            text, opening = _text(token), tokens[index - 1]
            if items:
                items[-1].text = with_detail(items[-1].text, text)
            elif opening.type == "heading_open":
                blocks.append(Block(Kind.HEADING, text, line, int(opening.tag[1])))
            else:
                blocks += _paragraph(token, text, line)
    return [block for block in blocks if block.text.strip()]


def _heads_list(item: Block, is_numbered: bool) -> bool:
    """Whether an item only names the part that the list inside it makes."""
    is_name = len(item.text.split()) <= 4 and not is_finished(item.text.rstrip(":"))
    return item.kind is Kind.HEADING or (
        is_name and (is_numbered or not opens_with_action(item.text))
    )


def _paragraph(token: Token, text: str, line: int) -> list[Block]:
    """A paragraph of Markdown may still be one step a line, or a heading in bold."""
    first, _, rest = text.partition("\n")
    is_bold = re.fullmatch(r"(\*\*|__)[^*_]{1,60}\1:?", token.content.partition("\n")[0].strip())
    if is_bold and not first.endswith((".", "!")) and not re.match(r"(?i)step\s*\d", first):
        blocks = [Block(Kind.HEADING, first, 0, _BOLD_LEVEL), *blocks_of(rest.split("\n"))]
    else:
        blocks = blocks_of(text.split("\n"))
    for block in blocks:
        block.line = line + max(0, block.line - 1)
    return blocks


def _text(token: Token) -> str:
    parts = []
    is_struck = False
    for child in token.children or ():
        if child.tag == "s":
            is_struck = child.nesting > 0
        elif child.type in ("softbreak", "hardbreak") or child.content.lower().startswith("<br"):
            parts.append("\n")
        elif child.type in ("text", "code_inline") and not is_struck:
            parts.append(child.content)
    return _WIKI_LINK.sub(r"\1", _NOT_TEXT.sub("", "".join(parts))).strip()


def _html_blocks(html: str, line: int) -> list[Block]:
    from edgewise.formats.markup import blocks_in_fragment

    return [Block(block.kind, block.text, line, block.level) for block in blocks_in_fragment(html)]
