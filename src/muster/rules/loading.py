"""Reads `data/`. Broken data fails here, naming the file and the key."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import tomli
from pydantic import BaseModel

from muster.errors import InputError
from muster.rules.book import HouseRules, Rules, RuleTables, name_indexes
from muster.rules.schema import WEIGHT_CLASSES
from muster.rules.tidy import KeyPath, Mistake, tidy, validate

M = TypeVar("M", bound=BaseModel)
_PACKAGE = Path(__file__).parents[1]
# A wheel has the data inside the package; a checkout has it at the top.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1] / "data"


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomli.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {error}.", "Mend the file, or install Muster again.") from None


def read_extra(name: str, model: type[M]) -> M:
    """A file of `data/extras`, which holds what only some commands need."""
    path = DATA / "extras" / name
    try:
        return validate(model, _read(path))
    except Mistake as mistake:
        raise mistake.within(str(path)) from None


def overlay(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key; anything else, lists included, is replaced."""
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = overlay(base[key], value) if both_tables else value
    return merged


@cache
def _data_files(folder: Path) -> dict[Path, dict[str, Any]]:
    return {path: _read(path) for path in sorted([*folder.glob("*.toml"), *folder.glob("schools/*.toml")])}


def built_in_tables(folder: Path = DATA) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for content in _data_files(folder).values():
        tables = overlay(tables, content)
    return tables


@cache
def built_in_rules(folder: Path = DATA) -> Rules:
    try:
        return assemble(built_in_tables(folder), None)
    except Mistake as mistake:
        depths = {path: _depth(tables, mistake.place) for path, tables in _data_files(folder).items()}
        raise mistake.within(str(max(depths, key=depths.__getitem__))) from None


def _depth(tables: Any, place: KeyPath) -> int:
    if place and isinstance(tables, dict) and place[0] in tables:
        return 1 + _depth(tables[place[0]], place[1:])
    return 0


def assemble(tables: dict[str, Any], house: HouseRules | None) -> Rules:
    indexes = name_indexes(tables)

    def respell(kind: str, text: str, place: KeyPath) -> str:
        found = indexes[kind].find(text)
        if found is None:
            raise Mistake(place, indexes[kind].miss(text), indexes[kind].suggest(text))
        return found

    rules = validate(Rules, tidy(RuleTables, tables, respell) | {"names": indexes, "house": house})
    for mistake in _inconsistencies(rules):
        raise mistake
    return rules


def _inconsistencies(rules: Rules) -> Iterator[Mistake]:
    for weight_class in WEIGHT_CLASSES:
        for rating, designs in rules.tables.mech.columns[weight_class].items():
            place = ("tables", "mech", "columns", weight_class, rating)
            for design in designs:
                if rules.mechs[design].weight_class != weight_class:
                    yield Mistake(place, f"The {design} is not a {weight_class} 'Mech.", "Put another in its place.")
            if all(rules.mechs[design].disabled for design in designs):
                yield Mistake(place, "Every design in this column is banned.", "Allow one, or change the column.")
    for name, kit in rules.kits.items():
        weapons = rules.index("weapon")
        for weapon in kit.weapons:
            if weapons.find(weapon) is None:
                yield Mistake(("kits", name, "weapons"), weapons.miss(weapon), weapons.suggest(weapon))
    for name, concept in rules.concepts.items():
        advantages = rules.index("advantage")
        for wanted in (text.partition(":")[0] for text in concept.advantages):
            if advantages.find(wanted) is None:
                yield Mistake(("concepts", name, "advantages"), advantages.miss(wanted), advantages.suggest(wanted))
    for course in rules.open_courses:
        if len(course.curriculum.skills) < len(course.package.slots):
            cause = f"Its lists have too few skills to fill the {course.package.name} package."
            yield Mistake(("schools", course.school_id, "mos", course.mos_id), cause, "Add electives, or ban the MOS.")
