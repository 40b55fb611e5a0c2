"""Run a function over batches: in this process, in local ones, or on a Dask cluster."""

import os
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Protocol, TypeVar

from edgewise.core.errors import ArgumentError, EdgewiseError
from edgewise.core.extras import require_extra

Item = TypeVar("Item")
Result = TypeVar("Result")

_BATCHES_A_WORKER = 3  # In flight: enough that one slow batch leaves no worker idle.
_WORTH_A_POOL_SECONDS = 3.0


class WorkerError(EdgewiseError):
    """The workers cannot be reached, or died."""


class Pool(Protocol):
    """All that is asked of local processes, and of a cluster."""

    def size(self) -> int:
        """How many tasks can run at once, for now."""

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        """Start a picklable task."""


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
        require_extra("cluster", "--scheduler", "distributed")
        from edgewise.core.cluster import connected

        yield from _map_on(connected(workers.scheduler), function, batches)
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
        from edgewise.core.processes import ProcessPool

        yield from _map_on(closing(ProcessPool(jobs)), function, chain(first, batches))


def available_cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _map_on(
    opening: AbstractContextManager[Pool],
    function: Callable[[list[Item]], Iterable[Result]],
    batches: Iterator[list[Item]],
) -> Iterator[Result]:
    in_flight: deque[Future[tuple[list[Result], list[Warning]]]] = deque()
    with opening as pool:
        while True:
            room = pool.size() * _BATCHES_A_WORKER - len(in_flight)
            for batch in islice(batches, max(0, room)):
                in_flight.append(pool.submit(partial(_run, function, batch)))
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
