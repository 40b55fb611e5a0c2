"""Procedures from records with named fields: JSON objects, and the rows of tables."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from edgewise.core.errors import InputError, Source
from edgewise.core.limits import MAX_NESTING, check_limit, check_size
from edgewise.core.procedure import Procedure
from edgewise.formats import numbering, records, schema_org
from edgewise.formats.directions import build_procedure, no_directions, tidy
from edgewise.formats.options import ReadOptions

# In order of preference, as `plain_name` spells them.
STEP_FIELDS = (
    "steps",
    "directions",
    "instructions",
    "recipeinstructions",
    "recipedirections",
    "recipesteps",
    "strinstructions",
    "cookingdirections",
    "cookinginstructions",
    "method",
    "preparation",
    "preparationsteps",
    "procedure",
    "direction",
    "instruction",
)
TITLE_FIELDS = ("title", "name", "recipename", "recipetitle", "recipe", "headline", "strmeal")
_INGREDIENT_FIELDS = ("ingredients", "recipeingredient", "recipeingredients", "ingredient")
ID_FIELDS = ("id", "recipeid")

_STRING = r"""(?s:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
_LIST_IN_TEXT = re.compile(r"""\s*(?:\[\s*(?:["'{]|\]\s*$)|c\(")""")
_LIST_OF_STRINGS = re.compile(rf"\s*(?:\[|c\()(?:\s*{_STRING}\s*,?)*+\s*[\])]\s*")


def plain_name(name: str) -> str:
    """A field's name without case, spaces or punctuation."""
    return re.sub(r"[^\w@]+|_", "", name).casefold()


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
        check_limit(depth_of(value), MAX_NESTING, "levels of nesting", source)
    except InputError as error:
        yield error
        return
    if isinstance(value, list) and value and all(map(schema_org.is_step, value)):
        value, options = {"steps": value}, ReadOptions()
    found = list(nested_records(schema_org.with_references(value), options))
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
    ingredients = _field(record, _INGREDIENT_FIELDS)
    with suppress(InputError):  # A damaged list of ingredients costs no directions.
        ingredients = _unpacked(ingredients)
    ingredients = schema_org.texts(ingredients)
    if options.steps_field is not None:
        name, found = options.steps_field, follow(record, options.steps_field)
        steps = found[0] if len(found) == 1 else found
    else:
        keys = _keys(tuple(record))
        names = (keys[field] for field in STEP_FIELDS if field in keys)
        name = next((key for key in names if record[key]), "step")
        steps = record.get(name)
    steps = _unpacked(steps)
    if name == "steps" and isinstance(steps, list) and all(isinstance(s, str) for s in steps):
        return _as_given(record, steps, title, ingredients, source)
    passages = schema_org.passages(steps, name)
    is_itemised = depth_of(steps) > 1 or isinstance(steps, dict)
    return build_procedure(
        passages, source, title=title, ingredients=ingredients, is_itemised=is_itemised
    )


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
            for field in TITLE_FIELDS:
                value = _field(holder, (field,))
                if isinstance(value, str | int | float) and (title := schema_org.plain(str(value))):
                    return title
    return None


def _id(record: dict[str, Any], source: Source, options: ReadOptions) -> str | int | None:
    if options.id_field is None:
        value = _field(record, ID_FIELDS)
    elif len(found := follow(record, options.id_field)) == 1:
        value = found[0]
    else:
        cause = f"no single value at --id-field {options.id_field!r}; {_fields_named(record)}"
        raise InputError(cause, source)
    if value is None or type(value) in (str, int):
        return None if value == "" else value
    return json.dumps(value, ensure_ascii=False)


def _unpacked(value: Any) -> Any:
    """The list in a string, as JSON, Python or R writes one. Any other value as it is."""
    if not isinstance(value, str) or not _LIST_IN_TEXT.match(value):
        return value
    with suppress(ValueError, RecursionError):
        if depth_of(unpacked := json.loads(value, strict=False)) <= MAX_NESTING:
            return unpacked
    if _LIST_OF_STRINGS.fullmatch(value):
        with suppress(ValueError, SyntaxError), warnings.catch_warnings(action="ignore"):
            return [
                ast.literal_eval(item.replace("\n", " ")) for item in re.findall(_STRING, value)
            ]
    raise InputError(f"the list that starts {value[:30]!r} is damaged or cut short")


def _field(record: Mapping[str, Any], fields: Sequence[str]) -> Any:
    """The value of the first of `fields` that the record has, however it spells the name."""
    key = _find(record, fields)
    return None if key is None else record[key]


def _find(record: Mapping[str, Any], fields: Sequence[str]) -> str | None:
    keys = _keys(tuple(record))
    return next((keys[field] for field in fields if field in keys), None)


@lru_cache(maxsize=16)
def _keys(names: tuple[str, ...]) -> dict[str, str]:
    return {plain_name(name): name for name in reversed(names)}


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


def depth_of(value: Any) -> int:
    """How many lists and objects lie inside one another."""
    depth, level = 0, [value]
    while level := [item for item in level if isinstance(item, dict | list)]:
        depth += 1
        level = [
            child for item in level for child in (item.values() if isinstance(item, dict) else item)
        ]
    return depth
