"""House rules: one file, laid over the built-in rules."""

import json
from functools import lru_cache
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any

from muster.files import parse, read_bytes
from muster.rules.book import TABLE_OF_KIND, HouseRules, Rules, RuleTables, name_indexes, spellings
from muster.rules.loading import assemble, built_in_rules, built_in_tables, overlay
from muster.rules.lookup import Index, squash
from muster.rules.schema import Level, Line, Model
from muster.rules.tidy import Mistake, joined, tidy, validate

FORMAT = 1
_NAMED_TABLES = (*TABLE_OF_KIND.values(), "suits", "ships", "weapon_notes", "kits", "concepts")
_TABLES_OF_IDS = ("schools", "mos", "packages")


class _Heading(Model):
    format: Level = FORMAT
    name: Line = ""


class _HouseFile(RuleTables, _Heading):
    pass


def load_rules(house_rules: str | PathLike[str] | None = None) -> Rules:
    """The built-in rules, with the file `house_rules` laid over them if one is named."""
    if house_rules is None:
        return built_in_rules()
    path = Path(house_rules)
    try:
        tables = parse(read_bytes(path), str(path))
        refuse_newer(tables, FORMAT)
        changes = tidy(_HouseFile, tables)
        heading = validate(_Heading, {key: changes.pop(key) for key in _Heading.model_fields if key in changes})
        return rules_with(validate(HouseRules, {"name": heading.name or path.stem, "rules": changes}))
    except Mistake as mistake:
        raise mistake.within(str(path)) from None


def refuse_newer(tables: Any, known: int) -> None:
    """Judged before anything else, since a newer format's keys would only look like mistakes."""
    for key, version in tables.items() if isinstance(tables, dict) else ():
        if key.strip().lower() == "format" and str(version).strip().isdecimal() and float(version) > known:
            raise Mistake((key,), f"This is format {version}, from a newer Muster.", "Upgrade Muster to read it.")


def rules_with(house: HouseRules | None) -> Rules:
    """The rules that a character carrying `house` is made under. Raises `Mistake`."""
    return built_in_rules() if house is None else _laid_over(house.name, json.dumps(house.rules, default=str))


@lru_cache(maxsize=16)
def _laid_over(name: str, changes_as_json: str) -> Rules:
    base = built_in_tables()
    changes = _respell_keys(tidy(RuleTables, json.loads(changes_as_json)), base)
    # Names are respelt before merging, since some are keys, and before hashing, so that spelling does not matter.
    indexes = name_indexes(overlay(base, changes))
    changes = tidy(RuleTables, changes, lambda kind, text, place: indexes[kind].find(text) or text)
    sources = {
        table: {key: {"source": name} for key in changes[table] if key not in base.get(table, {})}
        for table in _NAMED_TABLES
        if table in changes
    }
    digest = sha256(json.dumps(changes, sort_keys=True).encode()).hexdigest()[:12]
    return assemble(overlay(overlay(base, sources), changes), HouseRules(name=name, hash=digest, rules=changes))


def _respell_keys(changes: dict[str, Any], base: dict[str, Any]) -> dict[str, Any]:
    """Match each changed entry to the built-in one that it means; the rest are additions."""
    changes = dict(changes)
    for table in _NAMED_TABLES:
        if table not in changes:
            continue
        index = Index("entry", spellings(base.get(table, {})), shortened=table in ("schools", "regiments", "mechs"))
        entries: dict[str, Any] = {}
        added: dict[str, str] = {}
        for typed, entry in changes[table].items():
            is_declared_new = "source" in entry
            key = index.exact(typed) if is_declared_new else index.find(typed)
            # One key can hardly make a new entry, other than a skill, so a fainter likeness then means a misspelling.
            likeness = 0.8 if len(entry) > 1 or "characteristic" in entry else 0.6
            if key is None and not is_declared_new and (near := index.nearest(typed, likeness)):
                mend = f"Did you mean {near}? To add a new one instead, give it a source."
                raise Mistake((table, typed), f"There is no {typed!r} to change.", mend)
            key = key or added.setdefault(squash(typed), typed.lower() if table in _TABLES_OF_IDS else typed)
            entries[key] = joined(entries[key], entry, (table, key)) if key in entries else entry
        changes[table] = entries
    return changes
