from collections.abc import Callable
from pathlib import Path

import pytest

from edgewise.core.errors import InputError
from edgewise.core.procedure import Procedure
from edgewise.formats import read_records


@pytest.fixture
def records(tmp_path: Path) -> Callable[..., list[Procedure | InputError]]:
    """What is read from a file of this name and content."""

    def read(name: str, content: str | bytes, **options: str) -> list[Procedure | InputError]:
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_records(path, **options))

    return read


@pytest.fixture
def one(records) -> Callable[..., Procedure]:
    """The only procedure of such a file."""

    def read(name: str, content: str | bytes, **options: str) -> Procedure:
        (procedure,) = records(name, content, **options)
        assert isinstance(procedure, Procedure), procedure
        return procedure

    return read
