"""What a line sounds like: an instruction, or an ingredient."""

import re

from edgewise.core.vocabulary import ACTIONS, PLAIN_ACTIONS

_CLAUSE_START = re.compile(
    r"""(?: ^ | [.,;:!(*-] | \b(?:and|then|or|to|just|now|first|next|not|don't|always|never|you)\b )
        \s*+ (?:(?:\w+ly|then|now|just)\s+)? (?:re-?|pre-?)?? (?=([a-zé]+)\b)""",
    re.VERBOSE,
)
_AMOUNT = re.compile(
    r"(?i)(about |approx\.? |~)?[\d¼½¾⅓⅔⅛]|(an? )?(pinch|dash|handful|splash|knob|bunch) of\b"
    r"|(the )?(juice|zest) of\b|.*\bto taste$"
)


def is_instruction(text: str) -> bool:
    """Whether a clause of `text` opens with a verb of doing."""
    return any(clause[1] in ACTIONS for clause in _CLAUSE_START.finditer(text.lower()))


def opens_with_action(text: str) -> bool:
    """Whether the very first word is a verb of doing that names no food."""
    first = re.match(r"\W*([^\W\d]+)", text)
    return first is not None and first[1].lower() in PLAIN_ACTIONS


def is_ingredient(text: str) -> bool:
    """Whether `text` is an amount of something, and not a sentence."""
    if len(text) > 120 or not _AMOUNT.match(text) or opens_with_action(text.lstrip("0123456789")):
        return False
    return not text.endswith((".", "!")) or len(text.split()) <= 4
