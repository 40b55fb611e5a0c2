"""Meal-Master exports, from version 7 on, and the programs that imitate them.

A recipe is a banner, a few header fields, ingredients in fixed columns, free text, and a closing
line. Any of these may be missing, and mail may stand between recipes.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from edgewise.core.errors import InputError, LimitError, Source
from edgewise.core.limits import MAX_RECORD_CHARACTERS, check_limit, check_size
from edgewise.core.procedure import Procedure
from edgewise.core.splitter import sentences
from edgewise.formats.chatter import without_chatter
from edgewise.formats.directions import Heading, Passage, assemble
from edgewise.formats.document import Document
from edgewise.formats.options import ReadOptions
from edgewise.formats.unread import Unread
from edgewise.formats.wording import is_command, opens_with_action
from edgewise.formats.wrapping import archive_paragraphs

_BANNER = re.compile(r"(?im)^[ \t\x0c\x1a\ufeff]{0,8}(?P<style>MMMMM|-----).{0,80}meal-?master")
_TITLE = re.compile(r"(?i)\s*Title\s?:(.*)")
_FIELD = re.compile(r"(?i)\s*(Categor(?:ies|y)|Yield|Servings)\s?:")
_HEADER = re.compile(r"(?m)^ *Title:.*\n *Categories:.*\n *(Yield|Servings):")
_DIVIDER = re.compile(r"(?:MMMMM|\s*-----)-*+\s*(?P<title>[^-].*?)[\s-]*-")
_UNITS = (
    "x |sm|md|lg|cn|pk|pn|dr|ds|ct|bn|sl|ea|t |ts|T |tb|fl|c |pt|qt|ga|oz|lb|ml|cb|cl|dl|l |mg|"
    "cg|dg|g |kg|  "
)
# Seven columns of amount, two of unit, and the name from the twelfth.
_INGREDIENT = re.compile(
    rf"[\d ./¼½¾-]{{7}} (?i:{_UNITS}) +\S|[\d ./]{{6}}\d [A-Za-z][A-Za-z. ] +\S"
)
_SHIFTED_INGREDIENT = re.compile(rf" {{2,}}\d[\d ./-]{{0,6}} (?:{_UNITS}) \S")
_SECOND_COLUMN = 39


@dataclass
class _Recipe:
    source: Source
    style: str = ""
    title: str | None = None
    lines: list[str] = field(default_factory=list)
    size: int = 0


def recognises(head: str) -> bool:
    """Whether a file that starts with `head` holds Meal-Master recipes."""
    return bool(_BANNER.search(head) or _HEADER.search(head))


def read(document: Document, options: ReadOptions) -> Iterator[Unread | InputError]:
    """Each recipe of the file."""
    found = False
    for recipe in _recipes(document):
        found = True
        yield Unread(partial(_finish, recipe))
    if not found:
        cause = "no Meal-Master recipe starts here; for another format, give --input-format"
        yield InputError(cause, document.at())


def _recipes(document: Document) -> Iterator[_Recipe]:
    recipe: _Recipe | None = None
    previous = ""
    for number, line in enumerate(document.lines(), 1):
        line = line.expandtabs().rstrip(" \x1a\x00")
        started = None
        if "---" in line or "MMMMM" in line:
            if banner := _BANNER.match(line):
                started = _Recipe(document.at(number), banner["style"].upper())
            is_closed = recipe is not None and _closes(line, recipe)
        else:
            is_closed = False
            if "Categories:" in line and _starts_without_banner(previous, line, recipe):
                started = _Recipe(document.at(number - 1), title=previous.partition(":")[2])
                if recipe:
                    del recipe.lines[-1:]
        if started or is_closed:
            if recipe and (recipe.title is not None or any(recipe.lines)):
                yield recipe
            recipe = started
        elif recipe:
            _take(line, recipe)
        previous = line
    if recipe:
        yield recipe


def _starts_without_banner(previous: str, line: str, recipe: _Recipe | None) -> bool:
    is_in_header = recipe is not None and not recipe.lines
    return not is_in_header and "Categories:" in line[:14] and bool(_TITLE.match(previous))


def _closes(line: str, recipe: _Recipe) -> bool:
    if line.strip() in ("MMMMM", "MMMMMM"):
        return True
    # Other rules are drawn inside recipes, but are indented like the rest of the text.
    return recipe.style != "MMMMM" and line.startswith("-----") and not line.strip("-")


def _take(line: str, recipe: _Recipe) -> None:
    if not recipe.lines:
        if recipe.title is None and (title := _TITLE.match(line)):
            recipe.title = title[1]
            return
        if not line or _FIELD.match(line):
            return
    recipe.size += len(line) + 1
    if recipe.size <= MAX_RECORD_CHARACTERS:
        recipe.lines.append(line)


def _finish(recipe: _Recipe) -> Iterator[Procedure | InputError]:
    try:
        yield _procedure(recipe)
    except LimitError as error:
        yield error


def _procedure(recipe: _Recipe) -> Procedure | InputError:
    check_limit(recipe.size, MAX_RECORD_CHARACTERS, "characters in a record", recipe.source)
    ingredients: list[str] = []
    passages: list[Passage] = []
    for is_ingredients, lines in _runs(recipe.lines):
        if is_ingredients:
            start = _misplaced_directions(lines)
            ingredients += _ingredients(lines[:start])
            misplaced = " ".join(line.strip(" -") for line in lines[start:]).strip()
            passages += [misplaced] if misplaced else []
        elif divider := _DIVIDER.fullmatch(lines[0]):
            title = divider["title"]
            is_step = opens_with_action(title) and len(title.split()) > 3
            passages.append(title if is_step else Heading(title))
        else:
            passages += archive_paragraphs(lines)
    check_size([passage for passage in passages if isinstance(passage, str)], recipe.source)
    passages = without_chatter(passages, recipe.title or "")
    return assemble(passages, recipe.source, title=recipe.title, ingredients=ingredients)


def _runs(lines: list[str]) -> Iterator[tuple[bool, list[str]]]:
    """The body as runs of ingredients, runs of text, and the dividers that head text."""
    run: list[str] = []
    is_ingredients = True
    has_text = False
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if line.endswith("-") and _DIVIDER.fullmatch(line):
            if run:
                yield is_ingredients, run
            run = []
            is_ingredients = bool(_INGREDIENT.match(following))
            is_stacked = bool(_DIVIDER.fullmatch(following))
            if has_text or not (is_ingredients or is_stacked):
                yield False, [line]
            is_ingredients |= is_stacked and not has_text
            continue
        if line and _is_ingredient(line, following, is_ingredients, run) != is_ingredients:
            if run:
                yield is_ingredients, run
            run, is_ingredients = [], not is_ingredients
        has_text |= bool(line) and not is_ingredients
        run.append(line)
    if run:
        yield is_ingredients, run


def _is_ingredient(line: str, following: str, among_ingredients: bool, run: list[str]) -> bool:
    if not _INGREDIENT.match(line):
        if not among_ingredients:
            return False
        # One line out of its columns does not end the list.
        is_stray = bool(run and run[-1]) and len(line) < 45 and bool(_INGREDIENT.match(following))
        return is_stray or bool(_SHIFTED_INGREDIENT.match(line))
    has_amount = bool(line[:10].strip())
    if among_ingredients:
        is_deep_text = not has_amount and len(line) > 60 and "  " not in line.strip()
        return not (is_deep_text and not (run and run[-1]))
    return has_amount and line.startswith("  ") and (len(line) < 50 or "   " in line[12:])


def _misplaced_directions(lines: list[str]) -> int:
    """Some importers filed the directions as ingredients with no amount. Where do those start?"""
    start = len(lines)
    for index in reversed(range(len(lines))):
        if lines[index][:10].strip() or "   " in lines[index].strip():
            break
        if is_command(text := lines[index].strip(" -")) and text[0].isupper():
            start = index
    text = " ".join(line.strip(" -") for line in lines[start:])
    is_prose = text and sum(is_command(s) and s.endswith(".") for s in sentences(text)) > 1
    return start if is_prose else len(lines)


def _ingredients(lines: Iterable[str]) -> list[str]:
    left, right = [], []
    for line in lines:
        if len(line) > _SECOND_COLUMN + 11 and (start := _second_column(line)):
            right.append(line[start:])
            line = line[:start]
        left.append(line)
    ingredients: list[str] = []
    for entry in filter(None, map(str.strip, left + right)):
        if entry.startswith("-") and ingredients:
            ingredients[-1] += " " + entry.lstrip("- ")
        else:
            ingredients.append(entry.lstrip("- "))
    return ingredients


def _second_column(line: str) -> int | None:
    # Programs differ by a column or two.
    starts = range(_SECOND_COLUMN + 2, _SECOND_COLUMN - 1, -1)
    return next((i for i in starts if line[i - 1] == " " and _INGREDIENT.match(line, i)), None)
