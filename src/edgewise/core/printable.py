"""Users' text, made safe to print."""

import re

# Control characters drive terminals, and the bidirectional overrides reorder what is shown.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,30}m")


def printable(text: str) -> str:
    r"""`text` with each control character but tab and newline spelled out, as in `\u001b`.

    JSON spells them the same way, so a JSON text keeps its meaning.
    """
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def without_colours(text: str) -> str:
    """`text` less the codes that coloured it in the terminal that it was copied from."""
    return _COLOUR.sub("", text) if "\x1b" in text else text
