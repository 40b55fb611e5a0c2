"""Standard error: progress, notes and warnings."""

import os
import sys
import time
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TypeVar

from edgewise.core import progress
from edgewise.core.errors import EdgewiseWarning
from edgewise.core.printable import printable

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")

_BAR_AFTER_SECONDS = 1.0
_LOG_EVERY_SECONDS = 30.0


def tell(message: str) -> None:
    """Write a line to standard error."""
    print(printable(message), file=sys.stderr, flush=True)


def discard_standard_output() -> None:
    """Keep Python from failing again on a dead standard output as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def reporting() -> Iterator[None]:
    """Show the library's progress, and each of its warnings once."""
    shown: set[str] = set()

    def show_once(message: Warning | str, *_: object, **__: object) -> None:
        if str(message) not in shown:
            shown.add(str(message))
            tell(f"warning: {message}")

    listener = _Bars() if sys.stderr.isatty() else _Log()
    with warnings.catch_warnings(), progress.listening(listener):
        warnings.simplefilter("always", EdgewiseWarning)
        warnings.showwarning = show_once
        try:
            yield
        finally:
            listener.close()


class _Log:
    """Progress as a line now and then, for a log file."""

    def track(self, items: Iterable[T], description: str, total: int | None) -> Iterator[T]:
        last_told = time.monotonic()
        for done, item in enumerate(items):
            if time.monotonic() - last_told > _LOG_EVERY_SECONDS:
                last_told = time.monotonic()
                tell(f"{description}: {done:,}" + (f" of {total:,}" if total else ""))
            yield item

    def note(self, message: str) -> None:
        tell(message)

    def close(self) -> None:
        pass


class _Bars(_Log):
    """Progress as bars, which appear only once the work has proved slow."""

    def __init__(self) -> None:
        self._display: Progress | None = None

    def track(self, items: Iterable[T], description: str, total: int | None) -> Iterator[T]:
        started = time.monotonic()
        numbered = enumerate(items, 1)
        for done, item in numbered:  # noqa: B007
            yield item
            if time.monotonic() - started > _BAR_AFTER_SECONDS:
                break
        else:
            return
        display = self._display = self._display or _start_display()
        task = display.add_task(description, total=total, completed=done)
        try:
            for done, item in numbered:
                yield item
                display.update(task, completed=done)
        finally:
            display.remove_task(task)
            if not display.tasks:
                self.close()

    def close(self) -> None:
        if self._display is not None:
            self._display.stop()
            self._display = None


def _start_display() -> "Progress":
    from rich import progress as bars
    from rich.console import Console

    display = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
        console=Console(file=sys.stderr),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    )
    display.start()
    return display
