"""Results as HTML that needs no script, font or network: whole pages, and cells of a notebook."""

from collections.abc import Iterable

from edgewise.core.sentence import Sentence
from edgewise.ordering.results import Ordering, Review
from edgewise.reports.html.arcs import sentence_html
from edgewise.reports.html.ordering import ordering_html
from edgewise.reports.html.page import Page, stylesheet
from edgewise.reports.html.review import review_html

__all__ = ["html_page", "notebook_html", "ordering_html", "review_html", "sentence_html"]

Result = Ordering | Review | Sentence


def html_page(results: Result | Iterable[Result]) -> str:
    """The page that `--format html` writes, for results of `order`, `check` or `parse`."""
    listed = _listed(results)
    commands = {_command(result) for result in listed}
    page = Page(commands.pop() if len(commands) == 1 else None)
    flagged = sum(isinstance(result, Review) and bool(result.findings) for result in listed)
    entries = "".join(page.entry(_html(result)) for result in listed)
    return page.opening() + entries + page.closing(good=len(listed), bad=0, flagged=flagged)


def notebook_html(results: Result | Iterable[Result]) -> str:
    """The same drawings, styled so as to leave the notebook around them alone."""
    entries = "".join(map(_html, _listed(results)))
    return f'<style>{stylesheet()}</style><div class="edgewise">{entries}</div>'


def _listed(results: Result | Iterable[Result]) -> list[Result]:
    return [results] if isinstance(results, Result) else list(results)


def _command(result: Result) -> str:
    if isinstance(result, Sentence):
        return "parse"
    return "order" if isinstance(result, Ordering) else "check"


def _html(result: Result) -> str:
    if isinstance(result, Sentence):
        return sentence_html(result)
    return ordering_html(result) if isinstance(result, Ordering) else review_html(result)
