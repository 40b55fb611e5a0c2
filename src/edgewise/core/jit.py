"""The one way that this project compiles a hot loop."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from edgewise.core import progress

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` on first call, keep the code on disk, and run it without the GIL."""
    return _compiled(function)


def float_kernel(function: Function) -> Function:
    """A `kernel` that may reorder floating-point sums, so that they vectorise."""
    return _compiled(function, fastmath={"reassoc", "contract", "nsz"})


def _compiled(function: Function, **options: object) -> Function:
    options |= {"nogil": True, "no_cfunc_wrapper": True}  # No C caller, so less to compile.
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # Neither the install nor the home folder can hold the cache.
        return cast(Function, numba.njit(**options)(function))


class _FirstCompilation(event.Listener):  # type: ignore[misc]
    """Explains the pause of a first run. Loading cached code raises no event."""

    told = False

    def on_start(self, _: object) -> None:
        if not self.told:
            self.told = True
            progress.note("Compiling kernels for this machine; later runs start at once.")

    def on_end(self, _: object) -> None:
        pass


event.register("numba:compile", _FirstCompilation())
