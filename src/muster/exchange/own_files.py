"""Character and force files, as TOML and JSON."""

import datetime
import json
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import tomli_w

from muster.character.model.build import FORMAT
from muster.character.model.character import Character
from muster.character.model.record import Id, Record
from muster.forces.order import OrderOfBattle
from muster.forces.scenario import StoredScenario
from muster.rules.schema.base import Name


class TableDate(Record):
    """The table's date, as an entry of an export. Like every other entry it has an id and a name."""

    format: int = FORMAT
    kind: Literal["date"] = "date"
    id: Id = "date"
    name: Name = "The table's date"
    date: datetime.date


def character_tables(character: Character) -> dict[str, Any]:
    return character.build.replace(house_rules=character.rules.house).without_unknown_keys().tables()


def force_tables(order: OrderOfBattle, *, with_pilots: bool = True) -> dict[str, Any]:
    vacated = {key: "" for key in order.force.pilot_ids() if key not in order.pilots}
    tables = order.force.with_ids(vacated).without_unknown_keys().tables()
    if with_pilots:
        tables["pilots"] = [character_tables(pilot) for pilot in order.everyone()]
    return tables


def roster_tables(
    characters: Sequence[Character],
    orders: Iterable[OrderOfBattle],
    scenarios: Iterable[tuple[StoredScenario, Sequence[OrderOfBattle]]],
    date: datetime.date | None,
) -> list[dict[str, Any]]:
    """One list, in which the forces and scenarios point by id to what comes before them.

    Each scenario is given with those of its forces that are in the bin, and holds them under `disbanded`.
    """
    listed = {character.build.id for character in characters}

    def scenario_tables(scenario: StoredScenario, disbanded: Sequence[OrderOfBattle]) -> dict[str, Any]:
        needed = [
            character_tables(each) for order in disbanded for key, each in order.pilots.items() if key not in listed
        ]
        needed += [force_tables(order, with_pilots=False) for order in disbanded]
        return scenario.without_unknown_keys().tables() | ({"disbanded": needed} if needed else {})

    return [
        *map(character_tables, characters),
        *(force_tables(order, with_pilots=False) for order in orders),
        *(scenario_tables(scenario, disbanded) for scenario, disbanded in scenarios),
        *([TableDate(date=date).model_dump(mode="json")] if date else []),
    ]


def as_toml(tables: dict[str, Any]) -> bytes:
    return tomli_w.dumps(tables, multiline_strings=True).encode()


def as_json(value: Any) -> bytes:
    return (json.dumps(value, ensure_ascii=False, indent=2) + "\n").encode()
