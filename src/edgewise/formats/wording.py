"""What a piece of text sounds like: an instruction, advice, or an ingredient."""

import re

from edgewise.core.vocabulary import ACTIONS, OPENERS, PLAIN_ACTIONS, words

_CLAUSE_START = re.compile(
    r"""(?: ^ | [.,;:!(*-]
          | \b(?:and|so|then|or|just|now|first|next|meanwhile|last|not|don't|always|never)\b )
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
      | \bsubstitut
      | \b(?:should|must|will)\ (?:be|look|have)\b | \bbe\ (?:sure|careful)
      | (?:^|\()served\b | \b(?:keeps|freezes|reheats)\b
      | \b(?:good|great|nice|delicious|excellent|best)
        \ (?:with|served|on|over|hot|cold|warm|if)\b""",
    re.VERBOSE,
)
_HELPED_VERB = re.compile(
    r"""(?: ^ | \b(?:can|may(?:be)?|might|should|must|will|ll|could
                 |(?:need|want|best|sure)\ to|is|are|be|i|we|you)\s+ )
        (?:(?:also|even|not|be|then|just|\w+ly)\s+)*+ (?=([a-z]+))""",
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
_LABEL = re.compile(r"^\W*(?:[\w'/&]+ ){0,3}[\w'/&)]+(?: ?:+| -+|-(?=[a-z]+ ))\s*")
_NEXT_CLAUSE = re.compile(r"[;:]|\.{2,}|\bthen\b")
_LEAD_IN = re.compile(
    rf"""\W* (?:(?:just|right|the\ (?:night|day)|(?:about\ )?\w+\ (?:hours?|minutes|days?))\ )?
        (?:the\ next|{"|".join(sorted(_SETTING))}|as|should|from|or|first|next|now|finally
          |[a-z]+ing)\b""",
    re.VERBOSE,
)
_AFTER_A_NOUN = re.compile(r"(?<=[a-z] )(?<!\bto )(?<!the )(?<!\ba )(?<!\bof )(?<!\bor )[a-z]+ ")
_IMPERATIVE = re.compile(
    r"""\W*+ (?:(?:[a-z]+ly+|then|now|just|first|next|or|and|please|do\ not|don't|never|always)
                 ,?\s+)*
        (?P<prefix>(?:pre|re)-|) (?P<verb>[a-zé]+) \b""",
    re.VERBOSE,
)
_ALWAYS_IMPERATIVE = re.compile(
    r"\W*(?:do not|be (?:sure|careful)|have (?!you|fun|a ).{0,40}ready)\b"
)
_IDLE_VERBS = words("do enjoy find get have")
_HAS_SUBJECT = re.compile(r" (?:is|are|was|has|should|must|will|may|can be|time)\b")
_FINITE = re.compile(
    r"""\b(?:is|are|was|were|ha[sd]|have|does|did|will|would|can|may|might|should|must|isn't|won't
        |it's|its\ that|that's|there's|makes?|gives?|tastes|comes|came|goes|looks|says|writes
        |i|we|you|they|she|he)\b""",
    re.VERBOSE,
)
_SUBJECT = re.compile(r"\W*(?:and |but )?(?:the|an?|this|these|it|my|our|his|her|their|there)\b")
_ASIDE = re.compile(r"(?<=\w) \([^()]*\)")
_SUBORDINATE = re.compile(r"[(;]|\s(?:until|till?|when|while|so|if|as|which|that|unless|before)\b")


def is_instruction(text: str) -> bool:
    """Whether `text` tells the reader to do something."""
    if opens_with_action(text):
        return True
    lower = text.lower()
    if any(clause[1] in ACTIONS for clause in _CLAUSE_START.finditer(lower)):
        return True
    opening = _WORD.findall(lower[:120])
    if len(opening) > 2 and opening[0] in _SETTING:  # "In a large bowl whisk the eggs"
        return not ACTIONS.isdisjoint(opening[2:])
    return opens_with_unknown_verb(text)


def opens_with_unknown_verb(text: str) -> bool:
    """Whether the first word stands where only a verb would: "Spatchcock the hen"."""
    opening = _WORD.findall(text[:120].lower())
    if len(opening) < 3 or opening[0] in _NO_VERBS or _INFLECTION.search(opening[0]):
        return False
    return opening[1] in _AFTER_A_VERB


def is_command(sentence: str) -> bool:
    """Whether the main clause is an imperative. Surer than `is_instruction`, and misses more."""
    whole = sentence.lower()
    lower = whole if _LEAD_IN.match(whole) and ":" not in whole else _LABEL.sub("", whole, 1)
    clauses = [whole, lower, *_NEXT_CLAUSE.split(lower)[1:]]
    if _LEAD_IN.match(lower):
        clauses += lower.split(",")[1:]
        subject = _FINITE.search(lower, 0, 120)  # None in "In a large bowl whisk the eggs"
        starts = _AFTER_A_NOUN.finditer(lower, 0, subject.start() if subject else 120)
        clauses += [lower[word.start() :] for word in starts if word[0][:-1] in PLAIN_ACTIONS]
    return any(map(_opens_as_command, clauses))


def is_statement(sentence: str) -> bool:
    """Whether the main clause has a subject and a verb, as no imperative has."""
    lower = _ASIDE.sub("", sentence.lower())
    if _SUBJECT.match(lower):
        return True
    return bool(_FINITE.search(lower if _LEAD_IN.match(lower) else _SUBORDINATE.split(lower)[0]))


def is_advice(text: str) -> bool:
    """Whether `text` bears on the work without commanding: "The sauce can be frozen"."""
    lower = text.lower()
    return bool(_SURE_ADVICE.search(lower)) or any(
        map(_is_form_of_action, _HELPED_VERB.findall(lower))
    )


def is_finished(text: str) -> bool:
    """Whether `text` ends as a sentence does."""
    return text.rstrip("\"'”’)]*~ ").endswith((".", "!", "?", ":", "。", "！", "？"))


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
            has_end = rest.endswith((".", ".)", "!")) and any(map(str.islower, opening))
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


def _opens_as_command(clause: str) -> bool:
    if _ALWAYS_IMPERATIVE.match(clause):
        return True
    found = _IMPERATIVE.match(clause)
    if found is None or _HAS_SUBJECT.match(clause, found.end()):
        return False
    if found["verb"] in PLAIN_ACTIONS or found["prefix"] + found["verb"] in PLAIN_ACTIONS:
        return found["verb"] not in _IDLE_VERBS
    return found["verb"] in ACTIONS and is_finished(clause) and not is_statement(clause)


def _is_form_of_action(word: str) -> bool:
    stem = _INFLECTION.sub("", word)
    forms = {word, stem, stem + "e", stem[:-1]} - {"have", "do", "get", "find", "enjoy", "try"}
    return word in _IRREGULAR or not ACTIONS.isdisjoint(forms)
