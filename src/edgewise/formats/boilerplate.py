"""Credits, yields and nutrition: what stands among directions without being one."""

import re

from edgewise.core.splitter import sentences
from edgewise.core.vocabulary import mentions, words
from edgewise.formats.wording import (
    embedded_instruction,
    is_command,
    is_instruction,
    opens_with_action,
)

_NUMBER = r"""(?: \d | [¼½¾] | (?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen
    |sixteen|eighteen|twenty|thirty|forty|fifty|a\ dozen|enough)\b )"""
_ROUGHLY = r"""(?:
    (?:about|approx\w*\.?|around|roughly|up\ to|from|at\ least|abt\.?|a\ generous)\s* )?"""

_CREDIT = r"""
    (?:original\ |recipe\ )? (?:sources?|origin|author|credits?|contributor) \s*:
  | (?:recipe|typos|typed|text|mm|photo\w*|styling) \s+ (?:by|from|courtesy)\b
  | (?:re-?)? (?:posted|typed|formatted|submitted|contributed|shared|converted|downloaded|uploaded
                |scanned|entered|archived|translated|printed|published|adapted|excerpted|mm'?ed)
    (?: \ (?:and|&|for|with|into)\ \w+ | \ in(?:\ for\ you)? )?
    (?: \s+(?:by|from|courtesy)\b | \s*: | \ with\ permission
      | \ to\ (?:the\ echo|\S+\ (?:digest|list|recipes)) )
  | originally\ (?:published|posted|appeared|from)\b | typed\ for\ you | brought\ to\ you
  | (?:electronic\ format\ )? courtesy\ of
  | from\ the\ (?:\w+\ )? (?:collection|files|kitchen)\ of
  | copyright\b | ©
"""
_NUTRITION = r"""
    nutri(?:tion|ent)\w*\ * (?:info\w*|analysis|facts|values?|data|per\b|:|\()
  | (?:(?:food\ )?exchanges?\ |calories\ |amount\ )? per\ (?:[\w/-]+\ ){0,2}?
    (?:serving|portion|slice|cookie|cup|tablespoon|muffin|piece)\b \s* (?:\([^()]{0,40}\)\s*)? [:=]
  | (?:(?:food|diabetic)\ )? exchanges?\s*: | calories\s*: | fat\ grams\ per | exchanges?;
"""
_YIELD = rf"""
    (?:(?:this|the|each)\ (?:recipe\ )?|recipe\ |it\ )?
    (?:makes|serves|yields?|will\ serve|(?:will|should)\ (?:make|yield))
    [\s:-]* {_ROUGHLY} \(? {_NUMBER}
  | (?:yields?|(?:number\ of\ )?servings|serves|makes|serving\ size) \s*:
  | (?:make|fills)\ {_ROUGHLY} \d[\w\ /-]{{0,16}}\ (?:servings|cups|dozen|quarts?|pints?)\b
    (?=\W*$|\ \()
  | makes \W*$ | makes\ (?:about\ an?|between|(?:the\ )?equivalent|\w+\ for\ \d+)\b
"""
_OTHER_OPENINGS = rf"""
    from\s*: | from\ (?:the\ |an?\ )? (?-i:["_*]|[A-Z]\w*[ .'][ A-Zs])
  | by:?\ (?-i:[A-Z][a-z]+\ [A-Z]) | source\b (?!\ (?:the|an?|some)\b)
  | (?:posted|typed|formatted|submitted|contributed|reprinted|reformatted|courtesy|isbn)\b
  | (?:date|subject|subj|newsgroups?|message-id|msg\#|refer\#|to|cc) \s*:
  | (?:rating\ )? (?:difficulty|precision|categories|rating|story|history) \s*:
  | (?:estimated\ )? cost\ per\b | (?:an?\ )? (?:good|excellent)\ source\ of\b
  | (?:(?:prep\w*\.?|cook\w*|total|work|active|baking|approx\w*\.?|and)\ )+ time\s*[:=]
  | (?:time|prep)\s*:\ ?\d
  | (?:this|these)\ (?:recipes?\ |one\ )? (?:comes?|came|is|was|are)\ (?:\w+ed\ )? from\b
  | (?:taken|copied|modified)\ from\b
  | (?:original\ )? recipe\ (?:adapted|created|developed|submitted)\b
  | (?:each|one|1|per)\ (?:[\w/-]+\ ){{0,2}}? (?:serving|portion)\b \s*
    (?:[:=(]|provides|contains|has|equals|\d)
  | (?:total\ )? calories\ per\b | (?:approx\w*\.?|about)\ \d+\ k?cal
  | {_ROUGHLY} (?:\d+|{_NUMBER}) (?:\s*(?:-|to|or)\s*\d+)? \s+ (?:[\w-]+\ |\([^()]{{1,20}}\)\ )?
    (?:servings?|portions) \W*$
  | (?:servings?|serve) \s+\d+ \W*$
  | (?:https?://|www\.)\S+$ | \S+@\w\S*\.\w+\W*$
"""
_FLAGS = re.IGNORECASE | re.VERBOSE
_OPENING = re.compile(
    rf"[\W_]{{0,12}}(?:{_CREDIT}|{_NUTRITION}|{_YIELD}|{_OTHER_OPENINGS})", _FLAGS
)
_YIELD_OPENING = re.compile(rf"\W{{0,4}}(?:{_YIELD})", _FLAGS)
# Inside a sentence, only a capital or a bracket shows that something new has begun.
_INSIDE = re.compile(
    rf"""(?<=[\s.)]) (?:[(\[]|(?-i:(?=[A-Z©]))) (?<!which\ ) (?<!that\ )
         (?:{_CREDIT}|{_NUTRITION}|{_YIELD}|from\s*:)""",
    _FLAGS,
)
_NUTRIENT = r"""(?: k?cal(?:ories?|s)? | kj | prot?(?:ein)? | carbo?(?:hydrates?|s)?
    | cho(?:l|lest\w+)? | sod(?:ium)? | fib(?:er|re) | (?:sat\w*\.?\ |total\ )?fat | potassium
    | calcium | exchanges? )"""
_NUTRIENT_AMOUNT = re.compile(
    rf"""\d\s? (?:(?:m?g|gm|grams?|%)\.?\s*(?:of\ )?)? {_NUTRIENT}\b
       | \b{_NUTRIENT}\b \.? \s*[:=-]?\s* \d""",
    _FLAGS,
)
# Boilerplate without a colon has one of these words, so most steps need no closer look.
_NUTRIENT_CUES = words("""
    cal cals kcal kcals calorie calories kj pro prot protein carb carbs carbo carbohydrate
    carbohydrates chol cholesterol sod sodium fiber fibre exchange exchanges
""")
_CUES = _NUTRIENT_CUES | words("""
    cost serves servings portions makes fills yield yields source isbn www http https copyright
    courtesy recipe typos typed posted reposted formatted reformatted submitted contributed shared
    converted brought downloaded uploaded scanned entered archived translated printed reprinted
    published adapted excerpted mm mmed photo photos photograph photographs photography styling
    nutrition nutritional collection files
""")
_CASED_CUES = (
    ":",
    "@",
    "©",
    "From ",
    "FROM ",
    "By ",
    "is from",
    "me from",
    "mes from",
    " serving ",
    "ould make",
    "Make ",
    "ill make",
    "ill serve",
)
_WORD = re.compile(r"[^\W\d_][\w'’]*")
_IN_NAMES = words("a and by for from in of the to with")
_MEASURE = re.compile(r"(?<!\d)\d{1,3}(?!\d)")
_REFERS_BACK = re.compile(r"(?i)\b(?:them|each)\b")
_THEN_DO = re.compile(r"(?:[;,]|\s-+)\s+(?:so\s+|and\s+)?(?=[a-z])")


def is_boilerplate(sentence: str) -> bool:
    """Whether a sentence opens as a credit, a yield or nutrition does."""
    if _OPENING.match(sentence):
        return True
    if not mentions(sentence, _NUTRIENT_CUES):
        return False
    amounts = _NUTRIENT_AMOUNT.findall(sentence)
    has_calories = any("cal" in amount.lower() for amount in amounts)
    return (len(amounts) > 1 or has_calories) and not opens_with_action(sentence)


def without_boilerplate(paragraph: str) -> str:
    """`paragraph` less its credits, yields and nutrition."""
    if not _has_cue(paragraph):
        return paragraph
    original = sentences(paragraph)
    kept: list[str] = []
    in_credit = False  # Titles, names and addresses run on over many full stops.
    for sentence, following in zip(original, [*original[1:], ""], strict=False):
        if not in_credit and (
            not _has_cue(sentence) or (kept and _sizes_portions(sentence, following))
        ):
            kept.append(sentence)
        elif is_boilerplate(sentence) or (in_credit and not _is_plain_direction(sentence)):
            rescued = embedded_instruction(sentence) or _direction_after_yield(sentence)
            kept += [_before_boilerplate(rescued)] if rescued else []
            in_credit = not rescued and (in_credit or not _YIELD_OPENING.match(sentence))
        else:
            kept.append(_before_boilerplate(sentence))
            in_credit = kept[-1] != sentence
    return paragraph if kept == original else " ".join(filter(None, kept))


def is_byline(text: str) -> bool:
    """Whether `text` is only the name of a kitchen, a book or its author."""
    named = [word for word in _WORD.findall(text[:200]) if word not in _IN_NAMES]
    is_name = len(named) > 1 and all(word[0].isupper() for word in named) and not text.isupper()
    return is_name and not is_command(text) and not _MEASURE.search(text)


def _has_cue(text: str) -> bool:
    return mentions(text, _CUES) or any(cue in text for cue in _CASED_CUES)


def _before_boilerplate(sentence: str) -> str:
    found = _INSIDE.search(sentence)
    if found is None:
        return sentence
    before = sentence[: found.start()].rstrip(" -~*,;")
    if before.endswith(":") and " " not in before:  # "Note: Adapted from"
        return ""
    if found[0].startswith("(") and (closing := sentence.find(")", found.end())) > 0:
        after = sentence[closing + 1 :]
        return sentence if re.search(r"\w", after) else before + after
    return before


def _sizes_portions(sentence: str, following: str) -> bool:
    """A yield in the midst of the work says how to divide it: "Makes 12. Set them on a tray."."""
    if not (_YIELD_OPENING.match(sentence) and opens_with_action(following)):
        return False
    return bool(_REFERS_BACK.search(following))


def _direction_after_yield(sentence: str) -> str:
    """The end of "Serves 4; garnish with mint."."""
    if _YIELD_OPENING.match(sentence):
        for pause in _THEN_DO.finditer(sentence):
            if opens_with_action(rest := sentence[pause.end() :]) and rest[0].isalpha():
                return rest
    return ""


def _is_plain_direction(sentence: str) -> bool:
    """Stricter than `is_instruction`, which "Cook Books, 1990." would pass."""
    tokens = sentence.split()
    if sentence.isupper():
        return opens_with_action(sentence) and sentence.endswith(".")
    capitals = sum(token[0].isupper() for token in tokens[1:])
    is_personal = re.search(r"@|\b(?:I|me|my|recipes?|copyright)\b", sentence)
    return capitals <= len(tokens) // 4 and not is_personal and is_instruction(sentence)
