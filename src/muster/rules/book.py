"""`Rules`: everything in `data/`, with any house rules laid over it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from muster.dice import BEST_OF_THREE, PLAIN, Throw
from muster.rules import models
from muster.rules.course import Course, all_courses
from muster.rules.lookup import Index, SkillIndex
from muster.rules.schema import Attribute, Line, Model, Name


class HouseRules(Model):
    """A gamemaster's changes, as a character carries them."""

    name: Name
    hash: Line = ""
    rules: dict[str, Any] = {}


class RuleTables(Model):
    options: models.Options
    priorities: models.PriorityTable
    attributes: dict[Attribute, models.AttributeRule]
    characteristics: models.CharacteristicRules
    races: dict[Name, models.Race]
    starting: models.Starting
    condition: models.Condition
    advancement: models.Advancement
    ranks: models.Ranks
    ratings: models.Ratings
    skills: dict[Name, models.Skill]
    packages: dict[Name, models.Package]
    advantages: dict[Name, models.Advantage]
    mos: dict[Name, models.Mos]
    schools: dict[Name, models.School]
    kensai_kami: models.KensaiKami
    regiments: dict[Name, models.Regiment]
    mechs: dict[Name, models.Mech]
    suits: dict[Name, models.Craft]
    ships: dict[Name, models.Craft]
    weapon_notes: dict[Name, models.WeaponNote]
    weapons: dict[Name, models.Weapon] = {}
    kits: dict[Name, models.Kit] = {}
    tables: models.Tables
    scenarios: dict[Name, models.ScenarioType]
    concepts: dict[Name, models.Concept]


TABLE_OF_KIND = {
    "skill": "skills",
    "advantage": "advantages",
    "school": "schools",
    "MOS": "mos",
    "package": "packages",
    "race": "races",
    "regiment": "regiments",
    "'Mech": "mechs",
    "weapon": "weapons",
    "scenario type": "scenarios",
}


def spellings(table: Mapping[str, Mapping[str, Any]]) -> dict[str, list[str]]:
    """Every way to name each entry of a table that may not be validated yet."""
    found = {}
    for key, entry in table.items():
        others = [entry.get("name"), entry.get("short"), entry.get("model"), *entry.get("aliases", ())]
        if "model" in entry:
            others.append(f"{entry.get('chassis')} {entry['model']}")
        found[key] = [other for other in others if other and isinstance(other, str)]
    return found


def name_indexes(tables: Mapping[str, Any]) -> dict[str, Index]:
    shortened = {"school", "regiment", "'Mech", "scenario type"}
    indexes = {
        kind: Index(kind, spellings(tables.get(table, {})), kind in shortened) for kind, table in TABLE_OF_KIND.items()
    }
    skills = tables["skills"]
    families = {name: entry for name, entry in skills.items() if entry.get("takes_subject") is True}
    fixed = spellings({name: entry for name, entry in skills.items() if name not in families})
    fixed |= {f"{name}: {subject}": [] for name, entry in families.items() for subject in entry.get("subjects", ())}
    indexes["skill"] = SkillIndex(fixed, spellings(families))
    indexes["machine"] = Index("machine", spellings(tables["mechs"] | tables["suits"] | tables["ships"]), True)
    indexes["rank"] = Index(
        "rank", [str(rank) for corps in ("enlisted", "officers") for rank in tables["ranks"][corps]]
    )
    return indexes


class Rules(RuleTables):
    house: HouseRules | None = None
    names: dict[str, Any]
    """An `Index` for each kind of name."""

    # Compared by identity, so that the engine can cache by the rules in force.
    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other

    def index(self, kind: str) -> Index:
        index: Index = self.names[kind]
        return index

    def skill(self, name: str) -> models.Skill | None:
        family, _, subject = name.partition(": ")
        entry = self.skills.get(name) or self.skills.get(family)
        return entry if entry and entry.takes_subject == (bool(subject) and name not in self.skills) else None

    def entry(self, kind: str, name: str) -> models.Entry | None:
        return self.skill(name) if kind == "skill" else getattr(self, TABLE_OF_KIND[kind]).get(name)

    def allows(self, kind: str, name: str) -> bool:
        entry = self.entry(kind, name)
        return entry is not None and not entry.disabled

    def offered(self, kind: str) -> list[str]:
        """The names of one kind that are not banned."""
        return [name for name in self.index(kind).names if self.allows(kind, name)]

    def machine(self, name: str) -> models.Mech | models.Craft | None:
        return self.mechs.get(name) or self.suits.get(name) or self.ships.get(name)

    @cached_property
    def saving_throw(self) -> Throw:
        return PLAIN if self.options.saving_dice == "2d6" else BEST_OF_THREE

    def attribute_save(self, value: int) -> int:
        return 18 - 2 * value if self.options.attribute_saves == "18-2x" else 12 - value

    @cached_property
    def courses(self) -> dict[tuple[str, str, str], Course]:
        """By school, MOS and package. It has the pairings that a school does not allow too, marked as such."""
        return all_courses(self.schools, self.mos, self.packages, self.skill)

    @cached_property
    def open_courses(self) -> list[Course]:
        return [course for course in self.courses.values() if course.offered]
