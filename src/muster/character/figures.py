"""What sheets, screens and exports show of a character, and how each figure explains itself."""

from collections.abc import Sequence
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from muster.character.evaluation.service import MECH_GUNNERY, MECH_PILOTING
from muster.character.model.build import Build, Roll
from muster.character.model.character import Character, Part, Pool
from muster.rules import designs, terms
from muster.rules.describe import describe_posting, describe_term, signed
from muster.rules.schema import Attribute, Characteristic


class PilotSkills(NamedTuple):
    """The two skills that stand for BattleTech's Gunnery and Piloting, and their targets (None if not held)."""

    gunnery_skill: str
    piloting_skill: str
    gunnery: int | None
    piloting: int | None

    def __str__(self) -> str:
        return "/".join("–" if target is None else str(target) for target in (self.gunnery, self.piloting))


def _machine_decides_skills(character: Character) -> bool:
    """One of the Combine's does. Another's name may have been typed for a tank or a ship, so it needs the skills."""
    rules, name = character.rules, character.mech or ""
    if name in rules.suits:
        suit_skills = [(mos.gunnery, mos.piloting) for mos in rules.mos.values() if mos.machine == "suit"]
        return rules.suits[name].dcms or any(map(character.level, chain(*suit_skills)))
    return any(map(character.level, (MECH_GUNNERY, MECH_PILOTING))) or name in rules.mechs.dcms


def pilot_skills(character: Character) -> PilotSkills:
    rules, mos = character.rules, character.mos
    machine = character.mech if _machine_decides_skills(character) else None
    if machine in rules.suits:
        mos = next((each for each in rules.mos.values() if each.machine == "suit"), mos)
    gunnery, piloting = MECH_GUNNERY, MECH_PILOTING
    if mos and machine not in rules.mechs:
        gunnery, piloting = mos.gunnery, mos.piloting
        # Of "Drive/Ground or Piloting/VTOL", whichever the character has.
        for group in character.required_skills:
            if piloting in group and not character.level(piloting):
                piloting = max(group, key=character.level)
    targets = [character.target(skill) if character.level(skill) else None for skill in (gunnery, piloting)]
    return PilotSkills(gunnery, piloting, *targets)


def pilot_labels(character: Character | None) -> tuple[str, str]:
    """Infantry's two chief skills are no Gunnery and Piloting, and go by their own names."""
    if character is None:
        return "Gunnery", "Piloting"
    pilot = pilot_skills(character)
    return pilot.gunnery_skill.partition("/")[0], pilot.piloting_skill.partition("/")[0]


def battle_value(character: Character) -> int | None:
    """Of the character's 'Mech, with them in it. None without a known design."""
    mech = character.rules.mechs.get(character.mech or "")
    if mech is None:
        return None
    pilot = pilot_skills(character)
    return designs.battle_value(mech, pilot.gunnery, pilot.piloting)


def describe_ledger(build: Build) -> list[str]:
    """Every roll, and every leave to roll again, in the order that they happened."""
    lines = [(number, _describe_roll(roll)) for number, roll in enumerate(build.rolls, 1)]
    lines += [(leave.after_rolls, f"{leave.what}: the gamemaster allowed another try") for leave in build.leaves]
    return [line for _, line in sorted(lines, key=itemgetter(0))]


def _describe_roll(roll: Roll) -> str:
    line = f"{roll.what}: {' '.join(map(str, roll.dice))}"
    if roll.target is not None:
        line += f" against {roll.target}+"
    return f"{line} (typed in)" if roll.how == "typed" else line


def skills_on_record(character: Character) -> list[str]:
    """Those held, and those not yet learnt that have Skill Points."""
    return sorted({*character.levels, *(skill for skill, points in character.skill_points.items() if points)})


def best_skills(character: Character) -> list[str]:
    pilot = pilot_skills(character)
    others = [skill for skill in character.levels if skill not in (pilot.gunnery_skill, pilot.piloting_skill)]
    return sorted(others, key=lambda skill: (character.target(skill), skill))


def movement(character: Character) -> dict[str, int]:
    bld, ref = character.attributes["bld"], character.attributes["ref"]
    run = bld + ref + character.level("Running")
    return {"Walk": bld, "Run": run, "Sprint": run + bld, "Evade": ref}


def thresholds(character: Character) -> dict[str, int]:
    return {part: times * character.attributes["bld"] for part, times in character.rules.condition.thresholds.items()}


def condition_boxes(character: Character) -> int:
    return character.rules.condition.boxes * character.attributes["bld"]


def full_name(character: Character) -> str:
    return " ".join(filter(None, [character.rank, character.build.name or "Unnamed"]))


def unit_name(character: Character) -> str:
    posting = character.posting
    return ", ".join(filter(None, [posting.regiment, describe_posting(posting.battalion, posting.company)]))


def schooling(character: Character) -> str:
    """The school and what came of it, in a line."""
    package = character.rules.packages.get(character.build.training.package or "")
    without_a_school = package.name if package else "No school"
    parts = [character.course.school.name if character.course else without_a_school]
    if character.admission in ("washed-out", "rejected"):
        parts.append(character.admission.replace("-", " "))
    if character.build.training.cadre_tour:
        parts.append("cadre tour")
    if character.kensai_kami:
        parts.append(character.rules.kensai_kami.name)
    return ", ".join(parts)


def standing_modifiers(character: Character) -> list[str]:
    """Modifiers to the character's own rolls, and other things to remember, each with its origin."""
    found: list[tuple[str, terms.Term]] = [*character.having(terms.Modifier), *character.having(terms.Note)]
    return [f"{describe_term(term, character.rules)} ({origin})" for origin, term in found]


def modifiers_for(character: Character, skill: str) -> list[tuple[str, terms.Modifier]]:
    """The standing modifiers that could bear on a roll of `skill`."""
    return [
        (origin, term)
        for origin, term in character.having(terms.Modifier)
        if skill in (term.skills or [skill]) and term.characteristic in (None, character.characteristic_of(skill))
    ]


def modifiers_that_count(ticked: Sequence[tuple[str, terms.Modifier]]) -> list[tuple[str, terms.Modifier]]:
    """Of those that the player says apply, all but any that another replaces."""
    replaced = {origin for origin, term in ticked if term.instead}
    return [(origin, term) for origin, term in ticked if term.instead or origin not in replaced]


def regiment_rules(character: Character) -> list[str]:
    """The advancement and battlefield rules where the character serves."""
    shown = [term for term in character.regiment_terms() if terms.sphere_of(term) in ("career", "battle")]
    return [describe_term(term, character.rules) for term in shown]


def marks(character: Character) -> list[str]:
    """What must show wherever the character does: broken rules, waivers and house rules."""
    house = character.rules.house
    return [
        *(f"Breaks a rule: {problem.cause}" for problem in character.problems),
        *(
            f"Waived by the gamemaster: {problem.cause}{f' ({waiver.note})' if waiver.note else ''}"
            for problem, waiver in character.waived
        ),
        *([f"House rules: {house.name} ({house.hash})"] if house else []),
    ]


def short_marks(character: Character) -> list[str]:
    flags = {"not legal": character.problems, "waiver": character.waived, "house rules": character.rules.house}
    return [mark for mark, applies in flags.items() if applies]


def describe_parts(parts: list[Part]) -> str:
    return ", ".join(f"{part.origin} {part.amount if part.amount >= 0 else signed(part.amount)}" for part in parts)


def explain_skill(character: Character, skill: str) -> str:
    name = character.characteristic_of(skill)
    base = f"{name.title()} {character.characteristic(name)}"
    if not character.level(skill):
        return f"{skill} {character.target(skill)}+ = {base}, untrained: {character.throw(skill)}"
    parts = describe_parts(character.skill_parts[skill])
    return f"{skill} {character.target(skill)}+ = {base} − level {character.level(skill)} ({parts})"


def explain_characteristic(character: Character, name: Characteristic) -> str:
    rules = character.rules.characteristics
    parts = " + ".join(f"{each.upper()} {character.attributes[each]}" for each in getattr(rules, name))
    return f"{name.title()} {character.characteristic(name)}+ = {rules.base} − ({parts})"


def explain_attribute(character: Character, name: Attribute) -> str:
    value = character.attributes[name]
    formula = f"18 − 2 × {value}" if character.rules.options.attribute_saves == "18-2x" else f"12 − {value}"
    parts = describe_parts(character.attribute_parts[name])
    return f"{name.upper()} {value} ({parts}); save {character.saves[name]}+ = {formula}"


def explain_edge(character: Character) -> str:
    return f"Edge {character.edge} ({describe_parts(character.edge_parts)})"


def explain_rating(character: Character) -> str:
    return f"Equipment rating {character.equipment_rating}: {character.rating_origin}"


def explain_all(character: Character) -> list[str]:
    moves = movement(character)
    return [
        *(explain_attribute(character, name) for name in character.attributes),
        *(explain_characteristic(character, name) for name in ("athletic", "physical", "mental", "social")),
        *(explain_skill(character, skill) for skill in sorted(character.levels)),
        explain_edge(character),
        explain_rating(character),
        f"Walk {moves['Walk']} = BLD; Run {moves['Run']} = BLD + REF + Running level",
        f"Sprint {moves['Sprint']} = Run + BLD; Evade {moves['Evade']} = REF",
        *explain_budgets(character),
    ]


def describe_spending(character: Character, pool: Pool) -> str:
    """Where the points went, after any discount."""
    return "; ".join(f"{part.origin}: {part.amount}" for part in character.spending[pool])


def explain_budgets(character: Character) -> list[str]:
    lines = []
    for pool, budget in character.budgets.items():
        line = f"{pool.title()}: {character.unspent(pool)} of {budget} points left"
        spent = describe_spending(character, pool)
        lines.append(f"{line} (spent on {spent})" if spent else line)
    return lines
