"""Reads `data/`. Broken data fails here, naming the file and the key."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from muster.rules import compiled
from muster.rules.book import HouseRules, Rules, RuleTables
from muster.rules.folder import DATA
from muster.rules.placing import TermPlacer
from muster.rules.schema import WEIGHT_CLASSES
from muster.rules.source import RuleSource, read_toml
from muster.rules.tidy import Mistake, tidy, validate

M = TypeVar("M", bound=BaseModel)


def read_extra(name: str, model: type[M]) -> M:
    """A file of `data/extras`, which holds what only some commands need."""
    path = DATA / "extras" / name
    try:
        return validate(model, read_toml(path))
    except Mistake as mistake:
        raise mistake.within(str(path)) from None


@cache
def built_in_rules(folder: Path = DATA) -> Rules:
    source, stamp = RuleSource(folder), compiled.stamp_of(folder)
    if kept := compiled.read(stamp):
        source.core, tables = kept
        return Rules.model_construct(**tables, source=source)
    try:
        rules = assemble(source, None)
    except Mistake as mistake:
        raise mistake.within(str(source.file_with(mistake.place))) from None
    compiled.keep(stamp, (source.core, {name: getattr(rules, name) for name in RuleTables.model_fields}))
    return rules


def assemble(source: RuleSource, house: HouseRules | None, *, is_named: bool = False) -> Rules:
    written = {name: table for name, table in source.core.items() if name in RuleTables.model_fields}
    tables = tidy(RuleTables, written, source.respell) | {"source": source}
    if house:
        placer = TermPlacer()
        placer.place(tables, source.changes)
        warnings = [f"In the house rules {house.name}, at {warning}" for warning in placer.warnings]
        tables |= {"house": house, "house_is_named": is_named, "warnings": warnings}
    rules = validate(Rules, tables)
    source.check_changes()
    for mistake in _inconsistencies(rules):
        raise mistake
    return rules


def _mistakes_in_mech_table(rules: Rules) -> Iterator[Mistake]:
    for weight_class in WEIGHT_CLASSES:
        for rating, designs in rules.tables.mech.columns[weight_class].items():
            place = ("tables", "mech", "columns", weight_class, rating)
            for design in designs:
                if rules.mechs[design].weight_class != weight_class:
                    yield Mistake(place, f"The {design} is not a {weight_class} 'Mech.", "Put another in its place.")
            if all(rules.mechs[design].disabled for design in designs):
                yield Mistake(place, "Every design in this column is banned.", "Allow one, or change the column.")


def _inconsistencies(rules: Rules) -> Iterator[Mistake]:
    # Reading every design is slow, so the built-in table is left to the tests.
    if rules.source.changes.keys() & {"mechs", "tables"}:
        yield from _mistakes_in_mech_table(rules)
    for name in rules.source.changes.get("kits", ()):
        weapons = rules.index("weapon")
        for weapon in rules.kits[name].weapons:
            if weapons.find(weapon) is None:
                yield Mistake(("kits", name, "weapons"), weapons.miss(weapon), weapons.suggest(weapon))
    for name, concept in rules.concepts.items():
        advantages = rules.index("advantage")
        for wanted in (text.partition(":")[0] for text in concept.advantages):
            if advantages.find(wanted) is None:
                yield Mistake(("concepts", name, "advantages"), advantages.miss(wanted), advantages.suggest(wanted))
    for course in rules.open_courses:
        if len(course.curriculum.skills) < len(course.package.slots):
            cause = f"Its lists have too few skills to fill the {course.package.name} package."
            yield Mistake(("schools", course.school_id, "mos", course.mos_id), cause, "Add electives, or ban the MOS.")
