"""From the passages that a source marks as directions to steps and sections."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from edgewise.core.errors import InputError, Source
from edgewise.core.limits import check_size
from edgewise.core.printable import without_colours
from edgewise.core.procedure import Procedure, Section
from edgewise.core.splitter import sentences
from edgewise.formats import numbering
from edgewise.formats.boilerplate import is_boilerplate, is_byline, without_boilerplate
from edgewise.formats.headings import Role, heading_text, role_of, run_in_heading
from edgewise.formats.wording import is_finished, is_instruction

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
        text = _INVISIBLE.sub("", without_colours(text))
        text = _SURROGATE.sub("\ufffd", _CONTROL.sub(" ", text))
    return " ".join(text.split())


def paragraph_passages(paragraph: str) -> list[Passage]:
    """A paragraph as a step, after its heading if it opens with one: "Glaze: Warm the jam."."""
    title, rest = run_in_heading(paragraph)
    return [Heading(title), rest] if title and not is_boilerplate(paragraph) else [paragraph]


def build_procedure(
    passages: Iterable[Passage],
    source: Source,
    *,
    title: str | None = None,
    ingredients: Iterable[str] = (),
    is_itemised: bool = False,
) -> Procedure | InputError:
    """The procedure whose directions are `passages`, less numbers, credits and the like.

    A lone passage is prose whose sentences are the steps, unless the source `is_itemised`.
    """
    passages = list(passages)
    try:
        check_size([passage for passage in passages if isinstance(passage, str)], source)
    except InputError as error:
        return error
    cleaned = _without_bylines(list(_cleaned(passages)))
    return assemble(cleaned, source, title=title, ingredients=ingredients, is_itemised=is_itemised)


def assemble(
    passages: Iterable[Passage],
    source: Source,
    *,
    title: str | None,
    ingredients: Iterable[str],
    is_itemised: bool = False,
) -> Procedure | InputError:
    """The procedure made of `passages` that are clean already."""
    title = tidy(title or "") or None
    steps, sections = _steps_and_sections(passages)
    if not steps:
        return no_directions(title, source)
    if len(steps) == 1 and not is_itemised:
        heading = [Heading(section.title) for section in sections]
        prose = map(numbering.without_marker, sentences(steps[0]))
        parts = [part for sentence in prose if sentence for part in paragraph_passages(sentence)]
        steps, sections = _steps_and_sections([*heading, *(parts or steps)])
    return Procedure(
        tuple(numbering.without_bare_numbers(steps)),
        title,
        ingredients=tuple(filter(None, map(tidy, ingredients))),
        sections=sections,
        source=source,
    )


def no_directions(title: str | None, source: Source) -> InputError:
    """The error for a record that has none."""
    return InputError(
        f'"{title[:80]}" has no directions' if title else "no directions found", source
    )


def _cleaned(passages: Sequence[Passage]) -> Iterator[Passage]:
    for passage in passages:
        if isinstance(passage, Heading):
            yield passage
            continue
        for piece in numbering.split_numbered(tidy(passage)):
            text = numbering.without_marker(piece)
            if title := heading_text(text):
                yield Heading(title)
                continue
            yield without_boilerplate(text)


def _without_bylines(passages: list[Passage]) -> list[Passage]:
    """Scraped lists often end in a book and its author, each as an item of its own."""
    end = len(passages)
    while end and isinstance(last := passages[end - 1], str) and (not last or is_byline(last)):
        end -= 1
    # Where the steps themselves are in title case or have no full stops, nothing stands out.
    above = passages[end - 1] if end else None
    is_unlike = isinstance(above, str) and is_finished(above) and not above.istitle()
    is_unlike = is_unlike and end < len(passages) and is_instruction(str(above))
    return passages[:end] if is_unlike else passages


def _steps_and_sections(passages: Iterable[Passage]) -> tuple[list[str], tuple[Section, ...]]:
    steps: list[str] = []
    titles: dict[int, str | None] = {0: None}  # By the index of the section's first step.
    for passage in passages:
        if isinstance(passage, str):
            steps += [passage] if _WORD.search(passage) else []
        elif role_of(title := tidy(passage.title or "").rstrip(": ")) is not Role.DIRECTIONS:
            titles[len(steps)] = title or None
    titles.pop(len(steps), None)
    if not any(titles.values()):
        return steps, ()
    bounds = pairwise([*titles, len(steps)])
    return steps, tuple(Section(titles[start], start, end) for start, end in bounds)
