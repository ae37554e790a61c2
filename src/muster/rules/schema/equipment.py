"""The schema of `data/equipment`: weapons, armour, gear, kits and personal combat."""

import re
from fractions import Fraction
from typing import Annotated, Literal, get_args

from pydantic import Field, field_validator

from muster.rules.schema.base import (
    SIX,
    AdvantageName,
    Change,
    Count,
    Entry,
    FactionId,
    Line,
    Mark,
    Model,
    Money,
    MosId,
    Name,
    Prose,
    RaceName,
    RegimentName,
    RoleId,
    SchoolId,
    SkillName,
    Sourced,
)

BodyPart = Literal["Head", "Torso", "Arms", "Legs"]
BODY_PARTS: tuple[BodyPart, ...] = get_args(BodyPart)


class Goods(Entry):
    """What has no `cost` can be issued or given, but not bought."""

    category: Name
    cost: Annotated[Money, Field(ge=0)] | None = None
    legality: Literal["A", "B", "C", "D"] | None = None


class Weapon(Goods):
    """A personal weapon. A range is its upper limit in hexes, or any text, such as "1-2"."""

    category: Name = "Other weapons"
    skill: SkillName | None = None
    melee: bool = False
    damage: Line = ""
    short: Line = ""
    medium: Line = ""
    long: Line = ""
    shots: Line = ""
    to_hit: Change = 0
    note: Line = ""


class Armour(Goods):
    category: Name = "Armour"
    covers: Annotated[tuple[BodyPart, ...], Field(min_length=1)]
    capacity: Count
    energy: Line = "None"
    ballistic: Line = "None"
    melee: Line = "None"
    physical: Change = 0
    athletic: Change = 0
    movement: Line = "Full"

    @field_validator("movement")
    @classmethod
    def _is_a_share(cls, movement: str) -> str:
        if not re.fullmatch(r"full|[1-9]/[1-9]", movement.lower()):
            raise ValueError('This should be "Full", or a share such as "2/3"')
        return movement

    @property
    def pace(self) -> Fraction:
        return Fraction(1 if self.movement.lower() == "full" else self.movement)


class Gear(Goods):
    category: Name = "Other gear"


class Recipients(Model):
    """Who is issued a kit. Every key that is given must fit, by any one of its names."""

    factions: tuple[FactionId, ...] = ()
    roles: tuple[RoleId, ...] = ()
    races: tuple[RaceName, ...] = ()
    schools: tuple[SchoolId, ...] = ()
    mos: tuple[MosId, ...] = ()
    regiments: tuple[RegimentName, ...] = ()
    skills: tuple[SkillName, ...] = ()
    advantages: tuple[AdvantageName, ...] = ()
    soldier: bool | None = None
    officer: bool | None = None
    clan: bool | None = None


class Kit(Entry):
    """A set of equipment.

    Of the kits that share a `slot`, only the last that fits is issued. One without `to` is only ever picked.
    """

    to: Recipients | None = None
    slot: Line = ""
    weapons: tuple[Name, ...] = ()
    items: tuple[Name, ...] = ()
    one_of: tuple[Name, ...] = ()
    stowed: tuple[Name, ...] = ()
    """Armour that is carried, not worn."""


class RangeModifiers(Model):
    short: Change
    medium: Change
    long: Change


class CombatModifier(Model):
    when: Name
    ranged: Change | None = None
    melee: Change | None = None
    mark: Mark | None = None


class HitLocations(Sourced):
    note: Prose
    rows: Annotated[tuple[Annotated[tuple[Name, ...], SIX], ...], SIX]


class Combat(Sourced):
    notes: tuple[Prose, ...]
    ranges: RangeModifiers
    modifiers: tuple[CombatModifier, ...]
    hit_locations: HitLocations
