"""A Dask cluster as a pool of workers. Importing this needs the `cluster` extra."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from importlib import metadata
from typing import Any, TypeVar

import distributed
from distributed.comm.addressing import resolve_address
from distributed.comm.core import CommClosedError

from edgewise.core import progress
from edgewise.core.executor import Pool, WorkerError

T = TypeVar("T")

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 5


class _Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client
        self._executor: Executor = client.get_executor(pure=False)
        self._threads = 0
        self._counted = float("-inf")

    def size(self) -> int:
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:  # Workers come and go.
            self._threads = sum(self._client.nthreads().values())
            self._counted = time.monotonic()
        return max(2, self._threads)

    def submit(self, task: Callable[[], T]) -> Future[T]:
        return self._executor.submit(task)


@contextmanager
def connected(address: str) -> Iterator[Pool]:
    """The cluster at `address`. Dask runs the batches of a lost worker again."""
    connect: Any = distributed.Client  # It has no types.
    try:
        resolve_address(address)  # A client that fails on the address takes long to close.
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WorkerError(f"{address}: cannot reach a Dask scheduler there: {error}") from error
    with _quiet_log(), client:
        try:
            _require_same_version(client, address)
            yield _Cluster(client)
        except distributed.KilledWorker as error:
            cause = "one batch has ended several workers; are they short of memory?"
            raise WorkerError(f"{address}: {cause}") from error
        except (CancelledError, CommClosedError) as error:
            raise WorkerError(f"{address}: lost the cluster in the middle of the run") from error


@contextmanager
def _quiet_log() -> Iterator[None]:
    """Dask logs several tracebacks for a lost scheduler, which is reported here in one line."""
    logger = logging.getLogger("distributed.client")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)


def _require_same_version(client: Any, address: str) -> None:
    """Another release would give other results, and a missing one a riddle of a traceback."""
    ours = metadata.version("edgewise")
    theirs = client.run(metadata.version, "edgewise", on_error="return")
    if not theirs:
        progress.note(f"{address}: the cluster has no workers yet; waiting for one.")
    for worker, version in theirs.items():
        if version != ours:
            found = f"edgewise {version}" if isinstance(version, str) else "no edgewise"
            raise WorkerError(f"{address}: worker {worker} has {found}; install {ours} there")
