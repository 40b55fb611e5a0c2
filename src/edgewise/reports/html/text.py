"""Users' text inside HTML and SVG. All of it passes through `escaped`."""

import html
import unicodedata

from edgewise.core.printable import printable
from edgewise.core.procedure import Procedure
from edgewise.ordering.results import Arrangement
from edgewise.ordering.units import Unit


def escaped(text: str) -> str:
    """`text` as it is to be shown, inside an element or a quoted attribute."""
    return html.escape(printable(text)).replace("\n", " ")


def counted(number: int, noun: str) -> str:
    """As in "1 step" and "2,000 steps"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def text_width(text: str, font_size: float) -> float:
    """A generous guess, in pixels: SVG must be laid out before any font is known."""
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    broad = sum(character.isupper() or character in "mw" for character in text)
    return font_size * (0.56 * len(text) + 0.46 * wide + 0.22 * broad)


def caption(procedure: Procedure) -> str:
    """The title, and where the procedure was read."""
    places = [str(procedure.source)] if procedure.source else []
    places += [] if procedure.id is None else [f"id {procedure.id}"]
    title = escaped(procedure.title or "Untitled")
    return f'<h2 dir="auto">{title}</h2> <span class="source">{escaped(" · ".join(places))}</span>'


def notices(arrangement: Arrangement) -> str:
    """Why the result deserves less trust than usual, if it does."""
    return "".join(f'<p class="notice">{escaped(text)}</p>' for text in arrangement.warnings)


def section_title(arrangement: Arrangement, unit: Unit) -> str | None:
    """The heading under which `unit` stands."""
    sections = arrangement.procedure.sections
    return next((part.title for part in sections if part.start <= unit.step < part.end), None)


def marked(arrangement: Arrangement, unit: Unit) -> str:
    """The text of `unit` with its verbs marked."""
    if arrangement.unit == "event":
        verb, bracket, arguments = unit.text.partition("(")
        return f"<mark>{escaped(verb)}</mark>{bracket}{escaped(arguments)}"
    step = arrangement.procedure.steps[unit.step]
    pieces, place = [], unit.start
    for start, end in sorted({(event.start, event.end) for event in unit.events}):
        if place <= start < end <= unit.end:
            pieces += [escaped(step[place:start]), f"<mark>{escaped(step[start:end])}</mark>"]
            place = end
    return "".join(pieces) + escaped(step[place : unit.end])


def step_row(number: int, content: str, *, kind: str = "step", aside: str = "") -> str:
    """An item of a list of steps. `content` and `aside` are HTML."""
    label = f'<span class="number">{number}</span>'
    return f'<li class="{kind}">{label}<div dir="auto">{content}</div>{aside}</li>'
