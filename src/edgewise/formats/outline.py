"""Finds the title, ingredients and directions among the blocks of a document."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, pairwise, takewhile

from edgewise.core.errors import InputError, Source
from edgewise.core.procedure import Procedure
from edgewise.formats import numbering
from edgewise.formats.directions import Heading, Passage, build_procedure, paragraph_passages
from edgewise.formats.headings import Role, role_of
from edgewise.formats.wording import (
    is_advice,
    is_command,
    is_finished,
    is_ingredient,
    is_instruction,
    is_remark,
)
from edgewise.formats.wrapping import Block, Kind

FACT = re.compile(
    r"(?i)\W*((prep\w*|cook\w*|total|active|bak\w+|rest\w*) time\b|"
    r"(prep|serves|servings|yields?|course|cuisine|difficulty|category|tags|author)\s*:)"
)


@dataclass
class _Parts:
    ingredients: list[str] = field(default_factory=list)
    directions: list[Block] = field(default_factory=list)


def read_outline(
    blocks: Sequence[Block], path: str, title: str | None = None
) -> Iterator[Procedure | InputError]:
    """The procedures of a document. A `title` from its metadata serves for the first."""
    for recipe in _recipes(blocks):
        source = Source(path, recipe[0].line)
        if _opens_with_title(recipe):
            title, recipe = title or recipe[0].text, recipe[1:]
            recipe = list(dropwhile(_is_introduction, recipe[:-1])) + list(recipe[-1:])
        parts = _parts(recipe)
        passages = passages_of(parts.directions)
        is_itemised = any(block.kind in (Kind.NUMBERED, Kind.BULLET) for block in parts.directions)
        yield build_procedure(
            passages, source, title=title, ingredients=parts.ingredients, is_itemised=is_itemised
        )
        title = None


def passages_of(blocks: Sequence[Block]) -> list[Passage]:
    """Blocks that are all directions, as passages."""
    if sum(block.kind is Kind.NUMBERED for block in blocks) > 1:
        blocks = list(blocks)  # The author has counted the steps; what trails them is no more.
        while blocks[-1].kind is Kind.PARAGRAPH and is_remark(blocks[-1].text):
            blocks.pop()
    passages: list[Passage] = []
    in_item = False
    for block in _with_headed_steps(blocks):
        if block.kind is Kind.HEADING:
            passages.append(Heading(block.text))
        elif block.kind is Kind.BULLET and in_item:
            passages[-1] = with_detail(str(passages[-1]), block.text)
            continue
        elif block.kind is not Kind.PARAGRAPH:
            passages.append(block.text)
        else:
            passages += paragraph_passages(block.text)
        in_item = block.kind is Kind.NUMBERED
    return passages


def _with_headed_steps(blocks: Sequence[Block]) -> Iterator[Block]:
    """The paragraphs under "Step 2" are one step. With none, "Step 2: Stir" is itself the step."""
    index = 0
    while index < len(blocks):
        block, index = blocks[index], index + 1
        if block.kind is not Kind.HEADING or not numbering.label_of(block.text):
            yield block
            continue
        start = index
        while index < len(blocks) and blocks[index].kind is Kind.PARAGRAPH:
            index += 1
        body = " ".join(paragraph.text for paragraph in blocks[start:index])
        if body or index == len(blocks) or blocks[index].kind is Kind.HEADING:
            yield Block(Kind.NUMBERED, body or block.text, block.line)


def with_detail(step: str, detail: str) -> str:
    """A step followed by a point that was listed under it."""
    pause = " " if is_finished(step) or step.endswith((",", ";")) else "; "
    return f"{step}{pause}{detail}" if step and detail else step or detail


def _role(block: Block) -> Role | None:
    return role_of(block.text) if block.kind is Kind.HEADING else None


def _opens_with_title(blocks: Sequence[Block]) -> bool:
    first = blocks[0]
    if first.kind is not Kind.HEADING or numbering.label_of(first.text):
        return False
    if first.level == 1:
        return _role(first) not in (Role.INGREDIENTS, Role.DIRECTIONS)
    has_peer = any(
        b.kind is Kind.HEADING and b.level <= first.level and not _role(b) for b in blocks[1:]
    )
    return not (_role(first) or has_peer or first.text.lower().startswith("for "))


def _is_introduction(block: Block) -> bool:
    """Talk about the dish, right under its title."""
    is_talk = block.kind is Kind.PARAGRAPH and is_remark(block.text)
    return is_talk and not (is_instruction(block.text) or is_advice(block.text))


def _recipes(blocks: Sequence[Block]) -> Iterator[Sequence[Block]]:
    """Cut a document that holds several recipes, each under a title of the same rank."""
    if not blocks:
        return
    for level in sorted({block.level for block in blocks if block.kind is Kind.HEADING}):
        titles = [
            index
            for index, block in enumerate(blocks)
            if block.kind is Kind.HEADING and block.level == level and not _role(block)
        ]
        pieces = [blocks[start:end] for start, end in pairwise([*titles, len(blocks)])]
        whole = [piece for piece in pieces if _is_whole_recipe(piece)]
        has_preamble = titles and any(_role(b) is Role.INGREDIENTS for b in blocks[: titles[0]])
        if len(whole) > 1 and not has_preamble and (level == 1 or len(whole) == len(pieces)):
            yield from pieces
            return
    yield blocks


def _is_whole_recipe(blocks: Sequence[Block]) -> bool:
    if blocks[0].text.lower().startswith("for "):
        return False
    roles = {_role(block) for block in blocks if block.level > blocks[0].level}
    has_list = any(block.kind is Kind.NUMBERED for block in blocks)
    has_directions = Role.DIRECTIONS in roles or has_list
    return has_directions if blocks[0].level == 1 else has_directions and Role.INGREDIENTS in roles


def _parts(blocks: Sequence[Block]) -> _Parts:
    parts = _Parts()
    is_labelled = any(_role(block) is Role.DIRECTIONS for block in blocks)
    unlabelled: list[Block] = []
    role, role_level = None, 0
    for index, block in enumerate(blocks):
        if block.kind is Kind.HEADING:
            if announced := _role(block):
                role, role_level = announced, block.level
                continue
            if block.level <= role_level:
                # After "Method", "Glaze" goes on with the directions, but "Our story" does not.
                body = takewhile(
                    lambda b: b.kind is not Kind.HEADING, blocks[index + 1 : index + 50]
                )
                goes_on = bool(parts.directions) and any(map(_is_direction, body))
                role = Role.DIRECTIONS if goes_on else None
        if role is Role.DIRECTIONS:
            parts.directions.append(block)
        elif role is Role.INGREDIENTS and (is_labelled or not _is_direction(block)):
            if block.kind is not Kind.HEADING:
                parts.ingredients.append(block.text)
            else:
                unlabelled.append(block)
        elif role is not Role.OTHER or (block.kind is Kind.NUMBERED and not unlabelled):
            role = None
            unlabelled.append(block)
    _sort_unlabelled(unlabelled, parts, is_labelled)
    return parts


def _sort_unlabelled(blocks: list[Block], parts: _Parts, is_labelled: bool) -> None:
    """Without headings to go by, ingredients and introduction are what precedes the first step."""
    blocks = [block for block in blocks if not FACT.match(block.text)]
    start = len(blocks) if is_labelled else _first_step(blocks)
    parts.ingredients += [
        block.text
        for block in blocks[:start]
        if block.kind is not Kind.HEADING and is_ingredient(block.text)
    ]
    if not is_labelled:
        while start and blocks[start - 1].kind is Kind.HEADING:
            start -= 1
        for block in blocks[start:]:
            if block.kind is Kind.BULLET and start and is_ingredient(block.text):
                parts.ingredients.append(block.text)
            else:
                parts.directions.append(block)


def _first_step(blocks: Sequence[Block]) -> int:
    content = [
        (index, block) for index, block in enumerate(blocks) if block.kind is not Kind.HEADING
    ]
    steps = (i for i, block in content if _is_direction(block) and not _ends_list(blocks, i))
    first = next(steps, None)
    before = [block for index, block in content if first is None or index < first]
    listed = [index for index, block in content if is_ingredient(block.text)]
    if first is None:  # Another language, perhaps, or steps without verbs.
        return listed[-1] + 1 if len(listed) > 1 else 0
    is_list = blocks[first].kind is not Kind.PARAGRAPH
    if sum(is_ingredient(block.text) for block in before) > 1 or (
        before and is_ingredient(before[0].text)
    ):
        last_listed = max(index for index in listed if index < first)
        prose = (i for i, b in content if last_listed < i < first and is_finished(b.text))
        return first if is_list else next(prose, first)
    same_list = (index for index, block in content if block.kind is blocks[first].kind)
    return next(same_list) if is_list else 0


def _ends_list(blocks: Sequence[Block], index: int) -> bool:
    """Tells "Salt and pepper", close under other ingredients, from a direction."""
    block, above = blocks[index], blocks[max(0, index - 3) : index]
    is_close = bool(above) and block.line == above[-1].line + 1
    is_listed = is_close and any(is_ingredient(other.text) for other in above)
    return is_listed and not (is_finished(block.text) or is_command(block.text))


def _is_direction(block: Block) -> bool:
    if block.kind is Kind.HEADING or is_ingredient(block.text):
        return False
    if block.kind is Kind.NUMBERED and is_finished(block.text):
        return True
    return is_instruction(block.text) and (is_finished(block.text) or len(block.text.split()) > 2)
