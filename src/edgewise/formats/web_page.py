"""Saved pages: schema.org as JSON-LD, else as microdata or RDFa, else under a plain heading."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from edgewise.core.errors import InputError
from edgewise.core.limits import MAX_NESTING, check_limit
from edgewise.core.procedure import Procedure
from edgewise.formats import fields, schema_org
from edgewise.formats.document import Document
from edgewise.formats.headings import Role, role_of
from edgewise.formats.json_lines import DECODER, syntax_error
from edgewise.formats.markup import Element, blocks_in, line_of, parse_html, text_of
from edgewise.formats.options import ReadOptions
from edgewise.formats.outline import read_outline
from edgewise.formats.wording import is_command
from edgewise.formats.wrapping import Kind

_SCRIPT_WRAPPING = re.compile(r"^[^{\[]*(?:\[CDATA\[[^{\[]*)?")
_TRAILING_COMMA = re.compile(r'("(?:[^"\\]|\\.)*+")|,(?=\s*[}\]])')
_STEP_PROPERTIES = ("recipeInstructions", "step", "steps", "itemListElement", "text")


def read(document: Document, options: ReadOptions) -> Iterator[Procedure | InputError]:
    """The procedures of a page, from the first kind of markup that gives any."""
    root = parse_html(document.text())
    errors: list[InputError] = []
    if root is None:
        raise InputError("the page is empty", document.at())
    for markup in (_json_ld, _microdata, _under_headings):
        found: dict[tuple[str, ...], Procedure] = {}  # Plugins often state one recipe twice.
        for record in markup(root, document, options):
            if isinstance(record, InputError):
                errors.append(record)
            else:
                found.setdefault(record.steps, record)
        if found:
            yield from found.values()
            return
    cause = "the page has no schema.org Recipe or HowTo, and no heading such as Directions"
    yield errors[0] if errors else InputError(cause, document.at())


def _json_ld(
    root: Element, document: Document, options: ReadOptions
) -> Iterator[Procedure | InputError]:
    for script in root.iter("script"):
        text = script.text or ""
        if "ld+json" not in script.get("type", "").lower() or not re.search(
            "(?i)recipe|howto", text
        ):
            continue
        source = document.at(line_of(script))
        try:
            value = DECODER.raw_decode(_repaired(text))[0]
            check_limit(fields.depth_of(value), MAX_NESTING, "levels of nesting", source)
        except (ValueError, RecursionError) as error:
            yield syntax_error(error, source)
        except InputError as error:
            yield error
        else:
            nodes = list(fields.nested_records(schema_org.with_references(value), options))
            recipes = [node for node in nodes if "recipe" in schema_org.types_of(node)]
            yield from (fields.procedure_of(node, source, options) for node in recipes or nodes)


def _repaired(script: str) -> str:
    """Less the comment marks and trailing commas that templates leave in scripts."""
    return _TRAILING_COMMA.sub(lambda found: found[1] or "", _SCRIPT_WRAPPING.sub("", script, 1))


def _microdata(
    root: Element, document: Document, options: ReadOptions
) -> Iterator[Procedure | InputError]:
    for element in root.iter(etree.Element):
        if schema_org.is_procedure({"@type": _types(element)}):
            yield fields.procedure_of(_item(element), document.at(line_of(element)), options)


def _item(element: Element) -> dict[str, Any]:
    """A microdata item, in the shape that JSON-LD would give it."""
    properties: dict[str, list[Any]] = {}
    for holder in _holders(element):
        for name in _names(holder):
            properties.setdefault(name, []).append(_value(holder, name))
    if not properties:
        properties["text"] = [text_of(element)]
    item = {
        name: values[0] if len(values) == 1 or name == "name" else values
        for name, values in properties.items()
    }
    return item | {"@type": _types(element)}


def _holders(scope: Element) -> Iterator[Element]:
    """The elements that hold properties of this item, and not of one inside it."""
    for child in scope.iterchildren(etree.Element):
        names = _names(child)
        if names:
            yield child
        if not _is_item(child) and not set(names).intersection(_STEP_PROPERTIES):
            yield from _holders(child)


def _value(holder: Element, name: str) -> Any:
    if _is_item(holder) and (
        name not in _STEP_PROPERTIES or next(_holders(holder), None) is not None
    ):
        return _item(holder)
    if (content := holder.get("content")) is not None:
        return content
    if name not in _STEP_PROPERTIES or name == "text" or holder.tag in ("li", "span"):
        return text_of(holder)
    return (
        f"<div>{etree.tostring(holder, method='html', encoding='unicode', with_tail=False)}</div>"
    )


def _names(element: Element) -> list[str]:
    names = element.get("itemprop") or element.get("property") or ""
    return [re.split("[/:]", name)[-1] for name in names.split()]


def _types(element: Element) -> list[str]:
    return (element.get("itemtype") or element.get("typeof") or "").split()


def _is_item(element: Element) -> bool:
    return element.get("itemscope") is not None or bool(_types(element))


def _under_headings(
    root: Element, document: Document, options: ReadOptions
) -> Iterator[Procedure | InputError]:
    """With no markup to end them, the directions stop at the next heading of their rank."""
    blocks = blocks_in(root)
    headings = [(index, block) for index, block in enumerate(blocks) if block.kind is Kind.HEADING]
    title = next((block.text for _, block in headings if block.level == 1), None)
    for start, heading in headings:
        if role_of(heading.text) is Role.DIRECTIONS:
            ends = (i for i, block in headings if i > start and block.level <= heading.level)
            end = next(ends, len(blocks))
            items = [i for i in range(start, end) if blocks[i].kind is Kind.NUMBERED]
            return read_outline(blocks[: items[-1] + 1 if items else end], document.path, title)
    numbered = [block for block in blocks if block.kind is Kind.NUMBERED]
    if len(numbered) > 1 and 2 * sum(is_command(item.text) for item in numbered) > len(numbered):
        return read_outline(numbered, document.path, title)
    return iter(())
