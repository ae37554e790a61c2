"""Turns tables as people type them into tables that a model accepts, or says exactly where they are wrong."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError
from typing_extensions import TypeAliasType

from muster.errors import InputError
from muster.rules.lookup import Index
from muster.rules.schema import HasLines, Ref, TidyAs
from muster.rules.text import without_invisibles

M = TypeVar("M", bound=BaseModel)
KeyPath = tuple[str | int, ...]
Respell = Callable[[str, str, KeyPath], str]
"""Given a kind of name, the text and its place, returns the name as the rules spell it."""
_Walker = Callable[[Any, KeyPath, Respell], Any]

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


class Mistake(Exception):
    def __init__(self, place: KeyPath, cause: str, mend: str = "") -> None:
        self.place, self.cause, self.mend = place, cause, mend

    def within(self, origin: str) -> InputError:
        where = f"{origin}, at {describe_place(self.place)}" if self.place else origin
        return InputError(f"{where}: {self.cause}" if where else self.cause, self.mend)


def describe_place(place: KeyPath) -> str:
    """As a TOML key, with the entries of a list counted from 1."""
    parts = [
        f"[{part + 1}]" if isinstance(part, int) else "." + (part if re.fullmatch(r"[\w-]+", part) else repr(part[:60]))
        for part in place
    ]
    return "".join(parts).lstrip(".")


def as_typed(kind: str, text: str, place: KeyPath) -> str:
    return text


def tidy(model: type[BaseModel], tables: Any, respell: Respell = as_typed) -> dict[str, Any]:
    """Put keys, choices and names into their one spelling. The tables may be partial."""
    tidied: dict[str, Any] = _walker(model)(tables, (), respell)
    return tidied


def validate(model: type[M], tables: Any) -> M:
    try:
        return model.model_validate(tables)
    except ValidationError as error:
        raise mistake_in(tables, error) from None


def mistake_in(tables: Any, error: ValidationError) -> Mistake:
    first = error.errors()[0]
    place = _real_place(tables, first["loc"])
    if first["type"] == "missing":
        return Mistake(place, f"The key {first['loc'][-1]!r} is missing.", "Add it.")
    if first["type"] == "string_pattern_mismatch":
        return Mistake(place, "The text holds a control character or a line break.", "Take it out.")
    cause = first["msg"].removeprefix("Value error, ").replace(" after validation", "")
    cause = re.sub("^(Input|String|Tuple|Dictionary)", "This", cause).rstrip(".")
    shown = f", not {str(first['input'])[:40]!r}" if isinstance(first["input"], str | int | float) else ""
    return Mistake(place, f"{cause}{shown}.", "Correct it.")


def _real_place(tables: Any, location: KeyPath) -> KeyPath:
    """pydantic's location, less the names of union members that it puts in."""
    place = []
    for part in location:
        if (isinstance(tables, dict) and part in tables) or (isinstance(tables, list) and isinstance(part, int)):
            place.append(part)
            with_index: Any = tables
            tables = with_index[part] if isinstance(tables, dict) or int(part) < len(tables) else None
    return tuple(place)


def _index(kind: str, names: Any) -> Index:
    return Index(kind, {name: ALIASES.get(name, ()) for name in names})


def _choose(index: Index, text: Any, place: KeyPath) -> str:
    found = index.find(str(text))
    if found is None:
        raise Mistake(place, index.miss(str(text)), index.suggest(str(text)))
    return found


def _text(value: Any, place: KeyPath, respell: Respell) -> Any:
    if isinstance(value, str):
        return without_invisibles(value)
    return str(value) if type(value) in (int, float) else value


def _prose(value: Any, place: KeyPath, respell: Respell) -> Any:
    return without_invisibles(value, lines=True) if isinstance(value, str) else _text(value, place, respell)


def _scalar(value: Any, place: KeyPath, respell: Respell) -> Any:
    return value.strip() if isinstance(value, str) else value


def _switch(value: Any, place: KeyPath, respell: Respell) -> Any:
    words = {"true": True, "yes": True, "false": False, "no": False}
    return words.get(value.strip().lower(), value) if isinstance(value, str) else value


def _number(value: Any, place: KeyPath, respell: Respell) -> Any:
    if isinstance(value, bool):
        raise Mistake(place, f"This should be a number, not {str(value).lower()}.", "Correct it.")
    if isinstance(value, str) and re.fullmatch(r"\s*[-+\u2212]?[0-9]{1,18}\s*", value):
        return int(value.replace("\u2212", "-"))
    return value


def _date(value: Any, place: KeyPath, respell: Respell) -> Any:
    if not isinstance(value, date) and not re.fullmatch(r"\s*\d{4}-\d\d-\d\d\s*", str(value)):
        raise Mistake(place, f"{str(value)[:40]!r} is not a date.", "Write it as year-month-day: 3059-01-31.")
    return _scalar(value, place, respell)


def _table(value: Any, place: KeyPath) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Mistake(place, "This should be a table of keys and values.", "See the manual for its form.")
    return value


def _entries(key_for: _Walker, walker_for: Callable[[Any], _Walker]) -> _Walker:
    def walk(value: Any, place: KeyPath, respell: Respell) -> dict[str, Any]:
        items: dict[str, Any] = {}
        for typed, item in _table(value, place).items():
            key = key_for(typed, (*place, typed), respell)
            items[key] = joined(items[key], item, (*place, key)) if key in items else item
        return {key: walker_for(key)(item, (*place, key), respell) for key, item in items.items() if item is not None}

    return walk


def joined(one: Any, other: Any, place: KeyPath) -> dict[str, Any]:
    """[Skills.package] and [skills.bonus] are two tables to TOML, and parts of one to the user."""
    if not (isinstance(one, dict) and isinstance(other, dict)):
        raise Mistake(place, f"{place[-1]!r} is given twice.", "Keep one.")
    return one | {key: joined(one[key], item, (*place, key)) if key in one else item for key, item in other.items()}


@cache
def _walker(annotation: Any) -> _Walker:
    if isinstance(annotation, TypeAliasType):
        return _walker(annotation.__value__)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _marked_walker(arguments[0], arguments[1:])
    if origin is Literal:
        choices = _index("choice", arguments)
        return lambda value, place, respell: _choose(choices, value, place)
    if origin in (Union, UnionType):
        return _union_walker([member for member in arguments if member is not NoneType])
    if origin is dict:
        value_walker = _walker(arguments[1])
        return _entries(_walker(arguments[0]), lambda key: value_walker)
    if origin is tuple:
        return _list_walker(_walker(arguments[0]))
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return _model_walker(annotation)
    simple: dict[Any, _Walker] = {str: _text, int: _number, float: _number, bool: _switch, date: _date}
    return simple.get(annotation, _scalar)


def _marked_walker(annotation: Any, marks: Iterable[object]) -> _Walker:
    for mark in marks:
        match mark:
            case Ref():
                return _name_walker(mark.kind)
            case HasLines():
                return _prose
            case TidyAs():
                return _walker(mark.wider)
    return _walker(annotation)


def _name_walker(kind: str) -> _Walker:
    def walk(value: Any, place: KeyPath, respell: Respell) -> Any:
        text = _text(value, place, respell)
        return respell(kind, text, place) if isinstance(text, str) else text

    return walk


def _list_walker(item_walker: _Walker) -> _Walker:
    def walk(value: Any, place: KeyPath, respell: Respell) -> list[Any]:
        items = value if isinstance(value, list | tuple) else [value]
        return [item_walker(item, (*place, index), respell) for index, item in enumerate(items)]

    return walk


def _model_walker(model: type[BaseModel]) -> _Walker:
    keys = _index("key", model.model_fields)

    @cache
    def walker_for(key: str) -> _Walker:
        field = model.model_fields[key]
        return _marked_walker(field.annotation, field.metadata)

    return _entries(lambda typed, place, respell: _choose(keys, typed, place), walker_for)


def kind_of(model: type[BaseModel]) -> str:
    """The one value that its `kind` may have."""
    (kind,) = get_args(model.model_fields["kind"].annotation)
    return str(kind)


def _union_walker(members: list[Any]) -> _Walker:
    if len(members) == 1:
        return _walker(members[0])
    by_kind = {kind_of(member): member for member in members}
    kinds = _index("kind", by_kind)

    def walk(value: Any, place: KeyPath, respell: Respell) -> Any:
        given = [item for key, item in _table(value, place).items() if key.strip().lower() == "kind"]
        if not given:
            raise Mistake(place, "The key 'kind' is missing.", kinds.suggest(""))
        return _walker(by_kind[_choose(kinds, given[0], (*place, "kind"))])(value, place, respell)

    return walk


def tidy_tables(names: list[str], type_of: Callable[[str], Any], tables: Any, respell: Respell) -> dict[str, Any]:
    """As `tidy`, where each key's type is asked for only if the key is there."""
    keys = _index("key", names)
    walk = _entries(lambda typed, place, respell: _choose(keys, typed, place), lambda key: _walker(type_of(key)))
    tidied: dict[str, Any] = walk(tables, (), respell)
    return tidied
