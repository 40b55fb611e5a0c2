import errno
import os

import pytest

from edgewise.core.atomic import atomic_write
from edgewise.core.errors import OutputError


@pytest.fixture
def earlier(tmp_path):
    path = tmp_path / "out"
    path.write_bytes(b"earlier")
    return path


def test_the_file_changes_only_at_the_end_and_keeps_its_mode(earlier):
    earlier.chmod(0o600)
    with atomic_write(earlier) as file:
        file.write(b"later")
        file.flush()
        assert earlier.read_bytes() == b"earlier"
    assert (earlier.read_bytes(), earlier.stat().st_mode & 0o777) == (b"later", 0o600)


def test_a_full_disk_is_named_and_leaves_the_earlier_file(earlier, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with (
        pytest.raises(OutputError, match="out: cannot write: No space"),
        atomic_write(earlier) as f,
    ):
        f.write(b"later")
    assert list(earlier.parent.iterdir()) == [earlier]
    assert earlier.read_bytes() == b"earlier"


def test_a_link_is_written_through(earlier):
    link = earlier.with_name("link")
    link.symlink_to(earlier)
    with atomic_write(link) as file:
        file.write(b"later")
    assert link.is_symlink()
    assert earlier.read_bytes() == b"later"


@pytest.mark.parametrize(("name", "cause"), [(".", "it is a folder"), ("no/out", "no folder")])
def test_an_impossible_place_is_refused_at_once(tmp_path, name, cause):
    with pytest.raises(OutputError, match=cause), atomic_write(tmp_path / name):
        pytest.fail("the work began")
