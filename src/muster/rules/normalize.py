"""Gives the keys, choices and names in a user's file their one spelling, and reports where the file is wrong.

House rules are only parts of tables, so their keys must be matched to the rules' before any model can validate them.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError
from typing_extensions import TypeAliasType

from muster.errors import FieldError, KeyPath
from muster.rules.schema.base import HasLines, ReadAs, Ref
from muster.search import Index
from muster.text import without_invisibles

M = TypeVar("M", bound=BaseModel)
CanonicalName = Callable[[str, str, KeyPath], str]
"""Given a table of the rules, a name as typed and its place in the file, returns the name as the table spells it."""
ALIASES = {
    "bld": ["build"],
    "ref": ["reflexes", "reflex"],
    "itn": ["intuition"],
    "lrn": ["learn", "learning"],
    "cha": ["charisma"],
    "mech": ["battlemech"],
    "armour": ["armor"],
    "favours": ["favors"],
}


def validate(model: type[M], tables: Any) -> M:
    try:
        return model.model_validate(tables)
    except ValidationError as error:
        raise field_error(tables, error) from None


def field_error(tables: Any, error: ValidationError) -> FieldError:
    first = error.errors()[0]
    place = _real_place(tables, first["loc"])
    if first["type"] == "missing":
        return FieldError(place, f"The key {first['loc'][-1]!r} is missing.", "Add it.")
    if first["type"] == "string_pattern_mismatch":
        return FieldError(place, "The text holds a control character or a line break.", "Take it out.")
    cause = first["msg"].removeprefix("Value error, ").replace(" after validation", "")
    cause = re.sub("^(Input|String|Tuple|Dictionary)", "This", cause).rstrip(".")
    shown = f", not {str(first['input'])[:40]!r}" if isinstance(first["input"], str | int | float) else ""
    return FieldError(place, f"{cause}{shown}.", "Correct it.")


def _real_place(tables: Any, location: KeyPath) -> KeyPath:
    """pydantic's location, less the names of union members that it puts in."""
    place = []
    for part in location:
        if (isinstance(tables, dict) and part in tables) or (isinstance(tables, list) and isinstance(part, int)):
            place.append(part)
            with_index: Any = tables
            tables = with_index[part] if isinstance(tables, dict) or int(part) < len(tables) else None
    return tuple(place)


def merge_tables(one: Any, other: Any, place: KeyPath) -> dict[str, Any]:
    """Join two tables whose keys differ only in spelling, such as [Skills.package] and [skills.bonus]."""
    if not (isinstance(one, dict) and isinstance(other, dict)):
        raise FieldError(place, f"{place[-1]!r} is given twice.", "Keep one.")
    return one | {
        key: merge_tables(one[key], item, (*place, key)) if key in one else item for key, item in other.items()
    }


def kind_of(model: type[BaseModel]) -> str:
    """The one value that its `kind` may have."""
    (kind,) = get_args(model.model_fields["kind"].annotation)
    return str(kind)


def as_typed(table: str, text: str, place: KeyPath) -> str:
    return text


def normalize(annotation: Any, value: Any, canonical_name: CanonicalName = as_typed, place: KeyPath = ()) -> Any:
    """Spell `value` as the type expects. Missing keys and wrong values are left for `validate` to report."""
    kind, marks = _unwrapped(annotation)
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is str:
        return _text(value, marks, canonical_name, place)
    if origin is Literal:
        return _choose(_index("choice", arguments), value, place)
    if origin is tuple:
        items = value if isinstance(value, list | tuple) else [value]
        return [normalize(arguments[0], item, canonical_name, (*place, at)) for at, item in enumerate(items)]
    if origin is dict:
        table = _with_keys(value, lambda key: normalize(arguments[0], key, canonical_name, (*place, key)), place)
        return {key: normalize(arguments[1], item, canonical_name, (*place, key)) for key, item in table.items()}
    if origin in (Union, UnionType):
        kind = _member_for(arguments, value, place)
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return normalize_keys(_types_of(kind), value, canonical_name, place)
    return _scalar(kind, value, place)


def normalize_keys(
    types: Mapping[str, Any], value: Any, canonical_name: CanonicalName = as_typed, place: KeyPath = ()
) -> dict[str, Any]:
    """As `normalize`, for a table with these keys."""
    keys = _index("key", tuple(types))
    table = _with_keys(value, lambda key: _choose(keys, key, (*place, key)), place)
    return {key: normalize(types[key], item, canonical_name, (*place, key)) for key, item in table.items()}


@cache
def _unwrapped(annotation: Any) -> tuple[Any, tuple[object, ...]]:
    """The bare type under any aliases, `Annotated` and `| None`, with the marks that were on it."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if isinstance(annotation, TypeAliasType):
        return _unwrapped(annotation.__value__)
    if origin is Annotated:
        wider = next((mark.wider for mark in arguments if isinstance(mark, ReadAs)), arguments[0])
        kind, marks = _unwrapped(wider)
        return kind, (*arguments[1:], *marks)
    if origin in (Union, UnionType) and len(arguments) == 2 and NoneType in arguments:
        return _unwrapped(arguments[0])
    return annotation, ()


@cache
def _types_of(model: type[BaseModel]) -> dict[str, Any]:
    """A field that is excluded from dumps is worked out by Muster, and no file may set it."""
    return {key: field.rebuild_annotation() for key, field in model.model_fields.items() if not field.exclude}


@cache
def _index(kind: str, names: tuple[str, ...]) -> Index:
    return Index(kind, {name: ALIASES.get(name, ()) for name in names})


def _choose(index: Index, text: Any, place: KeyPath) -> str:
    found = index.find(str(text))
    if found is None:
        raise FieldError(place, index.miss(str(text)), index.suggest(str(text)))
    return found


def _with_keys(value: Any, spell: Callable[[str], str], place: KeyPath) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise FieldError(place, "This should be a table of keys and values.", "See the manual for its form.")
    table: dict[str, Any] = {}
    for typed, item in value.items():
        key = spell(typed)
        table[key] = merge_tables(table[key], item, (*place, key)) if key in table else item
    return {key: item for key, item in table.items() if item is not None}


def _member_for(members: tuple[type[BaseModel], ...], value: Any, place: KeyPath) -> type[BaseModel]:
    """Choose among terms, or among log entries, by the table's `kind`."""
    by_kind = _by_kind(members)
    kinds = _index("kind", tuple(by_kind))
    given = _with_keys(value, lambda key: key.strip().lower(), place)
    if "kind" not in given:
        raise FieldError(place, "The key 'kind' is missing.", kinds.suggest(""))
    return by_kind[_choose(kinds, given["kind"], (*place, "kind"))]


@cache
def _by_kind(members: tuple[type[BaseModel], ...]) -> dict[str, type[BaseModel]]:
    return {kind_of(member): member for member in members}


def _text(value: Any, marks: tuple[object, ...], canonical_name: CanonicalName, place: KeyPath) -> Any:
    if type(value) not in (str, int, float):
        return value
    text = without_invisibles(str(value), lines=HasLines() in marks)
    return next((canonical_name(mark.table, text, place) for mark in marks if isinstance(mark, Ref)), text)


def _scalar(kind: Any, value: Any, place: KeyPath) -> Any:
    """Read a single value. pydantic would also take true for 1, and a number for a date, which in a file are slips."""
    if kind in (int, float) and isinstance(value, bool):
        raise FieldError(place, f"This should be a number, not {str(value).lower()}.", "Correct it.")
    if kind is date and not re.match(r"\s*\d{4}-\d\d-\d\d", str(value)):
        raise FieldError(place, f"{str(value)[:40]!r} is not a date.", "Write it as year-month-day: 3059-01-31.")
    if isinstance(value, str) and kind in (int, float, bool):
        with suppress(ValidationError):
            return TypeAdapter(kind).validate_python(value.strip().replace("\u2212", "-"))
    return value.strip() if isinstance(value, str) else value
