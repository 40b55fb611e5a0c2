"""Which format a file is in. Unmistakable content comes first, then the name, then hints."""

import re

from edgewise.formats import json_lines, mealmaster, table
from edgewise.formats.document import Document
from edgewise.formats.options import ReadOptions

_SUFFIXES = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".mmf": "mealmaster",
    ".mm": "mealmaster",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".cook": "cooklang",
    ".json": "json",
    ".jsonld": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tsv": "tsv",
    ".conllu": "conllu",
    ".conll": "conllu",
}
_JSON = re.compile(r"""\{\s*(["'}]|\w+\s*:|\Z)|\[\s*(["{\[]|\]\s*\Z|\Z)""")
_PAGE = re.compile(r"(?i)<(!doctype|\?xml|html|head|body|meta|script)\b")
_FRAGMENT = re.compile(r"(?i)<(div|article|section|main|h[1-6]|[ou]l|p)\b[^<>]*>")
_COMMENTS = re.compile(r"(?s)\A(?:<!--.*?-->\s*)*+")
_CONLLU = re.compile(r"(?:(?:#.*)?\n)*+\d+(?:-\d+)?(?:\t[^\t\n]*){7}")
_COOKLANG = re.compile(
    r"(?<![\w@])@\w[^@#~{}\n]{0,60}\{[^{}\n]*\}|~[\w ]{0,30}\{[^{}\n]+\}|#\w[\w ]{0,30}\{\}"
    r"|(?<!\S)@[a-z]{3,}\b.{1,200}(?<!\S)[@#][a-z]{3,}\b"
)
_MARKDOWN = re.compile(r"(?m)\A---\n|^#{1,6} +\S|\]\([^()\s]+[ )]|\*\*\w[^*\n]*\*\*|^\w.*\n={3,}$")


def format_of(document: Document, options: ReadOptions | None = None) -> str:
    """The name of the document's format, one of `options.FORMATS`."""
    options = options or ReadOptions()
    head = document.head.lstrip()
    named = _SUFFIXES.get(document.suffix)
    if _JSON.match(head):
        return "jsonl" if json_lines.recognises(head, is_named=named == "jsonl") else "json"
    markup = _COMMENTS.sub("", head, 1)
    if _PAGE.match(markup):
        return "html"
    if _CONLLU.match(head):
        return "conllu"
    if named in ("csv", "tsv", "jsonl"):
        return named
    if mealmaster.recognises(head):
        return "mealmaster"
    if named:
        return named
    if table.recognises(head, options):
        return "csv"
    if _FRAGMENT.match(markup) and not _MARKDOWN.search(head):
        return "html"
    if _COOKLANG.search(head):
        return "cooklang"
    return "markdown" if _MARKDOWN.search(head) else "text"
