"""The kinds of machine."""

import re
from collections import Counter
from functools import cached_property
from math import ceil
from typing import Annotated, Any, Literal

from pydantic import Field, InstanceOf

from muster.rules.machines.base import BaseMachine, sinks_figure, sinks_phrase
from muster.rules.machines.blueprints import Blueprint
from muster.rules.machines.design_files import Row, items_in, numbers_in
from muster.rules.machines.hulls import Fighter, Items, Vehicle
from muster.rules.machines.tables import battle_tables
from muster.rules.machines.weapons import REARWARD, Loadout, MachineWeapon, Mount, weapons_of
from muster.rules.schema.base import Count, Entry, Level, Line, MachineKind, Name, Prose, WeightClass
from muster.text import joined, multiplied

_UNSKILLED_SQUAD = 5


class Mech(BaseMachine):
    kind: MachineKind = Field(default="mech", exclude=True)
    noun = "'Mech"
    heading = "BattleMech"
    file = "mechs.csv"
    needed = frozenset({"chassis", "model", "tons", "weight_class", "move", "armour", "heat_sinks"})
    pace_names = ("Walk", "Run", "Jump")

    chassis: Name
    model: Line
    tons: Annotated[int, Field(ge=1, le=1000)]
    weight_class: WeightClass
    move: Annotated[tuple[Count, ...], Field(min_length=3, max_length=3)]
    armour: Count
    heat_sinks: Count
    double_heat_sinks: bool = False
    weapons: dict[Name, Annotated[int, Field(ge=1, le=50)]] = {}
    equipment: tuple[Name, ...] = ()
    battle_value: Count | None = None
    clan: bool = False
    motion: Literal["Biped", "Quad"] = Field(default="Biped", exclude=True)
    dcms: bool = Field(default=False, exclude=True)
    blueprint: InstanceOf[Blueprint] | None = Field(default=None, exclude=True)
    """None if only its totals are known. House rules may change movement and heat sinks, so take those from here."""
    melee_damage: dict[str, int] = Field(default={}, exclude=True)

    @classmethod
    def tables_from(cls, row: Row) -> dict[str, Any]:
        blueprint, walk = Blueprint.from_row(row), int(row["walk"])
        return super().tables_from(row) | {
            "motion": "Quad" if blueprint.quad else "Biped",
            "dcms": "DCMS" in blueprint.traits,
            "tons": blueprint.tons,
            "weight_class": cls.class_by_tons(blueprint.tons),
            "move": (walk, ceil(walk * 1.5), int(row["jump"])),
            "armour": sum(blueprint.armour.values()) + sum(blueprint.rear_armour.values()),
            "heat_sinks": int(row["heat_sinks"]),
            "double_heat_sinks": "double" in blueprint.traits,
            "weapons": blueprint.loadout.weapons,
            "equipment": tuple(sorted(blueprint.loadout.equipment)),
            "blueprint": blueprint,
        }

    @cached_property
    def loadout(self) -> Loadout:
        if self.blueprint:
            return self.blueprint.loadout
        known = weapons_of("Clan" if self.clan else "IS")
        mounts = []
        for text, count in self.weapons.items():
            name = text.removesuffix(REARWARD)
            mounts += [Mount(known.get(name) or MachineWeapon(name), "", name != text)] * count
        return Loadout(mounts, [], {name: [] for name in self.equipment})

    @property
    def chief_figures(self) -> dict[str, str]:
        sinks = sinks_figure(self.heat_sinks, self.double_heat_sinks)
        figures = {"Tons": self.tons, **self.paces, "Armour": self.armour, "Sinks": sinks}
        return {label: str(figure) for label, figure in figures.items()}

    @property
    def summary(self) -> str:
        sinks = sinks_phrase(self.heat_sinks, self.double_heat_sinks)
        return f"{self.weight}, move {self.speed}, armour {self.armour}, {sinks}"

    @property
    def article(self) -> list[str]:
        value = battle_tables().combat_values.get(self.name)
        return [*super().article, f"The Field Manual gives it a Combat Value of {value:,}." if value else ""]


class Craft(BaseMachine):
    """A machine with labelled figures for MechWarrior. `details` are left off its pilot's own sheet."""

    figures: dict[Name, Line] = {}
    notes: tuple[Prose, ...] = ()
    details: tuple[Prose, ...] = ()

    @property
    def article(self) -> list[str]:
        return [*super().article, "; ".join(f"{key} {value}" for key, value in self.figures.items()), *self.details]


class Suit(Craft):
    """A battlesuit, whose BattleTech figures are those of a whole squad. House rules may leave those out."""

    kind: MachineKind = Field(default="suit", exclude=True)
    noun = "battlesuit"
    heading = "Battlesuit"
    file = "suits.csv"
    needed = frozenset({"chassis", "move", "armour"})

    like: Line = ""
    """The design whose figures it has. The other standard models of that chassis share its notes."""
    chassis: Line = ""
    model: Line = ""
    clan: bool = False
    size: Line = ""
    troopers: Annotated[int, Field(ge=1, le=6)] = 4
    motion: Literal["Leg", "Jump", "VTOL", "UMU"] = "Jump"
    move: Annotated[tuple[Count, ...], Field(max_length=2)] = ()
    armour: Annotated[int, Field(ge=0, le=18)] | None = None
    """Without the one further point that is the trooper."""
    stealth: Annotated[tuple[Count, ...], Field(max_length=3)] = ()
    traits: tuple[Name, ...] = ()
    carried: dict[Literal["each", "first"], Items] = {}
    """What each trooper has, and what only the first has."""
    battle_value: Count | None = None

    @classmethod
    def tables_from(cls, row: Row) -> dict[str, Any]:
        return super().tables_from(row) | {
            **{column: row[column] for column in ("size", "motion")},
            **{column: int(row[column]) for column in ("troopers", "armour")},
            **{column: tuple(numbers_in(row[column])) for column in ("move", "stealth")},
            "traits": tuple(row["traits"].split()),
            "carried": {who: items_in(row[who]) for who in ("first", "each")},
        }

    @property
    def short_name(self) -> str:
        """Its make and its weapon, as in "Kage [Laser]"."""
        return re.sub(r"( Light| Medium| Heavy| Assault)? Battle Armor", "", self.like or self.name)

    @cached_property
    def loadout(self) -> Loadout:
        items = ((who, item) for who, items in self.carried.items() for item in items)
        return Loadout.of(items, "Clan suit" if self.clan else "IS suit")

    @property
    def paces(self) -> dict[str, int]:
        return dict(zip(("Ground", "Jump" if self.motion == "Leg" else self.motion), self.move, strict=False))

    @property
    def weight(self) -> str:
        return self.size

    @property
    def armament(self) -> str:
        counts = Counter(each.name + " (trooper 1)" * (each.location == "first") for each in self.loadout.mounts)
        return ", ".join(multiplied(name, count) for name, count in counts.items())

    @property
    def crew_size(self) -> int:
        return self.troopers

    @property
    def chief_figures(self) -> dict[str, str]:
        if self.armour is None:
            return {}
        figures = {**self.paces, "Armour": f"{self.armour} + 1", "Troopers": self.troopers}
        return {label: str(figure) for label, figure in figures.items()}

    @property
    def summary(self) -> str:
        if self.armour is None:
            return ""
        return joined(f"squad of {self.troopers}", self.speed and f"move {self.speed}", f"armour {self.armour} + 1")

    @property
    def is_anti_mech(self) -> bool:
        """Whether it can make leg and swarm attacks, if only after shedding its missiles."""
        return "anti-mech" in self.traits

    def value_with(self, gunnery: int | None, piloting: int | None) -> int | None:
        uses_piloting = self.is_anti_mech and "burdened" not in self.traits
        return super().value_with(gunnery, piloting if uses_piloting else _UNSKILLED_SQUAD)


class Ship(Craft):
    kind: MachineKind = Field(default="ship", exclude=True)
    noun = "WarShip"
    heading = "Posting"
    takes_the_field = False


class UnknownMachine(BaseMachine):
    """A name that the rules lack, which is printed as typed."""

    source: Line = ""


Machine = Mech | Vehicle | Fighter | Suit | Ship | UnknownMachine
KINDS: dict[str, type[Mech | Vehicle | Fighter | Suit | Ship]] = {
    "mechs": Mech,
    "vehicles": Vehicle,
    "fighters": Fighter,
    "suits": Suit,
    "ships": Ship,
}
"""Each kind, by its table in house rules and in `data/machines.toml`."""


def kind_of(model: type[BaseMachine]) -> MachineKind:
    kind: MachineKind = model.model_fields["kind"].default
    return kind


class WeaponNote(Entry):
    text: Prose
    tons_per_damage: Level = 1
    extra_damage: Count = 0

    def damage(self, tons: int) -> int:
        return ceil(tons / self.tons_per_damage) + self.extra_damage
