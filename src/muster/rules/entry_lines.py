"""An entry of the rules as a few lines of text."""

from muster.rules import describe
from muster.rules.book import Rules
from muster.rules.course import Course
from muster.rules.lookup import listed
from muster.rules.mech_tables import mech_odds
from muster.rules.models import Advantage, Craft, Extras, Mech, Programme, Race, Ranks, Regiment, School
from muster.rules.roles import Role
from muster.rules.schema import RATINGS, WEIGHT_CLASSES


def course_lines(course: Course, rules: Rules) -> list[str]:
    package = course.package
    return [
        f"Entrance: {describe.describe_entrance(course.entrance, rules)}" if course.entrance else "No entrance roll.",
        f"{package.name}: {package.cost} skill points, for levels {', '.join(map(str, package.slots))}.",
        " ".join(describe.describe_term(term, rules) for term in course.terms),
        f"Required: {describe.describe_required(course.curriculum.required)}.",
        f"Electives: {', '.join(course.curriculum.electives) or 'none'}.",
    ]


def school_lines(school: School, rules: Rules) -> list[str]:
    lines = [f"Packages: {listed(rules.packages[key].name for key in school.packages)}."]
    lines.append(f"Entrance: {describe.describe_entrance(school.entrance, rules) if school.entrance else 'no roll.'}")
    lines += [describe.describe_term(term, rules) for term in school.terms]
    for key, programme in school.mos.items():
        if programme.disabled:
            continue
        sentences = _list_sentences(programme, rules)
        if programme.entrance:
            sentences.append(describe.describe_entrance(programme.entrance, rules))
        sentences += [describe.describe_term(term, rules) for term in programme.terms]
        lines.append(" ".join([f"{rules.mos[key].name}.", *sentences]))
    lines += [" ".join([f"{extra.name or 'Every MOS'}.", *_list_sentences(extra, rules)]) for extra in school.extras]
    return lines


def _list_sentences(skills: Programme | Extras, rules: Rules) -> list[str]:
    sentences = []
    if skills.required:
        sentences.append(f"Required: {describe.describe_required(skills.required)}.")
    if skills.electives:
        sentences.append(f"Electives: {', '.join(skills.electives)}.")
    if skills.packages:
        sentences.append(f"With {listed(rules.packages[key].name for key in skills.packages)}.")
    return sentences


def regiment_lines(regiment: Regiment, rules: Rules) -> list[str]:
    lines = [
        f"Equipment rating {regiment.rating} ({rules.ratings.names[regiment.rating]}).",
        *(f"With a pledge: {describe.describe_term(term, rules)}" for term in regiment.pledge),
        *(f"Only if made here: {describe.describe_term(term, rules)}" for term in regiment.starting),
        *(describe.describe_term(term, rules) for term in regiment.terms),
    ]
    if regiment.least_experience:
        lines.append(f"Rolled as {regiment.least_experience} or better, which is Muster's estimate.")
    if regiment.most_experience:
        lines.append(f"Rolled as no better than {regiment.most_experience}, which is Muster's estimate.")
    return lines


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
    value = f" Battle Value {machine.battle_value:,}." if machine.battle_value else ""
    return [
        f"{machine.weight_class}, {describe.describe_mech(machine)}.{value}",
        armament,
        *describe.weapon_notes(machine, rules),
    ]


def advantage_cost(advantage: Advantage) -> str:
    if advantage.levels:
        amounts = advantage.level_names or [f"{n:,} C-bills" for n in advantage.cbills or advantage.equipment_cbills]
        return f"1 to {advantage.levels} points{f': {listed(amounts)}' if amounts else ''}."
    combat = f", or {advantage.combat_cost} for a combat skill" if advantage.combat_cost else ""
    return f"{describe.counted(advantage.cost, 'point')}{combat}."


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
    sizes = ", ".join(f"{size} {lances * faction.lance_size}" for size, lances in faction.units.items())
    schools = listed((rules.schools[school].label for school in rules.schools_of(key)), "and")
    lines = [
        f"'Mechs in each unit: {sizes}.",
        f"Races: {listed(faction.races) or 'any'}. Schools: {schools or 'none'}.",
    ]
    if faction.skill_dice:
        lines.append(f"{describe.signed(faction.skill_dice)} on each roll on the Random Skills Table.")
    return [*lines, *rank_lines(faction.ranks)]


def mech_table_lines(key: str, rules: Rules) -> list[str]:
    is_rated = rules.faction(key).is_rated
    lines = ["Each design with its share of the rolls."]
    for weight_class in WEIGHT_CLASSES:
        for rating in RATINGS if is_rated else [rules.ratings.unattached]:
            odds = mech_odds(rules, key, weight_class, rating)
            column = f"{weight_class}, rating {rating}" if is_rated else weight_class
            lines.append(f"{column}: {', '.join(f'{design} ({share})' for design, share in odds.items())}.")
    return lines


def role_lines(role: Role) -> list[str]:
    lists = {"Skills": role.skills, "Often also": role.sidelines, "Advantages": role.advantages}
    return [f"{label}: {', '.join(names)}." for label, names in lists.items() if names]
