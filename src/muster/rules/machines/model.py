"""The kinds of machine. Code outside this package asks a machine what it needs, and never which table holds it."""

from math import ceil
from typing import Annotated, ClassVar

from pydantic import Field, InstanceOf

from muster.rules.machines.blueprints import Blueprint, SuitFigures, mech_tables
from muster.rules.schema.base import (
    Count,
    Entry,
    FactionEntry,
    Level,
    Line,
    MachineKind,
    Name,
    Prose,
    WeightClass,
)
from muster.text import joined

WORST_SKILL = 8
"""BattleTech's tables of Gunnery and Piloting run from 0 to this."""


def battletech_skill(target: int) -> int:
    """The nearest Gunnery or Piloting that BattleTech has."""
    return min(WORST_SKILL, max(0, target))


class BaseMachine(FactionEntry):
    """What every machine can answer. A field marked `exclude` is filled in by the catalogue, and not by a file."""

    noun: ClassVar[str] = "machine"
    heading: ClassVar[str] = "Machine"
    """Of its section on a character's sheet."""
    has_record_sheet: ClassVar[bool] = True
    takes_the_field: ClassVar[bool] = True

    kind: MachineKind | None = Field(default=None, exclude=True)
    """Says which MOS trains for it."""
    name: str = Field(default="", exclude=True)
    chassis: str = Field(default="", exclude=True)
    model: str = Field(default="", exclude=True)
    """With `chassis`, its name in a MegaMek unit list. Without a chassis it cannot be listed."""
    year: Count = 0
    """In which it entered service. One with none belongs to every era."""
    tons: int = Field(default=0, exclude=True)
    weight_class: WeightClass | None = Field(default=None, exclude=True)
    battle_value: int | None = Field(default=None, exclude=True)
    move: tuple[int, ...] = Field(default=(), exclude=True)
    """Walk, run and jump, in hexes."""
    figures: dict[str, str] = Field(default={}, exclude=True)
    notes: tuple[str, ...] = Field(default=(), exclude=True)

    @property
    def summary(self) -> str:
        """Its chief figures, in a line."""
        return ""

    @property
    def armament(self) -> str:
        return ""

    @property
    def article(self) -> list[str]:
        """Its entry in the rules browser."""
        return []

    def value_with(self, gunnery: int | None, piloting: int | None) -> int | None:
        """Its Battle Value under a pilot with these targets."""
        if self.battle_value is None or gunnery is None or piloting is None:
            return None
        row, column = battletech_skill(gunnery), battletech_skill(piloting)
        return (self.battle_value * mech_tables().battle_value[row][column] + 50) // 100


class Mech(BaseMachine):
    kind: MachineKind = Field(default="mech", exclude=True)
    noun = "'Mech"
    heading = "BattleMech"

    chassis: Name
    model: Line
    tons: Annotated[int, Field(ge=1, le=1000)]
    weight_class: WeightClass
    move: Annotated[tuple[Count, ...], Field(min_length=3, max_length=3)]
    armour: Count
    heat_sinks: Count
    double_heat_sinks: bool = False
    weapons: dict[Name, Level] = {}
    equipment: tuple[Name, ...] = ()
    battle_value: Count | None = None
    clan: bool = False
    dcms: bool = Field(default=False, exclude=True)
    blueprint: InstanceOf[Blueprint] | None = Field(default=None, exclude=True)
    """None if only its totals are known. House rules may change movement and heat sinks, so take those from here."""
    melee_damage: dict[str, int] = Field(default={}, exclude=True)

    @property
    def summary(self) -> str:
        sinks = f"{self.heat_sinks} {'double ' if self.double_heat_sinks else ''}heat sinks"
        return f"{self.tons} tons, move {'/'.join(map(str, self.move))}, armour {self.armour}, {sinks}"

    @property
    def armament(self) -> str:
        return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in self.weapons.items())

    @property
    def article(self) -> list[str]:
        value = f" Battle Value {self.battle_value:,}." if self.battle_value else ""
        carried = joined(self.armament, ", ".join(self.equipment), by="; ")
        return [f"{self.weight_class}, {self.summary}.{value}", carried, *self.notes]


class Craft(BaseMachine):
    """A machine that is described by labelled figures. `details` are in the rules browser, but not on a sheet."""

    figures: dict[Name, Line] = {}
    notes: tuple[Prose, ...] = ()
    details: tuple[Prose, ...] = ()

    @property
    def article(self) -> list[str]:
        return ["; ".join(f"{key} {value}" for key, value in self.figures.items()), *self.notes, *self.details]


class Suit(Craft):
    kind: MachineKind = Field(default="suit", exclude=True)
    noun = "battlesuit"
    heading = "Battlesuit"

    @property
    def squad(self) -> SuitFigures | None:
        return mech_tables().battlesuits.get(self.name)


class Ship(Craft):
    kind: MachineKind = Field(default="ship", exclude=True)
    noun = "WarShip"
    heading = "Posting"
    has_record_sheet = False
    takes_the_field = False


class UnknownMachine(BaseMachine):
    """A name that the rules lack, which is printed as typed."""

    source: Line = ""


Machine = Mech | Suit | Ship | UnknownMachine
CRAFT_TABLES: dict[str, type[Suit | Ship]] = {"suits": Suit, "ships": Ship}
"""The kinds that are written in `data/machines.toml`, by their tables there."""


class WeaponNote(Entry):
    text: Prose
    tons_per_damage: Level = 1
    extra_damage: Count = 0

    def damage(self, tons: int) -> int:
        return ceil(tons / self.tons_per_damage) + self.extra_damage
