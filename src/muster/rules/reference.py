"""Every rule as a short article, with its source, for looking up."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from muster.rules import describe
from muster.rules.book import Rules
from muster.rules.course import Course
from muster.rules.loading import read_extra
from muster.rules.lookup import listed, squash, words
from muster.rules.models import Advantage, Craft, Entry, Extras, Mech, Programme, Race, Regiment, School, Sourced
from muster.rules.schema import CHARACTERISTICS, Model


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
        lines = ["Banned by the house rules." * entry.disabled, entry.about, *lines]
        aliases = (*aliases, *entry.aliases)
    return Article(kind, title, [line for line in lines if line], describe.describe_source(entry), aliases)


def course_lines(course: Course, rules: Rules) -> list[str]:
    package = course.package
    return [
        f"Entrance: {describe.describe_entrance(course.entrance, rules)}" if course.entrance else "No entrance roll.",
        f"{package.name}: {package.cost} skill points, for levels {', '.join(map(str, package.slots))}.",
        " ".join(describe.describe_term(term, rules) for term in course.terms),
        f"Required: {describe.describe_required(course.curriculum.required)}.",
        f"Electives: {', '.join(course.curriculum.electives) or 'none'}.",
    ]


def _school_lines(school: School, rules: Rules) -> list[str]:
    lines = [f"Packages: {listed(rules.packages[key].name for key in school.packages)}."]
    lines.append(f"Entrance: {describe.describe_entrance(school.entrance, rules) if school.entrance else 'no roll.'}")
    lines += [describe.describe_term(term, rules) for term in school.terms]
    lists: list[tuple[str, Programme | Extras]] = [(extra.name or "Every MOS", extra) for extra in school.extras]
    lists[:0] = [(rules.mos[key].name, programme) for key, programme in school.mos.items() if not programme.disabled]
    for name, each in lists:
        parts = [
            each.required and f"Required: {describe.describe_required(each.required)}.",
            each.electives and f"Electives: {', '.join(each.electives)}.",
            each.packages and f"With {listed(rules.packages[key].name for key in each.packages)}.",
            (entrance := getattr(each, "entrance", None)) and describe.describe_entrance(entrance, rules),
            *(describe.describe_term(term, rules) for term in getattr(each, "terms", ())),
        ]
        lines.append(f"{name}. {' '.join(part for part in parts if part)}")
    return lines


def regiment_lines(regiment: Regiment, rules: Rules) -> list[str]:
    return [
        f"Equipment rating {regiment.rating} ({rules.ratings.names[regiment.rating]}).",
        *(f"With a pledge: {describe.describe_term(term, rules)}" for term in regiment.pledge),
        *(describe.describe_term(term, rules) for term in regiment.terms),
    ]


def race_lines(race: Race, rules: Rules) -> list[str]:
    changes = ", ".join(f"{key.upper()} {describe.signed(change)}" for key, change in race.changes.items())
    highest = ", ".join(f"{key.upper()} {value}" for key, value in race.highest.items())
    terms = [describe.describe_term(term, rules) for term in race.terms]
    return [f"Race priority {race.priority}. {changes}", f"Highest: {highest}.", *terms]


def machine_lines(machine: Mech | Craft, rules: Rules) -> list[str]:
    if isinstance(machine, Craft):
        figures = "; ".join(f"{key} {value}" for key, value in machine.figures.items())
        return [*filter(None, [figures]), *machine.notes, *machine.details]
    armament = "; ".join(filter(None, [describe.describe_weapons(machine), ", ".join(machine.equipment)]))
    return [
        f"{machine.weight_class}, {describe.describe_mech(machine)}.",
        armament,
        *describe.weapon_notes(machine, rules),
    ]


def advantage_cost(advantage: Advantage) -> str:
    if advantage.levels:
        amounts = advantage.level_names or [f"{n:,} C-bills" for n in advantage.cbills or advantage.equipment_cbills]
        return f"1 to {advantage.levels} points{f': {listed(amounts)}' if amounts else ''}."
    combat = f", or {advantage.combat_cost} for a combat skill" if advantage.combat_cost else ""
    return f"{describe.counted(advantage.cost, 'point')}{combat}."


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
    yield _article(
        "core rule", "Ranks", rules.ranks, [", ".join(rules.ranks.enlisted), ", ".join(rules.ranks.officers)]
    )
    for name, race in rules.races.items():
        yield _article("race", name, race, race_lines(race, rules))
    for name, package in rules.packages.items():
        levels = [*map(str, package.slots), *(f"{skill} {level}" for skill, level in package.skills.items())]
        yield _article("package", package.name, package, [f"{package.cost} skill points: {', '.join(levels)}."], name)


@cache
def articles(rules: Rules) -> list[Article]:
    found = [
        _article("school", each.name, each, _school_lines(each, rules), key, each.label)
        for key, each in rules.schools.items()
    ]
    kensai = rules.kensai_kami
    terms = [f"Costs {describe.counted(kensai.advantage_points, 'advantage point')}."]
    found.append(
        _article("school", kensai.name, kensai, terms + [describe.describe_term(t, rules) for t in kensai.terms])
    )
    found += [_article("regiment", name, each, regiment_lines(each, rules)) for name, each in rules.regiments.items()]
    for name, skill in rules.skills.items():
        found.append(_article("skill", name, skill, [f"{skill.characteristic.title()}{', combat' * skill.combat}."]))
    found += [_article("advantage", name, each, [advantage_cost(each)]) for name, each in rules.advantages.items()]
    for key, mos in rules.mos.items():
        schools = listed((school.label for school in rules.schools.values() if key in school.mos), "and")
        found.append(
            _article("MOS", mos.name, mos, [f"Taught at {schools}.", f"Chief skills: {mos.gunnery}, {mos.piloting}."])
        )
    for kind, machines in (("'Mech", rules.mechs), ("battlesuit", rules.suits), ("WarShip", rules.ships)):
        found += [_article(kind, name, each, machine_lines(each, rules)) for name, each in machines.items()]
    found += [_article("scenario", name, each, [*each.setup, *each.victory]) for name, each in rules.scenarios.items()]
    for name, weapon in rules.weapons.items():
        ranges = (
            f"Damage {weapon.damage}; range {weapon.short} / {weapon.medium} / {weapon.long}; shots {weapon.shots}."
        )
        found.append(_article("weapon", name, weapon, [ranges]))
    found += [_article("kit", name, kit, [", ".join([*kit.weapons, *kit.items])]) for name, kit in rules.kits.items()]
    found += _core(rules)
    extras = read_extra("reference.toml", _Extras)
    for kind, table, source in (
        ("equipment", extras.equipment, "Field Manual, New Equipment"),
        ("OmniMech configuration", extras.configurations, "Field Manual, DCMS OmniMech Configurations"),
        ("ruling", extras.rulings, "Muster's reading, not the book's"),
    ):
        found += [Article(kind, title, lines, source) for title, lines in table.items()]
    return found


def look_up(text: str, rules: Rules) -> list[Article]:
    """Those named by the text come first, then those with its words in their title, then those that mention them."""
    wanted, whole = words(text), squash(text)

    def has_all(texts: list[str], wanted: tuple[str, ...] = wanted) -> bool:
        there = {word for each in texts for word in words(each)}
        return all(
            w in there or (not w.isdigit() and any(t.startswith(w.removesuffix("s") or w) for t in there))
            for w in wanted
        )

    def closeness(article: Article) -> int:
        names = [article.title, *article.aliases]
        if whole in map(squash, names):
            return 0
        if has_all([*names, article.kind]):
            return 1
        if not has_all([*names, *article.lines]):
            return 4
        return 2 if has_all(names, wanted[:1]) else 3

    ranked = [(closeness(article), article) for article in articles(rules)]
    return [article for rank, article in sorted(ranked, key=lambda pair: pair[0]) if rank < 4]
