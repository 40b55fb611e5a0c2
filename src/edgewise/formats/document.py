"""One file's text, ready to be read once from start to end."""

from collections.abc import Iterable, Iterator
from itertools import chain

from edgewise.core.errors import InputError, LimitError, Source
from edgewise.core.limits import MAX_RECORD_CHARACTERS, check_limit
from edgewise.core.printable import without_colours


class Document:
    """`path` names the file to the user, and `head` is enough of its text to tell its format.

    `suffix` is that of the name, in lower case, once any `.gz` is gone.
    """

    def __init__(self, path: str, suffix: str, pieces: Iterable[str]) -> None:
        self.path = path
        self.suffix = suffix
        self._pieces = self._located(_with_newlines(map(without_colours, pieces)))
        self.head = next(self._pieces, "")
        if not self.head:
            raise InputError("the file is empty", Source(path))

    def at(self, line: int | None = None) -> Source:
        """A place in this file."""
        return Source(self.path, line)

    def pieces(self) -> Iterator[str]:
        r"""The text in pieces of any length, every line ending in `\n` alone."""
        return chain([self.head], self._pieces)

    def text(self) -> str:
        """All of the text, for formats that hold one procedure a file."""
        pieces, size = [], 0
        for piece in self.pieces():
            pieces.append(piece)
            size += len(piece)
            check_limit(size, MAX_RECORD_CHARACTERS, "characters in a document", self.at())
        return "".join(pieces)

    def lines(self) -> Iterator[str]:
        """Each line, without its end."""
        for line in self.lines_or_errors():
            if isinstance(line, LimitError):
                raise line
            yield line

    def lines_or_errors(self) -> Iterator[str | LimitError]:
        """Each line, with an error in the place of one that is too long to hold."""
        number, unfinished, is_skipping = 1, "", False
        for piece in self.pieces():
            *finished, rest = piece.split("\n")
            if finished:
                finished[0] = unfinished + finished[0]
                yield from finished[1:] if is_skipping else finished
                number, unfinished, is_skipping = number + len(finished), "", False
            unfinished += "" if is_skipping else rest
            try:
                check_limit(
                    len(unfinished), MAX_RECORD_CHARACTERS, "characters in a line", self.at(number)
                )
            except LimitError as error:
                unfinished, is_skipping = "", True
                yield error
        if unfinished:
            yield unfinished

    def _located(self, pieces: Iterator[str]) -> Iterator[str]:
        """Give a place to the errors of unpacking and decoding, which know none."""
        line = None
        try:
            for piece in pieces:
                yield piece
                line = (line or 1) + piece.count("\n")
        except InputError as error:
            raise type(error)(error.cause, self.at(line)) from None


def _with_newlines(pieces: Iterable[str]) -> Iterator[str]:
    """Unix line ends for those of Windows, the old Mac, and files converted to Windows twice."""
    held = ""  # A return at the end of a piece may be half of a line end.
    for piece in pieces:
        text = held + piece
        held = text[len(text.rstrip("\r")) :][-2:]
        if text := text[: len(text) - len(held)]:
            yield text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if held:
        yield "\n"
