"""Model files: safetensors arrays, with a JSON card and a checksum in the header."""

import hashlib
import json
import os
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from edgewise.core.arrays import Array
from edgewise.core.atomic import atomic_write
from edgewise.core.errors import ModelError, Source

FORMAT_VERSION = 1
BUNDLED = Path(__file__).parent.parent / "models"


@dataclass(frozen=True)
class ModelFile:
    """What a model saves.

    `kind` says which class opens the file. `card` is JSON for people and programs alike: by
    convention `training_data`, `settings` and, for an orderer, `extractor`.
    """

    kind: str
    card: Mapping[str, Any]
    arrays: Mapping[str, Array]

    def checksum(self) -> str:
        """A digest of everything in the file, which also serves as the model's identity."""
        digest = hashlib.sha256(json.dumps([self.kind, self.card], sort_keys=True).encode())
        for name, array in sorted(self.arrays.items()):
            digest.update(f"{name} {array.dtype.name} {array.shape}".encode())
            digest.update(array.tobytes())
        return digest.hexdigest()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file whole, or leave `path` as it was."""
        card = json.loads(json.dumps(self.card))  # The checksum must see what a reader will.
        # safetensors silently misorders an array that is not contiguous.
        arrays = {name: np.asarray(array, order="C") for name, array in self.arrays.items()}
        header = {
            "format": FORMAT_VERSION,
            "kind": self.kind,
            "card": card,
            "checksum": ModelFile(self.kind, card, arrays).checksum(),
        }
        with atomic_write(path) as file:
            file.write(safetensors.numpy.save(arrays, {"edgewise": json.dumps(header)}))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "ModelFile":
        """Read and verify a file, or raise `ModelError`."""
        source = Source(os.fspath(path))
        try:
            with Path(path).open("rb"), safetensors.safe_open(path, "numpy") as file:
                metadata = file.metadata() or {}
                if "edgewise" not in metadata:
                    raise ModelError("a safetensors file, but not an edgewise model", source)
                header = json.loads(metadata["edgewise"])
                if header["format"] > FORMAT_VERSION:
                    raise ModelError(
                        f"model format {header['format']} is newer than this edgewise reads "
                        f"({FORMAT_VERSION}); upgrade edgewise",
                        source,
                    )
                arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
            model = cls(header["kind"], header["card"], arrays)
            intact = model.checksum() == header["checksum"]
        except OSError as error:
            raise ModelError(f"cannot open the model: {error.strerror or error}", source) from error
        except (safetensors.SafetensorError, ValueError, KeyError, TypeError) as error:
            raise ModelError("not an edgewise model, or a damaged one", source) from error
        if not intact:
            raise ModelError("the model is damaged: its checksum does not match", source)
        return model


@contextmanager
def unpacking(path: str | os.PathLike[str]) -> Iterator[None]:
    """Turn a part that a verified file lacks into a `ModelError`."""
    try:
        yield
    except (KeyError, TypeError) as error:
        cause = f"the model does not have the parts that this edgewise expects ({error})"
        raise ModelError(cause, Source(os.fspath(path))) from error


def pack_json(value: object) -> Array:
    """Vocabularies and other bulky JSON, as an array of compressed bytes."""
    return np.frombuffer(zlib.compress(json.dumps(value).encode(), 9), np.uint8)


def unpack_json(array: Array) -> Any:
    """The inverse of `pack_json`."""
    return json.loads(zlib.decompress(array.tobytes()))
