"""The block of YAML or TOML that may open a Markdown or Cooklang file."""

import re

_BLOCK = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?P<fields>(?s:.*?))^(?:\1|\.\.\.)[ \t]*$", re.MULTILINE
)
_FIELD = re.compile(r"""(?:[ \t]*(?:#.*)?\n)*+["']?[\w -]+["']?[ \t]*[:=]""")
_TITLE = re.compile(r"""(?im)^title[ \t]*[:=][ \t]*(?P<title>[^\s>|].*)""")


def split_front_matter(text: str) -> tuple[str | None, str]:
    """The title that the block gives, and the text with blank lines in the block's place."""
    block = _BLOCK.match(text)
    if block is None or (block["fields"].strip() and not _FIELD.match(block["fields"])):
        return None, text
    found = _TITLE.search(block["fields"])
    title = found["title"].strip() if found else ""
    if len(title) > 1 and title[0] == title[-1] and title[0] in "\"'":
        title = title[1:-1].replace('\\"', '"').replace("''", "'")
    return title or None, "\n" * block[0].count("\n") + text[block.end() :]
