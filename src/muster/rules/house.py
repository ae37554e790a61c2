"""House rules: one file, laid over the built-in rules."""

import json
from collections.abc import Container
from functools import lru_cache
from hashlib import sha256
from os import PathLike
from pathlib import Path
from types import GenericAlias
from typing import Any

from muster.files import parse, read_bytes
from muster.rules.book import HouseRules, Rules, RuleTables
from muster.rules.designs import house_key
from muster.rules.folder import DATA
from muster.rules.loading import assemble, built_in_rules
from muster.rules.lookup import Index, squash
from muster.rules.models import Mech
from muster.rules.schema import Level, Line, Model, Name
from muster.rules.source import LAZY_TABLES, TABLE_OF_KIND, RuleSource, overlay, spellings
from muster.rules.tidy import Mistake, Respell, as_typed, joined, tidy_tables, validate

FORMAT = 1
_NAMED_TABLES = {*TABLE_OF_KIND.values(), "suits", "ships", "weapon_notes", "concepts"}
# A new entry's name may be very like a built-in one, and mean something else.
_OPEN_TABLES = ("weapons", "armour", "gear", "kits", "lore", "peoples")
# Format 1 had no catalogue to respell these by, and the hash of the rules that a character carries must not change.
_CARRIED_AS_TYPED = {"weapons", "kits"}
_TABLES_OF_IDS = ("schools", "mos", "packages", "roles", "factions", "lore", "peoples")


class _Heading(Model):
    format: Level = FORMAT
    name: Line = ""


def _tidied(tables: Any, respell: Respell = as_typed) -> dict[str, Any]:
    """Only the lazy tables that are mentioned have their models imported."""

    def type_of(key: str) -> Any:
        if key in LAZY_TABLES:
            shelf = LAZY_TABLES[key]
            return GenericAlias(dict, (Name, shelf.model)) if shelf.has_entries else shelf.model
        return dict[Name, Mech] if key == "mechs" else fields[key].annotation

    fields = RuleTables.model_fields | _Heading.model_fields
    return tidy_tables([*fields, "mechs", *LAZY_TABLES], type_of, tables, respell)


def load_rules(house_rules: str | PathLike[str] | None = None) -> Rules:
    """The built-in rules, with the file `house_rules` laid over them if one is named."""
    if house_rules is None:
        return built_in_rules()
    path = Path(house_rules)
    try:
        tables = parse(read_bytes(path), str(path))
        refuse_newer(tables, FORMAT)
        changes = _tidied(tables)
        heading = validate(_Heading, {key: changes.pop(key) for key in _Heading.model_fields if key in changes})
        house = validate(HouseRules, {"name": heading.name or path.stem, "rules": changes})
        _refuse_bans_of_nothing(changes)
        return rules_with(house, is_named=bool(heading.name))
    except Mistake as mistake:
        raise mistake.within(str(path)) from None


def _refuse_bans_of_nothing(changes: dict[str, Any]) -> None:
    """A misspelt ban would add an entry, and ban that.

    Only a file is judged so. Stored characters may carry such a ban, and must still open.
    """
    base = RuleSource(DATA)
    for table in sorted(_NAMED_TABLES & changes.keys() - {"mechs"}):
        index = Index("entry", spellings(base.table(table)))
        for typed, entry in changes[table].items():
            if not entry.get("disabled") or "source" in entry or _key_meant(base, table, typed, entry) in index.names:
                continue
            if len(entry) == 1 or index.nearest(typed, 0.8):  # Any other is the gamemaster's own, put aside for now.
                raise Mistake((table, typed), f"There is no {typed!r} to ban.", index.suggest(typed))


def refuse_newer(tables: Any, known: int) -> None:
    """Judged before anything else, since a newer format's keys would only look like mistakes."""
    if not isinstance(tables, dict):
        return
    for key, version in tables.items():
        if key.strip().lower() == "format" and str(version).strip().isdecimal() and float(version) > known:
            raise Mistake((key,), f"This is format {version}, from a newer Muster.", "Upgrade Muster to read it.")


def rules_with(house: HouseRules | None, *, is_named: bool = False) -> Rules:
    """The rules that a character carrying `house` is made under. Raises `Mistake`."""
    if house is None:
        return built_in_rules()
    return _laid_over(house.name, json.dumps(house.rules, default=str), is_named)


@lru_cache(maxsize=16)
def _laid_over(name: str, changes_as_json: str, is_named: bool) -> Rules:
    base = RuleSource(DATA)
    changes = _respell_keys(_tidied(json.loads(changes_as_json)), base, _NAMED_TABLES - _CARRIED_AS_TYPED)
    # Names are respelt before merging, since some are keys, and before hashing, so that spelling does not matter.
    changes = _tidied(changes, RuleSource(DATA, changes).respell_known)
    digest = sha256(json.dumps(changes, sort_keys=True).encode()).hexdigest()[:12]
    house = HouseRules(name=name, hash=digest, rules=changes)
    changes = _respell_keys(changes, base, _CARRIED_AS_TYPED)
    sources = {
        table: {key: {"source": name} for key in changes[table] if key not in _built_in(base, table)}
        for table in _NAMED_TABLES
        if table in changes
    }
    return assemble(RuleSource(DATA, overlay(sources, changes)), house, is_named=is_named)


def built_in_tables(house: HouseRules) -> dict[str, Any]:
    """The tables that `house` changes, as they are without it."""
    base = RuleSource(DATA)
    designs = [name for name in house.rules.get("mechs", ()) if name in base.mechs]
    mechs = {name: base.mechs[name].model_dump(mode="json") for name in designs}
    return {table: mechs if table == "mechs" else base.table(table) for table in house.rules}


def _built_in(base: RuleSource, table: str) -> Container[str]:
    return base.mechs if table == "mechs" else base.table(table)


def _respell_keys(changes: dict[str, Any], base: RuleSource, tables: set[str]) -> dict[str, Any]:
    """Match each changed entry to the built-in one that it means; the rest are additions."""
    changes = dict(changes)
    for table in tables & changes.keys():
        entries: dict[str, Any] = {}
        first_spellings: dict[str, str] = {}
        for typed, entry in changes[table].items():
            key = house_key(typed, entry) if table == "mechs" else _key_meant(base, table, typed, entry)
            key = first_spellings.setdefault(squash(key), key)
            entries[key] = joined(entries[key], entry, (table, key)) if key in entries else entry
        changes[table] = entries
    return changes


def _key_meant(base: RuleSource, table: str, typed: str, entry: dict[str, Any]) -> str:
    index = Index("entry", spellings(base.table(table)), shortened=table in ("schools", "regiments"))
    is_declared_new = "source" in entry or table in _OPEN_TABLES
    if key := index.exact(typed) if is_declared_new else index.find(typed):
        return key
    # One key can hardly make a new entry, other than a skill, so a fainter likeness then means a misspelling.
    likeness = 0.8 if len(entry) > 1 or "characteristic" in entry else 0.6
    if not is_declared_new and (near := index.nearest(typed, likeness)):
        mend = f"Did you mean {near}? To add a new one instead, give it a source."
        raise Mistake((table, typed), f"There is no {typed!r} to change.", mend)
    return typed.lower() if table in _TABLES_OF_IDS else typed
