"""Steps as structured data holds them: schema.org's, and the many lookalikes in users' JSON."""

import html
import re
from collections.abc import Iterator
from typing import Any

from edgewise.core.errors import InputError
from edgewise.core.limits import MAX_DIRECTIONS_CHARACTERS, check_limit
from edgewise.formats.directions import Heading, Passage, tidy
from edgewise.formats.outline import passages_of
from edgewise.formats.plain_text import passages_in

_TEXT_KEYS = (
    "text",
    "description",
    "instruction",
    "direction",
    "step",
    "content",
    "@value",
    "value",
)
_CHILD_KEYS = ("itemListElement", "steps", "step", "instructions", "directions", "item")
_REFERENCE_DEPTH = 4
_TAG = re.compile(
    r"(?i)</?(a|b|br|div|em|h[1-6]|i|img|li|ol|p|span|strong|su[bp]|u|ul)(\s[^<>]*)?/?>"
)
_BLOCK_TAG = re.compile(r"(?i)<(br|div|h[1-6]|li|p)(\s[^<>]*)?/?>")
# Inside an item, a line that follows a finished sentence is a step; other breaks are wrapping.
_NEW_STEP = re.compile(r"(?<=[.!?])[ \t\r]*+\n\s*+(?=[^a-z])")
_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,10});")


def types_of(node: dict[str, Any]) -> set[str]:
    """The node's types, without `schema:` or `https://schema.org/`, in lower case."""
    declared = node.get("@type")
    names = declared if isinstance(declared, list) else [declared]
    return {re.split("[/:#]", name)[-1].lower() for name in names if isinstance(name, str)}


def is_procedure(node: dict[str, Any]) -> bool:
    """Whether the node is a Recipe or a HowTo."""
    return "@type" in node and not types_of(node).isdisjoint(("recipe", "howto"))


def is_step(value: object) -> bool:
    """Whether `value` is one step, so that a list of such is one procedure."""
    if isinstance(value, dict):
        return not types_of(value).isdisjoint(("howtostep", "howtosection"))
    return isinstance(value, str)


def is_linked_data(value: object) -> bool:
    """Whether `value` is JSON-LD, where nodes of other types stand beside the procedures."""
    if isinstance(value, list):
        return any(
            isinstance(node, dict) and "@type" in node and not is_procedure(node) for node in value
        )
    return isinstance(value, dict) and ("@graph" in value or "@type" in value)


def with_references(value: Any) -> Any:
    """A `@graph` with the nodes that its steps refer to by `@id` put in their places."""
    graph = value.get("@graph") if isinstance(value, dict) else value
    if not isinstance(graph, list):
        return value
    unused = {n["@id"]: n for n in graph if isinstance(n, dict) and isinstance(n.get("@id"), str)}

    def resolved(part: Any, depth: int) -> Any:
        if isinstance(part, list):
            return [resolved(item, depth) for item in part]
        if not isinstance(part, dict) or depth > _REFERENCE_DEPTH:
            return part
        if part.keys() <= {"@id", "@type"} and isinstance(part.get("@id"), str):
            part = unused.pop(part["@id"], part)  # Once each, so that cycles end.
        keys = [key for key in ("recipeInstructions", *_CHILD_KEYS) if key in part]
        return part | {key: resolved(part[key], depth + 1) for key in keys}

    return [resolved(n, 0) for n in graph if isinstance(n, dict) and is_procedure(n)] or value


def passages(value: Any, field: str) -> list[Passage]:
    """The passages of a field of directions: prose, a list, or steps nested in sections."""
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if isinstance(value, str):
        check_limit(len(value), MAX_DIRECTIONS_CHARACTERS, "characters of directions")
        value = _unescaped(value)
        return _marked_up(value) if _TAG.search(value) else passages_in(value)
    return list(_walk(value, field))


def plain(text: str) -> str:
    """`text` without tags and entities."""
    return tidy(_TAG.sub(lambda tag: " " * (tag[1] in ("br", "p", "li", "div")), _unescaped(text)))


def texts(value: Any) -> list[str]:
    """The strings in a field such as the ingredients."""
    if isinstance(value, str):
        return list(filter(None, map(plain, value.splitlines())))
    if isinstance(value, dict):
        return texts(value.get("text") or value.get("name") or value.get("ingredients"))
    return [text for item in value for text in texts(item)] if isinstance(value, list) else []


def _walk(value: Any, field: str) -> Iterator[Passage]:
    if isinstance(value, str):
        value = _unescaped(value)
        if _BLOCK_TAG.search(value):
            yield from _marked_up(value, as_item=True)
        else:
            yield from _NEW_STEP.split(_TAG.sub("", value))
    elif isinstance(value, list):
        for item in _by_position(value):
            yield from _walk(item, field)
    elif isinstance(value, dict):
        yield from _node(value, field)
    elif value is not None:
        raise InputError(f"'{field}' holds {value!r} where the text of a step should be")


def _node(node: dict[str, Any], field: str) -> Iterator[Passage]:
    types = types_of(node)
    text = next((node[key] for key in _TEXT_KEYS if _is_text(node.get(key))), None)
    children = next((node[key] for key in _CHILD_KEYS if _is_nested(node.get(key))), None)
    name = next(
        (node[key] for key in ("name", "title", "section") if _is_text(node.get(key))), None
    )
    if "howtostep" in types and text is None and children is not None:
        parts = [part for part in _walk(children, field) if isinstance(part, str)]
        yield " ".join(parts)  # Its directions and tips make one step.
    elif children is not None and not ("howtostep" in types and text):
        is_section = name is not None and "listitem" not in types
        yield from [Heading(plain(name))] if is_section and name else []
        yield from _walk(children, field)
        yield from [Heading(None)] if is_section else []
    elif "howtosection" in types and not _is_text(node.get("itemListElement")) and text is None:
        yield Heading(plain(name or ""))
    elif text := text or node.get("itemListElement") or node.get("item") or name:
        yield from _walk(text, field)
    elif not types and any(node.values()):
        yield from _untyped(node, field)


def _untyped(node: dict[str, Any], field: str) -> Iterator[Passage]:
    """Steps keyed by their numbers, or lists of steps keyed by their sections."""
    if all(re.fullmatch(r"(?i)(step)?[ _-]?\d+", key) for key in node):
        yield from _walk(list(node.values()), field)
    elif all(isinstance(value, list) for value in node.values()):
        for title, steps in node.items():
            yield Heading(title)
            yield from _walk(steps, field)
    else:
        example = f"{field}.{next((key for key in node if _is_text(node[key])), 'NAME')}"
        raise InputError(f"'{field}' holds objects without text; try --steps-field {example}")


def _by_position(items: list[Any]) -> list[Any]:
    """Sorted by `position`, if every item has one of its own."""
    try:
        positions = [float(item["position"]) for item in items]
    except (TypeError, KeyError, ValueError, OverflowError):
        return items
    if len(set(positions)) < len(items):
        return items
    return [items[index] for index in sorted(range(len(items)), key=positions.__getitem__)]


def _marked_up(text: str, *, as_item: bool = False) -> list[Passage]:
    from edgewise.formats.markup import blocks_in_fragment

    blocks = blocks_in_fragment(text)
    return [blocks[0].text] if as_item and len(blocks) == 1 else passages_of(blocks)


def _unescaped(text: str) -> str:
    for _ in range(3):  # Sites escape what was escaped already: "&amp;amp;".
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return text


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _is_nested(value: object) -> bool:
    return isinstance(value, list | dict) and bool(value)
