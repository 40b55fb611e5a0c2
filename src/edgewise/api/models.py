"""Opening model files."""

import os
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from edgewise.core.errors import ModelError, Source
from edgewise.learning.modelfile import BUNDLED, ModelFile, unpacking

if TYPE_CHECKING:
    from edgewise.ordering.orderer import Orderer
    from edgewise.parsing import Parser

StrPath = str | os.PathLike[str]

# By name, so that opening one kind of model imports no other.
_PARSERS = {"parser": ("edgewise.parsing", "Parser")}
_ORDERERS = {
    "edge-factored-orderer": ("edgewise.ordering.paper", "EdgeFactoredOrderer"),
    "neural-orderer": ("edgewise.ordering.neural", "NeuralOrderer"),
}


def load(path: StrPath) -> Any:
    """The `Orderer` or `Parser` in a file."""
    return _open(path, _PARSERS | _ORDERERS, "an orderer or a parser")


def load_orderer(path: StrPath | None = None) -> "Orderer":
    """The orderer in a file, by default the bundled one. It is read again only if it changes."""
    path = BUNDLED / "orderer.safetensors" if path is None else path
    return cast("Orderer", _cached(os.fspath(path), _version(path), is_parser=False))


def load_parser(path: StrPath | None = None) -> "Parser":
    """The parser in a file, by default the bundled one. It is read again only if it changes."""
    if path is None:
        from edgewise.parsing.parser import bundled_parser

        return bundled_parser()
    return cast("Parser", _cached(os.fspath(path), _version(path), is_parser=True))


@lru_cache(maxsize=4)
def _cached(path: str, version: object, *, is_parser: bool) -> object:
    return _open(path, _PARSERS, "a parser") if is_parser else _open(path, _ORDERERS, "an orderer")


def _version(path: StrPath) -> object:
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _open(path: StrPath, classes: dict[str, tuple[str, str]], wanted: str) -> object:
    file = ModelFile.load(path)
    if file.kind not in classes:
        cause = f"expected {wanted}, but the model is of the kind {file.kind!r}"
        raise ModelError(cause, Source(os.fspath(path)))
    module, name = classes[file.kind]
    with unpacking(path):
        return getattr(import_module(module), name).from_file(file)
