"""The tables that a character is made from: priorities, races, skills, advantages, schools and regiments."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from muster.rules.schema.base import (
    FIVE,
    AdvantageName,
    Attribute,
    Change,
    Characteristic,
    Column,
    Count,
    Entry,
    Experience,
    FactionEntry,
    FactionId,
    Level,
    Line,
    MachineKind,
    MachineName,
    Model,
    Money,
    MosId,
    Name,
    PackageId,
    Prose,
    RaceName,
    Rating,
    RegimentName,
    RoleId,
    SchoolId,
    SkillName,
    Sourced,
    Weight,
    WeightClass,
)
from muster.rules.schema.terms import Drill, RegimentTerms, SchoolTerms


class Options(Model):
    flexible_priorities: bool
    attribute_saves: Literal["18-2x", "12-x"]
    saving_dice: Literal["best-2-of-3", "2d6"]
    starting_cbills: Annotated[Money, Field(ge=0)]


class PriorityTable(Sourced):
    attributes: Annotated[tuple[Count, ...], FIVE]
    skills: Annotated[tuple[Annotated[int, Field(ge=0, le=500)], ...], FIVE]
    advantages: Annotated[tuple[Annotated[int, Field(ge=0, le=50)], ...], FIVE]
    flexible_total: Count


class AttributeRule(Sourced):
    name: Name
    cost: Level
    about: Prose


class AttributeRules(Model):
    bld: AttributeRule
    ref: AttributeRule
    itn: AttributeRule
    lrn: AttributeRule
    cha: AttributeRule


class CharacteristicRules(Sourced):
    base: Count
    athletic: tuple[Attribute, ...]
    physical: tuple[Attribute, ...]
    mental: tuple[Attribute, ...]
    social: tuple[Attribute, ...]


class Race(Entry):
    priority: Annotated[int, Field(ge=0, le=4)]
    clan: bool = False
    changes: dict[Attribute, Change] = {}
    highest: Annotated[dict[Attribute, Annotated[int, Field(ge=1, le=12)]], FIVE]
    terms: SchoolTerms = ()


class Starting(Sourced):
    edge: Count
    mechwarrior_advice: dict[Attribute, Count]


class Condition(Sourced):
    rows: Annotated[tuple[Name, ...], FIVE]
    consciousness: Annotated[tuple[Count, ...], FIVE]
    boxes: Annotated[int, Field(ge=1, le=4)]
    thresholds: dict[Name, Level]


class Advancement(Sourced):
    skill_points: Count
    edge_cost: Count
    highest_level: Level


class Ratings(Sourced):
    names: dict[Rating, Name]
    unattached: Rating
    raised_by: dict[AdvantageName, Line]


class Skill(Entry):
    characteristic: Characteristic
    combat: bool = False
    takes_subject: bool = False
    subjects: tuple[Name, ...] = ()


class Package(Entry):
    name: Name
    cost: Count
    slots: Annotated[tuple[Level, ...], Field(max_length=12)] = ()
    race: RaceName | None = None
    mos: MosId | None = None
    skills: dict[SkillName, Level] = {}


class Advantage(Entry):
    cost: Count = 1
    combat_cost: Count | None = None
    levels: Level | None = None
    level_names: tuple[Name, ...] = ()
    detail: Literal["skill", "attribute", "subject"] | None = None
    subjects: tuple[Name, ...] = ()
    humans_only: bool = False
    raises_highest: Count = 0
    edge: Count = 0
    cbills: tuple[Money, ...] = ()
    equipment_cbills: tuple[Money, ...] = ()
    best_dice: Literal["skill", "consciousness"] | None = None
    appeal: Weight = 1

    @model_validator(mode="after")
    def _one_entry_a_level(self) -> Self:
        for key in ("level_names", "cbills", "equipment_cbills"):
            if len(getattr(self, key)) not in (0, self.levels or 1):
                raise ValueError(f"{key} needs one entry for each of the {self.levels or 1} levels")
        return self


class Mos(Entry):
    name: Name
    gunnery: SkillName
    piloting: SkillName
    machine: MachineKind | None = None
    favours: tuple[SkillName, ...] = ()
    attributes: dict[Attribute, Weight] = {}


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


class SkillList(Model):
    """The skills of an MOS.

    Each required entry is one skill, or a list of which one is required and the rest are electives.
    """

    required: tuple[Annotated[tuple[SkillName, ...], Field(min_length=1), BeforeValidator(_as_list)], ...] = ()
    electives: tuple[SkillName, ...] = ()


class Extras(SkillList):
    """Skills that are added to every MOS of a school or, with `packages`, only for those."""

    name: Line = ""
    packages: tuple[PackageId, ...] = ()


class Entrance(Model):
    save: Characteristic
    penalty: Change = 0
    advantage_points: Count = 0
    washout: SkillList | None = None
    admitted_anyway_with: AdvantageName | None = None
    package_on_acceptance: bool = False
    next_schools: tuple[SchoolId, ...] = ()
    next_mos: tuple[MosId, ...] = ()
    barred_schools: tuple[SchoolId, ...] = ()


class Programme(SkillList):
    """One MOS as one school teaches it. Its packages and entrance, if given, replace the school's."""

    packages: tuple[PackageId, ...] = ()
    entrance: Entrance | None = None
    terms: SchoolTerms = ()
    disabled: bool = False


class School(FactionEntry):
    name: Name
    short: Line = ""
    packages: Annotated[tuple[PackageId, ...], Field(min_length=1)]
    entrance: Entrance | None = None
    terms: SchoolTerms = ()
    extras: tuple[Extras, ...] = ()
    mos: Annotated[dict[MosId, Programme], Field(min_length=1)]
    # No rules, but Muster's suggestions for generated characters.
    known_for: tuple[SkillName, ...] = ()
    favours: tuple[SkillName, ...] = ()
    appeal: Weight = 1

    @property
    def label(self) -> str:
        return self.short or self.name


class KensaiKami(Entry):
    name: Name
    skills: Annotated[tuple[SkillName, ...], Field(min_length=1)]
    advantage_points: Count
    career_target: Count
    career_skill: SkillName
    terms: SchoolTerms


class Regiment(FactionEntry):
    rating: Rating
    terms: RegimentTerms = ()
    pledge: SchoolTerms = ()
    starting: SchoolTerms = ()
    """For a character who is made in the regiment, pledged or not."""
    recruits_from: tuple[SchoolId, ...] = ()
    people: Line = ""
    # No rules, but Muster's estimates and suggestions for generated characters.
    least_experience: Experience | None = None
    most_experience: Experience | None = None
    on_request: bool = False
    formed: Count = 0
    favours: tuple[SkillName, ...] = ()
    shuns: tuple[SchoolId, ...] = ()

    @cached_property
    def kinds(self) -> frozenset[type]:
        return frozenset(map(type, (*self.terms, *self.starting)))

    @property
    def mentor(self) -> str:
        """The officer under whom some of its terms hold, if any do."""
        return next((term.mentor for term in (*self.terms, *self.starting) if term.mentor), "")

    @property
    def has_drill(self) -> bool:
        return Drill in self.kinds


class Wish(Model):
    """What a character should become. A wanted advantage may name its subject: "Contact: yakuza"."""

    faction: FactionId | None = None
    role: RoleId | None = None
    race: RaceName | None = None
    school: SchoolId | None = None
    no_school: bool = False
    mos: MosId | None = None
    package: PackageId | None = None
    cadre_tour: bool = False
    regiment: RegimentName | None = None
    weight_class: WeightClass | None = None
    design: MachineName | None = None
    priorities: dict[Column, Weight] = {}
    attributes: dict[Attribute, Weight] = {}
    skills: tuple[SkillName, ...] = ()
    master: SkillName | None = None
    advantages: tuple[Name, ...] = ()


class Concept(Wish, Entry):
    source: Line = "Muster"
