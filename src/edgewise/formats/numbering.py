"""Step numbers and bullets: they say where a step starts, and are then thrown away."""

import re
from collections.abc import Sequence

_NUMBER_WORD = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_LABEL = re.compile(
    rf"""\s*+(?:
        [(\[*]{{0,2}} step \s*\#?\s* (?P<step>\d{{1,4}}|{_NUMBER_WORD})\b
            (?:\s(?:of\s|/\s)\d+|/\d+)?
            (?: \s*[.:)\]*–—-]++ | \s*$ | (?=\s+(?-i:[A-Z])) )
      | \d{{1,2}}(?:\.\d{{1,2}})+ (?:[.)](?=\s) | (?=\s+(?-i:[A-Z][a-z]+\s)(?<!ups\s)(?<!sp\s)))
      | [(\[\#]? (?P<number>\d{{1,4}}) [a-h]?
            (?: \.\) | \.-? (?![\d.]) | \s?[)\]>] | :(?!\d) | \s[.–—-](?=\s+\D)
              | -+(?=\s*(?-i:[A-Z][a-z])) )
      | \#\d{{1,3}}(?=\s)
      | \(?(?-i:[a-h]|[ivx]{{2,4}})\)(?=\s) | (?-i:[a-hA-H]|[IVX]{{1,4}})[.)](?=\s+(?-i:[A-Z]))
      | [①-⑳❶-❿] | \d\ufe0f?\u20e3
    )\s*""",
    re.IGNORECASE | re.VERBOSE,
)
_BULLET = re.compile(
    r"\s*+(?:[-*+–—>]\s+(?:\[[ xX]\]\s+)?|\[[ xX]\]\s+|"
    r"[•·▪▫■□▢◦‣●○☐✓➢►\uf0b7]\s*|[-*](?=[A-Za-z]))"
)
_BARE_NUMBER = re.compile(r"(\d{1,3})\s+(?=[A-Z])")
_INLINE = re.compile(
    r"""(?:^|(?<=[\s.;~])) (?: (?i:step)\s*(?P<step>\d{1,2})\s*[.:)–-]+
                          | \(?(?P<number>\d{1,2})(?:\.\)|\)|\.(?!\d)|[:-](?=\s[A-Z])) )
        \s*(?=[^\W\d]|[("*])""",
    re.VERBOSE,
)
_MAYBE_INLINE = re.compile(r"[0-9](?:[.):–-](?!\d)| [.:)–-])")
_TAKES_A_NUMBER = re.compile(
    r"(?i)(?:\b(?:steps?|mark|gas|serves|makes|to|or|in|of|about|at|and|by|for|no\.|level|speed|"
    r"page|into|than|x)|\d|[#/-])\s*$"
)


def label_of(line: str) -> re.Match[str] | None:
    """The step number that opens `line`: "3.", "(3)", "Step 3:" and the like."""
    return _LABEL.match(line)


def number_in(label: re.Match[str]) -> int | None:
    """The value of a label, if it is written in plain digits."""
    digits = label["number"] or label["step"] or ""
    return int(digits) if digits.isdecimal() else None


def bullet_of(line: str) -> re.Match[str] | None:
    """The bullet that opens `line`."""
    return _BULLET.match(line)


def without_marker(text: str) -> str:
    """`text` less any bullet and step number."""
    if text[:4].isalpha() and text[:4].lower() != "step":
        return text
    for marker_of in (bullet_of, label_of, label_of):  # Exports often number twice: "1. Step 1".
        if marker := marker_of(text):
            text = text[marker.end() :]
    return text


def without_bare_numbers(steps: Sequence[str]) -> list[str]:
    """Strip "1 Heat the oven", but only if the steps count from 1 to n in some order."""
    numbers = [_BARE_NUMBER.match(step) for step in steps]
    found = sorted(int(number[1]) for number in numbers if number)
    if len(found) < max(2, len(steps) // 2 + 1) or found != list(range(1, len(found) + 1)):
        return list(steps)
    return [step[n.end() :] if n else step for step, n in zip(steps, numbers, strict=True)]


def split_numbered(paragraph: str) -> list[str]:
    """The steps of a paragraph such as "1. Boil the eggs. 2. Peel them.", with their numbers."""
    if not _MAYBE_INLINE.search(paragraph, 1):
        return [paragraph]
    cuts = [0]
    opening = label_of(paragraph)
    previous = number_in(opening) if opening else None
    candidates = list(_INLINE.finditer(paragraph, opening.end() if opening else 0))
    for index, candidate in enumerate(candidates):
        number = int(candidate["step"] or candidate["number"])
        before = paragraph[max(cuts[-1], candidate.start() - 80) : candidate.start()].rstrip()
        is_next = previous is not None and number == previous + 1
        following = candidates[index + 1 : index + 2]
        opens_list = number == 1 and any("2" in (m["step"], m["number"]) for m in following)
        # The list's "1" may have been taken for the marker of the whole paragraph.
        is_second = previous is None and number == 2
        opens_list |= is_second and any("3" in (m["step"], m["number"]) for m in following)
        if before.count("(") > before.count(")") and candidate[0].rstrip().endswith(")"):
            continue  # "(makes 2) and"
        is_capital = paragraph[candidate.end()].isupper()
        after_sentence = before.endswith((".", "!", "?", "~", ".)", '."')) or not before
        if after_sentence and not before.lower().endswith(("no.", "approx.", "pg.", " p.")):
            is_label = is_capital or is_next or opens_list
        else:
            is_label = (is_next or opens_list) and not _TAKES_A_NUMBER.search(before)
            is_label &= is_capital or before.endswith((":", ";", ","))
        if is_label:
            cuts.append(candidate.start())
            previous = number
    pieces = (paragraph[a:b].strip() for a, b in zip(cuts, [*cuts[1:], None], strict=True))
    return [piece for piece in pieces if piece]
