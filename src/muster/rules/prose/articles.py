"""Every rule as a short article, with its source, for looking up."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from muster.rules.book import Rules
from muster.rules.data_files import read_extra
from muster.rules.machines.model import KINDS
from muster.rules.machines.weapons import weapons_of
from muster.rules.prose.equipment import equipment_articles
from muster.rules.prose.machines import issue_lines, unit_lines, weapon_lines
from muster.rules.prose.scenarios import every_scenario_lines, scenario_lines
from muster.rules.prose.terms import describe_entrance, describe_required, describe_source, describe_term
from muster.rules.schema.base import CHARACTERISTICS, RATINGS, WEIGHT_CLASSES, Entry, Model, Sourced
from muster.rules.schema.creation import Advantage, Extras, Programme, Race, Regiment, School
from muster.rules.schema.factions import Ranks, Role
from muster.search import fit, search, words
from muster.text import counted, listed, signed

_MOST_IN_FULL = 5
_MOST_DESIGNS = 60
_NOUNS = {kind.noun for kind in KINDS.values()}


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
    return Article(kind, title, [line for line in lines if line], describe_source(entry), aliases)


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
    yield _article("school", kensai.name, kensai, _kensai_kami_lines(rules))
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


def _machine(name: str, rules: Rules) -> Article:
    machine = rules.machines[name]
    return _article(machine.noun, name, machine, machine.article, *rules.machines.names.names[name])


def _machines(rules: Rules) -> Iterator[Article]:
    """The Combine's own designs, and every weapon. `look_up` finds the rest of the catalogue."""
    for name in dict.fromkeys([*rules.machines.home_designs, *(each.name for each in rules.machines.written())]):
        yield _machine(name, rules)
    for name, lines in weapon_lines().items():
        yield Article("machine's weapon", name, lines, "MegaMek")


def _for_gamemasters(rules: Rules) -> Iterator[Article]:
    shared = every_scenario_lines(rules)
    yield Article("scenario rules", "Scenario types", shared, "Field Manual, Creating Scenarios", ("scenario type",))
    for name, scenario in rules.scenarios.items():
        yield _article("scenario", name, scenario, scenario_lines(scenario, rules), f"{name} scenario type")
    for key, faction in rules.factions.items():
        yield _article("faction", faction.name, faction, faction_lines(key, rules), key)
        source = describe_source(rules.tables.mech if faction.has_assignment_table else faction)
        yield Article(
            "'Mech table", f"'Mechs of {faction.label}", mech_table_lines(key, rules), source, (f"{key} table",)
        )
        title, source = f"{faction.name}: vehicles, fighters and suits", describe_source(rules.issue_table(key))
        yield Article("table of issue", title, issue_lines(key, rules), source, (f"{key} issue",))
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
            priced = [name for name in weapons_of("IS") if any(line.startswith(f"{name}:") for line in lines)]
            yield Article(kind, title, lines, source, tuple(priced))


@cache
def articles(rules: Rules) -> list[Article]:
    equipment = [_article(*parts) for parts in equipment_articles(rules)]
    return [*_training(rules), *_machines(rules), *equipment, *_for_gamemasters(rules), *_core(rules), *_from_extras()]


def _names(article: Article) -> list[str]:
    names = [article.title, *article.aliases]
    return [*names, *(f"{name} {article.kind}" for name in names)]


def look_up(text: str, rules: Rules) -> list[Article]:
    listed_already = {article.title for article in articles(rules) if article.kind in _NOUNS}
    designs = rules.machines.search(text)[:_MOST_DESIGNS] if words(text) else []
    others = [_machine(name, rules) for name in designs if name not in listed_already]
    return search(text, [*articles(rules), *others], _names, lambda article: article.lines)


def worth_showing(text: str, found: list[Article]) -> list[Article]:
    """Pick the few articles that fit best, of those that `look_up` found, to give in full."""
    fits = [fit(text, _names(article), article.lines) for article in found[:_MOST_IN_FULL]]
    return [article for article, how in zip(found, fits, strict=False) if how == fits[0]]


def school_lines(school: School, rules: Rules) -> list[str]:
    lines = [f"Packages: {listed(rules.packages[key].name for key in school.packages)}."]
    lines.append(f"Entrance: {describe_entrance(school.entrance, rules) if school.entrance else 'no roll.'}")
    lines += [describe_term(term, rules) for term in school.terms]
    for key, programme in school.mos.items():
        if programme.disabled:
            continue
        sentences = _list_sentences(programme, rules)
        if programme.entrance:
            sentences.append(describe_entrance(programme.entrance, rules))
        sentences += [describe_term(term, rules) for term in programme.terms]
        lines.append(" ".join([f"{rules.mos[key].name}.", *sentences]))
    lines += [" ".join([f"{extra.name or 'Every MOS'}.", *_list_sentences(extra, rules)]) for extra in school.extras]
    return lines


def _kensai_kami_lines(rules: Rules) -> list[str]:
    kensai = rules.kensai_kami
    skills, cost = listed(kensai.skills, "and"), counted(kensai.advantage_points, "advantage point")
    return [
        f"At creation: 2D6 must beat the sum of your {skills} targets. The place then costs {cost}.",
        f"In play: needs {skills} at {kensai.career_target}+ or better, and {kensai.career_skill}. No roll or cost.",
        *(describe_term(term, rules) for term in kensai.terms),
    ]


def _list_sentences(skills: Programme | Extras, rules: Rules) -> list[str]:
    sentences = []
    if skills.required:
        sentences.append(f"Required: {describe_required(skills.required)}.")
    if skills.electives:
        sentences.append(f"Electives: {', '.join(skills.electives)}.")
    if skills.packages:
        sentences.append(f"With {listed(rules.packages[key].name for key in skills.packages)}.")
    return sentences


def regiment_lines(regiment: Regiment, rules: Rules) -> list[str]:
    lines = [
        f"Equipment rating {regiment.rating} ({rules.ratings.names[regiment.rating]}).",
        *(f"With a pledge: {describe_term(term, rules)}" for term in regiment.pledge),
        *(f"Only if made here: {describe_term(term, rules)}" for term in regiment.starting),
        *(describe_term(term, rules) for term in regiment.terms),
    ]
    if regiment.least_experience:
        lines.append(f"Rolled as {regiment.least_experience} or better, which is Muster's estimate.")
    if regiment.most_experience:
        lines.append(f"Rolled as no better than {regiment.most_experience}, which is Muster's estimate.")
    return lines


def race_lines(race: Race, rules: Rules) -> list[str]:
    changes = ", ".join(f"{key.upper()} {signed(change)}" for key, change in race.changes.items())
    highest = ", ".join(f"{key.upper()} {value}" for key, value in race.highest.items())
    terms = [describe_term(term, rules) for term in race.terms]
    return [f"Race priority {race.priority}. {changes}", f"Highest: {highest}.", *terms]


def advantage_cost(advantage: Advantage) -> str:
    if advantage.levels:
        amounts = advantage.level_names or [f"{n:,} C-bills" for n in advantage.cbills or advantage.equipment_cbills]
        return f"1 to {advantage.levels} points{f': {listed(amounts)}' if amounts else ''}."
    combat = f", or {advantage.combat_cost} for a combat skill" if advantage.combat_cost else ""
    return f"{counted(advantage.cost, 'point')}{combat}."


def rank_lines(ranks: Ranks) -> list[str]:
    leaders = ", ".join(f"{rank} ({size})" for size, rank in ranks.commands.items())
    lists = {
        "Enlisted, rising": ", ".join(ranks.enlisted),
        "Officers": ", ".join(ranks.officers),
        "Commanders": leaders,
    }
    return [f"{label}: {names}." for label, names in lists.items() if names]


def faction_lines(key: str, rules: Rules) -> list[str]:
    faction = rules.faction(key)
    schools = listed((rules.schools[school].label for school in rules.schools_of(key)), "and")
    lines = [
        *unit_lines(key, rules),
        f"Races: {listed(faction.races) or 'any'}. Schools: {schools or 'none'}.",
    ]
    if faction.skill_dice:
        lines.append(f"{signed(faction.skill_dice)} on each roll on the Random Skills Table.")
    return [*lines, *rank_lines(faction.ranks)]


def mech_table_lines(key: str, rules: Rules) -> list[str]:
    is_rated = rules.faction(key).is_rated
    lines = ["Each design with its share of the rolls."]
    for weight_class in WEIGHT_CLASSES:
        for rating in RATINGS if is_rated else [rules.ratings.unattached]:
            odds = rules.mech_odds(key, weight_class, rating)
            column = f"{weight_class}, rating {rating}" if is_rated else weight_class
            lines.append(f"{column}: {', '.join(f'{design} ({share})' for design, share in odds.items())}.")
    return lines


def role_lines(role: Role) -> list[str]:
    lists = {"Skills": role.skills, "Often also": role.sidelines, "Advantages": role.advantages}
    return [f"{label}: {', '.join(names)}." for label, names in lists.items() if names]
