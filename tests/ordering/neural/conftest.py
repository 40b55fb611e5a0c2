import pytest

import edgewise
from tests.ordering.toys import recipes


@pytest.fixture(scope="session")
def trained():
    pytest.importorskip("torch")
    return edgewise.train_orderer(recipes(200), method="neural", start_from="scratch", epochs=8)
