"""Workers import what they run by name, so these tests give them functions of the library."""

import os
import warnings
from contextlib import closing
from functools import partial
from itertools import count, islice

import pytest

from edgewise.core.errors import EdgewiseWarning
from edgewise.core.executor import WorkerError, Workers, map_batches

TWO = Workers(jobs=2)


def test_batches_and_their_order_are_the_same_in_any_process():
    alone = list(map_batches(reversed, range(10), batch_size=4))
    assert alone == [3, 2, 1, 0, 7, 6, 5, 4, 9, 8]
    assert list(map_batches(reversed, range(10), TWO, batch_size=4)) == alone


def test_only_a_few_batches_are_in_flight():
    endless = count()
    with closing(map_batches(list, endless, TWO, batch_size=10)) as results:
        assert list(islice(results, 100)) == list(range(100))
    assert next(endless) <= 100 + 6 * 10


def test_warnings_of_workers_reach_the_caller():
    raised = [EdgewiseWarning("one"), EdgewiseWarning("two")]
    with pytest.warns(EdgewiseWarning) as caught:
        list(map_batches(partial(map, warnings.warn), raised, TWO, batch_size=1))
    assert [str(warning.message) for warning in caught] == ["one", "two"]


def test_a_worker_that_dies_is_an_error_and_not_a_hang():
    with pytest.raises(WorkerError, match="a worker died"):
        list(map_batches(partial(map, os._exit), [1, 1], TWO, batch_size=1))
