"""Bytes to text: Unicode, or else the Windows or DOS code page that reads better."""

import codecs
import re
import string
from collections.abc import Iterable, Iterator
from itertools import chain

from edgewise.core.errors import InputError

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SIGNATURES = {
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"GIF8": "a GIF picture",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "an RTF document",
    b"\xd0\xcf\x11\xe0": "a Word or Excel document",
    b"PAR1": "a Parquet table",
    b"SQLite format": "an SQLite database",
}
# Not Ctrl-Z, escape or 0x14 (the DOS pilcrow), which old text files do hold.
_BINARY_CHARACTER = re.compile("[\x00-\x08\x0e-\x13\x15-\x19\x1c-\x1f]")
_ASCII = bytes(range(128))
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
_CLEAR_LEAD = 3


def decode(chunks: Iterable[bytes], encoding: str | None = None) -> Iterator[str]:
    """The text of a file, piece by piece. Raises an InputError if it is not text."""
    chunks = iter(chunks)
    head = next(chunks, b"")
    for signature, kind in _SIGNATURES.items():
        if head.startswith(signature):
            raise InputError(f"this is {kind}, not text; save or export it as text")
    encoding = encoding or _wide_encoding(head)
    whole = chain([head], chunks)
    pieces = _decode_as(whole, encoding) if encoding else _decode_by_content(whole)
    first = next(pieces, "").lstrip("\ufeff")
    if len(_BINARY_CHARACTER.findall(first.rstrip("\x00"))) > len(first) // 50:
        raise InputError("this is a binary file, not text")
    if not encoding and _is_other_script(head):
        raise InputError("not UTF-8, UTF-16, cp1252 or cp437 text; name its --encoding")
    yield first
    yield from pieces


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each Latin letter.
    even, odd, pairs = head[0::2].count(0), head[1::2].count(0), len(head) // 2
    if max(even, odd) > pairs / 2 and min(even, odd) < pairs / 10:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _is_other_script(head: bytes) -> bool:
    """Legacy Cyrillic, Greek or Asian text: words of high bytes, which are not UTF-8."""
    text = head.decode("utf-8", "replace")
    return text.count("\ufffd") > 0.3 * len(text) and len(set(head) - set(_ASCII)) > 8


def _decode_as(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    decoder = codecs.getincrementaldecoder(encoding)()
    cause = f"this is not {encoding} text; name another --encoding"
    try:
        for chunk in chunks:
            yield decoder.decode(chunk)
        yield decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        # Hand over what precedes the fault, so that the reader can tell its line.
        yield error.object[: error.start].decode(error.encoding, "replace")
        raise InputError(f"{cause} (byte 0x{error.object[error.start]:02x})") from None
    except UnicodeError:
        raise InputError(cause) from None


def _decode_by_content(chunks: Iterable[bytes]) -> Iterator[str]:
    """Archives were pasted together from many computers, so each line is judged anew."""
    windows_lead = 0
    for chunk in _whole_characters(chunks):
        try:
            yield chunk.decode()
        except UnicodeDecodeError:
            lines = chunk.splitlines(keepends=True)
            leads = [_windows_lead(line) for line in lines]
            windows_lead += sum(lead or 0 for lead in leads)
            yield "".join(
                _decode_line(line, lead, windows_lead)
                for line, lead in zip(lines, leads, strict=True)
            )


def _whole_characters(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Move each cut to where it splits no UTF-8 sequence."""
    held = b""
    for chunk in chunks:
        data = held + chunk
        unfinished = re.search(rb"[\xc2-\xf4][\x80-\xbf]{0,3}\Z", data[-4:])
        held = unfinished[0] if unfinished else b""
        yield data[: len(data) - len(held)]
    yield held


def _decode_line(line: bytes, own_lead: int | None, file_lead: int) -> str:
    if own_lead is None:
        return line.decode()
    lead = own_lead if abs(own_lead) >= _CLEAR_LEAD else file_lead
    return line.decode("cp1252" if lead >= 0 else "cp437", "replace")


def _windows_lead(line: bytes) -> int | None:
    """By how much cp1252 reads better than cp437. None for a line of valid UTF-8."""
    if line.isascii():
        return None
    try:
        line.decode()
    except UnicodeDecodeError:
        windows, dos = (f" {line.decode(page, 'replace')} " for page in ("cp1252", "cp437"))
        return sum(
            _likelihood(*windows[place : place + 3]) - _likelihood(*dos[place : place + 3])
            for place in (match.start() for match in _HIGH_BYTE.finditer(line))
        )
    return None


def _likelihood(before: str, character: str, after: str) -> int:
    """From 0 to 3: how natural a character is between its neighbours."""
    follows_letter, precedes_letter = before in string.ascii_letters, after in string.ascii_letters
    if character in "éèêëàâáäãåçîïíìñôöóòõøûüùúßæœ":
        is_unit = before.isdigit() or (after.isupper() and not follows_letter)
        return 0 if is_unit else 3 if before.islower() or after.islower() else 1
    if character in "ÉÈÊÀÁÂÄÅÇÎÍÑÔÖÓØÜÚÆ":
        return 0 if before.islower() else 2 if follows_letter or precedes_letter else 0
    if character in "°º":
        return 3 if before.isdigit() or (after in "FC" and not follows_letter) else 1
    if character in "¼½¾±×µ":
        return 0 if follows_letter else 3
    if character == "’":
        return 3 if follows_letter and after in "stlrvdmSTLRVDM " else 2
    if character in "‘“«¿¡£€":
        return 0 if follows_letter else 2
    if character in "”»®™©…•·\xa0":
        return 1 if precedes_letter and character not in "\xa0…" else 2
    if character in "–—":
        return 2
    if "─" <= character <= "■":
        return 3 if character in (before, after) else 0
    return 0
