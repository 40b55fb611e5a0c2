"""Files that are written whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from edgewise.core.errors import OutputError


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only if the block ends well."""
    require_writable(path)
    try:
        # A pipe or a device, such as /dev/null, must be written to and not replaced.
        is_stream = Path(path).exists() and not Path(path).is_file()
        with Path(path).open("wb") if is_stream else _replacing(Path(path).resolve()) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"{path}: cannot write: {error.strerror or error}") from error


def require_writable(path: str | os.PathLike[str]) -> None:
    """Fail before long work rather than after it, if `path` plainly cannot be written."""
    target = Path(path)
    try:
        folder = Path(os.path.realpath(target)).parent
        if target.is_dir():
            cause = "it is a folder; name a file"
        elif target.exists():
            cause = "" if os.access(target, os.W_OK) else "it is read-only"
        elif not folder.is_dir():
            cause = f"there is no folder {folder}"
        else:
            cause = "" if os.access(folder, os.W_OK) else "its folder is read-only"
    except OSError as error:
        cause = error.strerror or str(error)
    if cause:
        raise OutputError(f"{path}: cannot write: {cause}")


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
