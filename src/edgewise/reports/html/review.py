"""A check: the steps as they were written, with an arrow for each move."""

from edgewise.ordering.results import Finding, Review
from edgewise.ordering.units import sections_of
from edgewise.reports.html.text import (
    caption,
    counted,
    escaped,
    marked,
    notices,
    section_title,
    step_row,
)
from edgewise.reports.ordering import percent

_LANES = 4
_SLOT_CHARACTERS = 200  # More than fits on its one line.


def review_html(review: Review) -> str:
    """One entry of a page. With no finding, it is folded to a line."""
    sections = sections_of(review.procedure, review.units)
    body = notices(review) + "".join(_section(review, indexes) for indexes in sections)
    heading = caption(review.procedure)
    if not review.findings:
        verdict = "not checked" if review.warnings else "nothing to move"
        badge = f'<span class="badge {"unsure" if review.warnings else "good"}">{verdict}</span>'
        return f'<details class="untouched"><summary>{heading}{badge}</summary>{body}</details>\n'
    badge = f'<span class="badge">{counted(len(review.findings), review.unit)} to move</span>'
    return f'<article class="review"><header>{heading}{badge}</header>{body}</article>\n'


def _section(review: Review, indexes: range) -> str:
    findings = {finding.step: finding for finding in review.findings if finding.step in indexes}
    # A slot falls between two steps, on the far side of the last one that is passed.
    slots = {
        (move_to + (0.5 if move_to > step else -0.5), review.order.index(step)): step
        for step, move_to, _, _ in findings.values()
    }
    rows = {(float(index), 0): _step(review, index, findings.get(index)) for index in indexes}
    rows |= {slot: _slot(review, step) for slot, step in slots.items()}
    row_of = {place: row for row, place in enumerate(sorted(rows), 1)}
    moves = [(row_of[step, 0], row_of[slot]) for slot, step in slots.items()]
    moves.sort(key=lambda move: abs(move[0] - move[1]))  # Long arrows go around short ones.
    arrows = [_arrow(*move, lane % _LANES) for lane, move in enumerate(moves)]
    items = [rows[place] for place in row_of] + arrows
    title = section_title(review, review.units[indexes.start])
    heading = f'<h3 dir="auto">{escaped(title)}</h3>' if title else ""
    return f'{heading}<ol class="steps moves">{"".join(items)}</ol>'


def _step(review: Review, index: int, finding: Finding | None) -> str:
    text = marked(review, review.units[index])
    if finding is None:
        return step_row(index + 1, text)
    reason = escaped(finding.reason[:1].upper() + finding.reason[1:])
    why = f'<p class="reason"><b>{percent(finding.confidence)} sure.</b> {reason}.</p>'
    return step_row(index + 1, text + why, kind="step misplaced")


def _slot(review: Review, index: int) -> str:
    text = escaped(review.units[index].text[:_SLOT_CHARACTERS])
    return step_row(index + 1, f"<b>belongs here:</b> {text}", kind="slot")


def _arrow(source: int, target: int, lane: int) -> str:
    """A bracket in the margin, which the grid stretches from one row to the other."""
    rows = f"{min(source, target)}/{max(source, target)}"
    return (
        f'<li class="move {"down" if target > source else "up"}" aria-hidden="true" '
        f'style="grid-row:{rows};--lane:{lane}"></li>'
    )
