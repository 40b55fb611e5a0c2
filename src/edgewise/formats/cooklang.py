"""Cooklang: a paragraph is a step, an ingredient reads as its name and a timer as its duration."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from edgewise.core.errors import InputError
from edgewise.core.procedure import Procedure
from edgewise.formats.directions import Heading, Passage, build_procedure
from edgewise.formats.document import Document
from edgewise.formats.front_matter import split_front_matter
from edgewise.formats.options import ReadOptions

_COMMENT = re.compile(r"\\.|(?P<line>(?<!-)--(?!-).*)|(?P<block>\[-(?s:.*?)(?:-\]|\Z))")
_METADATA = re.compile(r">>\s*(?P<key>[^:]*):(?P<value>.*)")
_COMPONENT = re.compile(
    r"""\\(?P<escaped>.)
      | (?P<kind>[@#~]) [@&?+-]{0,4} (?:\([=~\d]{1,6}\))?
        (?: (?P<name>(?:[^\s@#~{}][^@#~{}]{0,80})?) \{(?P<amount>[^{}]{0,200})\}
          | (?<![\w.][@#~]) (?P<word>[^\W\d]\w*) )
        (?P<note>\([^()]{0,200}\))?""",
    re.VERBOSE,
)


def read(document: Document, options: ReadOptions) -> Iterator[Procedure | InputError]:
    """The recipe in a file. Unless it states a title, the file's name is the title."""
    title, text = split_front_matter(document.text())
    ingredients: list[str] = []
    passages: list[Passage] = []
    for paragraph in _paragraphs(text):
        if metadata := _METADATA.match(paragraph):
            title = metadata["value"] if metadata["key"].strip().lower() == "title" else title
        elif paragraph.startswith("="):
            passages.append(Heading(paragraph.strip("= ")))
        elif not paragraph.startswith(">"):
            step = _COMPONENT.sub(lambda found: _spoken(found, ingredients), paragraph)
            passages.append(re.sub(r" (?=[,.;](?: |$))", "", " ".join(step.split())))
    if title is None and document.suffix == ".cook":
        title = PurePath(document.path).name.rpartition(".cook")[0]
    yield build_procedure(passages, document.at(1), title=title, ingredients=ingredients)


def _paragraphs(text: str) -> Iterator[str]:
    """Each paragraph on one line. Metadata and section lines stand alone."""
    paragraph: list[str] = []
    for line in _COMMENT.sub(_without_comment, text).split("\n"):
        is_comment = line.strip() == "\0"
        line = line.replace("\0", "").strip()
        stands_alone = line.startswith((">>", "="))
        opens_note = line.startswith(">") and paragraph and not paragraph[0].startswith(">")
        if paragraph and (stands_alone or opens_note or not (line or is_comment)):
            yield " ".join(paragraph)
            paragraph = []
        if stands_alone:
            yield line
        elif line:
            paragraph.append(line.removesuffix("\\"))
    if paragraph:
        yield " ".join(paragraph)


def _without_comment(found: re.Match[str]) -> str:
    """Leaves a mark, so that a line of comment does not pass for the blank that ends a step."""
    return "\0" if found["line"] or found["block"] else found[0]


def _spoken(component: re.Match[str], ingredients: list[str]) -> str:
    if component["escaped"]:
        return component["escaped"]
    name = (component["name"] or component["word"] or "").strip()
    amount = " ".join((component["amount"] or "").replace("%", " ").strip("=* ").split())
    if component["kind"] == "~":
        return (amount or name) + (component["note"] or "")
    if name.startswith(("./", "../")):  # Another recipe, by its path.
        name = name.rpartition("/")[2]
    name, _, alias = name.partition("|")
    if component["kind"] == "@":
        ingredients.append(f"{amount} {name} {component['note'] or ''}")
    return alias or name
