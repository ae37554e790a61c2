"""`Rules`: everything in `data/`, with any house rules laid over it."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, cast

from pydantic import InstanceOf

from muster.dice import BEST_OF_THREE, PLAIN, Throw
from muster.rules import models
from muster.rules.course import Course, all_courses
from muster.rules.designs import Mechs
from muster.rules.dice_tables import DiceTables
from muster.rules.factions import Faction
from muster.rules.lookup import Index
from muster.rules.schema import DEFAULT_FACTION, Attribute, Line, Model, Name
from muster.rules.source import TABLE_OF_KIND, RuleSource

if TYPE_CHECKING:
    from muster.rules.equipment import Armour, Combat, Gear, Kit, Weapon
    from muster.rules.lore import Lore, People
    from muster.rules.roles import Role

# `evaluate` asks the same few things of the rules thousands of times, and a process has only a few sets of rules.
_remembered = lru_cache(maxsize=4096)


class HouseRules(Model):
    """A gamemaster's changes, as a character carries them."""

    name: Name
    hash: Line = ""
    rules: dict[str, Any] = {}


class RuleTables(Model):
    """The tables that nearly every command needs, and so are read at once."""

    options: models.Options
    priorities: models.PriorityTable
    attributes: dict[Attribute, models.AttributeRule]
    characteristics: models.CharacteristicRules
    races: dict[Name, models.Race]
    starting: models.Starting
    condition: models.Condition
    advancement: models.Advancement
    ranks: models.CombineRanks
    ratings: models.Ratings
    skills: dict[Name, models.Skill]
    packages: dict[Name, models.Package]
    advantages: dict[Name, models.Advantage]
    mos: dict[Name, models.Mos]
    schools: dict[Name, models.School]
    kensai_kami: models.KensaiKami
    regiments: dict[Name, models.Regiment]
    suits: dict[Name, models.Craft]
    ships: dict[Name, models.Craft]
    weapon_notes: dict[Name, models.WeaponNote]
    tables: DiceTables
    scenarios: dict[Name, models.ScenarioType]
    concepts: dict[Name, models.Concept]


class Rules(RuleTables):
    house: HouseRules | None = None
    house_is_named: bool = False
    """Whether the file just loaded declares its name. If not it goes by the file's, which proves nothing."""
    warnings: tuple[str, ...] = ()
    """What in the house rules loads, but does not do all that it seems to."""
    source: InstanceOf[RuleSource]

    # Compared by identity, so that the engine can cache by the rules in force.
    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other

    def index(self, kind: str) -> Index:
        return self.source.index(kind)

    @property
    def mechs(self) -> Mechs:
        return self.source.mechs

    @property
    def weapons(self) -> "Mapping[str, Weapon]":
        return self.source.lazy_table("weapons")

    @property
    def armour(self) -> "Mapping[str, Armour]":
        return self.source.lazy_table("armour")

    @property
    def gear(self) -> "Mapping[str, Gear]":
        return self.source.lazy_table("gear")

    @property
    def kits(self) -> "Mapping[str, Kit]":
        return self.source.lazy_table("kits")

    @property
    def roles(self) -> "Mapping[str, Role]":
        return self.source.lazy_table("roles")

    @property
    def factions(self) -> Mapping[str, Faction]:
        return self.source.lazy_table("factions")

    @property
    def lore(self) -> "Mapping[str, Lore]":
        return self.source.lazy_table("lore")

    @property
    def peoples(self) -> "Mapping[str, People]":
        return self.source.lazy_table("peoples")

    @cached_property
    def combat(self) -> "Combat":
        return cast("Combat", self.source.lazy_table("combat").whole())

    @_remembered
    def faction(self, key: str) -> Faction:
        """With the ranks that are in force. An unknown one, which `evaluate` reports, stands as the default."""
        faction = self.factions[key if key in self.factions else DEFAULT_FACTION]
        return faction.model_copy(update={"ranks": self.ranks}) if faction.dcms else faction

    @_remembered
    def schools_of(self, faction: str) -> tuple[str, ...]:
        """Banned ones too, as in `regiments_of` and `suits_of`."""
        return self._belonging(faction, self.schools, self.faction(faction).schools)

    @_remembered
    def regiments_of(self, faction: str) -> tuple[str, ...]:
        return self._belonging(faction, self.regiments, self.faction(faction).regiments)

    @_remembered
    def regiments_with(self, kind: type) -> frozenset[str]:
        """Those that have a term of this kind."""
        return frozenset(name for name, regiment in self.regiments.items() if kind in regiment.kinds)

    def suits_of(self, faction: str) -> tuple[str, ...]:
        return self._belonging(faction, self.suits, self.faction(faction).suits)

    def _belonging(
        self, faction: str, table: Mapping[str, models.FactionEntry], own: tuple[str, ...]
    ) -> tuple[str, ...]:
        is_dcms = self.faction(faction).dcms
        return tuple(key for key, entry in table.items() if key in own or (is_dcms and entry.dcms))

    @_remembered
    def skill(self, name: str) -> models.Skill | None:
        family, _, subject = name.partition(": ")
        entry = self.skills.get(name) or self.skills.get(family)
        return entry if entry and entry.takes_subject == (bool(subject) and name not in self.skills) else None

    @_remembered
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
