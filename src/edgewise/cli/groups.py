"""Groups of commands that start quickly and fail cleanly."""

import signal
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from edgewise.cli import terminal
from edgewise.core.errors import EdgewiseError

BAD_INPUT = 2
_KILLED_BY = 128  # Plus the number of the signal, as shells report it.
_SIGPIPE = 13


class LazyGroup(click.Group):
    """`modules` maps a name to the module that holds its `command`, and a line of help."""

    def __init__(self, name: str, modules: Mapping[str, tuple[str, str]], **settings: Any) -> None:
        super().__init__(name, **settings)
        self.modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.modules, *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.modules:
            return self.commands.get(cmd_name)
        command: click.Command = import_module(f"edgewise.cli.{self.modules[cmd_name][0]}").command
        command.name = cmd_name
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [(name, summary) for name, (_, summary) in self.modules.items()]
        rows += [(name, group.get_short_help_str(80)) for name, group in self.commands.items()]
        with formatter.section("Commands"):
            formatter.write_dl(rows)


class Program(LazyGroup):
    """The top group: turns every expected failure into one line and an exit status."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with terminal.reporting(), _exiting_on_terminate():
                return super().invoke(ctx)
        except EdgewiseError as error:
            terminal.tell(f"error: {error}")
            ctx.exit(BAD_INPUT)
        except MemoryError:
            terminal.tell("error: out of memory; try a smaller input or fewer --jobs")
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            ctx.exit(_KILLED_BY + signal.SIGINT)
        except BrokenPipeError:
            terminal.discard_standard_output()
            ctx.exit(_KILLED_BY + _SIGPIPE)


@contextmanager
def _exiting_on_terminate() -> Iterator[None]:
    """Let SIGTERM unwind the stack as Ctrl-C does, so that drafts and workers are cleared away."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(_KILLED_BY + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
