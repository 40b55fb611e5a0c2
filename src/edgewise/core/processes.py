"""Local worker processes that can be stopped at any moment.

The standard pool sends all results down one pipe, and waits for ever if a worker dies in the
middle of one. Here each worker has a pipe of its own, which closes when either end dies.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, TypeVar

from edgewise.core.executor import WorkerError

T = TypeVar("T")

# Forking would copy locks held by the threads of the solver and the progress bar.
_CONTEXT = multiprocessing.get_context("spawn")


class ProcessPool:
    """Up to `jobs` processes, each started when there is first work for it."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._couriers = ThreadPoolExecutor(jobs)
        self._workers: list[tuple[BaseProcess, Connection]] = []
        self._idle: SimpleQueue[Connection] = SimpleQueue()

    def size(self) -> int:
        return self._jobs

    def submit(self, task: Callable[[], T]) -> Future[T]:
        if len(self._workers) < self._jobs:
            self._start_worker()
        return self._couriers.submit(self._deliver, task)

    def close(self) -> None:
        """End every worker, busy or not."""
        for process, _ in self._workers:
            process.kill()
        self._couriers.shutdown(cancel_futures=True)
        for process, connection in self._workers:
            process.join()
            connection.close()

    def _start_worker(self) -> None:
        ours, theirs = _CONTEXT.Pipe()
        process = _CONTEXT.Process(target=_serve, args=(theirs,), daemon=True)
        with _deaf_to_interrupts(), theirs:
            process.start()
            self._workers.append((process, ours))
        self._idle.put(ours)

    def _deliver(self, task: Callable[[], T]) -> T:
        connection = self._idle.get()
        try:
            connection.send(task)
            result, error = connection.recv()
        except (EOFError, OSError):
            raise WorkerError("a worker died, perhaps out of memory; try fewer --jobs") from None
        finally:
            self._idle.put(connection)
        if error is not None:
            raise error
        return result  # type: ignore[no-any-return]


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """A process started in the block ignores Ctrl-C from its first instruction on."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # The workers fill the cores already. numpy is not loaded yet, so it will see this.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    with suppress(EOFError, OSError):
        while True:
            connection.send(_outcome(connection.recv()))


def _outcome(task: Callable[[], Any]) -> tuple[Any, Exception | None]:
    try:
        return task(), None
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return None, error


def _exit_with_parent() -> None:
    """A parent that is killed outright cannot end its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
