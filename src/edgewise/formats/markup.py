"""HTML to blocks of text."""

import re
from collections.abc import Iterator
from typing import cast

from lxml import etree

from edgewise.core.errors import InputError
from edgewise.core.vocabulary import words
from edgewise.formats.wrapping import Block, Kind, blocks_of

Element = etree._Element

_HIDDEN = words("""
    aside button figcaption footer head iframe nav noscript script select style svg template
    textarea video
""")
_HEADINGS = words("h1 h2 h3 h4 h5 h6")
_BLOCKS = _HEADINGS | words("""
    article blockquote body dd div dl dt fieldset figure form header hr li main ol p pre section
    table td th tr ul
""")


def parse_html(text: str) -> Element | None:
    """The root of a page or fragment, however broken. None if it has no content."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(text.replace("\0", "").encode(errors="replace"), parser)
    except etree.LxmlError as error:
        raise InputError(f"cannot be read as HTML: {error}") from None
    for fault in parser.error_log:
        if "Excessive depth" in fault.message:  # The parser has given up on the rest.
            raise InputError("past the limit of 256 levels of nesting in HTML")
    return root


def line_of(element: Element) -> int:
    """The line on which `element` starts."""
    return cast("int | None", element.sourceline) or 1


def blocks_in_fragment(html: str) -> list[Block]:
    """The blocks of some HTML in a string."""
    root = parse_html(f"<body>{html}")
    return [] if root is None else blocks_in(root)


def blocks_in(element: Element) -> list[Block]:
    """The headings, list items and paragraphs that a reader would see in `element`."""
    blocks: list[Block] = []
    run: list[str] = []
    line = line_of(element)
    for part in (*_parts(element), None):
        if isinstance(part, str):
            run.append(part)
            continue
        blocks += [Block(b.kind, b.text, line) for b in blocks_of("".join(run).split("\n"))]
        run = []
        if part is not None:
            blocks += _blocks_of_child(part)
    return blocks


def text_of(element: Element) -> str:
    """All that a reader would see in `element`, on one line."""
    parts = (part if isinstance(part, str) else f" {text_of(part)} " for part in _parts(element))
    return " ".join("".join(parts).split())


def _blocks_of_child(child: Element) -> list[Block]:
    line = line_of(child)
    if child.tag in _HEADINGS:
        text = text_of(child)
        return [Block(Kind.HEADING, text, line, int(child.tag[1]))] if text else []
    if child.tag != "li" or child.find(".//ol") is not None:
        return blocks_in(child)
    parent = child.getparent()
    kind = Kind.NUMBERED if parent is not None and parent.tag == "ol" else Kind.BULLET
    return [Block(kind, text, line)] if (text := text_of(child)) else []


def _parts(element: Element) -> Iterator[str | Element]:
    """The text inside `element`, with each block as an element and each `<br>` as a new line."""
    yield _spaced(element.text, element)
    for child in element:
        if child.tag == "br":
            yield "\n"
        elif child.tag in _BLOCKS:
            yield child
        elif isinstance(child.tag, str) and child.tag not in _HIDDEN:
            yield from _parts(child)
        yield _spaced(child.tail, element)


def _spaced(text: str | None, parent: Element) -> str:
    return text or "" if parent.tag == "pre" else re.sub(r"\s+", " ", text or "")
