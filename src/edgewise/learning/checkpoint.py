"""Training that carries on where it was stopped."""

import hashlib
import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path

from edgewise.core.arrays import Array
from edgewise.core.errors import EdgewiseWarning, ModelError, Source
from edgewise.learning.modelfile import ModelFile

_KIND = "neural-checkpoint"


class Checkpoint:
    """The latest state of each stage of training, in a file that is always whole.

    A stage's state is used only under its fingerprint, so that a resumed run gives exactly the
    model that an unbroken one would. With no path, nothing is kept.
    """

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        self._path = path
        self._file = ModelFile(_KIND, {}, {})
        if path is not None and Path(path).exists():
            try:
                self._file = ModelFile.load(path)
                if self._file.kind != _KIND:
                    raise ModelError(f"it holds a model of kind {self._file.kind}")
            except ModelError as error:
                cause = f"not a usable checkpoint ({error.cause}); move it away to start afresh"
                raise ModelError(cause, Source(os.fspath(path))) from error

    def load(self, stage: str, fingerprint: str) -> tuple[int, dict[str, Array]]:
        """How many epochs of `stage` are done, and the state after them."""
        entry = self._file.card.get(stage)
        if entry is None:
            return 0, {}
        if entry["fingerprint"] != fingerprint:
            message = (
                f"{self._path} is for other data or settings; training on {stage} starts afresh"
            )
            warnings.warn(message, EdgewiseWarning, stacklevel=1)
            return 0, {}
        return entry["epochs"], {
            name.removeprefix(f"{stage}:"): array
            for name, array in self._file.arrays.items()
            if name.startswith(f"{stage}:")
        }

    def save(self, stage: str, fingerprint: str, epochs: int, state: Mapping[str, Array]) -> None:
        if self._path is not None:
            card = {**self._file.card, stage: {"fingerprint": fingerprint, "epochs": epochs}}
            arrays = {f"{stage}:{name}": array for name, array in state.items()}
            self._file = ModelFile(_KIND, card, {**self._file.arrays, **arrays})
            self._file.save(self._path)


def fingerprint_of(parts: Iterable[object]) -> str:
    """A digest of how `parts` print."""
    digest = hashlib.sha256()
    for part in parts:
        digest.update(ascii(part).encode())
    return digest.hexdigest()
