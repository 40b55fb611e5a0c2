"""The page around the results. It is written as they come, so its summary is written last."""

from functools import cache
from importlib.resources import files

from edgewise.core.errors import InputError
from edgewise.reports.html.text import counted, escaped
from edgewise.reports.layout import Layout

_TITLES = {"order": "Steps in order", "check": "Steps out of place", "parse": "Parsed sentences"}
_KEYS = {
    "order": "<mark>Verbs</mark> are marked. An arrow says that one step must come before "
    "another; steps that no arrows join might be swapped.",
    "check": "Steps stand as they were written. Arrows lead to where the doubtful ones belong.",
    "parse": "An arc leads from a word to one that depends on it. "
    '<span class="changed">Orange arcs</span> were changed by a constraint.',
}
# Should any markup ever slip through, the browser is told to run and fetch nothing.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


@cache
def stylesheet() -> str:
    """Rules that reach only inside an element of class `edgewise`."""
    return files(__package__).joinpath("style.css").read_text(encoding="utf-8")


class Page(Layout):
    """The page of a `command`. The style sheet lifts its summary to the top."""

    def __init__(self, command: str | None) -> None:
        super().__init__()
        self._command = command or ""
        self._title = _TITLES.get(self._command, "Results")
        self._shown = 0

    def opening(self) -> str:
        return (
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{self._title}</title>\n<style>\n{stylesheet()}</style>\n</head>\n"
            '<body class="edgewise page">\n'
        )

    def entry(self, text: str) -> str:
        self._shown += text.count("\n")  # A line each; a paragraph gives several sentences.
        return text

    def error(self, error: InputError) -> str:
        return f'<p class="error"><b>Could not be used</b> {escaped(str(error))}</p>\n'

    def closing(self, *, good: int, bad: int, flagged: int) -> str:
        is_parse = self._command == "parse"
        summary = counted(self._shown, "sentence") if is_parse else counted(good, "procedure")
        folded = ""
        if self._command == "check":
            summary = f"{flagged:,} of {summary} to look at"
            if untouched := self._shown - flagged:
                folded = f'<h2 class="folded">{counted(untouched, "procedure")} left alone</h2>\n'
        if bad:
            summary += f"; {counted(bad, 'record')} could not be used"
        return (
            f'{folded}<header class="summary"><h1>{self._title}</h1>\n'
            f"<p><b>{summary}.</b> {_KEYS.get(self._command, '')}</p></header>\n</body>\n</html>\n"
        )
