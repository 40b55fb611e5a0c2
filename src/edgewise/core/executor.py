"""Run a function over batches: in this process, in local ones, or on a Dask cluster."""

import os
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from edgewise.core.errors import ArgumentError, EdgewiseError
from edgewise.core.extras import require_extra

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Result = TypeVar("Result")

_BATCHES_A_WORKER = 3  # In flight: enough that one slow batch leaves no worker idle.
_WORTH_A_POOL_SECONDS = 3.0
_CONNECT_SECONDS = 10


class WorkerError(EdgewiseError):
    """The workers cannot be reached, or died."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Workers:
    """Where work runs: in `jobs` local processes, or on the Dask cluster at `scheduler`.

    With `jobs=None`, work starts in this process and moves to every core if it proves long.
    """

    jobs: int | None = 1
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise ArgumentError(f"jobs must be 1 or more, not {self.jobs}")


def map_batches(
    function: Callable[[list[Item]], Iterable[Result]],
    items: Iterable[Item],
    workers: Workers | None = None,
    *,
    batch_size: int = 64,
) -> Generator[Result, None, None]:
    """The results of `function` on each batch of `items`, lazily and in order.

    The batches are the same wherever they run, and only a few are in flight at a time.
    `function` must be picklable. Its warnings are raised again in this process.
    """
    workers = workers or Workers()
    remaining = iter(items)
    batches = iter(lambda: list(islice(remaining, batch_size)), [])
    if workers.scheduler is not None:
        yield from _map_on(_cluster(workers.scheduler), function, batches)
        return

    jobs = workers.jobs or available_cores()
    if jobs == 1 or workers.jobs is None:
        started = time.monotonic()
        for batch in batches:
            yield from function(batch)
            if jobs > 1 and time.monotonic() - started > _WORTH_A_POOL_SECONDS:
                break
    first = list(islice(batches, 2))
    if len(first) == 1:
        yield from function(first[0])
    elif first:
        yield from _map_on(_processes(jobs), function, chain(first, batches))


def available_cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _map_on(
    pool: AbstractContextManager[tuple[Executor, int]],
    function: Callable[[list[Item]], Iterable[Result]],
    batches: Iterator[list[Item]],
) -> Iterator[Result]:
    in_flight: deque[Future[tuple[list[Result], list[Warning]]]] = deque()
    with pool as (executor, size):
        while True:
            for batch in islice(batches, size * _BATCHES_A_WORKER - len(in_flight)):
                in_flight.append(executor.submit(_run, function, batch))
            if not in_flight:
                return
            results, raised = in_flight.popleft().result()
            for warning in raised:
                warnings.warn(warning, stacklevel=1)
            yield from results


def _run(
    function: Callable[[list[Item]], Iterable[Result]], batch: list[Item]
) -> tuple[list[Result], list[Warning]]:
    with warnings.catch_warnings(record=True) as caught:
        results = list(function(batch))
    return results, [entry.message for entry in caught if isinstance(entry.message, Warning)]


@contextmanager
def _processes(jobs: int) -> Iterator[tuple[Executor, int]]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # Forking would copy locks held by the threads of the solver and the progress bar.
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (lifeline,))
    try:
        yield pool, jobs
        pool.shutdown()
    except BrokenExecutor as error:
        raise WorkerError("a worker died, perhaps out of memory; try fewer --jobs") from error
    finally:
        held.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


def _start_worker(lifeline: "Connection") -> None:
    """Tie this worker's life to a pipe that closes when the parent stops, or is killed."""

    def exit_with_parent() -> None:
        lifeline.poll(None)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
    # The workers fill the cores already. numpy is not loaded yet, so it will see this.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    require_extra("cluster", "--scheduler", "distributed")
    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WorkerError(f"{address}: cannot reach a Dask scheduler there: {error}") from error
    with client:
        try:
            yield client.get_executor(pure=False), max(2, sum(client.nthreads().values()))
        except (KilledWorker, CancelledError) as error:
            raise WorkerError(f"{address}: the cluster gave up on a batch: {error}") from error
