"""Whom a character serves, in what trade, and the lore that their life is made of. Roles and lore add no rule."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from muster.rules.schema.base import (
    RATINGS,
    Arm,
    Attribute,
    Change,
    Column,
    Entry,
    Experience,
    FactionId,
    Line,
    MachineName,
    MechName,
    Model,
    Name,
    RaceName,
    Rating,
    Ref,
    RegimentName,
    SchoolId,
    SkillName,
    Sourced,
    Weight,
    WeightClass,
)
from muster.search import Index

# Each design with its share of the rolls.
Designs = Annotated[dict[MechName, Annotated[int, Field(ge=0, le=1000)]], Field(min_length=1)]
DesignsByWeight = Annotated[dict[WeightClass, Designs], Field(min_length=4)]


class Ranks(Sourced):
    """Each list rises. `commands` has the rank that leads each size of unit."""

    source: Line = ""
    enlisted: tuple[Name, ...] = ()
    officers: tuple[Name, ...] = ()
    commands: dict[Name, Name] = {}

    @cached_property
    def rising(self) -> tuple[str, ...]:
        return (*self.enlisted, *self.officers)


class CombineRanks(Ranks):
    enlisted: Annotated[tuple[Name, ...], Field(min_length=1)]
    officers: Annotated[tuple[Name, ...], Field(min_length=1)]
    commands: dict[Literal["lance", "company", "battalion", "regiment"], Name]  # type: ignore[assignment]


class Faction(Entry):
    name: Name
    phrase: Line = ""
    """How a sentence names it, if not by its name: "a pirate band"."""
    heading: Line = ""
    """What its sheets are headed with, if not its name."""
    device: Literal["lance", "claws", "nova", "peaks", "blade", "tower", "coin", "sabres", "star"] = "star"
    colour: Annotated[str, StringConstraints(pattern="^#[0-9a-fA-F]{6}$")] = "#3d4a57"
    dcms: bool = False
    """Has the Field Manual's schools, regiments, battlesuits, Kensai Kami and 'Mech table, and `[ranks]`."""
    clan: bool = False
    races: tuple[RaceName, ...] = ()
    """Of its soldiers; by default, any."""
    schools: tuple[SchoolId, ...] = ()
    regiments: tuple[RegimentName, ...] = ()
    suits: tuple[MachineName, ...] = ()
    """The battlesuits that it issues, each as likely, in place of its table of issue."""
    unschooled: Annotated[float, Field(ge=0, le=1)] = 0
    """The share of its generated soldiers who had no school."""
    skill_dice: Change = 0
    """Added to each roll on the Random Skills Table."""
    lance_size: Annotated[int, Field(ge=1, le=12)] = 4
    units: Annotated[dict[Name, Annotated[int, Field(ge=1, le=100)]], Field(min_length=1)] = {
        "lance": 1,
        "company": 3,
        "battalion": 9,
        "regiment": 27,
    }
    """How many lances or Stars each size of unit has, the smallest first."""
    ranks: Ranks = Field(default_factory=Ranks)
    mechs: DesignsByWeight | None = None
    mechs_by_rating: Annotated[dict[Rating, DesignsByWeight], Field(min_length=len(RATINGS))] | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not (self.dcms or self.mechs or self.mechs_by_rating):
            raise ValueError("A faction needs a table of mechs, with Light, Medium, Heavy and Assault designs")
        for size in self.ranks.commands:
            if size not in self.units:
                raise ValueError(f"Its ranks command a {size}, which is not one of its units")
        return self

    @property
    def label(self) -> str:
        return self.phrase or self.name

    @property
    def is_rated(self) -> bool:
        """Whether an equipment rating decides its 'Mechs."""
        return self.dcms or self.mechs_by_rating is not None

    @property
    def has_assignment_table(self) -> bool:
        """Whether its pilots roll their first 'Mech on the Field Manual's table."""
        return self.dcms

    @property
    def has_kensai_kami(self) -> bool:
        return self.dcms

    @property
    def is_home(self) -> bool:
        """Whether it is the side that the Field Manual is written for, which players are taken to serve."""
        return self.dcms

    def rank_order(self, rank: str) -> int:
        """A rank's place, from 1 for the lowest. 0 for none, or for one that the faction lacks."""
        return self.ranks.rising.index(rank) + 1 if rank in self.ranks.rising else 0

    @cached_property
    def rank_names(self) -> Index:
        return Index("rank", self.ranks.rising)


class Formation(Model):
    """How the machines of one arm add up to units. What it leaves out is as for the faction's 'Mechs."""

    lance_size: Annotated[int, Field(ge=1, le=12)]
    """Machines, or whole squads, in its smallest unit."""
    units: dict[Name, Annotated[int, Field(ge=1, le=100)]] = {}
    sizes: dict[Name, Name] = {}
    """The unit that stands for a size of the faction's 'Mech units, and is led by the same rank."""
    commands: dict[Name, Name] = {}
    leader: Line = ""
    """The rank that leads a squad or a Point."""
    point_size: Annotated[int, Field(ge=1, le=12)] = 1
    """How many seats that leader has in their charge, their own included."""
    lettered: bool = False
    """Whether its smallest units are called Alpha, Bravo and Charlie."""


Shares = dict[MachineName, Annotated[int, Field(ge=0, le=1000)]]


class IssueTable(Entry):
    """What a faction fields besides 'Mechs: each design with its share of the rolls, and the units that they form."""

    vehicles: dict[Literal[WeightClass, "VTOL"], Shares] = {}
    fighters: Shares = {}
    suits: Shares = {}
    formations: dict[Arm, Formation] = {}


class Role(Entry):
    """A trade, for someone who is no pilot. An advantage may name its subject: "Contact: yakuza"."""

    name: Name
    skills: Annotated[tuple[SkillName, ...], Field(min_length=1, max_length=5)]
    """Everyone in the trade has these, and is judged by the first."""
    basics: tuple[SkillName, ...] = ()
    """Everyone has a level in these, such as the skills for the weapons that they are issued."""
    sidelines: tuple[SkillName, ...] = ()
    """Each has a few of these."""
    attributes: dict[Attribute, Weight] = {}
    priorities: dict[Column, Weight] = {}
    advantages: tuple[Name, ...] = ()
    """Everyone in the trade has these."""
    perks: tuple[Name, ...] = ()
    """Advantages for the points that are left."""
    factions: tuple[FactionId, ...] = ()
    """The only ones that have the trade; by default, all."""
    among_clans: bool = True
    military: bool = False
    """Serves with a regiment."""
    starting_age: Annotated[int, Field(ge=0, le=100)] = 20
    titles: dict[Experience, Name] = {}
    """Printed in place of a rank."""

    def experience_of(self, title: str) -> Experience | None:
        return next((experience for experience, each in self.titles.items() if each == title), None)

    def is_open_to(self, key: str, faction: Faction) -> bool:
        return key in (self.factions or [key]) and (self.among_clans or not faction.clan)


Names = tuple[Name, ...]
PeopleId = Annotated[Name, Ref("peoples")]
LoreId = Annotated[Name, Ref("lore")]


class People(Entry):
    """One people's names. With no `family` names, each of them has one name only."""

    source: Name = "Muster"
    female: Annotated[Names, Field(min_length=1)]
    male: Annotated[Names, Field(min_length=1)]
    family: Names = ()


class Lore(Entry):
    """What belongs to the faction or role of the same id. `shares` names other lore, whose lists join these.

    A wording that begins with a year, as in "3050: duty on the Clan front", is not used before that year.
    """

    source: Name = "Muster"
    shares: tuple[LoreId, ...] = ()
    peoples: dict[PeopleId, Weight] = {}
    homeworlds: Names = ()
    homelands: dict[Name, Names] = {}
    """Likelier homeworlds, by people, by school or by a word of the regiment's name."""
    callsigns: Names = ()
    bloodnames: Names = ()
    manners: Names = ()
    hooks: Names = ()
    veteran_hooks: Names = ()
    """More hooks, for soldiers who have served long enough to have a past."""
    flaws: Names = ()
    pastimes: Names = ()
    duties: Names = ()
    ranks: Names = ()
    """Those that a new soldier may hold."""
    commissioning: tuple[SchoolId, ...] = ()
    """The schools whose graduates start as officers."""
    extra_height: dict[RaceName, Annotated[int, Field(ge=-80, le=150)]] = {}
    """In centimetres."""
    for_roles: LoreId | None = None
    """Other lore, which is laid over that of any role in this faction."""
    phrases: dict[Name, Names] = {}
    """The wordings of a story, by what they tell. A role's replace its faction's, and a faction's those it shares."""
