"""How the results of many records make one output."""

from edgewise.core.errors import InputError
from edgewise.formats.records import error_record, json_line


class Layout:
    """Entries with a blank line between them. Empty ones and errors are left out."""

    def __init__(self) -> None:
        self._gap = ""

    def opening(self) -> str:
        return ""

    def entry(self, text: str) -> str:
        if not text:
            return ""
        gap, self._gap = self._gap, "\n"
        return gap + text.rstrip("\n") + "\n"

    def error(self, error: InputError) -> str:
        return ""

    def closing(self, *, good: int, bad: int, flagged: int) -> str:
        return ""


class _JsonLines(Layout):
    def entry(self, text: str) -> str:
        return text and text.rstrip("\n") + "\n"

    def error(self, error: InputError) -> str:
        return json_line(error_record(error))


class _Conllu(Layout):
    def entry(self, text: str) -> str:
        return text


def layout_for(output_format: str) -> Layout:
    """A fresh layout for the `--format` of this name. Pages are in `reports.html.page`."""
    return {"json": _JsonLines, "conllu": _Conllu}.get(output_format, Layout)()
