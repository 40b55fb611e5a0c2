"""Lines of plain text to blocks: which line breaks end a step, and which are only wrapping."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from edgewise.core.vocabulary import ACTIONS, words
from edgewise.formats import numbering
from edgewise.formats.headings import heading_text, role_of
from edgewise.formats.wording import is_finished, opens_with_action

_RULE = re.compile(r"\s*[-=*_~#+.─═ ]{3,}")
_VERBATIM_MARK = re.compile(r"^ *:")
_DURATION = re.compile(r"(?i)\s*\d[\d /-]*(?:to \d+ )?(?:min|hour|hr|sec|deg)")
_UNFINISHED_AFTER = words("a an and at but for from in into of on or the then to until with your")
_NARROWEST_WRAP = 28


class Kind(Enum):
    """How a source marks a block."""

    PARAGRAPH = auto()
    BULLET = auto()
    NUMBERED = auto()
    HEADING = auto()


@dataclass(slots=True)
class Block:
    """A paragraph, list item or heading, without its marker. Headings of `level` 1 rank highest."""

    kind: Kind
    text: str
    line: int = 1
    level: int = 0


def blocks_of(lines: Sequence[str]) -> list[Block]:
    """The blocks of text that may be numbered, bulleted, hard-wrapped, or one step a line."""
    lines = ["" if _RULE.fullmatch(line) else line.rstrip() for line in lines]
    width = _wrap_width(lines)
    has_gaps = any(above and not below for above, below in pairwise(_trimmed(lines)[2:]))
    blocks: list[Block] = []
    is_headed = False  # By a number on a line of its own, which owns all lines up to a gap.
    number = item_indent = 0
    for index, line in enumerate(lines):
        text, above = line.strip(), lines[index - 1] if index else ""
        if not text:
            continue
        last = blocks[-1] if blocks else None
        label, bullet = numbering.label_of(line), numbering.bullet_of(line)
        is_wrapped = label is not None and _is_wrapped_number(label, number, above, width)
        if label and not is_wrapped:
            number, item_indent = numbering.number_in(label) or 0, _indent(line)
            blocks.append(Block(Kind.NUMBERED, line[label.end() :], index + 1))
            is_headed = not blocks[-1].text
        elif bullet:
            item_indent, is_headed = _indent(line), False
            blocks.append(Block(Kind.BULLET, line[bullet.end() :], index + 1))
        elif last and not last.text:  # "Step 1" stood on a line of its own.
            last.text = text
        elif last and (is_wrapped or (is_headed and above and not heading_text(text))):
            last.text += " " + text
        elif last and _continues(last, above, line, item_indent, width, has_gaps):
            last.text += text if _is_hyphenated(above, text) else " " + text
        else:
            blocks.append(Block(Kind.PARAGRAPH, text, index + 1))
            is_headed = False
    return [block for block in blocks if block.text]


def archive_paragraphs(lines: Sequence[str]) -> Iterator[str]:
    """The paragraphs of text that is known to be wrapped, as in Meal-Master."""
    width = max(60, min(76, max(map(len, lines), default=0)))
    paragraph: list[str] = []
    above = ""
    for line in lines:
        # 0x14 is the DOS pilcrow, and some editors mark the same with a tilde or a colon.
        is_last = line.endswith(("\x14", ".~"))
        line = line.replace("\x14", " ").rstrip("~ ")
        line = (_VERBATIM_MARK.sub("", line) if ":" in line[:4] else line).rstrip()
        line = "" if _RULE.fullmatch(line) or line.strip() == "." else line
        if paragraph and (not line or _breaks_paragraph(above, line, width)):
            yield " ".join(paragraph)
            paragraph = []
        if line:
            paragraph.append(line.strip())
        if is_last and paragraph and is_finished(line):
            yield " ".join(paragraph)
            paragraph = []
        above = line
    if paragraph:
        yield " ".join(paragraph)


def _breaks_paragraph(above: str, line: str, width: int) -> bool:
    if line.lstrip()[:1].islower() or _is_full(above, line, width - 12):
        return (
            is_finished(above) and _indent(line) > _indent(above) + 1 and line.strip()[0].isupper()
        )
    return is_finished(above) or not (_dangles(above) or _is_cut_at_amount(above, line))


def _is_cut_at_amount(above: str, line: str) -> bool:
    """Some importers start a new line at every number: "Chill for about / 2 hours."."""
    if not line.lstrip()[0].isdigit() or numbering.label_of(line):
        return False
    is_prose = is_finished(line) or ". " in line[12:] or _DURATION.match(line)
    return bool(is_prose) and any(map(str.islower, above)) and not above.istitle()


def _continues(
    last: Block, above: str, line: str, item_indent: int, width: int | None, has_gaps: bool
) -> bool:
    text = line.strip()
    if last.kind is not Kind.PARAGRAPH and _indent(line) > item_indent + 1:
        return not heading_text(text)
    if not above or (heading_text(last.text) and not text[0].islower()) or role_of(last.text):
        return False
    if (heading_text(text) or role_of(text)) and text[0].isupper() and not _dangles(above):
        return False
    if _runs_on(above, text):
        return True
    if width is None:
        return False
    return _is_full(above, line, width) or (has_gaps and is_finished(above))


def _wrap_width(lines: Sequence[str]) -> int | None:
    """The column at which the text was wrapped, if it was."""
    width = max(map(len, lines), default=0)
    is_punctuated = is_finished(next((line for line in reversed(lines) if line), ""))
    for above, line in pairwise(lines):
        if not line or len(above) < _NARROWEST_WRAP or is_finished(above):
            continue
        if numbering.label_of(line) or numbering.bullet_of(line):
            continue
        text = line.strip()
        is_cut = _runs_on(above, text) or (is_punctuated and not _opens_direction(text))
        if is_cut and _is_full(above, line, width):
            return width
    return None


def _runs_on(above: str, text: str) -> bool:
    """Whether the words alone show that a sentence goes on across the break."""
    if _is_hyphenated(above, text):
        return True
    if _dangles(above) and (above.endswith(",") or not _opens_direction(text) or text[0].islower()):
        return not (above.lstrip()[0].isdigit() and text[0].isdigit())
    if is_finished(above) or not text[0].islower() or len(above) < _NARROWEST_WRAP:
        return False
    return not _opens_direction(text) or is_finished(text) or not above.lstrip()[0].islower()


def _is_hyphenated(above: str, text: str) -> bool:
    is_suspended = text.startswith(("and ", "or ", "to "))  # "a two- or three-quart pan"
    return above[-2:-1].isalpha() and above.endswith("-") and text[0].islower() and not is_suspended


def _is_wrapped_number(label: re.Match[str], last: int, above: str, width: int | None) -> bool:
    """Tells "gas mark / 4. Then" from the fourth step."""
    number = numbering.number_in(label)
    if not above or is_finished(above) or label["step"] or number in (1, last + 1):
        return False
    if last == 0 and len(above) >= _NARROWEST_WRAP and opens_with_action(above):
        return True
    return _dangles(above) or (width is not None and _is_full(above, label.string, width))


def _dangles(line: str) -> bool:
    return line.endswith(",") or line.rpartition(" ")[2].lower() in _UNFINISHED_AFTER


def _opens_direction(text: str) -> bool:
    return text.split()[0].lower().rstrip(",.") in ACTIONS


def _is_full(above: str, line: str, width: int) -> bool:
    """Whether the first word of `line` would hardly have fitted on the line `above`."""
    return len(above) + 1 + len(line.split(maxsplit=1)[0]) > 0.85 * width


def _indent(line: str) -> int:
    expanded = line.expandtabs(4)
    return len(expanded) - len(expanded.lstrip())


def _trimmed(lines: Sequence[str]) -> Sequence[str]:
    filled = [index for index, line in enumerate(lines) if line]
    return lines[filled[0] : filled[-1] + 1] if filled else ()
