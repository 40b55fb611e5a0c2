"""Headings: what they announce, and how to know one that no markup points out."""

import re
from enum import Enum, auto

from edgewise.core.vocabulary import ACTIONS, OPENERS, PLAIN_ACTIONS, words
from edgewise.formats.wording import is_command, is_instruction


class Role(Enum):
    """What stands under a heading."""

    INGREDIENTS = auto()
    DIRECTIONS = auto()
    OTHER = auto()


_ROLES = {
    Role.INGREDIENTS: r"""
        (main\ |the\ )?ingredients?(\ list|\ needed|\ for\ .*)? | (what\ )?you('ll|\ will)?\ need
        | shopping\ list | materials?(\ .*)? | reagents?(\ .*)? | supplies
        | zutaten | ingrédients | ingredientes | ingredienti | ingrediënten""",
    Role.DIRECTIONS: r"""
        (the\ |cooking\ |baking\ |recipe\ |step.by.step\ )?
        (directions?|instructions?|method|steps|preparation|procedure|protocol|process)
        (\ steps|\ method|\ instructions)?
        | how\ to(\ (make|cook|prepare|do)\b.*)? | what\ to\ do
        | zubereitung | préparation | preparación | preparazione | bereiding | modo\ de\ preparo""",
    Role.OTHER: r"""
        (recipe\ |cook'?s'?\ |chef'?s\ |additional\ )?(notes?|tips?|hints?)(\ (and|&)\ \w+)?
        | nutrition(al)?(\ .*)? | sources? | credits? | references? | contribut\w+ | authors?
        | (special\ )?equipment(\ needed)? | tools(\ .*)? | utensils | description | about(\ .*)?
        | introduction | summary | background | comments? | reviews? | tags | see\ also | links
        | story | served?\ with | variations? | substitutions? | yields? | servings
        | licen[sc]e | related(\ .*)?""",
}
_ROLE_PATTERNS = {
    role: re.compile(text, re.IGNORECASE | re.VERBOSE) for role, text in _ROLES.items()
}
_TRIMMINGS = re.compile(r"^\W+|\s*\([^()]*\)\W*$|\W+$")
_DECORATED = re.compile(r"[-=*>#~_+]{2,}+\s*(\w.{0,60}?)\s*[-=*<#~_+]{2,}:?")
_PART = r"(?:for|to (?:make|prepare|cook|assemble)) (?:the )?[^\W\d][\w'’&/ -]{1,40}"
_FOR_THE_PART = re.compile(rf"(?i){_PART}")
_RUN_IN = re.compile(r"(?P<title>[A-Z][\w'’&/ -]{2,40}):[ -]+(?=\S)")
_RUN_IN_CAPITALS = re.compile(r"(?P<title>[A-Z]{3,}(?: [A-Z&]+){0,2})(?: ?-+ ?| )(?=[A-Z][a-z])")
# Labels that qualify one step, and head nothing.
_REMARKS = re.compile(
    r"(?i)\b(notes?|tips?|hints?|variations?|option\w*|caution|warning|important|alternat\w+|"
    r"remember|meanwhile|ahead|suggest\w+|example|first|next|then|finally|or|step|serv\w+)\b"
)
_IN_SENTENCES = words("a an in into on with until it them well together all following")
_MAX_WORDS = 7


def role_of(heading: str) -> Role | None:
    """The role of a conventional heading, such as "Method". None for any other."""
    if len(heading) > 60:
        return None
    bare = _TRIMMINGS.sub("", heading).replace("’", "'")
    return next((role for role, names in _ROLE_PATTERNS.items() if names.fullmatch(bare)), None)


def heading_text(line: str) -> str | None:
    """The title, if `line` is only a heading: "For the glaze", "Topping:", "-- SAUCE --"."""
    if len(line) > 80:
        return None
    if decorated := _DECORATED.fullmatch(line):
        return None if _reads_as_direction(decorated[1]) else decorated[1].rstrip(": ")
    title = line.rstrip(": ")
    if not title[:1].isalpha() or len(title.split()) > _MAX_WORDS or re.search(r"[.,;:!?]", title):
        return None
    if _FOR_THE_PART.fullmatch(title) and (line.endswith(":") or _names_a_part(title)):
        return title
    if role_of(title) is Role.DIRECTIONS and title.lower() != "process":
        return title
    return title if line.endswith(":") and not _reads_as_direction(title) else None


def run_in_heading(text: str) -> tuple[str | None, str]:
    """Part "For the glaze: Warm the jam." into its heading and its step."""
    found = _RUN_IN.match(text) or _RUN_IN_CAPITALS.match(text)
    if not found or _REMARKS.search(title := found["title"].strip()):
        return None, text
    rest = text[found.end() :]
    is_name = len(title.split()) <= 3 and (title.isupper() or title.istitle()) and rest[0].isupper()
    is_heading = (
        is_name or role_of(title) is Role.DIRECTIONS or bool(_FOR_THE_PART.fullmatch(title))
    )
    if found.re is _RUN_IN_CAPITALS:
        is_heading = is_command(rest[:200]) and title.split()[0].lower() not in ACTIONS | OPENERS
    if is_heading and not _reads_as_direction(title) and is_instruction(rest[:200]):
        return title, rest
    return None, text


def _names_a_part(title: str) -> bool:
    tail = title.lower().split()[1:]
    return "the" in tail[:2] and len(tail) <= 5 and PLAIN_ACTIONS.isdisjoint(tail[2:-1])


def _reads_as_direction(text: str) -> bool:
    """Tells "Mix together:" from "Make the sauce:" and "Brown sauce:"."""
    first, *rest = text.lower().split()
    if first in ("make", "prepare", "assemble", "finish") and _IN_SENTENCES.isdisjoint(rest):
        return False
    if first in PLAIN_ACTIONS or (first in ACTIONS and "the" in rest):
        return True
    return first not in ("to", "for") and not _IN_SENTENCES.isdisjoint([first, *rest])
