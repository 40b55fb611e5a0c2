"""From the passages that a source marks as directions to steps and sections."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from edgewise.core import limits
from edgewise.core.errors import InputError, Source
from edgewise.core.procedure import Procedure, Section
from edgewise.core.splitter import sentences
from edgewise.formats import numbering
from edgewise.formats.boilerplate import without_boilerplate
from edgewise.formats.headings import Role, heading_text, role_of, run_in_heading

_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_WORD = re.compile(r"\w")


@dataclass(frozen=True, slots=True)
class Heading:
    """Opens a section. Without a title, it only closes the one before."""

    title: str | None


Passage = str | Heading


def tidy(text: str) -> str:
    """`text` on one line, with single spaces and nothing invisible."""
    if not text.isprintable():
        text = _SURROGATE.sub("\ufffd", _CONTROL.sub(" ", _INVISIBLE.sub("", text)))
    return " ".join(text.split())


def build_procedure(
    passages: Iterable[Passage],
    source: Source,
    *,
    title: str | None = None,
    ingredients: Iterable[str] = (),
    id: str | int | None = None,
) -> Procedure | InputError:
    """The procedure whose directions are `passages`, less numbers, credits and the like."""
    title = tidy(title or "") or None
    passages = list(passages)
    try:
        check_size([passage for passage in passages if isinstance(passage, str)], source)
    except InputError as error:
        return error
    steps, sections = _steps_and_sections(_cleaned(passages))
    if not steps:
        return no_directions(title, source)
    if len(steps) == 1:
        steps = [numbering.without_marker(sentence) or sentence for sentence in sentences(steps[0])]
        sections = tuple(Section(section.title, 0, len(steps)) for section in sections)
    return Procedure(
        tuple(numbering.without_bare_numbers(steps)),
        title,
        ingredients=tuple(filter(None, map(tidy, ingredients))),
        sections=sections,
        id=id,
        source=source,
    )


def check_size(steps: Sequence[str], source: Source | None) -> None:
    """Refuse directions that are past the limits, before time is spent on them."""
    limits.check_limit(len(steps), limits.MAX_STEPS, "steps in a procedure", source)
    size = sum(map(len, steps))
    limits.check_limit(size, limits.MAX_DIRECTIONS_CHARACTERS, "characters of directions", source)


def no_directions(title: str | None, source: Source) -> InputError:
    """The error for a record that has none."""
    return InputError(
        f'"{title[:80]}" has no directions' if title else "no directions found", source
    )


def _cleaned(passages: Sequence[Passage]) -> Iterator[Passage]:
    for passage in passages:
        if isinstance(passage, Heading):
            yield Heading(tidy(passage.title or "").rstrip(": ") or None)
            continue
        for piece in numbering.split_numbered(tidy(passage)):
            text = numbering.without_marker(piece)
            if title := heading_text(text):
                yield Heading(title)
                continue
            title, text = run_in_heading(text)
            if title:
                yield Heading(title)
            text = without_boilerplate(numbering.without_marker(text))
            if _WORD.search(text):
                yield text


def _steps_and_sections(passages: Iterable[Passage]) -> tuple[list[str], tuple[Section, ...]]:
    steps: list[str] = []
    titles: dict[int, str | None] = {0: None}  # By the index of the section's first step.
    for passage in passages:
        if isinstance(passage, str):
            steps.append(passage)
        elif passage.title is None or role_of(passage.title) is not Role.DIRECTIONS:
            titles[len(steps)] = passage.title
    titles.pop(len(steps), None)
    if not any(titles.values()):
        return steps, ()
    bounds = pairwise([*titles, len(steps)])
    return steps, tuple(Section(titles[start], start, end) for start, end in bounds)
