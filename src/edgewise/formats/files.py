"""From paths to documents: folders are walked, and archives unpacked as they are read."""

import bz2
import gzip
import io
import lzma
import os
import re
import shutil
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, Any, cast

from edgewise.core import limits
from edgewise.core.errors import InputError, LimitError, Source
from edgewise.formats.document import Document
from edgewise.formats.encoding import decode

StrPath = str | os.PathLike[str]

STANDARD_INPUT = "-"
_CHUNK_BYTES = 2**18
_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\x00": lzma.open,
    b"BZh9": bz2.open,
}
_COMPRESSION_SUFFIX = re.compile(r"\.(gz|xz|bz2)$", re.IGNORECASE)
_OFFICE_MEMBERS = {"[Content_Types].xml", "META-INF/manifest.xml"}
# What lies beside recipes in a folder or an archive, and is read only when named.
_COMPANIONS = re.compile(
    r"""^(\.|~\$|__MACOSX$) | ^(thumbs\.db|desktop\.ini|(licen[sc]e|readme)(\.\w+)?)$
      | \.(png|jpe?g|gif|webp|heic|svg|ico|css|js|woff2?|conf)$""",
    re.IGNORECASE | re.VERBOSE,
)
_DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,  # An encrypted member, or an unknown method of compression.
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    tarfile.TarError,
)


def open_documents(
    paths: Iterable[StrPath], encoding: str | None = None
) -> Iterator[Document | InputError]:
    """Each file under `paths`, or why it cannot be opened. Read one before asking for the next."""
    for path in [os.fspath(path) for path in paths]:
        found = False
        for document in _documents_at(path, encoding):
            found = True
            yield document
        if not found:
            yield InputError("holds no file to read", Source(path))


def as_paths(inputs: StrPath | Iterable[StrPath]) -> list[StrPath]:
    """One path or many, as a list."""
    return [inputs] if isinstance(inputs, str | os.PathLike) else list(inputs)


def require_paths(paths: Iterable[StrPath]) -> None:
    """Refuse a mistyped path before any work is done."""
    for path in [os.fspath(path) for path in paths]:
        if path != STANDARD_INPUT and not os.path.exists(path):  # noqa: PTH110 (never raises)
            raise InputError("no such file or directory", Source(path))


def files_in(folder: Path) -> Iterator[Path]:
    """The files to read under `folder`, by name. Links to other folders are not followed."""
    for path in sorted(folder.iterdir()):
        if _COMPANIONS.search(path.name):
            continue
        if not path.is_dir():
            if path.is_file() or not path.exists():  # Reading a pipe could block for ever.
                yield path
        elif not os.access(path, os.R_OK | os.X_OK):
            yield path  # To be reported when it is opened.
        elif not path.is_symlink():
            yield from files_in(path)


def _documents_at(path: str, encoding: str | None) -> Iterator[Document | InputError]:
    try:
        if path == STANDARD_INPUT:
            yield from _Unpacker(encoding).documents(sys.stdin.buffer, "<stdin>")
        elif Path(path).is_dir() and path:
            for file in files_in(Path(path)):
                yield from _documents_in_file(str(file), encoding)
        else:
            yield from _documents_in_file(path, encoding)
    except _DAMAGE as error:
        yield InputError(_cause(error), Source(path))


def _documents_in_file(path: str, encoding: str | None) -> Iterator[Document | InputError]:
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (Path("") is the current folder)
            size = os.fstat(file.fileno()).st_size
            yield from _Unpacker(encoding, size).documents(file, path)
    except _DAMAGE as error:
        yield InputError(_cause(error), Source(path))


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return f"cannot be unpacked: {error}"


class _Unpacker:
    """Opens one file from disk, and keeps all that comes out of it within one budget."""

    def __init__(self, encoding: str | None, size: int = 0) -> None:
        self.encoding = encoding
        self.size = size
        self.packed = 0
        self.unpacked = 0

    def documents(
        self, stream: IO[bytes], path: str, name: str | None = None, depth: int = 0
    ) -> Iterator[Document | InputError]:
        name = name or path
        try:
            limits.check_limit(depth, limits.MAX_ARCHIVE_DEPTH, "archives inside one another")
            chunks = self._chunks(stream, depth)
            head = next(chunks, b"")
            rewound = _rewound(head, chunks)
            for signature, decompress in _COMPRESSIONS.items():
                if head.startswith(signature):
                    name = _COMPRESSION_SUFFIX.sub("", name)
                    yield from self.documents(decompress(rewound), path, name, depth + 1)
                    return
            if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
                seekable = depth == 0 and stream.seekable()
                members = _zip_members(stream if seekable else rewound)
            elif head[257:263] in (b"ustar\x00", b"ustar "):
                members = _tar_members(rewound)
            else:
                pieces = decode(chain([head], chunks), self.encoding)
                yield Document(path, PurePosixPath(name).suffix.lower(), pieces)
                return
            yield from self._members(members, path, depth + 1)
        except InputError as error:
            yield type(error)(error.cause, error.source or Source(path))
        except _DAMAGE as error:
            yield InputError(_cause(error), Source(path))

    def _members(
        self, members: Iterator[tuple[str, Callable[[], Any]]], path: str, depth: int
    ) -> Iterator[Document | InputError]:
        for name, open_member in members:
            if self._is_spent():
                return
            if any(_COMPANIONS.search(part) for part in PurePosixPath(name).parts):
                continue
            try:
                with open_member() as member:
                    yield from self.documents(member, f"{path}/{name}", depth=depth)
            except _DAMAGE as error:
                yield InputError(_cause(error), Source(f"{path}/{name}"))

    def _chunks(self, stream: IO[bytes], depth: int) -> Iterator[bytes]:
        for chunk in _chunks_of(cast(io.BufferedIOBase, stream)):
            if depth:
                self.unpacked += len(chunk)
            else:
                self.packed += len(chunk)
            if self._is_spent():
                raise LimitError(
                    f"unpacks past the limit of {limits.MAX_UNPACKED_RATIO} times its size; "
                    "if it is sound, unpack it first"
                )
            yield chunk

    def _is_spent(self) -> bool:
        earned = limits.MAX_UNPACKED_RATIO * max(self.size, self.packed)
        return self.unpacked > limits.UNPACKED_ALLOWANCE + earned


def _chunks_of(stream: io.BufferedIOBase) -> Iterator[bytes]:
    """Chunks of one size. A single `read` would not heed Ctrl-C until a slow pipe had filled it."""
    chunk = bytearray()
    fault = None
    try:
        while piece := stream.read1(_CHUNK_BYTES - len(chunk)):
            chunk += piece
            if len(chunk) == _CHUNK_BYTES:
                yield bytes(chunk)
                chunk.clear()
    except _DAMAGE as error:
        fault = InputError(_cause(error))
    if chunk:
        yield bytes(chunk)  # The records before a fault are sound.
    if fault:
        raise fault


def _zip_members(stream: IO[bytes]) -> Iterator[tuple[str, Callable[[], Any]]]:
    with ExitStack() as stack:
        if not stream.seekable():  # A zip keeps its index at the end.
            spool = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(stream, spool)
            stream = spool
        archive = stack.enter_context(zipfile.ZipFile(stream))
        if _OFFICE_MEMBERS.intersection(archive.namelist()):
            raise InputError("this is an office document, not text; save it as text or CSV")
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            if not member.filename.endswith("/"):
                yield member.filename, partial(archive.open, member)


def _tar_members(stream: IO[bytes]) -> Iterator[tuple[str, Callable[[], Any]]]:
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for member in archive:
            if member.isfile():
                yield member.name, partial(archive.extractfile, member)


def _rewound(head: bytes, rest: Iterator[bytes]) -> IO[bytes]:
    """A stream that starts again with `head`, for pipes cannot seek."""
    return cast(IO[bytes], io.BufferedReader(_ChunkStream(chain([head], rest))))


class _ChunkStream(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._unread = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._unread = self._unread or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._unread))
        buffer[:size], self._unread = self._unread[:size], self._unread[size:]
        return size
