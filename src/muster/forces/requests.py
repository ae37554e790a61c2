"""What a gamemaster asks for: NPCs, a force or a scenario. Whatever is left out is rolled."""

import datetime
from typing import Annotated, Literal

from pydantic import Field, InstanceOf

from muster.character.model.character import Character
from muster.character.model.record import Number, Request
from muster.forces.order import OrderOfBattle
from muster.forces.scenario import MOST_IN_A_CAST, Words
from muster.rules.schema.base import (
    DEFAULT_FACTION,
    Arm,
    Count,
    Experience,
    FactionId,
    Line,
    MosId,
    Name,
    Prose,
    RaceName,
    Rating,
    Ref,
    RegimentName,
    RoleId,
    SchoolId,
    Terrain,
    WeightClass,
)

MOST_NPCS = 100_000
Target = Annotated[int, Field(ge=0, le=12)]


class RollRequest(Request):
    seed: Annotated[int, Field(ge=0, lt=2**63)] | None = Field(default=None, repr=False)
    today: datetime.date | None = None
    """The table's date. Careers end on it, and no design of a later year is issued."""

    @property
    def year(self) -> int | None:
        return self.today.year if self.today else None


class NpcRequest(RollRequest):
    """A request for NPCs.

    An NPC's id is drawn from this model's repr. Give a new field `repr=False`, and old seeds keep their ids.
    """

    count: Annotated[int, Field(ge=1, le=MOST_NPCS)] = Field(default=1, repr=False)
    regiment: RegimentName | None = None
    school: SchoolId | None = None
    mos: MosId | None = None
    experience: Experience | None = None
    weight_class: WeightClass | None = None
    name: Line = ""
    rank: Line = ""
    mech: Name | None = None
    gunnery: Target | None = None
    piloting: Target | None = None
    tags: tuple[Name, ...] = ()
    faction: FactionId = DEFAULT_FACTION
    role: RoleId | None = None
    race: RaceName | None = None
    people: Line = ""
    gender: Line = ""

    # For a pilot from another program.
    callsign: Line = ""
    edge: Count | None = None
    exact: bool = False
    """Give the design named and no other, even one that the rules lack, and the nearest targets that training gives."""

    # For a pilot in a force.
    no_regiment: bool = False
    rating: Rating | None = None
    column: Rating | None = None
    battalion: Number | None = None
    company: Number | None = None
    note: Prose = ""


class ForceRequest(RollRequest):
    size: Name | None = None
    """By default the faction's smallest unit."""
    name: Line = ""
    faction: FactionId = DEFAULT_FACTION
    regiment: RegimentName | None = None
    rating: Rating | None = None
    experience: Experience | None = None
    weight_class: WeightClass | None = None
    arm: Annotated[tuple[Arm, ...], Field(max_length=27)] = ()
    """The lances are of each in turn; by default all are 'Mechs."""
    elementals: bool = False
    """For a Clan, the same as the arm `suit`."""
    pilots: int | None = None
    """An exact number, in place of the size."""
    lead: InstanceOf[Character] | None = None
    """A stored character who takes the first seat, and commands."""

    @property
    def arms(self) -> tuple[Arm, ...]:
        return (*self.arm, "suit") if self.elementals and "suit" not in self.arm else self.arm or ("mech",)


class ScenarioRequest(Words, ForceRequest):
    """A request for a scenario.

    The keys of a force are for each side that is rolled: the smaller side's size, and the attacker's experience.
    """

    cast: Annotated[tuple[InstanceOf[Character], ...], Field(max_length=MOST_IN_A_CAST)] = ()
    on_foot: bool = False
    type: Annotated[Name, Ref("scenarios")] | None = None
    terrain: Literal[Terrain, "Mixed"] | None = None
    attacker: InstanceOf[OrderOfBattle] | None = None
    defender: InstanceOf[OrderOfBattle] | None = None
    night: bool = False
    enemy: FactionId | None = None
    """The faction of the side that is rolled: with two, the attacker."""
    balance: Annotated[float, Field(gt=0, le=1000)] | None = None
    """That side's Battle Value, in percent of the other's. With `enemy` or `lead` alone, the type's ratio."""
    unbalanced: bool = False
    """Match the other side's numbers instead, whatever Battle Value that gives."""

    @property
    def has_an_enemy(self) -> bool:
        return any(each is not None for each in (self.enemy, self.balance, self.lead))

    @property
    def is_balanced(self) -> bool:
        return self.has_an_enemy and not self.unbalanced

    @property
    def given(self) -> list[OrderOfBattle]:
        return [side for side in (self.attacker, self.defender) if side]
