"""Linguistic constraints as users write them: in tags and labels, in TOML."""

import json
import os
import textwrap
import tomllib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from edgewise.core.errors import InputError, Source
from edgewise.formats.files import open_documents

ONE_SUBJECT = "one-subject"
NO_NOUN_VERB_COORDINATION = "no-noun-verb-coordination"
PRESETS = (ONE_SUBJECT, NO_NOUN_VERB_COORDINATION)


@dataclass(frozen=True, kw_only=True)
class Forbidden:
    """No arc from a `head` UPOS to a `dependent` UPOS with one of `labels`. Empty means any."""

    head: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    dependent: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in ("head", "labels", "dependent"):
            object.__setattr__(self, name, _names(name, getattr(self, name)))
        if not (self.head or self.labels or self.dependent):
            raise InputError("a [[forbid]] table needs a head, labels or a dependent")

    def __str__(self) -> str:
        head, labels, dependent = (
            "|".join(part) or "*" for part in (self.head, self.labels, self.dependent)
        )
        return f"forbid {head} -{labels}-> {dependent}"


@dataclass(frozen=True, kw_only=True)
class Constraints:
    """What a tree must obey beyond being a tree. `Constraints()` asks for nothing more.

    A head has at most one dependent from each group of labels in `at_most_once`, and no arc
    crosses one whose label is in `projective`.
    """

    presets: tuple[str, ...] = ()
    at_most_once: tuple[tuple[str, ...], ...] = ()
    projective: tuple[str, ...] = ()
    forbid: tuple[Forbidden, ...] = ()
    source: Source | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        groups = (
            self.at_most_once
            if isinstance(self.at_most_once, list | tuple)
            else [self.at_most_once]
        )
        for name, value in {
            "presets": _names("presets", self.presets),
            "at_most_once": tuple(_names("at_most_once", group) for group in groups),
            "projective": _names("projective", self.projective),
            "forbid": _forbidden(self.forbid),
        }.items():
            object.__setattr__(self, name, value)
        require_known("preset", self.presets, PRESETS)

    @classmethod
    def from_file(cls, path: str | os.PathLike[str]) -> "Constraints":
        source = Source(os.fspath(path))
        if Path(path).is_dir():
            raise InputError("expected a TOML file of constraints, not a folder", source)
        if Path(path).is_file() and not Path(path).stat().st_size:
            return cls(source=source)
        document = next(open_documents([path], None))
        if isinstance(document, InputError):
            raise document
        return cls.from_toml(document.text(), source)

    @classmethod
    def from_toml(cls, text: str, source: Source | None = None) -> "Constraints":
        try:
            fields = tomllib.loads(text)
            require_known("key", fields, ("presets", "at_most_once", "projective", "forbid"))
            return cls(**fields, source=source)
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"not valid TOML: {error}", source) from None
        except InputError as error:
            raise InputError(error.cause, source) from None

    def to_toml(self) -> str:
        """The text that `from_toml` reads back."""
        groups = [group[0] if len(group) == 1 else group for group in self.at_most_once]
        lists = {"presets": self.presets, "at_most_once": groups, "projective": self.projective}
        tables = [_assignments(vars(rule), keep_empty=False) for rule in self.forbid]
        return "\n[[forbid]]\n".join([_assignments(lists, keep_empty=True), *tables])


def require_known(
    noun: str, names: Iterable[str], known: Collection[str], source: Source | None = None
) -> None:
    """Refuse a name that is not `known`: a misspelt rule would silently never fire."""
    for name in names:
        if name not in known:
            alike = [other for other in known if other.lower() == name.lower()]
            close = alike or get_close_matches(name, known, 1)
            cure = f"did you mean {close[0]!r}?" if close else f"use {', '.join(sorted(known))}"
            raise InputError(f"unknown {noun} {name!r}; {cure}", source)


def _names(key: str, value: Any) -> tuple[str, ...]:
    values = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(name, str) for name in values):
        raise InputError(f"{key} should hold names in quotes, not {value!r}")
    return tuple(values)


def _forbidden(rules: Any) -> tuple[Forbidden, ...]:
    """From `Forbidden` objects, or from tables of their fields."""
    if not isinstance(rules, list | tuple) or not all(
        isinstance(r, Forbidden | dict) for r in rules
    ):
        raise InputError("write each forbidden arc as a [[forbid]] table")
    for table in (rule for rule in rules if isinstance(rule, dict)):
        require_known("key of [[forbid]]", table, ("head", "labels", "dependent"))
        if [] in table.values():
            raise InputError("a [[forbid]] table has an empty list; leave the key out to mean any")
    return tuple(Forbidden(**rule) if isinstance(rule, dict) else rule for rule in rules)


def _assignments(lists: Mapping[str, Collection[object]], *, keep_empty: bool) -> str:
    lines = []
    for key, values in lists.items():
        items = json.dumps(values, ensure_ascii=False)[1:-1]
        if len(items) > 80 and not any(
            " " in str(value) for value in values if isinstance(value, str)
        ):
            wrapped = textwrap.wrap(items, 94, break_long_words=False, break_on_hyphens=False)
            items = "".join(f"\n    {line}" for line in wrapped) + ",\n"
        if values or keep_empty:
            lines.append(f"{key} = [{items}]\n")
    return "".join(lines)
