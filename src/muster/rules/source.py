"""The rules as they are written: the files of `data/` with any house rules over them, read as they are needed."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, reduce
from pathlib import Path
from types import GenericAlias
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel

from muster.errors import FieldError, KeyPath
from muster.rules.data_files import DATA, overlay, read_toml
from muster.rules.machines.catalogue import Machines
from muster.rules.machines.model import KINDS, WeaponNote
from muster.rules.normalize import validate
from muster.rules.schema import creation, equipment, factions, generation
from muster.rules.schema.base import Entry, Name
from muster.search import Index

M = TypeVar("M", bound=BaseModel)
E = TypeVar("E", bound=Entry)
_CORE = ("*.toml", "schools/*.toml")
_EQUIPMENT = ("equipment/*.toml",)
_LORE = ("lore/*.toml",)


class TableSpec(NamedTuple):
    model: type[BaseModel]
    noun: str = ""
    """What one entry is called. Without it, the model is of the whole table."""
    files: tuple[str, ...] = _CORE
    shortened: bool = False
    """Whether some words of a name will do for it."""

    @property
    def annotation(self) -> Any:
        return GenericAlias(dict, (Name, self.model)) if self.noun else self.model


TABLES = {
    "options": TableSpec(creation.Options),
    "priorities": TableSpec(creation.PriorityTable),
    "attributes": TableSpec(creation.AttributeRules),
    "characteristics": TableSpec(creation.CharacteristicRules),
    "starting": TableSpec(creation.Starting),
    "condition": TableSpec(creation.Condition),
    "advancement": TableSpec(creation.Advancement),
    "ratings": TableSpec(creation.Ratings),
    "kensai_kami": TableSpec(creation.KensaiKami),
    "ranks": TableSpec(factions.CombineRanks),
    "tables": TableSpec(generation.DiceTables),
    "combat": TableSpec(equipment.Combat, files=_EQUIPMENT),
    "races": TableSpec(creation.Race, "race"),
    "skills": TableSpec(creation.Skill, "skill"),
    "packages": TableSpec(creation.Package, "package"),
    "advantages": TableSpec(creation.Advantage, "advantage"),
    "mos": TableSpec(creation.Mos, "MOS"),
    "schools": TableSpec(creation.School, "school", shortened=True),
    "regiments": TableSpec(creation.Regiment, "regiment", shortened=True),
    "concepts": TableSpec(creation.Concept, "concept"),
    "scenarios": TableSpec(generation.ScenarioType, "scenario type", shortened=True),
    **{table: TableSpec(model, model.noun) for table, model in KINDS.items()},
    "issued": TableSpec(factions.IssueTable, "table of issue", ("designs/issued.toml",)),
    "weapon_notes": TableSpec(WeaponNote, "weapon note"),
    "weapons": TableSpec(equipment.Weapon, "weapon", _EQUIPMENT),
    "armour": TableSpec(equipment.Armour, "armour", _EQUIPMENT),
    "gear": TableSpec(equipment.Gear, "gear", _EQUIPMENT),
    "kits": TableSpec(equipment.Kit, "kit", _EQUIPMENT),
    "lore": TableSpec(factions.Lore, "lore", _LORE),
    "peoples": TableSpec(factions.People, "people", _LORE),
    "roles": TableSpec(factions.Role, "role", ("roles/*.toml",)),
    "factions": TableSpec(factions.Faction, "faction", ("factions/*.toml",), shortened=True),
}


class Table(dict[str, E]):
    """The entries of one table, by their keys."""

    def __init__(self, entries: Mapping[str, E], names: Index) -> None:
        super().__init__(entries)
        self.names, self.noun = names, names.kind

    def entry(self, name: str) -> E | None:
        return self.get(name)

    def allows(self, name: str) -> bool:
        """Whether the table has it, and house rules do not ban it."""
        entry = self.entry(name)
        return entry is not None and not entry.disabled

    @cached_property
    def offered(self) -> list[str]:
        return [name for name in self.names.names if self.allows(name)]


class SkillTable(Table[creation.Skill]):
    def entry(self, name: str) -> creation.Skill | None:
        """A skill with a subject, such as "SI: Poetry", has its family's entry."""
        if (whole := self.get(name)) is not None:
            return None if whole.takes_subject else whole
        family, _, subject = name.partition(": ")
        entry = self.get(family)
        return entry if entry and entry.takes_subject and subject else None


class RuleSource:
    """The tables before they are validated, and the names in them."""

    def __init__(self, folder: Path = DATA, changes: dict[str, Any] | None = None) -> None:
        self.folder, self.changes = folder, changes or {}
        self._gathered: dict[tuple[str, ...], dict[str, Any]] = {}
        self._indexes: dict[str, Index] = {}

    def _files(self, patterns: tuple[str, ...]) -> list[Path]:
        """List the files that match, without an editor's hidden ones, such as `.#core.toml`."""
        paths = (path for pattern in patterns for path in self.folder.glob(pattern))
        return sorted(path for path in paths if not path.name.startswith("."))

    def _tables_in(self, patterns: tuple[str, ...]) -> dict[str, Any]:
        if patterns not in self._gathered:
            self._gathered[patterns] = reduce(overlay, [*map(read_toml, self._files(patterns)), self.changes], {})
        return self._gathered[patterns]

    def written(self, table: str) -> dict[str, Any]:
        entries: dict[str, Any] = self._tables_in(TABLES[table].files).get(table, {})
        return entries

    @cached_property
    def machines(self) -> Machines:
        return Machines(self._tables_in(_CORE), lambda: self._on_factions_tables)

    @cached_property
    def _on_factions_tables(self) -> set[str]:
        return {key for table in ("factions", "issued") for key in _keys_of_numbers(self.written(table))}

    def names(self, table: str) -> Index:
        """The names that a `Ref` to this table may have."""
        if table == "machines":
            return self.machines.names
        if table in KINDS:
            return self.machines.names_in(table)
        if table not in self._indexes:
            spec, entries = TABLES[table], self.written(table)
            index = _skill_index(entries) if table == "skills" else Index(spec.noun, spellings(entries), spec.shortened)
            self._indexes[table] = index
        return self._indexes[table]

    def canonical_name(self, table: str, text: str, place: KeyPath) -> str:
        index = self.names(table)
        if found := index.find(text):
            return found
        raise FieldError(place, index.miss(text), index.suggest(text))

    def canonical_or_typed(self, table: str, text: str, place: KeyPath) -> str:
        return self.names(table).find_or_keep(text)

    def whole(self, table: str, model: type[M]) -> M:
        return self._validated(model, self.written(table), table)

    def entries(self, table: str, model: type[E]) -> Table[E]:
        written = self.written(table)
        return Table({key: self._validated(model, written[key], table, key) for key in written}, self.names(table))

    def check(self, table: str) -> None:
        """Validate what the house rules change in a table."""
        spec = TABLES[table]
        if not spec.noun:
            self.whole(table, spec.model)
        for key in self.changes[table] if spec.noun else ():
            if table in KINDS:
                self.machines.entry(key)
            else:
                self._validated(spec.model, self.written(table)[key], table, key)

    def _validated(self, model: type[M], written: Any, *place: str) -> M:
        """Validate one table.

        An error in `data/` names its file; one in house rules is left for their loader to report.
        """
        try:
            return validate(model, written)
        except FieldError as error:
            if place[0] in self.changes:
                raise error.under(*place) from None
            placed = error.under(*place)
            file = max(self._files(TABLES[place[0]].files), key=lambda path: _depth(read_toml(path), placed.place))
            raise placed.within(str(file)) from None


def spellings(table: Mapping[str, Mapping[str, Any]]) -> dict[str, list[str]]:
    """Every way to name each entry of a table that may not be validated yet."""
    found = {}
    for key, entry in table.items():
        others = [entry.get("name"), entry.get("short"), *entry.get("aliases", ())]
        found[key] = [other for other in others if other and isinstance(other, str)]
    return found


def _keys_of_numbers(tables: Mapping[str, Any]) -> Iterator[str]:
    """In a faction's tables, however they nest, a design is the key of its share of the rolls."""
    for key, value in tables.items():
        if isinstance(value, dict):
            yield from _keys_of_numbers(value)
        elif isinstance(value, int):
            yield key


def _depth(tables: Any, place: KeyPath) -> int:
    if place and isinstance(tables, dict) and place[0] in tables:
        return 1 + _depth(tables[place[0]], place[1:])
    return 0


class SkillIndex(Index):
    """Skills, among them the families that take any subject, such as "SI: Poetry"."""

    def __init__(self, names: Mapping[str, Iterable[str]], families: Mapping[str, Iterable[str]]) -> None:
        super().__init__("skill", names)
        self._families = Index("skill", families)

    def find(self, text: str) -> str | None:
        if found := self.exact(text):
            return found
        parts = re.fullmatch(r"([^:/]+)[:/]\s*(\S.*)", text)
        family = parts and self._families.find(parts[1])
        return f"{family}: {_titled(parts[2])}" if parts and family else None

    def suggest(self, text: str) -> str:
        family = self._families.find(text)
        return f'Give it a subject, as in "{family}: Poetry".' if family else super().suggest(text)


def _titled(subject: str) -> str:
    """One spelling for a subject typed in any case; mixed case and short acronyms are meant, and stay."""
    subject = " ".join(subject.replace("\u2019", "'").split())
    if subject.isupper() and len(subject) > 4:
        subject = subject.lower()
    small = {"a", "and", "in", "of", "the"}
    return " ".join(
        word if index and word in small else word[0].upper() + word[1:] for index, word in enumerate(subject.split())
    )


def _skill_index(skills: dict[str, Any]) -> SkillIndex:
    families = {name: entry for name, entry in skills.items() if entry.get("takes_subject") is True}
    fixed = spellings({name: entry for name, entry in skills.items() if name not in families})
    fixed |= {f"{name}: {subject}": [] for name, entry in families.items() for subject in entry.get("subjects", ())}
    return SkillIndex(fixed, spellings(families))
