"""A 'Mech design in full, location by location, as `data/designs` has it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from muster.rules.machines.design_files import Row, items_in, numbers_in
from muster.rules.machines.tables import battle_tables
from muster.rules.machines.weapons import Loadout

Location = Literal["HD", "CT", "LT", "RT", "LA", "RA", "LL", "RL"]
"""A quad's front legs are its LA and RA."""

LOCATIONS: tuple[Location, ...] = get_args(Location)
TORSOS: tuple[Location, ...] = ("CT", "LT", "RT")
ARMS: tuple[Location, ...] = ("LA", "RA")
_ARMS_FIRST: tuple[Location, ...] = ("LA", "RA", "LT", "RT", "CT", "HD", "LL", "RL")
_HEAD_STRUCTURE = 3
_ACTUATORS = {"Lower Arm": "Lower Arm Actuator", "Hand": "Hand Actuator"}
_LEG = ("Hip", "Upper Leg Actuator", "Lower Leg Actuator", "Foot Actuator")
_ARM = ("Shoulder", "Upper Arm Actuator")
IDLE_PARTS = ("Endo Steel", "Ferro-Fibrous", "Light Ferro-Fibrous", "Stealth Armour", "CASE", "TSM")
"""A critical hit on one of these is rolled again."""
_NOT_EQUIPMENT = {
    *_ACTUATORS.values(),
    *("Heat Sink", "Double Heat Sink", "Jump Jet", "XL Fusion Engine"),
    *("Endo Steel", "Ferro-Fibrous", "Light Ferro-Fibrous"),
}
_LIFE_SUPPORT, _SENSORS = "Life Support", "Sensors"


def structure_of(tons: int, quad: bool = False) -> dict[Location, int]:
    """The internal structure for a tonnage. Empty for one that the construction rules do not have."""
    if str(tons) not in battle_tables().structure:
        return {}
    centre, side, arm, leg = battle_tables().structure[str(tons)]
    if quad:
        arm = leg
    return dict(zip(LOCATIONS, (_HEAD_STRUCTURE, centre, side, side, arm, arm, leg, leg), strict=True))


class Component(NamedTuple):
    """One thing in the critical table. A hit on any of its slots puts it out."""

    name: str
    slots: int = 1
    overflow: bool = False
    """The rest of a weapon that is mounted next door."""


def _read_part(text: str) -> Component:
    name, _, slots = text.removeprefix("+").partition("*")
    return Component(_ACTUATORS.get(name, name), int(slots or 1), text.startswith("+"))


@dataclass(frozen=True)
class Blueprint:
    traits: frozenset[str]
    tons: int
    armour: dict[Location, int]
    rear_armour: dict[Location, int]
    carried: dict[Location, tuple[Component, ...]]
    """What is not in every 'Mech of its build."""

    @classmethod
    def from_row(cls, row: Row) -> "Blueprint":
        return cls(
            traits=frozenset(row["traits"].split()),
            tons=int(row["tons"]),
            armour=dict(zip(LOCATIONS, numbers_in(row["armour"]), strict=True)),
            rear_armour=dict(zip(TORSOS, numbers_in(row["rear"]), strict=True)),
            carried={at: tuple(map(_read_part, items_in(row[at]))) for at in _ARMS_FIRST},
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
    def loadout(self) -> Loadout:
        items = [
            (location, part.name)
            for location, parts in self.carried.items()
            for part in parts
            if not part.overflow and part.name not in _NOT_EQUIPMENT
        ]
        if "small-cockpit" in self.traits:
            items.append(("HD", "Small Cockpit"))
        return Loadout.of(items, "Clan" if self.clan else "IS")

    def has(self, part_name: str, location: Location) -> bool:
        return any(part.name == part_name for part in self.carried[location])

    def critical_table(self, location: Location) -> list[Component]:
        """List what is in a location, in slot order. An empty slot has no name."""
        carried, (fixed, size) = self.carried[location], self._fixed_parts(location)
        parts = [*fixed, *carried]
        if location == "HD" and "small-cockpit" not in self.traits:
            return [*fixed, *(carried or [Component("")]), Component(_SENSORS), Component(_LIFE_SUPPORT)]
        return parts + [Component("")] * (size - sum(part.slots for part in parts))

    def _fixed_parts(self, location: Location) -> tuple[list[Component], int]:
        """Those that come first, and how many slots the location has."""
        engine, side_slots = self._engine
        if location == "HD":
            cockpit = ("Small Cockpit", _SENSORS) if "small-cockpit" in self.traits else ("Cockpit",)
            return [Component(name) for name in (_LIFE_SUPPORT, _SENSORS, *cockpit)], 6
        if location == "CT":
            gyro = Component("Compact Gyro", 2) if "compact-gyro" in self.traits else Component("Gyro", 4)
            return [Component(engine, 3), gyro, Component(engine, 3)], 12
        if location in TORSOS:
            comes_first = side_slots and not self.has(engine, location)
            return [Component(engine, side_slots)] if comes_first else [], 12
        if location in ARMS and not self.quad:
            return [Component(name) for name in _ARM], 12
        return [Component(name) for name in _LEG], 6

    @property
    def _engine(self) -> tuple[str, int]:
        """Its name, and its slots in each side torso."""
        if "XL" in self.traits:
            return "XL Fusion Engine", 2 if self.clan else 3
        return ("Light Fusion Engine", 2) if "light-engine" in self.traits else ("Fusion Engine", 0)
