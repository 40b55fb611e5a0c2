"""Every error that a user can cause derives from `EdgewiseError`."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Source:
    """A place in the input. Lines count from 1."""

    path: str
    line: int | None = None

    def __str__(self) -> str:
        return self.path if self.line is None else f"{self.path}:{self.line}"


class EdgewiseError(Exception):
    """Something is wrong with the input, an argument or the surroundings."""


class ArgumentError(EdgewiseError, ValueError):
    """A function or command was given a value that it cannot use."""


class InputError(EdgewiseError):
    """A file, or one record of it, cannot be used."""

    def __init__(self, cause: str, source: Source | None = None) -> None:
        super().__init__(cause, source)
        self.cause = cause
        self.source = source

    def __str__(self) -> str:
        return self.cause if self.source is None else f"{self.source}: {self.cause}"


class LimitError(InputError):
    """The input is past one of the stated limits."""


class ModelError(InputError):
    """A model file is missing, damaged, foreign, too new or of the wrong kind."""


class OutputError(EdgewiseError):
    """A result cannot be written."""


class InfeasibleError(EdgewiseError):
    """The constraints cannot all hold. `conflict` holds some that are enough to clash."""

    def __init__(self, message: str, conflict: tuple[object, ...] = ()) -> None:
        super().__init__(message)
        self.conflict = conflict


class MissingExtraError(EdgewiseError, ImportError):
    """A feature needs an optional dependency that is not installed."""


class EdgewiseWarning(UserWarning):
    """The result stands, but deserves less trust than usual."""
