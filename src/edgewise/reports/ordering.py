"""Orderings, checks and answers as text and as JSON records."""

from collections.abc import Sequence
from dataclasses import replace

from edgewise.formats.records import Record, identity, to_record
from edgewise.ordering.results import Answer, Arrangement, Ordering, Review


def ordering_record(ordering: Ordering) -> Record:
    """The record of `order --format json`."""
    record = identity(ordering.procedure) | {
        "order": list(ordering.order),
        "steps": ordering.steps,
        "score": round(ordering.score, 6),
        "optimal": ordering.optimal,
    }
    if ordering.alternatives:
        record["alternatives"] = [
            {"order": list(order), "score": round(score, 6)}
            for order, score in ordering.alternatives
        ]
    if ordering.precedences is not None:
        record["precedences"] = [
            edge._asdict() | {"probability": round(edge.probability, 6)}
            for edge in ordering.precedences
        ]
    return record | _context(ordering) | _warnings(ordering.warnings)


def review_record(review: Review) -> Record:
    """The record of `check --format json`."""
    findings = [one._asdict() | {"confidence": round(one.confidence, 6)} for one in review.findings]
    fields = {"findings": findings, "order": list(review.order), "steps": review.steps}
    return identity(review.procedure) | fields | _context(review) | _warnings(review.warnings)


def answer_record(answer: Answer) -> Record:
    """The record of `ask --format json`."""
    probability = round(answer.probability, 6)
    fields = {"first": answer.first, "second": answer.second, "probability": probability}
    return fields | _warnings(answer.warnings)


def ordering_text(ordering: Ordering) -> str:
    """The units in order, numbered anew, and then any alternatives."""
    lines = [ordering.procedure.title] if ordering.procedure.title else []
    lines += _numbered(ordering)
    if ordering.alternatives:
        lines += ["", f"The best orders, by the numbers of the input's {ordering.unit}s:"]
        for order, score in [(ordering.order, ordering.score), *ordering.alternatives]:
            lines.append(f"  {' '.join(str(index + 1) for index in order)}  (score {score:.2f})")
    if ordering.warnings:
        lines += ["", "(This order is a guess: the text is unlike the training data.)"]
    elif not ordering.optimal:
        lines += ["", "(This order is not proved to be the model's best.)"]
    return "\n".join(lines) + "\n"


def review_text(review: Review) -> str:
    """A line for each finding, and the steps with those moves made."""
    procedure = review.procedure
    name = ": ".join(str(part) for part in (procedure.source, procedure.title) if part) or "steps"
    if not review.findings:
        verdict = (
            "not checked: unlike the training data" if review.warnings else "nothing out of place"
        )
        return f"{name}: {verdict}\n"
    lines = [name]
    for _, move_to, confidence, reason in review.findings:
        lines.append(f"  {reason}: move it to position {move_to + 1} ({percent(confidence)} sure)")
    lines += ["  Suggested order:", *(f"    {line}" for line in _numbered(review))]
    return "\n".join(lines) + "\n"


def answer_text(answer: Answer) -> str:
    """One line."""
    if answer.warnings:
        return f"cannot tell which of '{answer.first}' and '{answer.second}' comes first\n"
    return f"'{answer.first}' comes before '{answer.second}' ({percent(answer.probability)} sure)\n"


def percent(probability: float) -> str:
    """A whole percentage that never claims certainty."""
    return f"{min(probability, 0.99):.0%}"


def _numbered(arrangement: Arrangement) -> list[str]:
    sections = arrangement.procedure.sections
    section_of = {
        step: section for section in sections for step in range(section.start, section.end)
    }
    width = len(str(len(arrangement.order)))
    lines, current = [], None
    for number, index in enumerate(arrangement.order, 1):
        unit = arrangement.units[index]
        section = section_of.get(unit.step)
        if section and section != current and section.title:
            lines.append(f"{section.title}:")
        current = section
        lines.append(f"{number:>{width}}. {unit.text}")
    return lines


def _context(arrangement: Arrangement) -> Record:
    """What makes the record as good an input as the one it came from."""
    kept = ("sections", "ingredients") if arrangement.unit == "step" else ("ingredients",)
    record = to_record(replace(arrangement.procedure, extraction=None))
    return {name: record[name] for name in kept if name in record}


def _warnings(warnings: Sequence[str]) -> Record:
    return {"warnings": list(warnings)} if warnings else {}
