"""What every kind of machine can answer. Code outside this package asks that, and never which table holds it."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, ClassVar, Literal

from pydantic import Field

from muster.rules.machines.design_files import Row
from muster.rules.machines.tables import battle_tables
from muster.rules.machines.weapons import Loadout
from muster.rules.schema.base import Count, FactionEntry, MachineKind, WeightClass
from muster.text import capitalised, joined, multiplied

WORST_SKILL = 8
"""BattleTech's tables of Gunnery and Piloting run from 0 to this."""
Motion = Literal["Biped", "Quad", "Tracked", "Wheeled", "Hover", "VTOL", "Aerodyne", "Leg", "Jump", "UMU"]
"""How a machine moves, as a MegaMek unit list has it."""
VTOL_PILOTING = "Piloting/VTOL"


def battletech_skill(target: int) -> int:
    """The nearest Gunnery or Piloting that BattleTech has."""
    return min(WORST_SKILL, max(0, target))


def sinks_figure(count: int, are_double: bool) -> str:
    """Heat sinks, with the heat that they shed if that is more."""
    return f"{count} ({2 * count})" if are_double else str(count)


def sinks_phrase(count: int, are_double: bool) -> str:
    return f"{count} {'double ' if are_double else ''}heat sinks"


class BaseMachine(FactionEntry):
    """A field marked `exclude` is filled in by the catalogue, and not by a file."""

    noun: ClassVar[str] = "machine"
    heading: ClassVar[str] = "Machine"
    """Of its section on a character's sheet."""
    file: ClassVar[str] = ""
    """In `data/designs`, with a row for each design of the kind."""
    needed: ClassVar[frozenset[str]] = frozenset()
    """The keys with which house rules give a whole design."""
    pace_names: ClassVar[tuple[str, ...]] = ()
    heaviest: ClassVar[Mapping[WeightClass, int]] = MappingProxyType({"Light": 35, "Medium": 55, "Heavy": 75})
    """The most tons in each weight class."""
    takes_the_field: ClassVar[bool] = True
    """Whether it fights on the map, and so has a record sheet."""

    kind: MachineKind | None = Field(default=None, exclude=True)
    """Says which MOS trains for it."""
    name: str = Field(default="", exclude=True)
    chassis: str = Field(default="", exclude=True)
    model: str = Field(default="", exclude=True)
    """With `chassis`, its name in a MegaMek unit list. Without a chassis it cannot be listed."""
    motion: Motion | None = Field(default=None, exclude=True)
    year: Count = 0
    """In which it entered service. One with none belongs to every era."""
    clan: bool = Field(default=False, exclude=True)
    tons: int = Field(default=0, exclude=True)
    weight_class: WeightClass | None = Field(default=None, exclude=True)
    battle_value: int | None = Field(default=None, exclude=True)
    move: tuple[int, ...] = Field(default=(), exclude=True)
    """One figure for each of its `pace_names`."""
    figures: dict[str, str] = Field(default={}, exclude=True)
    notes: tuple[str, ...] = Field(default=(), exclude=True)

    @classmethod
    def tables_from(cls, row: Row) -> dict[str, Any]:
        """A row of its file, as the keys that house rules would give."""
        names = {"chassis": row["chassis"], "model": row["model"], "source": "MegaMek"}
        numbers = {column: int(row[column]) for column in ("year", "battle_value")}
        return names | numbers | {"clan": "Clan" in row["traits"].split(), "dcms": False}

    @classmethod
    def class_by_tons(cls, tons: int) -> WeightClass:
        return next((name for name, limit in cls.heaviest.items() if tons <= limit), "Assault")

    @property
    def short_name(self) -> str:
        """For a narrow list."""
        return self.name

    @property
    def loadout(self) -> Loadout:
        return Loadout()

    @property
    def paces(self) -> dict[str, int]:
        return dict(zip(self.pace_names, self.move, strict=False))

    @property
    def speed(self) -> str:
        return "/".join(map(str, self.move))

    @property
    def weight(self) -> str:
        return f"{self.tons} tons" if self.tons else ""

    @property
    def chief_figures(self) -> dict[str, str]:
        """Those that a character's sheet shows, by their labels."""
        return {}

    @property
    def summary(self) -> str:
        """Its chief figures, in a line."""
        return ""

    @property
    def armament(self) -> str:
        return ", ".join(multiplied(name, count) for name, count in self.loadout.weapons.items())

    @property
    def fittings(self) -> str:
        """What it carries besides weapons and ammunition."""
        return ", ".join(self.loadout.equipment)

    @property
    def article(self) -> list[str]:
        """Its entry in the rules browser."""
        facts = joined(self.weight_class, self.summary)
        sentences = (
            facts and f"{capitalised(facts)}.",
            self.battle_value and f"Battle Value {self.battle_value:,}.",
            self.year and facts and f"In service from {self.year}.",
        )
        return [joined(*sentences, by=" "), joined(self.armament, self.fittings, by="; "), *self.notes]

    @property
    def crew_size(self) -> int:
        """As MegaMek counts it."""
        return 1

    @property
    def is_vtol(self) -> bool:
        return self.kind == "vehicle" and self.motion == "VTOL"

    def is_same_design(self, other: "BaseMachine") -> bool:
        """A Kage is a Kage Light Battle Armor [Laser] by another name."""
        return self.name == other.name or bool(self.chassis and self._identity == other._identity)

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.kind, self.chassis, self.model, self.battle_value

    def value_with(self, gunnery: int | None, piloting: int | None) -> int | None:
        """Its Battle Value under a pilot with these targets."""
        if self.battle_value is None or gunnery is None or piloting is None:
            return None
        row, column = battletech_skill(gunnery), battletech_skill(piloting)
        return (self.battle_value * battle_tables().battle_value[row][column] + 50) // 100
