"""What the people who typed up an archive left around the directions.

Structured sources mark their steps, so these rules are for Meal-Master's free text alone.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile

from edgewise.core.splitter import sentences
from edgewise.core.vocabulary import mentions, words
from edgewise.formats import numbering
from edgewise.formats.boilerplate import without_boilerplate
from edgewise.formats.directions import Heading, Passage, paragraph_passages, tidy
from edgewise.formats.headings import heading_text
from edgewise.formats.wording import (
    embedded_instruction,
    is_advice,
    is_instruction,
    opens_with_action,
)

_RULE = re.compile(r"[-=*~+_#^─═](?:[-=*~+_#^─═]{3,}|(?: [-=*~]){3,})")
_SIGNATURE_WORDS = words("""
    bbs cookbook cookbooks cookfdn copyright copyrighted digest http https isbn magazine mastercook
    mealmaster mmconv permission prodigy www
""")
# Addresses, show numbers, versions, Prodigy ids, dates and years.
_SIGNATURE_MARKS = re.compile(
    r"""[@#0-9] (?: (?<=@)\w | (?<=SHOW\ \#) | (?<=[vV]\d)\.\d | (?<=\b[A-Z]{4}\d)\d[A-F]\b
                | (?<=\d)[/-]\d\d?[/-](?:19)?[89]\d\b | (?<=\b1)9\d\d\b )""",
    re.VERBOSE,
)
_SIGN_OFF = re.compile(
    r"""(?ix)\W*(?:enjoy(?:\ it)?(?:\W*$|\W+(?-i:[A-Z]))|bon\ app[eé]tit|good\ luck|have\ fun|happy\ \w+ing|yum+y?\W*$
    |(?:i\ )?hope\ (?:you|this|that|it\ helps)|let\ me\ know|thanks?\b|cheers|regards|that's\ (?:it|all)\W*$)"""
)
_AMOUNT = re.compile(r"\W{0,2}(?:[\d¼½¾]|(?:ds|pn|x) )")
_PERSONAL = re.compile(
    r"\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur|[Ss]he|[Hh]e|her|his|[Rr]ecipes?|favou?rites?)\b"
)
_STORY = re.compile(r"(?i)\b(?:recipes?|favou?rites?|was|were|years)\b")
_PRAISE = re.compile(r"(?i)^\W*(?:this|these|it|they|an?|here)\b|\b(?:delicious|tradition|popular)")
_NARRATIVE = re.compile(
    r"(?i)\W*(?:notes?\W+)?(?:i|we|my|our|she|he|they|this (?:is|was)|these are|here)\b"
)
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|MY|[Ww]e|[Oo]ur)\b")
_PROSE = re.compile(r"^\W*\w+,? (?:[a-z]+ ){2}")
_LABEL = re.compile(r"^(?:DIRECTIONS|INSTRUCTIONS|Directions)[\s;:-]+(?=[A-Z])")
_ENGLISH = re.compile(r"(?i)\b(?:the|is|are|this|these|it|of|and|to|i|you|very|for|with|from)\b")
_CLOSED = (".", "!", "?", ".)", '."', ":")


def without_chatter(passages: Sequence[Passage], title: str) -> list[Passage]:
    """The passages less signatures, stories, repeated titles and stray lists of ingredients."""
    cleaned = list(_cleaned(passages, tidy(title).lower()))
    texts = {index: text for index, text in enumerate(cleaned) if isinstance(text, str)}
    orders = {index for index, text in texts.items() if _is_order(text)}
    if not orders:  # Told as a story, perhaps, or in another language.
        return [text for text in texts.values() if _is_told_recipe(text)]
    first, last = min(orders), max(orders)
    kept: list[Passage] = []
    for index, passage in enumerate(cleaned):
        if isinstance(passage, Heading):
            kept.append(passage)
        elif index in orders:
            text = _without_headnote(passage) if index == first else passage
            kept += paragraph_passages(_without_afterword(text) if index == last else text)
        elif _is_name(passage):
            is_heading = index + 1 in orders and index > first and len(passage.split()) <= 4
            kept += [Heading(passage)] if is_heading and passage[-1].isalpha() else []
        elif index < first:
            kept += [] if _is_headnote(passage) else [passage]
        elif index < last:
            kept += [passage] if _is_work(passage) or not _PERSONAL.search(passage) else []
        elif not _is_afterword(passage):
            kept.append(passage)
    return kept


def _cleaned(passages: Sequence[Passage], title: str) -> Iterator[Passage]:
    for passage in _rejoined(passages):
        if isinstance(passage, Heading):
            yield passage
            continue
        for piece in numbering.split_numbered(passage):
            if heading := heading_text(piece):
                yield Heading(heading)
                continue
            text = numbering.without_marker(
                _RULE.sub("", piece).replace("  ", " ").strip().lstrip(":=~. ")
            )
            text = _without_title(without_boilerplate(_LABEL.sub("", text)), title)
            if _AMOUNT.match(text) or _is_signed(text) or _SIGN_OFF.match(text):
                text = " ".join(filter(None, map(_direction_in, sentences(text))))
            text, full_stop, tail = text.rpartition(". ")
            if text and tail.endswith(":") and (heading := heading_text(tail)):
                yield from (text + ".", Heading(heading))
            elif tail:
                yield text + full_stop + tail


def _rejoined(passages: Sequence[Passage]) -> list[Passage]:
    """Mend sentences that a stray blank line cut in two."""
    whole: list[Passage] = []
    for passage in passages:
        passage = tidy(passage) if isinstance(passage, str) else passage
        above = whole[-1] if whole else None
        is_cut = isinstance(above, str) and len(above) > 50 and not above.endswith(_CLOSED)
        if is_cut and isinstance(passage, str) and passage[:1].islower():
            whole[-1] = f"{above} {passage}"
        else:
            whole.append(passage)
    return whole


def _without_title(text: str, title: str) -> str:
    lower = text.lower()
    if not title or lower == title:
        return "" if title else text
    if lower.startswith(title + " ") and text[len(title) + 1 :][:2].istitle():
        return text[len(title) + 1 :] if not text.istitle() else text
    is_appended = lower.endswith(" " + title) and text[-len(title) :].isupper() > text.isupper()
    return text[: -len(title) - 1] if is_appended else text


def _is_signed(text: str) -> bool:
    return mentions(text, _SIGNATURE_WORDS) or bool(_SIGNATURE_MARKS.search(text))


def _direction_in(sentence: str) -> str:
    """The sentence, less any signature or list of ingredients that it is or starts with."""
    if _SIGN_OFF.match(sentence):
        return ""
    is_list = _AMOUNT.match(sentence) and not (sentence.endswith(_CLOSED) and _is_work(sentence))
    is_signature = _is_signed(sentence) and not (
        is_instruction(sentence)
        and _PROSE.search(sentence)
        and not _is_name(sentence)
        and "@" not in sentence
    )
    if is_list or is_signature:
        return embedded_instruction(sentence)
    return (_AMOUNT.match(sentence) and embedded_instruction(sentence)) or sentence


def _without_headnote(paragraph: str) -> str:
    if opens_with_action(paragraph):
        return paragraph
    *leading, last = sentences(paragraph)
    return " ".join([*dropwhile(_is_headnote, leading), last])


def _without_afterword(paragraph: str) -> str:
    def is_farewell(sentence: str) -> bool:
        is_remark = _PERSONAL.search(sentence) or _PRAISE.search(sentence)
        return bool(
            _SIGN_OFF.match(sentence)
            or _is_name(sentence)
            or (is_remark and _is_afterword(sentence))
        )

    if not is_farewell(paragraph.rpartition(". ")[2]):
        return paragraph
    first, *trailing = sentences(paragraph)
    return " ".join([first, *reversed(list(dropwhile(is_farewell, reversed(trailing))))])


def _is_order(text: str) -> bool:
    """Whether a sentence of `text` commands, rather than tells what its writer did."""
    if opens_with_action(text):
        return not _is_name(text)
    parts = (part for part in sentences(text) if not _NARRATIVE.match(part))
    return any(map(is_instruction, parts)) and not _is_name(text)


def _is_work(text: str) -> bool:
    return _is_order(text) or (is_advice(text) and not _STORY.search(text) and not _is_name(text))


def _is_headnote(text: str) -> bool:
    """Before the first instruction, what describes the dish is an introduction."""
    if _is_order(text):
        return False
    return _is_name(text) or (_is_chat(text) and (not _is_work(text) or bool(_PRAISE.search(text))))


def _is_afterword(text: str) -> bool:
    """After the last instruction, advice stays, but not what the writer did or felt."""
    if _is_order(text):
        return False
    return bool(_FIRST_PERSON.search(text)) or (_is_chat(text) and not _is_work(text))


def _is_told_recipe(text: str) -> bool:
    return not _is_name(text) and (
        is_advice(text) or (text.endswith(_CLOSED) and not _is_chat(text))
    )


def _is_chat(text: str) -> bool:
    """English that is known not to be work. Other languages get the benefit of the doubt."""
    return bool(_PERSONAL.search(text)) or len(_ENGLISH.findall(text)) > len(text.split()) // 12


def _is_name(text: str) -> bool:
    """Whether `text` is a name or a title, and not a sentence."""
    if text.endswith(".") and opens_with_action(text):
        return False
    tokens = [token for token in text[:200].split() if token[0].isalpha()]
    if text.isupper():
        is_sentence = text.endswith(_CLOSED) and len(tokens) > 3
        return not (
            is_sentence or opens_with_action(text) or (len(tokens) > 6 and is_instruction(text))
        )
    if opens_with_action(text) and (len(tokens) < 3 or tokens[1].islower()):
        return False
    capitals = sum(token[0].isupper() for token in tokens)
    is_fragment = len(tokens) <= 3 and not text.endswith(_CLOSED) and not is_instruction(text)
    return is_fragment or (
        capitals > 0.6 * len(tokens) and not (len(tokens) > 6 and is_instruction(text))
    )
