"""Where each figure comes from, in a line."""

from muster.character.engine.figures import describe_parts, movement
from muster.character.engine.loadout import armour_of
from muster.character.model.character import Character
from muster.rules.schema.base import Attribute, Characteristic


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
    moves, protection = movement(character), armour_of(character)
    return [
        *(explain_attribute(character, name) for name in character.attributes),
        *(explain_characteristic(character, name) for name in ("athletic", "physical", "mental", "social")),
        *(explain_skill(character, skill) for skill in sorted(character.levels)),
        explain_edge(character),
        explain_rating(character),
        f"Walk {moves['Walk']} = BLD; Run {moves['Run']} = BLD + REF + Running level",
        f"Sprint {moves['Sprint']} = Run + BLD; Evade {moves['Evade']} = REF",
        *protection.explanation,
        *explain_budgets(character),
    ]


def explain_budgets(character: Character) -> list[str]:
    lines = []
    for pool, budget in character.budgets.items():
        line = f"{pool.title()}: {character.unspent(pool)} of {budget} points left"
        spent = "; ".join(f"{part.origin}: {part.amount}" for part in character.spending[pool])
        lines.append(f"{line} (spent on {spent})" if spent else line)
    return lines


def describe_marks(character: Character) -> list[str]:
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
