"""Procedures from records with named fields: JSON objects, and the rows of tables."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from edgewise.core.errors import InputError, Source
from edgewise.core.limits import MAX_NESTING, check_limit
from edgewise.core.procedure import Procedure
from edgewise.formats import numbering, records, schema_org
from edgewise.formats.directions import build_procedure, check_size, no_directions, tidy
from edgewise.formats.options import ReadOptions

# In order of preference, as `plain_name` spells them.
STEP_FIELDS = (
    "steps",
    "directions",
    "instructions",
    "recipeinstructions",
    "recipedirections",
    "recipesteps",
    "cookingdirections",
    "cookinginstructions",
    "method",
    "preparation",
    "preparationsteps",
    "procedure",
    "direction",
    "instruction",
)
_TITLE_FIELDS = ("title", "name", "recipename", "recipetitle", "recipe", "headline")
_INGREDIENT_FIELDS = ("ingredients", "recipeingredient", "recipeingredients", "ingredient")
_ID_FIELDS = ("id", "recipeid")


@lru_cache(maxsize=1024)
def plain_name(name: str) -> str:
    """A field's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", name).casefold()


def is_record(value: object, options: ReadOptions) -> bool:
    """Whether `value` is itself a procedure, rather than something that may hold some."""
    if not isinstance(value, dict):
        return False
    if options.steps_field is not None:
        return bool(follow(value, options.steps_field))
    return (
        schema_org.is_procedure(value)
        or _find(value, STEP_FIELDS) is not None
        or records.is_own(value)
    )


def procedures_in(
    value: Any, source: Source, options: ReadOptions
) -> Iterator[Procedure | InputError]:
    """The procedures of one JSON value: itself, or those nested in it, or else an error."""
    try:
        check_limit(_depth(value), MAX_NESTING, "levels of nesting", source)
    except InputError as error:
        yield error
        return
    if isinstance(value, list) and value and all(map(schema_org.is_step, value)):
        value, options = {"steps": value}, ReadOptions()
    found = list(nested_records(value, options))
    if not found:
        yield _missing_steps(value, source, options)
    for record in found:
        yield procedure_of(record, source, options)


def nested_records(value: Any, options: ReadOptions) -> Iterator[dict[str, Any]]:
    """The records at or under `value`, as in `{"recipes": [...]}` or a schema.org `@graph`."""
    pending = [value]
    while pending:
        value = pending.pop()
        if is_record(value, options):
            yield value
        elif isinstance(value, dict | list):
            pending += reversed(value.values() if isinstance(value, dict) else value)


def procedure_of(
    record: dict[str, Any], source: Source, options: ReadOptions
) -> Procedure | InputError:
    """The procedure that a record describes."""
    try:
        procedure = _procedure(record, source, options)
        if isinstance(procedure, InputError):
            return procedure
        return replace(procedure, id=_id(record, source, options))
    except InputError as error:
        return type(error)(error.cause, source)


def follow(value: Any, path: str) -> list[Any]:
    """What lies at a dotted path. A number picks from a list; any other name goes through it."""
    if not path:
        return [value]
    name, _, rest = path.partition(".")
    if isinstance(value, list):
        if name.isdecimal() and len(name) < 10:
            return follow(value[int(name)], rest) if int(name) < len(value) else []
        return [found for item in value for found in follow(item, rest if name == "*" else path)]
    if not isinstance(value, dict):
        return []
    for key in (path, name):  # A key may have dots of its own.
        if key in value:
            return follow(value[key], path[len(key) + 1 :])
    similar = _find(value, (plain_name(path),))
    return [] if similar is None else [value[similar]]


def _procedure(
    record: dict[str, Any], source: Source, options: ReadOptions
) -> Procedure | InputError:
    if options.steps_field in (None, "steps") and records.is_own(record):
        own = records.from_record(record, source)
        return own if own.steps else no_directions(own.title, source)
    title = _title(record, options)
    ingredients = schema_org.texts(record.get(_find(record, _INGREDIENT_FIELDS) or ""))
    if options.steps_field is not None:
        name, found = options.steps_field, follow(record, options.steps_field)
        steps = found[0] if len(found) == 1 else found
    else:
        names = [key for field in STEP_FIELDS if (key := _find(record, (field,)))]
        name = next((key for key in names if record[key]), "step")
        steps = record.get(name)
    if name == "steps" and isinstance(steps, list) and all(isinstance(s, str) for s in steps):
        return _as_given(record, steps, title, ingredients, source)
    passages = schema_org.passages(steps, name)
    return build_procedure(passages, source, title=title, ingredients=ingredients)


def _as_given(
    record: dict[str, Any],
    steps: list[str],
    title: str | None,
    ingredients: list[str],
    source: Source,
) -> Procedure | InputError:
    """A list called `steps` keeps its items one for one, so that indexes can be joined back."""
    check_size(steps, source)
    steps = [numbering.without_marker(step) or step for step in map(tidy, steps) if step]
    if not steps:
        return no_directions(title, source)
    try:
        sections = records.sections_of(record, len(steps))
    except ValueError:  # The user's own field of that name.
        sections = ()
    steps = numbering.without_bare_numbers(steps)
    return Procedure(
        tuple(steps), title, ingredients=tuple(ingredients), sections=sections, source=source
    )


def _title(record: dict[str, Any], options: ReadOptions) -> str | None:
    """The title stands at the top of the record, or on the way to its steps."""
    path = (options.steps_field or "").split(".")
    for length in range(len(path)):
        holders = follow(record, ".".join(path[:length]))
        if len(holders) == 1 and isinstance(holder := holders[0], dict):
            for field in _TITLE_FIELDS:
                value = holder.get(_find(holder, (field,)) or "")
                if isinstance(value, str | int | float) and (title := schema_org.plain(str(value))):
                    return title
    return None


def _id(record: dict[str, Any], source: Source, options: ReadOptions) -> str | int | None:
    if options.id_field is None:
        value = record.get(_find(record, _ID_FIELDS) or "id")
    elif len(found := follow(record, options.id_field)) == 1:
        value = found[0]
    else:
        cause = f"no single value at --id-field {options.id_field!r}; {_fields_named(record)}"
        raise InputError(cause, source)
    if value is None or type(value) in (str, int):
        return None if value == "" else value
    return json.dumps(value, ensure_ascii=False)


def _find(record: Mapping[str, Any], fields: Sequence[str]) -> str | None:
    """The key that spells the first of `fields` that the record has."""
    keys = {plain_name(key): key for key in reversed(list(record))}
    return next((keys[field] for field in fields if field in keys), None)


def _missing_steps(value: Any, source: Source, options: ReadOptions) -> InputError:
    if not isinstance(value, dict):
        return InputError(f"expected an object with steps, found {json.dumps(value)[:40]}", source)
    if options.steps_field is not None:
        cause = f"nothing at --steps-field {options.steps_field!r}; {_fields_named(value)}"
    else:
        cause = f"no steps or directions; {_fields_named(value)}; name one with --steps-field"
    return InputError(cause, source)


def _fields_named(record: Mapping[str, Any]) -> str:
    names = ", ".join(key[:40] for key in list(record)[:20])
    return f"the fields are {names}" if names else "the record is empty"


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while level := [item for item in level if isinstance(item, dict | list)]:
        depth += 1
        level = [
            child for item in level for child in (item.values() if isinstance(item, dict) else item)
        ]
    return depth
