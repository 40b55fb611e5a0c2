"""What a piece of text sounds like: an instruction, advice, or an ingredient."""

import re

from edgewise.core.vocabulary import ACTIONS, OPENERS, PLAIN_ACTIONS, words

_CLAUSE_START = re.compile(
    r"""(?: ^ | [.,;:!(*-] | \b(?:and|so|then|or|just|now|first|next|meanwhile|last|not|don't|always|never)\b )
        \s*+ (?:(?:\w+ly|then|now|just)\s+)? (?:re-?|pre-?)?? (?=([a-zé]+)\b)""",
    re.VERBOSE,
)
_WORD = re.compile(r"[^\W\d_]+")
_SETTING = words("after at before for if in into meanwhile on once over to using when while with")
_AFTER_A_VERB = words(
    "a all an each in into it off on onto out over the them together until up with"
)
_NO_VERBS = (
    OPENERS
    | _SETTING
    | words("""
    about all and are both by can from good great had has here is love not of one only or out such
    thanks was what why will
""")
)
_INFLECTION = re.compile(r"(?:ed|ing|es|(?<!s)s|ly)$")
_IRREGULAR = words("beaten done eaten fried frozen ground kept left made")
_SURE_ADVICE = re.compile(
    r"""\d\s?(?:min|hour|hr|sec|deg|days|weeks|months|°|f\b) | \buntil\b | \bif\ desired
      | \b(?:should|must|will)\ (?:be|look|have)\b | \bbe\ (?:sure|careful)
      | (?:^|\()(?:keeps|freezes|served|reheats)\b
      | \b(?:good|great|nice|delicious|excellent|best)\ (?:with|served|on|over|hot|cold|warm|if)\b""",
    re.VERBOSE,
)
_HELPED_VERB = re.compile(
    r"""(?: ^ | \b(?:can|may|might|should|must|will|ll|could|(?:need|want|best|sure)\ to|is|are|be|i|we|you)\s+ )
        (?:(?:also|not|be|then|just|\w+ly)\s+)*+ (?=([a-z]+))""",
    re.VERBOSE,
)
_REMARK = re.compile(
    r"(?i)\W*(?:i|we|my|our|you (?:may|can|could)|this|these|there|that|it|they|enjoy|bon|hope|"
    r"thanks?|notes?|tips?|p\.?s)\b"
)
_EMBEDDED = re.compile(r"(?<=[\s:])(?:(?:[A-Z][a-z]+ly )?([A-Za-z][a-zé]+)),? (?=[a-z\d])")
_AMOUNT = re.compile(
    r"(?i)(about |approx\.? |~)?[\d¼½¾⅓⅔⅛]|(an? )?(pinch|dash|handful|splash|knob|bunch) of\b"
    r"|(the )?(juice|zest) of\b|.*\bto taste$"
)


def is_instruction(text: str) -> bool:
    """Whether `text` tells the reader to do something."""
    if opens_with_action(text):
        return True
    lower = text.lower()
    if any(clause[1] in ACTIONS for clause in _CLAUSE_START.finditer(lower)):
        return True
    opening = _WORD.findall(lower[:120])
    if len(opening) < 3:
        return False
    if opening[0] in _SETTING:  # "In a large bowl whisk the eggs"
        return not ACTIONS.isdisjoint(opening[2:])
    is_verb = opening[0] not in _NO_VERBS and not _INFLECTION.search(opening[0])
    return is_verb and opening[1] in _AFTER_A_VERB  # One that we do not know: "Spatchcock the hen"


def is_advice(text: str) -> bool:
    """Whether `text` bears on the work without commanding: "The sauce can be frozen"."""
    lower = text.lower()
    return bool(_SURE_ADVICE.search(lower)) or any(
        map(_is_form_of_action, _HELPED_VERB.findall(lower))
    )


def is_remark(text: str) -> bool:
    """Whether `text` opens as talk about the dish does, or as a note."""
    return bool(_REMARK.match(text))


def opens_with_action(text: str) -> bool:
    """Whether the very first word is a verb of doing that names no food."""
    first = _WORD.search(text)
    return first is not None and first[0].lower() in PLAIN_ACTIONS


def embedded_instruction(text: str) -> str:
    """The sentence that follows something else without a full stop, as in "By Al Heat the oil."."""
    for start in _EMBEDDED.finditer(text[:600]):
        rest, word = text[start.start() :], start[1].lower()
        if rest[0].isupper() and (
            word in ACTIONS or (word in _SETTING and word not in ("on", "for"))
        ):
            opening = rest.split()[1:8]
            is_prose = sum(word[0].isupper() for word in opening) <= len(opening) // 4
            has_end = rest.endswith((".", ".)", "!"))
            if (
                is_prose
                and has_end
                and opening[0] not in ("by", "of", "and", "time")
                and is_instruction(rest)
            ):
                return rest
    return ""


def is_ingredient(text: str) -> bool:
    """Whether `text` is an amount of something, and not a sentence."""
    if len(text) > 120 or not _AMOUNT.match(text) or opens_with_action(text):
        return False
    return not text.endswith((".", "!")) or len(text.split()) <= 4


def _is_form_of_action(word: str) -> bool:
    stem = _INFLECTION.sub("", word)
    forms = {word, stem, stem + "e", stem[:-1]} - {"have", "do", "get", "find", "enjoy", "try"}
    return word in _IRREGULAR or not ACTIONS.isdisjoint(forms)
