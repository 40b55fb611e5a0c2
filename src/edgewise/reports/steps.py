"""A procedure as text that people, and edgewise itself, can read."""

from edgewise.core.procedure import Procedure


def steps_text(procedure: Procedure) -> str:
    """The title, then the steps numbered from 1 under their sections."""
    lines = [procedure.title] if procedure.title else []
    headings = {section.start: section.title for section in procedure.sections}
    width = len(str(len(procedure.steps)))
    for index, step in enumerate(procedure.steps):
        if heading := headings.get(index):
            lines.append(f"{heading}:")
        lines.append(f"{index + 1:>{width}}. {step}")
    return "\n".join(lines) + "\n"
