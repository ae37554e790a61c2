"""The tables of a battle: those that Muster calculates with, and the charts that it only prints."""

from functools import cache
from typing import NamedTuple

from muster.rules.data_files import DATA, read_toml
from muster.rules.normalize import validate
from muster.rules.schema.base import Sourced


class BattleTables(NamedTuple):
    battle_value: list[list[int]]
    structure: dict[str, list[int]]
    heat: dict[str, dict[str, str]]
    cluster_hits: dict[str, list[int]]
    combat_values: dict[str, int]
    notes: dict[str, str]
    fighter_notes: dict[str, str]
    suit_notes: dict[str, str]


@cache
def battle_tables() -> BattleTables:
    return BattleTables(**read_toml(DATA / "designs" / "tables.toml"))


class Chart(Sourced):
    """A table as it is printed. The first row is its head, and the first cell of a row its label."""

    title: str
    aside: str = ""
    rows: tuple[tuple[str, ...], ...] = ()
    notes: tuple[str, ...] = ()


@cache
def chart(name: str) -> Chart:
    return validate(Chart, read_toml(DATA / "designs" / "charts.toml")[name])
