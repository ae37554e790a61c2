"""`Rules`: everything in `data/`, with any house rules laid over it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from muster.dice import BEST_OF_THREE, PLAIN
from muster.rules.course import Course, all_courses
from muster.rules.data_files import DATA
from muster.rules.machines.base import VTOL_PILOTING
from muster.rules.machines.model import Machine
from muster.rules.schema import creation, equipment, generation
from muster.rules.schema.base import (
    ATTRIBUTES,
    DEFAULT_FACTION,
    RATINGS,
    Arm,
    Attribute,
    FactionEntry,
    Line,
    MachineKind,
    Model,
    Name,
    Rating,
    WeightClass,
)
from muster.rules.schema.factions import CombineRanks, Faction, Formation, IssueTable, Lore, People, Role
from muster.rules.source import RuleSource, SkillTable, Table
from muster.search import Index

_WAYS_ON_2D6 = (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)


class HouseRules(Model):
    """A gamemaster's changes, as a character carries them."""

    name: Name
    hash: Line = ""
    rules: dict[str, Any] = {}


class Rules:
    """The tables that every command needs are read at once, and the others when they are first used."""

    def __init__(self, source: RuleSource, house: HouseRules | None = None, warnings: Sequence[str] = ()) -> None:
        """`warnings` tell what in the house rules loads, but does not do all that it seems to."""
        self.source, self.house, self.warnings = source, house, warnings
        self.house_is_named = False
        """Whether the file of house rules declares its name. The file's own name proves nothing."""
        self.options = source.whole("options", creation.Options)
        self.priorities = source.whole("priorities", creation.PriorityTable)
        attributes = source.whole("attributes", creation.AttributeRules)
        self.attributes: dict[Attribute, creation.AttributeRule] = {key: getattr(attributes, key) for key in ATTRIBUTES}
        self.characteristics = source.whole("characteristics", creation.CharacteristicRules)
        self.starting = source.whole("starting", creation.Starting)
        self.condition = source.whole("condition", creation.Condition)
        self.advancement = source.whole("advancement", creation.Advancement)
        self.ratings = source.whole("ratings", creation.Ratings)
        self.kensai_kami = source.whole("kensai_kami", creation.KensaiKami)
        self.ranks = source.whole("ranks", CombineRanks)
        self.tables = source.whole("tables", generation.DiceTables)
        self.races = source.entries("races", creation.Race)
        self.skills = SkillTable(source.entries("skills", creation.Skill), source.names("skills"))
        self.packages = source.entries("packages", creation.Package)
        self.advantages = source.entries("advantages", creation.Advantage)
        self.mos = source.entries("mos", creation.Mos)
        self.schools = source.entries("schools", creation.School)
        self.regiments = source.entries("regiments", creation.Regiment)
        self.machines = source.machines
        self.saving_throw = PLAIN if self.options.saving_dice == "2d6" else BEST_OF_THREE

    @cached_property
    def concepts(self) -> Table[creation.Concept]:
        return self.source.entries("concepts", creation.Concept)

    @cached_property
    def scenarios(self) -> Table[generation.ScenarioType]:
        return self.source.entries("scenarios", generation.ScenarioType)

    @cached_property
    def weapons(self) -> Table[equipment.Weapon]:
        return self.source.entries("weapons", equipment.Weapon)

    @cached_property
    def armour(self) -> Table[equipment.Armour]:
        return self.source.entries("armour", equipment.Armour)

    @cached_property
    def gear(self) -> Table[equipment.Gear]:
        return self.source.entries("gear", equipment.Gear)

    @cached_property
    def kits(self) -> Table[equipment.Kit]:
        return self.source.entries("kits", equipment.Kit)

    @cached_property
    def roles(self) -> Table[Role]:
        return self.source.entries("roles", Role)

    @cached_property
    def lore(self) -> Table[Lore]:
        return self.source.entries("lore", Lore)

    @cached_property
    def peoples(self) -> Table[People]:
        return self.source.entries("peoples", People)

    @cached_property
    def combat(self) -> equipment.Combat:
        return self.source.whole("combat", equipment.Combat)

    @cached_property
    def goods(self) -> Table[equipment.Goods]:
        """Weapons, armour and gear under one set of names."""
        tables = (self.weapons, self.armour, self.gear)
        names = {name: aliases for table in tables for name, aliases in table.names.names.items()}
        entries = {name: entry for table in reversed(tables) for name, entry in table.items()}
        return Table[equipment.Goods](entries, Index("piece of equipment", names))

    @cached_property
    def factions(self) -> Table[Faction]:
        """Each with the ranks that are in force."""
        table = self.source.entries("factions", Faction)
        table.update(
            {key: each.model_copy(update={"ranks": self.ranks}) for key, each in table.items() if each.is_home}
        )
        return table

    def faction(self, key: str) -> Faction:
        """An unknown one, which `evaluate` reports, stands as the default."""
        return self.factions.get(key) or self.factions[DEFAULT_FACTION]

    def rank_names(self, faction: str, role: str | None) -> Index:
        """A faction's ranks, after the titles of any role."""
        titles = self.roles[role].titles.values() if role and role in self.roles else ()
        return Index("rank", [*titles, *self.faction(faction).ranks.rising])

    def schools_of(self, faction: str) -> list[str]:
        """List a faction's schools. Banned ones are included, as in `regiments_of` and `own_designs`."""
        return self._belonging(faction, self.schools, self.faction(faction).schools)

    def regiments_of(self, faction: str) -> list[str]:
        return self._belonging(faction, self.regiments, self.faction(faction).regiments)

    def own_designs(self, faction: str, kind: MachineKind) -> list[str]:
        """The faction's machines of a kind that are written out in full, by the Field Manual or by house rules."""
        machines = {machine.name: machine for machine in self.machines.written() if machine.kind == kind}
        return self._belonging(faction, machines, self.faction(faction).suits)

    @cached_property
    def issued(self) -> Table[IssueTable]:
        return self.source.entries("issued", IssueTable)

    def issue_table(self, faction_id: str) -> IssueTable:
        """A faction's own lists, and for the rest those of the Clans or of the Inner Sphere."""
        faction = self.faction(faction_id)
        general = self.issued["clans" if faction.clan else "inner-sphere"]
        own = self.issued.get(faction_id, general)
        lists = {
            "vehicles": general.vehicles | own.vehicles,
            "fighters": own.fighters or general.fighters,
            "suits": dict.fromkeys(faction.suits, 1) or own.suits or general.suits,
            "formations": general.formations | own.formations,
        }
        return own.model_copy(update=lists)

    def formation(self, faction_id: str, arm: Arm = "mech") -> Formation:
        """How a faction's machines of one arm form units, with nothing left out."""
        faction = self.faction(faction_id)
        own = self.issue_table(faction_id).formations.get(arm) if arm != "mech" else None
        own = own or Formation(lance_size=faction.lance_size)
        commands = {own.sizes.get(size, size): rank for size, rank in reversed(faction.ranks.commands.items())}
        filled_in = {
            "units": own.units or faction.units,
            "commands": commands | own.commands,
            "leader": own.leader if own.leader in faction.ranks.enlisted else "",
            "lettered": faction.clan,
        }
        return own.model_copy(update=filled_in)

    def _belonging(self, faction: str, table: Mapping[str, FactionEntry], own: tuple[str, ...]) -> list[str]:
        is_home = self.faction(faction).is_home
        return [key for key, entry in table.items() if (is_home and entry.is_home) or key in own]

    def mos_id_for(self, kind: MachineKind | None) -> str | None:
        """The first MOS that trains for this kind of machine."""
        return next((key for key, mos in self.mos.items() if kind and mos.machine == kind), None)

    def mos_for(self, kind: MachineKind | None) -> creation.Mos | None:
        return self.mos.get(self.mos_id_for(kind) or "")

    def chief_skills(self, mos: creation.Mos, machine: Machine | None) -> tuple[str, str]:
        """The skills that stand for Gunnery and Piloting when someone of this MOS has this machine."""
        return mos.gunnery, VTOL_PILOTING if machine and machine.is_vtol else mos.piloting

    def race_bred_for(self, faction: str, kind: MachineKind) -> str | None:
        """The faction's race whose own package trains for this kind of machine."""
        packages = (each for each in self.packages.values() if each.race in self.faction(faction).races)
        return next((each.race for each in packages if each.mos and self.mos[each.mos].machine == kind), None)

    def attribute_save(self, value: int) -> int:
        return 18 - 2 * value if self.options.attribute_saves == "18-2x" else 12 - value

    @cached_property
    def courses(self) -> dict[tuple[str, str, str], Course]:
        """Every course, by school, MOS and package.

        Pairings that a school does not allow are included, marked as such.
        """
        return all_courses(self.schools, self.mos, self.packages, self.skills.entry)

    @cached_property
    def open_courses(self) -> list[Course]:
        return [course for course in self.courses.values() if course.offered]

    def assignment_column(self, weight_class: WeightClass, rating: Rating) -> list[str]:
        """The Field Manual's 'Mechs for rolls 2 to 12. A banned design's cell goes to the next allowed one down."""
        column = self.tables.mech.columns[weight_class][rating]
        return [
            next(design for design in (*column[row:], *column) if not self.machines[design].disabled)
            for row in range(len(column))
        ]

    def mech_odds(
        self, faction_id: str, weight_class: WeightClass, rating: Rating, year: int | None = None
    ) -> dict[str, int]:
        """The designs that a faction issues, each with its share of the rolls. Empty if house rules ban them all.

        Those of a later `year` are left out, and a poorer column is read if none is left. If no column has one that is
        old enough, the table is used as it is.
        """
        for column in RATINGS[RATINGS.index(rating) :]:
            odds = self._column_odds(faction_id, weight_class, column)
            if designs := self.machines.in_service(odds, year):
                return {design: odds[design] for design in designs}
            if not odds:
                break
        return self._column_odds(faction_id, weight_class, rating)

    def _column_odds(self, faction_id: str, weight_class: WeightClass, rating: Rating) -> dict[str, int]:
        faction = self.faction(faction_id)
        if table := faction.mechs_by_rating[rating] if faction.mechs_by_rating else faction.mechs:
            shares = table[weight_class].items()
            return {design: share for design, share in shares if share and not self.machines[design].disabled}
        odds = Counter[str]()
        for design, ways in zip(self.assignment_column(weight_class, rating), _WAYS_ON_2D6, strict=True):
            odds[design] += ways
        return dict(odds)


@cache
def built_in_rules(folder: Path = DATA) -> Rules:
    return Rules(RuleSource(folder))
