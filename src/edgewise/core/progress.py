"""Progress of long work. The library only reports it; whoever listens draws it."""

from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol, TypeVar

T = TypeVar("T")


class Listener(Protocol):
    def track(self, items: Iterable[T], description: str, total: int | None) -> Iterator[T]:
        """Yield `items`, showing how far they have come."""

    def note(self, message: str) -> None:
        """Show one line, such as an epoch's dev score."""


_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send the progress of everything inside the block to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Iterate over `items`, reporting each."""
    listener = _listener.get()
    if listener is None:
        return iter(items)
    return listener.track(items, description, len(items) if isinstance(items, Sized) else total)


def note(message: str) -> None:
    """Report one line."""
    if listener := _listener.get():
        listener.note(message)
