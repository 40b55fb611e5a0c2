"""What the people who typed up an archive left around the directions.

Structured sources mark their steps, so these rules are for Meal-Master's free text alone.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, filterfalse

from edgewise.core.splitter import sentences
from edgewise.core.vocabulary import mentions, words
from edgewise.formats import numbering
from edgewise.formats.boilerplate import without_boilerplate
from edgewise.formats.directions import Heading, Passage, paragraph_passages, tidy
from edgewise.formats.headings import Role, heading_text, role_of
from edgewise.formats.wording import (
    embedded_instruction,
    is_advice,
    is_command,
    is_finished,
    is_instruction,
    is_statement,
    opens_with_action,
    opens_with_unknown_verb,
)

_RULE = re.compile(r"[-=*~+_#^─═](?:[-=*~+_#^─═]{3,}|(?: [-=*~]){3,})")
_SIGNATURE_WORDS = words("""
    bbs cookbook cookbooks cookfdn copyright copyrighted digest http https isbn magazine mastercook
    mcrecipe mealmaster mmconv slmr permission prodigy www
""")
# Addresses, show numbers, versions, Prodigy ids, dates and years.
_SIGNATURE_MARKS = re.compile(
    r"""[@#0-9] (?: (?<=\w@)\w | (?<=SHOW\ \#) | (?<=[vV]\d)\.\d | (?<=\b[A-Z]{4}\d)\d[A-F]\b
                | (?<=\d)[/-]\d\d?[/-](?:19)?[89]\d\b | (?<=\b1)9\d\d\b )""",
    re.VERBOSE,
)
_SIGN_OFF = re.compile(
    r"""\W* (?: enjoy(?:\ it)? (?:\W*$|\W+(?-i:[A-Z])) | bon.app[eé]tit | good\ luck | have\ fun
              | happy\ \w+ing | yum+y?\W*$ | (?:i\ )?hope\ (?:you|this|that|it\ helps)
              | let\ me\ know | thanks?\b | cheers | regards | that'?s\ (?:it|all)\W*$ )""",
    re.IGNORECASE | re.VERBOSE,
)
_AMOUNT = re.compile(r"\W{0,2}(?:[\d¼½¾]|(?:ds|pn|x) )")
_PERSONAL = re.compile(
    r"\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur|[Ss]he|[Hh]e|her|his|[Rr]ecipes?|favou?rites?)\b"
)
_STORY = re.compile(r"(?i)\b(?:recipes?|favou?rites?|was|were|years)\b")
_PRAISE = re.compile(
    r"(?i)^\W*(?:this|these|it|they|an?|here|from|according)\b"
    r"|\b(?:delicious|tradition|popular|wonderful|tasty|excellent)"
)
_NARRATIVE = re.compile(
    r"(?i)\W*(?:notes?\W+)?(?:i|we|my|our|she|he|they|this (?:is|was)|these are|here)\b"
)
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|MY|[Ww]e|[Oo]ur)\b")
_PROSE = re.compile(r"^\W*\w+,? (?:[a-z]+ ){2}")
_LABEL = re.compile(r"^(?:DIRECTIONS|INSTRUCTIONS|Directions)[\s;:-]+(?=[A-Z])")
_ENGLISH = re.compile(r"(?i)\b(?:the|is|are|this|these|it|of|and|to|i|you|very|for|with|from)\b")
_PLAIN_COMMAND = re.compile(r"(?!Enjoy|Have|Do )[A-Z][a-z]+ (?:the|in|into|with|for|at) [a-z\d]")
_AND = re.compile(r"(?i)(?:,| and| &) (?=\w+ (?!is|are|of|and))")
_FOOTNOTE = re.compile(r"\*{1,3}(?!\*)\s*(?=[^*]{3})")
_PREPARED = re.compile(r"^[^*]* (?:should|must) be (?:\w+ly )?(?:\w+ed|cut)\b[^*]*$")
_BINDING = re.compile(r"(?i)\b(?:should|must|can|may|needs?|if|then|first|until)\b|\d")
_QUANTITY = re.compile(r"(?i)\d (?:c|cups?|t|tb\w*|ts\w*|lbs?|oz|sm|md|lg|pkg)\b")
_NAMED_LIKE_A_VERB = re.compile(r"(?:Pat|Dot|Chip|Brown) (?!Dry|Well)[A-Z][a-z]+")
_PART_WITH_LIST = re.compile(r"[A-Z]{4}:? [\d/ ]+ ?[a-z]")
_MEASURED = re.compile(r"(?i)\d\s?(?:min|hour|hr|deg|°)|\buntil\b|, then\b")


def without_chatter(passages: Sequence[Passage], title: str) -> list[Passage]:
    """The passages less signatures, stories, repeated titles and stray lists of ingredients.

    Between the first command and the last, nearly everything is a direction. Outside them, a
    sentence must earn its place.
    """
    cleaned = list(_outside_notes(_cleaned(passages, tidy(title).lower())))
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
            kept += [] if _is_headnote(sentences(passage)[0]) else [passage]
        elif index < last:
            kept += [] if all(map(_is_aside, sentences(passage))) else [passage]
        else:
            kept += _advice_in(passage)
    return kept


def _outside_notes(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Under a heading such as "NOTES", only a paragraph that commands, and does not chat, stays."""
    in_notes = False
    for passage in passages:
        if isinstance(passage, Heading):
            in_notes = role_of(passage.title or "") is Role.OTHER
        elif in_notes:
            parts = sentences(passage)
            if not any(map(is_command, parts[:1] if _PERSONAL.search(passage) else parts)):
                continue
        yield passage


def _cleaned(passages: Sequence[Passage], title: str) -> Iterator[Passage]:
    for passage in _without_footnotes(_rejoined(passages)):
        if isinstance(passage, Heading):
            yield passage
            continue
        for piece in numbering.split_numbered(passage):
            if heading := heading_text(piece):
                yield Heading(heading)
                continue
            text = numbering.without_marker(
                _RULE.sub("", piece).replace("  ", " ").strip().lstrip(":=~.-_ ")
            )
            text = _without_title(without_boilerplate(_LABEL.sub("", text)), title)
            if _AMOUNT.match(text) or _is_signed(text) or _SIGN_OFF.match(text):
                text = " ".join(filter(None, map(_direction_in, sentences(text))))
            if not opens_with_action(text) or _PART_WITH_LIST.search(text):
                text = _without_lists(text)
            text, full_stop, tail = text.rpartition(". ")
            if text and tail.endswith(":") and (heading := heading_text(tail)):
                yield from (text + ".", Heading(heading))
            elif any(map(str.isalpha, tail)) or text:
                yield text + full_stop + tail


def _without_footnotes(passages: Sequence[Passage]) -> Iterator[Passage]:
    """Starred notes at the top finish lines of the ingredients: "* or two scallions"."""
    for index, passage in enumerate(passages):
        if not (isinstance(passage, str) and _FOOTNOTE.match(passage)):
            yield from passages[index:]
            return
        parts = sentences(passage.lstrip("* "))
        for start, part in enumerate(parts):
            is_work = _PREPARED.search(part) or (part[0].isupper() and is_command(part))
            if opening := part if is_work else embedded_instruction(part):
                yield " ".join([opening, *parts[start + 1 :]])
                break


def _rejoined(passages: Sequence[Passage]) -> list[Passage]:
    """Mend sentences that a stray blank line cut in two."""
    whole: list[Passage] = []
    for passage in passages:
        passage = tidy(passage) if isinstance(passage, str) else passage
        above = whole[-1] if whole else None
        is_cut = isinstance(above, str) and len(above) > 50 and not is_finished(above)
        if is_cut and isinstance(passage, str) and passage[:1].islower():
            whole[-1] = f"{above} {passage}"
        else:
            whole.append(passage)
    return whole


def _without_lists(paragraph: str) -> str:
    """Less the ingredients that run into a command: "ICING 1 c sugar 2 tb milk Sift the sugar."."""
    if len(_QUANTITY.findall(paragraph)) < 2:
        return paragraph
    kept = []
    for sentence in sentences(paragraph):
        command = "" if opens_with_action(sentence) else embedded_instruction(sentence)
        before = sentence.removesuffix(command) if command else ""
        is_list = len(_QUANTITY.findall(before)) > 1 and not is_command(before)
        kept.append(command if is_list else sentence)
    return " ".join(kept)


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
    is_list = _AMOUNT.match(sentence) and not (
        is_finished(sentence) and (is_advice(sentence) or is_instruction(sentence))
    )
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
    if opens_with_action(paragraph) and not is_statement(paragraph[:40]):
        return paragraph
    parts = sentences(paragraph)
    start = next((index for index, part in enumerate(parts) if _commands(part)), 0)
    is_introduction = start and _is_headnote(parts[0])
    opening = filterfalse(_is_headnote if is_introduction else _is_aside, parts[:start])
    command = parts[start] if is_command(parts[start]) else embedded_instruction(parts[start])
    return " ".join([*opening, command or parts[start], *parts[start + 1 :]])


def _without_afterword(paragraph: str) -> str:
    first, *trailing = sentences(paragraph)
    if not trailing or not _is_afterword(trailing[-1]):
        return paragraph
    return " ".join([first, *reversed(list(dropwhile(_is_afterword, reversed(trailing))))])


def _advice_in(afterword: str) -> list[str]:
    """What is of use in a closing paragraph, unless that is lost in talk."""
    parts = sentences(afterword)
    advice = list(filterfalse(_is_afterword, parts))
    return [" ".join(advice)] if 2 * len(advice) >= len(parts) else []


def _is_order(text: str) -> bool:
    """Whether a sentence of `text` commands, rather than tells what its writer did."""
    if opens_with_action(text) and _commands(text[:80]):
        return True
    if len(text) < 40 and _is_name(text):  # "Mrs. J. Cook"
        return False
    is_talk = _PERSONAL.search(text) or _PRAISE.match(text)
    return any(_commands(part) for part in sentences(text) if not is_talk or _surely_commands(part))


def _surely_commands(sentence: str) -> bool:
    if _NARRATIVE.match(sentence):
        return is_command(sentence.partition(":")[2]) or (
            _is_told_work(sentence) and is_command(sentence)
        )
    return is_command(sentence) or is_command(embedded_instruction(sentence))


def _commands(sentence: str) -> bool:
    if _PLAIN_COMMAND.match(sentence) and opens_with_action(sentence):
        return True
    if _is_name(sentence) or _SIGN_OFF.match(sentence):
        return False
    if _surely_commands(sentence):
        return True
    if is_statement(sentence) or _PRAISE.match(sentence):
        return False
    is_whole = is_finished(sentence) and not sentence[0].islower()
    return is_whole and (opens_with_unknown_verb(sentence) or _has_second_command(sentence))


def _has_second_command(sentence: str) -> bool:
    """A later verb gives away a first one that is rare or mistyped: "Sauate and drain."."""
    return any(map(opens_with_action, _AND.split(sentence)[1:])) and not sentence.istitle()


def _is_headnote(sentence: str) -> bool:
    """Before the first command, what describes the dish is an introduction."""
    if _PERSONAL.search(sentence) or _PRAISE.match(sentence) or sentence.startswith('"'):
        return not _is_told_work(sentence)
    is_binding = is_finished(sentence) and _BINDING.search(sentence) and is_advice(sentence)
    return not (is_binding or _is_plain(sentence))


def _is_afterword(sentence: str) -> bool:
    """After the last command, advice stays, but not what the writer did or felt."""
    if _commands(sentence):
        return False
    if _SIGN_OFF.match(sentence) or _FIRST_PERSON.search(sentence) or _STORY.search(sentence):
        return not _is_told_work(sentence)
    return not is_advice(sentence) and not _is_plain(sentence)


def _is_aside(sentence: str) -> bool:
    """Among the commands, only reminiscence and stray ingredients are out of place."""
    if is_advice(sentence) and not _STORY.search(sentence):
        return False
    is_list = len(_QUANTITY.findall(sentence)) > 1 and not _has_second_command(sentence)
    is_whole = is_finished(sentence) or opens_with_action(sentence) or len(sentence.split()) > 8
    is_whole = opens_with_unknown_verb(sentence) or (is_whole and not is_list)
    return bool(_PERSONAL.search(sentence)) or not is_whole


def _is_told_work(sentence: str) -> bool:
    """A step in the first person: "Then I bake it for 20 minutes."."""
    return bool(_MEASURED.search(sentence)) and is_advice(sentence) and not _STORY.search(sentence)


def _is_plain(sentence: str) -> bool:
    """A whole sentence that neither states nor praises may be a command with an unknown verb."""
    is_other = is_statement(sentence) or _PRAISE.search(sentence) or _is_name(sentence)
    return sentence.endswith((".", ".)")) and len(sentence.split()) > 3 and not is_other


def _is_told_recipe(text: str) -> bool:
    return not _is_name(text) and (is_advice(text) or (is_finished(text) and not _is_chat(text)))


def _is_chat(text: str) -> bool:
    """English that is known not to be work. Other languages get the benefit of the doubt."""
    return bool(_PERSONAL.search(text)) or len(_ENGLISH.findall(text)) > len(text.split()) // 12


def _is_name(text: str) -> bool:
    """Whether `text` is a name or a title, and not a sentence."""
    if text.endswith(".") and opens_with_action(text):
        return False
    if _NAMED_LIKE_A_VERB.fullmatch(text):
        return True
    if text.isalpha() and not opens_with_action(text):
        return True
    tokens = [token for token in text[:200].split() if token[0].isalpha()]
    if text.isupper():
        is_sentence = is_finished(text) and len(tokens) > 3
        return not (
            is_sentence or opens_with_action(text) or (len(tokens) > 6 and is_instruction(text))
        )
    if opens_with_action(text) and (len(tokens) < 3 or tokens[1].islower()):
        return False
    capitals = sum(token[0].isupper() for token in tokens)
    is_fragment = len(tokens) <= 3 and not is_finished(text) and not is_instruction(text)
    return is_fragment or (
        capitals > 0.6 * len(tokens) and not (len(tokens) > 6 and is_instruction(text))
    )
