"""Machines' weapons, and what one machine carries."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple, cast

from muster.rules.machines.design_files import numbers_in, read_rows
from muster.text import signed

_Fired = Literal["direct", "missile", "streak", "ultra", "rotary", "lbx", "small-arm"]
WeaponKind = Literal[_Fired, "artillery", "marker", "defence", "same-hex", "melee", "unknown"]
Tech = Literal["IS", "Clan", "IS suit", "Clan suit"]
TECH_NAMES: dict[Tech, str] = {
    "IS": "Inner Sphere",
    "Clan": "Clan",
    "IS suit": "Inner Sphere battlesuit",
    "Clan suit": "Clan battlesuit",
}
REARWARD = " (R)"
GROUND_BANDS = {"Short": 0, "Medium": 2, "Long": 4}
"""What each bracket of range adds to the roll to hit."""
AEROSPACE_BANDS = {"Short": (6, 0), "Medium": (12, 2), "Long": (20, 4), "Extreme": (25, 6)}
"""The last hex of each, which is the same for every weapon, and what it adds."""
_ROTARY_SHOTS = (2, 3, 4, 5, 6)
_LARGEST_MRM_CLUSTER = 20


class MachineWeapon(NamedTuple):
    name: str
    kind: WeaponKind = "unknown"
    heat: int = 0
    damage: str = "0"
    """For each missile, if it fires any. It may be a fraction, or one figure for each range."""
    missiles: int = 0
    minimum: int = 0
    short: int = 0
    medium: int = 0
    long: int = 0
    to_hit: int = 0
    computer: bool = False
    """Whether a targeting computer helps it."""
    aerospace: tuple[int, ...] = ()
    """A fighter's damage with it, in each bracket that it reaches."""

    @property
    def ranges(self) -> tuple[int, int, int]:
        return self.short, self.medium, self.long

    @property
    def damage_text(self) -> str:
        if self.missiles:
            return f"{self.damage}/msl"
        if self.kind in ("ultra", "rotary"):
            return f"{self.damage}/shot"
        return "–" if self.damage == "0" else self.damage

    @property
    def aerospace_heat(self) -> int:
        """A fighter fires its Ultra and Rotary cannon at their full rate."""
        return self.heat * {"ultra": 2, "rotary": max(_ROTARY_SHOTS)}.get(self.kind, 1)

    @property
    def can_strafe(self) -> bool:
        """Whether it is an energy weapon that uses no ammunition."""
        return self.name == "Flamer" or self.name.endswith(("Laser", "PPC", "Blazer Cannon"))

    @property
    def cluster_sizes(self) -> tuple[int, ...]:
        """The rows of the cluster table that it may roll on."""
        if self.kind == "missile":
            is_halved = self.name.startswith("MRM") and self.missiles > _LARGEST_MRM_CLUSTER
            return (self.missiles // 2 if is_halved else self.missiles,)
        if self.kind == "lbx":
            return (int(self.damage),)
        return {"ultra": (2,), "rotary": _ROTARY_SHOTS}.get(self.kind, ())

    @property
    def description(self) -> str:
        """Its figures, in a sentence."""
        if self.kind == "melee":
            return f"Piloting {signed(self.to_hit)} to hit."
        unit = "mapsheets" if self.kind == "artillery" else "hexes"
        parts = [
            f"heat {self.heat}",
            f"damage {self.damage_text}" if self.damage != "0" else "no damage",
            self.missiles and f"{self.missiles} to a salvo",
            self.minimum and f"minimum range {self.minimum}",
            self.long and f"range {'/'.join(map(str, self.ranges))} {unit}",
            self.to_hit and f"{signed(self.to_hit)} to hit",
            self.aerospace and f"from a fighter {'/'.join(map(str, self.aerospace))} damage",
        ]
        return ", ".join(part for part in parts if part) + "."


@cache
def weapons_of(tech: Tech) -> dict[str, MachineWeapon]:
    numbers = ("heat", "missiles", "minimum", "short", "medium", "long", "to_hit")
    return {
        row["name"]: MachineWeapon(
            name=row["name"],
            kind=cast(WeaponKind, row["kind"]),
            damage=row["damage"],
            computer=row["computer"] == "1",
            aerospace=tuple(numbers_in(row["aerospace"])),
            **{column: int(row[column]) for column in numbers},
        )
        for row in read_rows("weapons.csv")
        if row["tech"] == tech
    }


class Mount(NamedTuple):
    weapon: MachineWeapon
    location: str
    rear: bool = False

    @property
    def name(self) -> str:
        return self.weapon.name + REARWARD if self.rear else self.weapon.name


class AmmoBin(NamedTuple):
    name: str
    location: str
    shots: int


@dataclass
class Loadout:
    mounts: list[Mount] = field(default_factory=list)
    ammunition: list[AmmoBin] = field(default_factory=list)
    equipment: dict[str, list[str]] = field(default_factory=dict)
    """Each item, with its locations."""

    @classmethod
    def of(cls, items: Iterable[tuple[str, str]], tech: Tech) -> "Loadout":
        """Sort out items, each given with its location. "Ammo (LRM 10) 24" is 24 shots."""
        loadout, weapons = cls(), weapons_of(tech)
        for location, item in items:
            ammunition, _, shots = item.removeprefix("Ammo (").rpartition(") ")
            if weapon := weapons.get(item.removesuffix(REARWARD)):
                loadout.mounts.append(Mount(weapon, location, item.endswith(REARWARD)))
            elif item.startswith("Ammo (") and shots.isdecimal():
                loadout.ammunition.append(AmmoBin(ammunition, location, int(shots)))
            else:
                loadout.equipment.setdefault(item, []).append(location)
        return loadout

    @property
    def weapons(self) -> dict[str, int]:
        """How many there are of each: first those that fire forward, and last any blade."""
        mounts = sorted(self.mounts, key=lambda mount: (mount.weapon.kind == "melee", mount.rear))
        return dict(Counter(mount.name for mount in mounts))
