"""Character and force files, as TOML and JSON."""

import json
from typing import Any

import tomli_w

from muster.character.model.character import Character
from muster.forces.order import OrderOfBattle


def character_tables(character: Character) -> dict[str, Any]:
    return character.build.but(house_rules=character.rules.house).without_unknown_keys().tables()


def force_tables(order: OrderOfBattle, *, with_pilots: bool = True) -> dict[str, Any]:
    vacated = {key: "" for key in order.force.pilot_ids() if key not in order.pilots}
    tables = order.force.with_ids(vacated).without_unknown_keys().tables()
    return tables | {"pilots": [character_tables(pilot) for pilot in order.everyone()]} if with_pilots else tables


def as_toml(tables: dict[str, Any]) -> bytes:
    return tomli_w.dumps(tables, multiline_strings=True).encode()


def as_json(value: Any) -> bytes:
    return (json.dumps(value, ensure_ascii=False, indent=2) + "\n").encode()
