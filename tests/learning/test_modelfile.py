import numpy as np
import pytest
import safetensors.numpy

import edgewise
from edgewise.learning import modelfile
from edgewise.learning.modelfile import ModelFile


@pytest.fixture
def path(tmp_path):
    transposed = np.arange(600.0).reshape(20, 30).T
    ModelFile("parser", {"settings": {"seed": 1}}, {"weights": transposed}).save(tmp_path / "model")
    return tmp_path / "model"


def test_a_file_comes_back_whole(path):
    loaded = ModelFile.load(path)
    assert loaded.card == {"settings": {"seed": 1}}
    assert np.array_equal(loaded.arrays["weights"], np.arange(600.0).reshape(20, 30).T)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda content: content[:-1] + b"\x01", "checksum does not match"),
        (lambda content: content[:900], "damaged"),
        (lambda content: b"", "not an edgewise model"),
        (lambda content: safetensors.numpy.save({"a": np.zeros(1)}), "not an edgewise model"),
        (lambda content: content, "does not have the parts"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(path, damage, message):
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(edgewise.ModelError, match=f"model: .*{message}"):
        edgewise.load(path)


def test_a_newer_format_asks_for_an_upgrade(path, monkeypatch):
    monkeypatch.setattr(modelfile, "FORMAT_VERSION", 0)
    with pytest.raises(edgewise.ModelError, match="upgrade edgewise"):
        edgewise.load(path)


def test_a_parser_is_no_orderer(path):
    with pytest.raises(edgewise.ModelError, match="expected an orderer"):
        edgewise.load_orderer(path)


def test_the_bundled_models_stay_under_30_mb():
    assert 0 < sum(file.stat().st_size for file in modelfile.BUNDLED.glob("*.safetensors")) < 30e6
