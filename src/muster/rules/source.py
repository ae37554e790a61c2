"""The rules as they are written: the files of `data/` with any house rules over them, read as they are needed."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import tomli
from pydantic import BaseModel

from muster.errors import InputError
from muster.rules.designs import Mechs
from muster.rules.lookup import Index, SkillIndex
from muster.rules.tidy import KeyPath, Mistake, tidy, validate

_CORE_FILES = ("*.toml", "schools/*.toml")


class Shelf(NamedTuple):
    """Where a table that only some commands need is kept, and which model its entries have."""

    files: str
    module: str
    model_name: str
    has_entries: bool = True
    """If not, the model is of the whole table."""

    @property
    def model(self) -> type[BaseModel]:
        model: type[BaseModel] = getattr(import_module(f"muster.rules.{self.module}"), self.model_name)
        return model


LAZY_TABLES = {
    "weapons": Shelf("equipment/*.toml", "equipment", "Weapon"),
    "armour": Shelf("equipment/*.toml", "equipment", "Armour"),
    "gear": Shelf("equipment/*.toml", "equipment", "Gear"),
    "kits": Shelf("equipment/*.toml", "equipment", "Kit"),
    "combat": Shelf("equipment/*.toml", "equipment", "Combat", has_entries=False),
    "lore": Shelf("lore/*.toml", "lore", "Lore"),
    "peoples": Shelf("lore/*.toml", "lore", "People"),
    "roles": Shelf("roles/*.toml", "roles", "Role"),
    "factions": Shelf("factions/*.toml", "factions", "Faction"),
}
TABLE_OF_KIND = {
    "skill": "skills",
    "advantage": "advantages",
    "school": "schools",
    "MOS": "mos",
    "package": "packages",
    "race": "races",
    "regiment": "regiments",
    "'Mech": "mechs",
    "scenario type": "scenarios",
    "weapon": "weapons",
    "armour": "armour",
    "gear": "gear",
    "kit": "kits",
    "people": "peoples",
    "lore": "lore",
    "role": "roles",
    "faction": "factions",
}
_SHORTENED = {"school", "regiment", "scenario type", "faction"}


@cache
def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomli.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {error}.", "Mend the file, or install Muster again.") from None


def overlay(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key; anything else, lists included, is replaced."""
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = overlay(base[key], value) if both_tables else value
    return merged


def spellings(table: Mapping[str, Mapping[str, Any]]) -> dict[str, list[str]]:
    """Every way to name each entry of a table that may not be validated yet."""
    found = {}
    for key, entry in table.items():
        others = [entry.get("name"), entry.get("short"), *entry.get("aliases", ())]
        found[key] = [other for other in others if other and isinstance(other, str)]
    return found


class RuleSource:
    """The tables before they are validated, and the names in them."""

    def __init__(self, folder: Path, changes: dict[str, Any] | None = None) -> None:
        self.folder = folder
        self.changes = changes or {}
        self._indexes: dict[str, Index] = {}
        self._lazy_tables: dict[str, LazyTable] = {}

    def _files(self, *patterns: str) -> list[Path]:
        return sorted(path for pattern in patterns for path in self.folder.glob(pattern))

    def _gathered(self, *patterns: str) -> dict[str, Any]:
        tables: dict[str, Any] = {}
        for path in self._files(*patterns):
            tables = overlay(tables, read_toml(path))
        return overlay(tables, self.changes)

    @cached_property
    def core(self) -> dict[str, Any]:
        return self._gathered(*_CORE_FILES)

    @cached_property
    def mechs(self) -> Mechs:
        return Mechs(self.changes.get("mechs", {}))

    def table(self, name: str) -> dict[str, Any]:
        return self.lazy_table(name).written if name in LAZY_TABLES else self.core[name]

    def lazy_table(self, name: str) -> "LazyTable":
        if name not in self._lazy_tables:
            self._lazy_tables[name] = LazyTable(name, self._gathered(LAZY_TABLES[name].files).get(name, {}), self)
        return self._lazy_tables[name]

    def check_changes(self) -> None:
        """A mistake in house rules is reported when they load, not in the middle of a game."""
        self.mechs.check()
        for name in LAZY_TABLES.keys() & self.changes.keys():
            table = self.lazy_table(name)
            if LAZY_TABLES[name].has_entries:
                for key in self.changes[name]:
                    table.validated(table.written[key], key)
            else:
                table.validated(table.written)

    def file_with(self, place: KeyPath) -> Path:
        """The file that goes furthest along `place`."""
        patterns = [LAZY_TABLES[str(place[0])].files] if place and place[0] in LAZY_TABLES else _CORE_FILES
        return max(self._files(*patterns), key=lambda path: _depth(read_toml(path), place))

    def index(self, kind: str) -> Index:
        if kind not in self._indexes:
            self._indexes[kind] = self._make_index(kind)
        return self._indexes[kind]

    def _make_index(self, kind: str) -> Index:
        if kind == "skill":
            return _skill_index(self.table("skills"))
        if kind == "machine":
            return self.mechs.index(kind, spellings(self.table("suits") | self.table("ships")))
        if kind == "'Mech":
            return self.mechs.index()
        if kind == "rank":
            return Index(kind, [str(rank) for corps in ("enlisted", "officers") for rank in self.table("ranks")[corps]])
        return Index(kind, spellings(self.table(TABLE_OF_KIND[kind])), kind in _SHORTENED)

    def respell(self, kind: str, text: str, place: KeyPath) -> str:
        index = self.index(kind)
        found = index.find(text)
        if found is None:
            raise Mistake(place, index.miss(text), index.suggest(text))
        return found

    def respell_known(self, kind: str, text: str, place: KeyPath) -> str:
        """A name that the rules lack is left as it was typed."""
        return self.index(kind).find(text) or text


class LazyTable(Mapping[str, Any]):
    """A table whose entries are validated one by one, as they are asked for."""

    def __init__(self, name: str, written: dict[str, Any], source: RuleSource) -> None:
        self.name = name
        self.written = written
        self._source = source
        self._entries: dict[str, BaseModel] = {}

    def validated(self, written: Any, *place: str) -> BaseModel:
        model = LAZY_TABLES[self.name].model
        try:
            return validate(model, tidy(model, written, self._source.respell))
        except Mistake as mistake:
            raise Mistake((self.name, *place, *mistake.place), mistake.cause, mistake.mend) from None

    def _built_in(self, written: Any, *place: str) -> BaseModel:
        """House rules were checked when they loaded, so any mistake here is in a file of `data/`."""
        try:
            return self.validated(written, *place)
        except Mistake as mistake:
            raise mistake.within(str(self._source.file_with(mistake.place))) from None

    def whole(self) -> BaseModel:
        return self._built_in(self.written)

    def __getitem__(self, key: str) -> Any:
        if key not in self._entries:
            self._entries[key] = self._built_in(self.written[key], key)
        return self._entries[key]

    def __contains__(self, key: object) -> bool:
        return key in self.written

    def __iter__(self) -> Iterator[str]:
        return iter(self.written)

    def __len__(self) -> int:
        return len(self.written)


def _depth(tables: Any, place: KeyPath) -> int:
    if place and isinstance(tables, dict) and place[0] in tables:
        return 1 + _depth(tables[place[0]], place[1:])
    return 0


def _skill_index(skills: dict[str, Any]) -> SkillIndex:
    families = {name: entry for name, entry in skills.items() if entry.get("takes_subject") is True}
    fixed = spellings({name: entry for name, entry in skills.items() if name not in families})
    fixed |= {f"{name}: {subject}": [] for name, entry in families.items() for subject in entry.get("subjects", ())}
    return SkillIndex(fixed, spellings(families))
