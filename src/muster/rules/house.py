"""House rules: one file, laid over the built-in rules."""

import json
from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any

from muster.errors import FieldError
from muster.files import decode, parse, read_bytes
from muster.rules.book import HouseRules, Rules, built_in_rules
from muster.rules.data_files import DATA, overlay
from muster.rules.machines.model import KINDS
from muster.rules.normalize import CanonicalName, as_typed, merge_tables, normalize_keys, validate
from muster.rules.schema.base import WEIGHT_CLASSES, Level, Line, Model
from muster.rules.source import TABLES, RuleSource, spellings
from muster.rules.term_placement import TermPlacer
from muster.search import Index, squash

FORMAT = 1
_NAMED_TABLES = {table for table, spec in TABLES.items() if spec.noun}
# A new entry's name may be very like a built-in one, and mean something else.
_OPEN_TABLES = ("weapons", "armour", "gear", "kits", "lore", "peoples")
# Format 1 had no catalogue to spell these by, and the hash of the rules that a character carries must not change.
_CARRIED_AS_TYPED = {"weapons", "kits"}
_TABLES_OF_IDS = ("schools", "mos", "packages", "roles", "factions", "lore", "peoples")


class _Heading(Model):
    format: Level = FORMAT
    name: Line = ""


def _normalized(tables: Any, canonical_name: CanonicalName = as_typed) -> dict[str, Any]:
    types = {table: spec.annotation for table, spec in TABLES.items()}
    return normalize_keys(types | {"format": Level, "name": Line}, tables, canonical_name)


def load_rules(house_rules: str | PathLike[str] | None = None) -> Rules:
    """The built-in rules, with the file `house_rules` laid over them if one is named."""
    if house_rules is None:
        return built_in_rules()
    path = Path(house_rules)
    try:
        tables = parse(decode(read_bytes(path), str(path)).text, str(path))
        refuse_newer(tables, FORMAT)
        changes = _normalized(tables)
        heading = validate(_Heading, {key: changes.pop(key) for key in _Heading.model_fields if key in changes})
        house = validate(HouseRules, {"name": heading.name or path.stem, "rules": changes})
        _refuse_bans_of_nothing(changes)
        return rules_with(house, is_named=bool(heading.name))
    except FieldError as error:
        raise error.within(str(path)) from None


def _refuse_bans_of_nothing(changes: dict[str, Any]) -> None:
    """Refuse a misspelt ban, which would add an entry and ban that.

    Only a file is judged so. Stored characters may carry such a ban, and must still open.
    """
    base = RuleSource()
    for table in sorted(_NAMED_TABLES & changes.keys() - KINDS.keys()):
        index = Index("entry", spellings(base.written(table)))
        for typed, entry in changes[table].items():
            if not entry.get("disabled") or "source" in entry or _key_meant(base, table, typed, entry) in index.names:
                continue
            if len(entry) == 1 or index.nearest(typed, 0.8):  # Any other is the gamemaster's own, put aside for now.
                raise FieldError((table, typed), f"There is no {typed!r} to ban.", index.suggest(typed))


def refuse_newer(tables: Any, known: int) -> None:
    """Refuse a newer format. Call it first, since that format's keys would only look like mistakes."""
    if not isinstance(tables, dict):
        return
    for key, version in tables.items():
        if key.strip().lower() == "format" and str(version).strip().isdecimal() and float(version) > known:
            raise FieldError((key,), f"This is format {version}, from a newer Muster.", "Upgrade Muster to read it.")


def rules_with(house: HouseRules | None, *, is_named: bool = False) -> Rules:
    """The rules that a character carrying `house` is made under. Raises `FieldError`."""
    if house is None:
        return built_in_rules()
    return _laid_over(house.name, json.dumps(house.rules, default=str), is_named)


@lru_cache(maxsize=16)
def _laid_over(name: str, changes_as_json: str, is_named: bool) -> Rules:
    base = RuleSource()
    changes = _with_canonical_keys(_normalized(json.loads(changes_as_json)), base, _NAMED_TABLES - _CARRIED_AS_TYPED)
    # Names are normalized before merging, since some are keys, and before hashing, so that spelling does not matter.
    changes = _normalized(changes, RuleSource(DATA, changes).canonical_or_typed)
    digest = sha256(json.dumps(changes, sort_keys=True).encode()).hexdigest()[:12]
    house = HouseRules(name=name, hash=digest, rules=changes)
    changes = _with_canonical_keys(changes, base, _CARRIED_AS_TYPED)
    sources = {
        table: {
            key: {"source": name}
            for key in changes[table]
            if key not in base.names(table).names and key not in base.written(table)
        }
        for table in _NAMED_TABLES
        if table in changes
    }
    rules = _checked(overlay(sources, changes), house)
    rules.house_is_named = is_named
    return rules


def _checked(changes: dict[str, Any], house: HouseRules | None) -> Rules:
    """Read all that the changes touch now, so that an error is not first met in the middle of a game."""
    changes = _normalized(changes, RuleSource(DATA, changes).canonical_name)
    placer = TermPlacer()
    source = RuleSource(DATA, placer.place(changes, RuleSource(DATA, changes)))
    warnings = [f"In the house rules {house.name}, at {warning}" for warning in placer.warnings] if house else []
    rules = Rules(source, house, warnings)
    for table in changes:
        source.check(table)
    for error in _inconsistencies(rules):
        raise error
    return rules


@lru_cache(maxsize=16)
def built_in_with_designs_of(rules: Rules) -> Rules:
    """The built-in rules, and any machines that they lack and that some house rules add."""
    built_in, changes = built_in_rules(), rules.source.changes
    added = {
        table: {name: entry for name, entry in changes[table].items() if name not in built_in.machines}
        for table in changes.keys() & KINDS.keys()
    }
    return Rules(RuleSource(DATA, added)) if any(added.values()) else built_in


def built_in_tables(house: HouseRules) -> dict[str, Any]:
    """The tables that `house` changes, as they are without it."""
    base = RuleSource()

    def designs(table: str) -> dict[str, Any]:
        known = [name for name in house.rules[table] if base.machines.table_of(name) == table]
        return {name: base.machines[name].model_dump(mode="json") for name in known}

    return {table: designs(table) if table in KINDS else base.written(table) for table in house.rules}


def _with_canonical_keys(changes: dict[str, Any], base: RuleSource, tables: set[str]) -> dict[str, Any]:
    """Match each changed entry to the built-in one that it means; the rest are additions."""
    changes = dict(changes)
    for table in tables & changes.keys():
        entries: dict[str, Any] = {}
        first_spellings: dict[str, str] = {}
        for typed, entry in changes[table].items():
            key = (
                base.machines.key_for_change(table, typed, entry)
                if table in KINDS
                else _key_meant(base, table, typed, entry)
            )
            key = first_spellings.setdefault(squash(key), key)
            entries[key] = merge_tables(entries[key], entry, (table, key)) if key in entries else entry
        changes[table] = entries
    return changes


def _key_meant(base: RuleSource, table: str, typed: str, entry: dict[str, Any]) -> str:
    index = Index("entry", spellings(base.written(table)), shortened=table in ("schools", "regiments"))
    is_declared_new = "source" in entry or table in _OPEN_TABLES
    if key := index.exact(typed) if is_declared_new else index.find(typed):
        return key
    # One key can hardly make a new entry, other than a skill, so a fainter likeness then means a misspelling.
    likeness = 0.8 if len(entry) > 1 or "characteristic" in entry else 0.6
    if not is_declared_new and (near := index.nearest(typed, likeness)):
        hint = f"Did you mean {near}? To add a new one instead, give it a source."
        raise FieldError((table, typed), f"There is no {typed!r} to change.", hint)
    return typed.lower() if table in _TABLES_OF_IDS else typed


def _errors_in_mech_table(rules: Rules) -> Iterator[FieldError]:
    for weight_class in WEIGHT_CLASSES:
        for rating, designs in rules.tables.mech.columns[weight_class].items():
            place = ("tables", "mech", "columns", weight_class, rating)
            for design in designs:
                if rules.machines[design].weight_class != weight_class:
                    yield FieldError(place, f"The {design} is not a {weight_class} 'Mech.", "Put another in its place.")
            if all(rules.machines[design].disabled for design in designs):
                yield FieldError(place, "Every design in this column is banned.", "Allow one, or change the column.")


def _inconsistencies(rules: Rules) -> Iterator[FieldError]:
    # Reading every design is slow, so the built-in table is left to the tests.
    if rules.source.changes.keys() & {"mechs", "tables"}:
        yield from _errors_in_mech_table(rules)
    for name in rules.source.changes.get("kits", ()):
        weapons = rules.weapons.names
        for weapon in rules.kits[name].weapons:
            if weapons.find(weapon) is None:
                yield FieldError(("kits", name, "weapons"), weapons.miss(weapon), weapons.suggest(weapon))
    for name, concept in rules.concepts.items():
        advantages = rules.advantages.names
        for wanted in (text.partition(":")[0] for text in concept.advantages):
            if advantages.find(wanted) is None:
                yield FieldError(("concepts", name, "advantages"), advantages.miss(wanted), advantages.suggest(wanted))
    for course in rules.open_courses:
        if len(course.curriculum.skills) < len(course.package.slots):
            cause = f"Its lists have too few skills to fill the {course.package.name} package."
            yield FieldError(
                ("schools", course.school_id, "mos", course.mos_id), cause, "Add electives, or ban the MOS."
            )
