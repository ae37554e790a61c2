"""Every rule as a short article, with its source, for looking up."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from muster.rules import describe
from muster.rules.book import Rules
from muster.rules.designs import chassis_names
from muster.rules.entry_lines import (
    advantage_cost,
    faction_lines,
    machine_lines,
    mech_table_lines,
    race_lines,
    rank_lines,
    regiment_lines,
    role_lines,
    school_lines,
)
from muster.rules.equipment_articles import equipment_articles
from muster.rules.loading import read_extra
from muster.rules.lookup import listed, squash, words
from muster.rules.models import Entry, Sourced
from muster.rules.schema import CHARACTERISTICS, Model

_MOST_IN_FULL = 5


class Article(NamedTuple):
    kind: str
    title: str
    lines: list[str]
    source: str
    aliases: tuple[str, ...] = ()


class _Extras(Model):
    equipment: dict[str, list[str]]
    configurations: dict[str, list[str]]
    rulings: dict[str, list[str]]


def _article(kind: str, title: str, entry: Sourced, lines: list[str], *aliases: str) -> Article:
    if isinstance(entry, Entry):
        lines = [entry.about, *lines]
        if entry.disabled:
            lines.insert(0, "Banned by the house rules.")
        aliases = (*aliases, *entry.aliases)
    return Article(kind, title, [line for line in lines if line], describe.describe_source(entry), aliases)


def _core(rules: Rules) -> Iterator[Article]:
    table = rules.priorities
    pools = {"Attribute": table.attributes, "Skill": table.skills, "Advantage": table.advantages}
    lines = [f"{pool} points at priority 0 to 4: {', '.join(map(str, points))}." for pool, points in pools.items()]
    yield _article("core rule", "Priorities", table, [*lines, "'Mech: none, Light, Medium, Heavy, Assault."])
    for key, rule in rules.attributes.items():
        yield _article(
            "attribute", f"{rule.name} ({key.upper()})", rule, [rule.about, f"Costs {rule.cost} a point."], key
        )
    formulas = rules.characteristics
    lines = [
        f"{key.title()} = {formulas.base} − ({' + '.join(getattr(formulas, key)).upper()})" for key in CHARACTERISTICS
    ]
    yield _article(
        "core rule", "Characteristics", formulas, [*lines, "A skill's target is its characteristic less its level."]
    )
    yield _article("core rule", "Ranks", rules.ranks, rank_lines(rules.ranks))
    for name, race in rules.races.items():
        yield _article("race", name, race, race_lines(race, rules))
    for name, package in rules.packages.items():
        levels = [*map(str, package.slots), *(f"{skill} {level}" for skill, level in package.skills.items())]
        yield _article("package", package.name, package, [f"{package.cost} skill points: {', '.join(levels)}."], name)


def _training(rules: Rules) -> Iterator[Article]:
    for key, school in rules.schools.items():
        yield _article("school", school.name, school, school_lines(school, rules), key, school.label)
    kensai = rules.kensai_kami
    cost = f"Costs {describe.counted(kensai.advantage_points, 'advantage point')}."
    yield _article("school", kensai.name, kensai, [cost, *(describe.describe_term(t, rules) for t in kensai.terms)])
    for name, regiment in rules.regiments.items():
        yield _article("regiment", name, regiment, regiment_lines(regiment, rules))
    for name, skill in rules.skills.items():
        sort = f"{skill.characteristic.title()}, combat." if skill.combat else f"{skill.characteristic.title()}."
        yield _article("skill", name, skill, [sort])
    for name, advantage in rules.advantages.items():
        yield _article("advantage", name, advantage, [advantage_cost(advantage)])
    for key, mos in rules.mos.items():
        schools = listed((school.label for school in rules.schools.values() if key in school.mos), "and")
        yield _article("MOS", mos.name, mos, [f"Taught at {schools}.", f"Chief skills: {mos.gunnery}, {mos.piloting}."])


def _machines(rules: Rules) -> Iterator[Article]:
    for name, mech in rules.mechs.items():
        names = [f"{chassis} {mech.model}" for chassis in chassis_names(mech.chassis)]
        yield _article("'Mech", name, mech, machine_lines(mech, rules), *names)
    for kind, table in (("battlesuit", rules.suits), ("WarShip", rules.ships)):
        for name, craft in table.items():
            yield _article(kind, name, craft, machine_lines(craft, rules))


def _for_gamemasters(rules: Rules) -> Iterator[Article]:
    for name, scenario in rules.scenarios.items():
        yield _article("scenario", name, scenario, [*scenario.setup, *scenario.victory])
    for key, faction in rules.factions.items():
        yield _article("faction", faction.name, faction, faction_lines(key, rules), key)
        source = describe.describe_source(rules.tables.mech if faction.dcms else faction)
        yield Article(
            "'Mech table", f"'Mechs of {faction.label}", mech_table_lines(key, rules), source, (f"{key} table",)
        )
    for key, role in rules.roles.items():
        yield _article("role", role.name, role, role_lines(role), key)


def _from_extras() -> Iterator[Article]:
    extras = read_extra("reference.toml", _Extras)
    for kind, table, source in (
        ("equipment", extras.equipment, "Field Manual, New Equipment"),
        ("OmniMech configuration", extras.configurations, "Field Manual, DCMS OmniMech Configurations"),
        ("ruling", extras.rulings, "Muster's reading, not the book's"),
    ):
        for title, lines in table.items():
            yield Article(kind, title, lines, source)


@cache
def articles(rules: Rules) -> list[Article]:
    equipment = [_article(*parts) for parts in equipment_articles(rules)]
    return [*_training(rules), *_machines(rules), *equipment, *_for_gamemasters(rules), *_core(rules), *_from_extras()]


class _Fit(IntEnum):
    NAMED = 0
    IN_TITLE = 1
    FIRST_WORD_IN_TITLE = 2
    MENTIONED = 3
    NONE = 4


def _has_all(texts: list[str], wanted: tuple[str, ...]) -> bool:
    """A word fits any that it begins, plural or not. A number must be whole."""
    there = {word for text in texts for word in words(text)}

    def has(word: str) -> bool:
        stem = word.removesuffix("s") or word
        return word in there or (not word.isdigit() and any(each.startswith(stem) for each in there))

    return all(map(has, wanted))


def _fit(article: Article, text: str) -> _Fit:
    names, wanted = [article.title, *article.aliases], words(text)
    if squash(text) in [*map(squash, names), *(squash(f"{name} {article.kind}") for name in names)]:
        return _Fit.NAMED
    if _has_all([*names, article.kind], wanted):
        return _Fit.IN_TITLE
    if not _has_all([*names, *article.lines], wanted):
        return _Fit.NONE
    return _Fit.FIRST_WORD_IN_TITLE if _has_all(names, wanted[:1]) else _Fit.MENTIONED


def look_up(text: str, rules: Rules) -> list[Article]:
    """Those named by the text come first, then those with its words in their title, then those that mention them."""
    fits = [(_fit(article, text), article) for article in articles(rules)]
    return [article for fit, article in sorted(fits, key=itemgetter(0)) if fit != _Fit.NONE]


def worth_showing(text: str, found: list[Article]) -> list[Article]:
    """Of what `look_up` found, the first few to give in full: only those that fit best. Titles do for the rest."""
    fits = [_fit(article, text) for article in found[:_MOST_IN_FULL]]
    return [article for article, fit in zip(found, fits, strict=False) if fit == fits[0]]
