"""A 'Mech design in full, location by location, as `data/designs` has it."""

import csv
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from math import ceil
from typing import Any, Literal, NamedTuple, TypedDict, cast, get_args

from muster.rules.data_files import DATA, read_toml
from muster.rules.schema.base import WeightClass

Location = Literal["HD", "CT", "LT", "RT", "LA", "RA", "LL", "RL"]
"""A quad's front legs are its LA and RA."""
WeaponKind = Literal["direct", "missile", "streak", "ultra", "lbx", "artillery", "marker", "defence"]

LOCATIONS: tuple[Location, ...] = get_args(Location)
TORSOS: tuple[Location, ...] = ("CT", "LT", "RT")
ARMS: tuple[Location, ...] = ("LA", "RA")
REARWARD = " (R)"
_ARMS_FIRST: tuple[Location, ...] = ("LA", "RA", "LT", "RT", "CT", "HD", "LL", "RL")
_HEAVIEST: dict[WeightClass, int] = {"Light": 35, "Medium": 55, "Heavy": 75, "Assault": 100}
_HEAD_STRUCTURE = 3
_ACTUATORS = {"Lower Arm": "Lower Arm Actuator", "Hand": "Hand Actuator"}
_LEG = ("Hip", "Upper Leg Actuator", "Lower Leg Actuator", "Foot Actuator")
_ARM = ("Shoulder", "Upper Arm Actuator")
_NOT_EQUIPMENT = {*_ACTUATORS.values(), "Heat Sink", "Double Heat Sink", "Jump Jet", "Endo Steel", "Ferro-Fibrous"}
MELEE_WEAPONS = ("Hatchet", "Sword")
_LARGEST_CLUSTER = 20


def read_rows(file: str) -> Iterator[dict[str, str]]:
    lines = (DATA / "designs" / file).read_text(encoding="utf-8").splitlines()
    return csv.DictReader(line for line in lines if not line.startswith("#"))


class SuitFigures(TypedDict):
    troopers: int
    armour: int
    ground: int
    jump: int
    source: str


class MechTables(NamedTuple):
    battle_value: list[list[int]]
    structure: dict[str, list[int]]
    heat: dict[str, str]
    hit_locations: dict[str, list[str]]
    cluster_hits: dict[str, list[int]]
    to_hit: dict[str, dict[str, int]]
    notes: dict[str, str]
    battlesuits: dict[str, SuitFigures]


@cache
def mech_tables() -> MechTables:
    return MechTables(**read_toml(DATA / "designs" / "tables.toml"))


def structure_of(tons: int, quad: bool = False) -> dict[Location, int]:
    """The internal structure for a tonnage. Empty for one that the construction rules do not have."""
    if str(tons) not in mech_tables().structure:
        return {}
    centre, side, arm, leg = mech_tables().structure[str(tons)]
    if quad:
        arm = leg
    return dict(zip(LOCATIONS, (_HEAD_STRUCTURE, centre, side, side, arm, arm, leg, leg), strict=True))


class MechWeapon(NamedTuple):
    name: str
    kind: WeaponKind
    heat: int
    damage: int
    """For each missile, if it fires any."""
    missiles: int
    minimum: int
    short: int
    medium: int
    long: int
    to_hit: int

    @property
    def ranges(self) -> tuple[int, int, int]:
        return self.short, self.medium, self.long

    @property
    def damage_text(self) -> str:
        if self.missiles:
            return f"{self.damage}/msl"
        if self.kind == "ultra":
            return f"{self.damage}/shot"
        return str(self.damage or "–")

    @property
    def cluster_size(self) -> int | None:
        """The column of the cluster table that it may roll on."""
        if self.kind == "missile":
            return self.missiles if self.missiles <= _LARGEST_CLUSTER else self.missiles // 2
        return {"ultra": 2, "lbx": self.damage}.get(self.kind)


@cache
def mech_weapons(clan: bool) -> dict[str, MechWeapon]:
    weapons = {}
    for row in read_rows("weapons.csv"):
        tech, name, kind = row.pop("tech"), row.pop("name"), cast(WeaponKind, row.pop("kind"))
        if (tech == "Clan") == clan:
            weapons[name] = MechWeapon(name, kind, **{column: int(figure) for column, figure in row.items()})
    return weapons


class Component(NamedTuple):
    """One thing in the critical table. A hit on any of its slots puts it out."""

    name: str
    slots: int = 1
    overflow: bool = False
    """The rest of a weapon that is mounted next door."""


class Mount(NamedTuple):
    weapon: MechWeapon
    location: Location
    rear: bool

    @property
    def name(self) -> str:
        return self.weapon.name + REARWARD if self.rear else self.weapon.name


class AmmoBin(NamedTuple):
    name: str
    location: Location
    shots: int


def _read_part(text: str) -> Component:
    name, _, slots = text.removeprefix("+").partition("*")
    return Component(_ACTUATORS.get(name, name), int(slots or 1), text.startswith("+"))


@dataclass(frozen=True)
class Blueprint:
    name: str
    chassis: str
    model: str
    year: int
    traits: frozenset[str]
    tons: int
    walk: int
    jump: int
    heat_sinks: int
    battle_value: int
    armour: dict[Location, int]
    rear_armour: dict[Location, int]
    carried: dict[Location, tuple[Component, ...]]
    """What is not in every 'Mech of its build."""

    @classmethod
    def from_row(cls, row: Mapping[str, str]) -> "Blueprint":
        return cls(
            name=row["name"],
            chassis=row["chassis"],
            model=row["model"],
            traits=frozenset(row["traits"].split()),
            armour=dict(zip(LOCATIONS, map(int, row["armour"].split()), strict=True)),
            rear_armour=dict(zip(TORSOS, map(int, row["rear"].split()), strict=True)),
            carried={at: tuple(_read_part(text) for text in row[at].split("; ") if text) for at in _ARMS_FIRST},
            **{column: int(row[column]) for column in ("year", "tons", "walk", "jump", "heat_sinks", "battle_value")},
        )

    @property
    def clan(self) -> bool:
        return "Clan" in self.traits

    @property
    def quad(self) -> bool:
        return "quad" in self.traits

    @property
    def structure(self) -> dict[Location, int]:
        return structure_of(self.tons, self.quad)

    @cached_property
    def mounts(self) -> list[Mount]:
        weapons = mech_weapons(self.clan)
        return [
            Mount(weapon, location, part.name.endswith(REARWARD))
            for location, parts in self.carried.items()
            for part in parts
            if not part.overflow and (weapon := weapons.get(part.name.removesuffix(REARWARD)))
        ]

    @property
    def ammunition(self) -> list[AmmoBin]:
        bins = []
        for location, parts in self.carried.items():
            for part in parts:
                if part.name.startswith("Ammo ("):
                    name, _, shots = part.name.removeprefix("Ammo (").partition(") ")
                    bins.append(AmmoBin(name, location, int(shots)))
        return bins

    def locations_of(self, part_name: str) -> list[Location]:
        return [location for location, parts in self.carried.items() for part in parts if part.name == part_name]

    def critical_table(self, location: Location) -> list[Component]:
        """List what is in a location, in slot order. An empty slot has no name."""
        fixed, size = self._fixed_parts(location)
        parts = [*fixed, *self.carried[location]]
        if location == "HD":
            return [
                *fixed,
                *(self.carried[location] or [Component("")]),
                Component("Sensors"),
                Component("Life Support"),
            ]
        return parts + [Component("")] * (size - sum(part.slots for part in parts))

    def _fixed_parts(self, location: Location) -> tuple[list[Component], int]:
        """Those that come first, and how many slots the location has."""
        engine = Component("XL Fusion Engine" if "XL" in self.traits else "Fusion Engine", 3)
        if location == "HD":
            return [Component("Life Support"), Component("Sensors"), Component("Cockpit")], 6
        if location == "CT":
            return [engine, Component("Gyro", 4), engine], 12
        if location in TORSOS:
            return [engine._replace(slots=2 if self.clan else 3)] if "XL" in self.traits else [], 12
        if location in ARMS and not self.quad:
            return [Component(name) for name in _ARM], 12
        return [Component(name) for name in _LEG], 6

    def totals(self) -> dict[str, Any]:
        """The design as the keys of a `Mech`."""
        names = [part.name for parts in self.carried.values() for part in parts]
        mounts = sorted(self.mounts, key=lambda mount: mount.rear)
        weapons = Counter([*(mount.name for mount in mounts), *(name for name in names if name in MELEE_WEAPONS)])
        equipment = {name for name in names if not name.startswith("Ammo (")} - _NOT_EQUIPMENT - set(weapons)
        return {
            "chassis": self.chassis,
            "model": self.model,
            "year": self.year,
            "clan": self.clan,
            "tons": self.tons,
            "weight_class": next(name for name, heaviest in _HEAVIEST.items() if self.tons <= heaviest),
            "move": (self.walk, ceil(self.walk * 1.5), self.jump),
            "armour": sum(self.armour.values()) + sum(self.rear_armour.values()),
            "heat_sinks": self.heat_sinks,
            "double_heat_sinks": "double" in self.traits,
            "weapons": dict(weapons),
            "equipment": tuple(sorted(equipment)),
            "battle_value": self.battle_value,
            "source": "MegaMek",
        }
