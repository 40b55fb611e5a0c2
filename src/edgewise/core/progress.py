"""Progress of long work. The library only reports it; whoever listens draws it."""

from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event
from typing import Protocol, TypeVar

T = TypeVar("T")


class Listener(Protocol):
    def track(self, items: Iterable[T], description: str, total: int | None) -> Iterator[T]:
        """Yield `items`, showing how far they have come."""

    def note(self, message: str) -> None:
        """Show one line, such as an epoch's dev score."""


_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_stop: ContextVar[Event | None] = ContextVar("stop", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send the progress of everything inside the block to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def interruptible(stop: Event) -> Iterator[None]:
    """End tracked work inside the block once `stop` is set: Ctrl-C reaches only the main thread."""
    token = _stop.set(stop)
    try:
        yield
    finally:
        _stop.reset(token)


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Iterate over `items`, reporting each."""
    total = len(items) if isinstance(items, Sized) else total
    if stop := _stop.get():
        items = _until(stop, items)
    listener = _listener.get()
    return listener.track(items, description, total) if listener else iter(items)


def _until(stop: Event, items: Iterable[T]) -> Iterator[T]:
    for item in items:
        if stop.is_set():
            raise KeyboardInterrupt
        yield item


def note(message: str) -> None:
    """Report one line."""
    if listener := _listener.get():
        listener.note(message)
