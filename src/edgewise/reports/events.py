"""A procedure's events as text."""

from collections import defaultdict

from edgewise.core.procedure import Procedure


def events_text(procedure: Procedure) -> str:
    """Each step with its events below it. They count from 1, as in `order --unit event`."""
    assert procedure.extraction is not None
    events = procedure.extraction.events
    links = {
        link.dependent: f"  [{link.connective}: linked to e{link.head + 1}]"
        for link in procedure.extraction.linkages
    }
    below: dict[int, list[str]] = defaultdict(list)
    for index, event in enumerate(events):
        below[event.step].append(f"   e{index + 1} {event}{links.get(index, '')}")
    lines = [procedure.title] if procedure.title else []
    for index, step in enumerate(procedure.steps):
        lines += [f"{index + 1}. {step}", *below[index]]
    return "\n".join(lines) + "\n"
