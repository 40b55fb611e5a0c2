import pytest

import edgewise
from tests.parsing import toys


@pytest.fixture(scope="session")
def toy_parser():
    return edgewise.train_parser(toys.treebank(120), epochs=4)
