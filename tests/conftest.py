import os
import signal

import pytest

import edgewise
from tests.parsing import toys

# The tests run in several processes, whose torch threads would otherwise fight for the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def toy_parser():
    return edgewise.train_parser(toys.treebank(120), epochs=4)


@pytest.fixture(scope="session", autouse=True)
def hearing_ctrl_c():
    """A run started in the background inherits a SIGINT that is ignored, and some tests send it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
