"""The vocabulary of schools, regiments and races: what they require, and what they give."""

from typing import Annotated, Literal, assert_never

from pydantic import Field
from typing_extensions import TypeAliasType

from muster.rules.schema.base import (
    AdvantageName,
    Attribute,
    Change,
    Characteristic,
    Count,
    Experience,
    Level,
    Line,
    Model,
    Name,
    PackageId,
    Prose,
    Rating,
    ReadAs,
    Ref,
    RegimentName,
    SchoolId,
    SkillName,
    Terrain,
)


class Scoped(Model):
    """The base of every term. A regiment's may hold only in part of it, under one officer, or after some months."""

    battalion: Level | None = None
    company: Level | None = None
    mentor: Line = ""
    after_months: Count = 0


class NeedsAdvantage(Scoped):
    kind: Literal["needs-advantage"]
    advantage: AdvantageName
    points: Level | None = None
    used_up: bool = False
    even_if_rejected: bool = False


class BansAdvantage(Scoped):
    kind: Literal["bans-advantage"]
    advantage: AdvantageName


class NeedsTarget(Scoped):
    kind: Literal["needs-target"]
    skill: SkillName
    at_most: Count


class NeedsLevel(Scoped):
    kind: Literal["needs-level"]
    skill: SkillName
    at_least: Level


class NeedsBought(Scoped):
    kind: Literal["needs-bought"]
    skill: SkillName


class NeedsSchool(Scoped):
    kind: Literal["needs-school"]
    school: SchoolId
    years: Count = 0
    """The least that its graduates serve there. It is told, and not enforced."""


class ElectiveCap(Scoped):
    kind: Literal["elective-cap"]
    skills: tuple[SkillName, ...] = Field(min_length=1)


class AttributeChange(Scoped):
    kind: Literal["attribute"]
    attribute: Attribute
    change: Change


class FreeAdvantage(Scoped):
    kind: Literal["free-advantage"]
    advantage: AdvantageName


class Edge(Scoped):
    kind: Literal["edge"]
    points: Level


class EdgeOffer(Scoped):
    kind: Literal["edge-offer"]
    edge: tuple[Level, ...] = Field(min_length=1)
    targets: dict[SkillName, Count] = {}


class FreeSkill(Scoped):
    kind: Literal["free-skill"]
    skill: SkillName
    level: Level


class BonusSkills(Scoped):
    kind: Literal["bonus-skills"]
    levels: tuple[Level, ...] = Field(min_length=1, max_length=6)
    among: tuple[SkillName, ...] = ()


class Boost(Scoped):
    kind: Literal["boost"]
    cap: Level


class Increment(Scoped):
    kind: Literal["increment"]
    skill: SkillName
    cap: Level | None = None


class Discount(Scoped):
    kind: Literal["discount"]
    advantages: tuple[AdvantageName, ...] = ()
    points: Level = 1
    once: bool = True
    combat_only: bool = False
    subject: Line = ""


class SecondPackage(Scoped):
    kind: Literal["second-package"]
    package: PackageId
    skills: tuple[SkillName, ...]
    cap: Level


class HeavierMech(Scoped):
    kind: Literal["heavier-mech"]
    steps: Level


class ChooseMech(Scoped):
    kind: Literal["choose-mech"]
    advantages: tuple[AdvantageName, ...] = ()


class ServedWith(Scoped):
    kind: Literal["served-with"]
    regiment: RegimentName
    years: Count = 0


class Tour(Scoped):
    kind: Literal["tour"]
    regiment: RegimentName
    skill_points: Count
    skills: tuple[SkillName, ...] = ()


class WaiveEntrance(Scoped):
    kind: Literal["waive-entrance"]
    schools: tuple[SchoolId, ...]


class OtherColumn(Scoped):
    kind: Literal["column"]
    column: Rating


class Modifier(Scoped):
    kind: Literal["modifier"]
    change: Change
    when: Line
    characteristic: Characteristic | None = None
    skills: tuple[SkillName, ...] = ()
    instead: bool = False
    """Where it applies, the other modifiers from the same school or regiment do not."""


class AwardMultiplier(Scoped):
    kind: Literal["award-multiplier"]
    times: Level
    skills: tuple[SkillName, ...]


class ImproveDiscount(Scoped):
    kind: Literal["improve-discount"]
    points: Level
    skills: tuple[SkillName, ...]


class ImproveCost(Scoped):
    kind: Literal["improve-cost"]
    skill_points: Count


class Drill(Scoped):
    kind: Literal["drill"]
    months: Level
    skill_points: Count


class SkillDice(Scoped):
    kind: Literal["skill-dice"]
    piloting: Change = 0
    gunnery: Change = 0


class Initiative(Scoped):
    """A bonus or an outcome. One with a `when` depends on the battle, so it is listed and never added up."""

    kind: Literal["initiative"]
    bonus: Change = 0
    outcome: Line = ""
    terrain: tuple[Terrain, ...] = ()
    except_terrain: tuple[Terrain, ...] = ()
    night: bool = False
    most_units: Count | None = None
    enemy_least_units: Count | None = None
    least_engagement: Count | None = None
    most_engagement: Count | None = None
    """An engagement has as many units as its larger side."""
    # No built-in regiment counts in lances, but house rules that stored characters carry may.
    least_lances: Level | None = None
    most_lances: Level | None = None
    enemy_least_lances: Level | None = None
    scenario: Annotated[Name, Ref("scenarios")] | None = None
    defending: bool = False
    against_clans: bool = False
    enemy_experience: Experience | None = None
    odds_above: Annotated[float, Field(gt=0, le=100)] | None = None
    """Its own units over the enemy's."""
    unless_outnumbered: bool = False
    times_odds: bool = False
    """The bonus counts once for each whole time that it has the enemy's number of units."""
    on_opponent: bool = False
    denies_terrain: bool = False
    when: Line = ""


class Printed(Scoped):
    text: Prose


class Battlefield(Printed):
    kind: Literal["battlefield"]


class CommanderNote(Printed):
    kind: Literal["commander-note"]


class Note(Printed):
    kind: Literal["note"]


# What a term acts on at creation.
SkillTerm = (
    NeedsTarget | NeedsLevel | NeedsBought | ElectiveCap | FreeSkill | BonusSkills | Boost | Increment | SecondPackage
)
AdvantageTerm = NeedsAdvantage | BansAdvantage | FreeAdvantage | Edge | EdgeOffer | Discount
AssignmentTerm = HeavierMech | ChooseMech | ServedWith | Tour | OtherColumn
# What lasts.
RollTerm = Modifier | Note
AdvancementTerm = AwardMultiplier | ImproveDiscount | ImproveCost
BattleTerm = Initiative | Battlefield | CommanderNote

SchoolTerm = (
    NeedsSchool
    | WaiveEntrance
    | AttributeChange
    | SkillTerm
    | AdvantageTerm
    | AssignmentTerm
    | RollTerm
    | AdvancementTerm
)
"""Goes with the character for life. Races, pledges and the Kensai Kami have these too."""
RegimentTerm = NeedsSchool | Discount | OtherColumn | RollTerm | AdvancementTerm | Drill | SkillDice | BattleTerm
"""Holds while the character serves there."""
Term = SchoolTerm | RegimentTerm

# House rules may have any term in either place, which `term_placement` sorts out before they are validated.
SchoolTerms = TypeAliasType("SchoolTerms", tuple[Annotated[SchoolTerm, Field(discriminator="kind"), ReadAs(Term)], ...])
RegimentTerms = TypeAliasType(
    "RegimentTerms", tuple[Annotated[RegimentTerm, Field(discriminator="kind"), ReadAs(Term)], ...]
)


Sphere = Literal["creation", "rolls", "career", "battle"]


def sphere_of(term: Term) -> Sphere:
    """Where in a character's life it is felt."""
    if isinstance(term, NeedsSchool | WaiveEntrance | AttributeChange | SkillTerm | AdvantageTerm | AssignmentTerm):
        return "creation"
    if isinstance(term, RollTerm | SkillDice):
        return "rolls"
    if isinstance(term, AdvancementTerm | Drill):
        return "career"
    if isinstance(term, BattleTerm):
        return "battle"
    assert_never(term)
