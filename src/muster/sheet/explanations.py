"""Where each figure comes from: in a line, and all together in a `ServiceRecord` for the gamemaster to check."""

from dataclasses import dataclass

from muster.character.engine.as_written import NOT_RECORDED
from muster.character.engine.figures import describe_parts, movement
from muster.character.engine.loadout import armour_of
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.log import ChangeMech
from muster.rules.schema.base import Attribute, Characteristic
from muster.text import target_text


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


def describe_adjustments(character: Character) -> list[str]:
    return [f"{event.date}: {event.text}." for event in character.adjustments]


Rows = list[tuple[str, ...]]


@dataclass(frozen=True)
class ServiceRecord:
    as_written: bool
    """There was then no creation, and so no application or roll."""
    package: str
    applications: Rows
    """School, MOS, dice and outcome."""
    rolls: Rows
    """What for, dice, target, and how they were made."""
    skills: Rows
    """Skill, level and target, and where the levels came from."""
    accounts: list[str]
    career: Rows
    """Number, date and entry."""


def service_record(character: Character) -> ServiceRecord:
    package = character.rules.packages.get(character.build.training.package or "")
    return ServiceRecord(
        as_written=character.build.as_written is not None,
        package=f"{package.name} package" if package else "No package",
        applications=_applications(character),
        rolls=[*_rolls(character.build), *_later_rolls(character)],
        skills=[
            (skill, f"{level} ({character.target(skill)}+)", describe_parts(character.skill_parts[skill]))
            for skill, level in sorted(character.levels.items())
        ],
        accounts=_accounts(character),
        career=[
            (
                str(event.place + 1),
                str(event.date),
                event.text + (f". DOES NOT HOLD: {event.flaw}" if event.flaw else ""),
            )
            for event in character.history
        ],
    )


def _dice(faces: tuple[int, ...]) -> str:
    return " ".join(map(str, faces)) or "–"


def _applications(character: Character) -> Rows:
    rules, training = character.rules, character.build.training
    rows: Rows = []
    for number, each in enumerate(training.applications, 1):
        school = rules.schools[each.school].name if each.school in rules.schools else each.school
        outcome = "Rejected"
        if number == len(training.applications):
            target = f", against {character.entrance_target}+" if character.entrance_target is not None else ""
            outcome = (character.admission or "unknown").replace("-", " ").capitalize() + target
            if character.admission == "admitted" and character.entrance_failed:
                outcome += ", despite the roll"
        mos = rules.mos[each.mos].name if each.mos in rules.mos else each.mos
        rows.append((school, mos, _dice(each.dice), outcome))
    if training.kensai_kami_dice or training.kensai_kami:
        outcome = "Attended" if training.kensai_kami else "Did not attend"
        rows.append((rules.kensai_kami.name, "", _dice(training.kensai_kami_dice), outcome))
    return rows


def _rolls(build: Build) -> Rows:
    rows: Rows = [(roll.what, _dice(roll.dice), target_text(roll.target), roll.how) for roll in build.rolls]
    for permit in sorted(build.leaves, key=lambda permit: permit.after_rolls)[::-1]:
        rows.insert(permit.after_rolls, (f"{permit.what}: the gamemaster allowed another try", "", "", "allowed"))
    return rows


def _later_rolls(character: Character) -> Rows:
    """Those for new machines. One that was taken back is listed too, so that a second try shows."""
    return [
        (f"{day}: a new machine, on {entry.table}", entry.roll, "–", "taken back" if entry.taken_back else "rolled")
        for entry, _, day, *_ in character.whole_log
        if isinstance(entry, ChangeMech) and entry.roll
    ]


def _accounts(character: Character) -> list[str]:
    mech, rating = character.build.mech, explain_rating(character)
    if mech.dice:
        rating += f"; 'Mech dice {_dice(mech.dice)}" + (f", read in column {mech.column}" if mech.column else "")
    return [
        *explain_budgets(character),
        "; ".join(explain_attribute(character, name).partition(";")[0] for name in character.attributes),
        explain_edge(character),
        *([rating] if character.faction.is_rated else []),
        *describe_adjustments(character),
        *([NOT_RECORDED.cause] if character.build.as_written else []),
        *(describe_marks(character) or ([] if character.build.as_written else ["Breaks no rule."])),
    ]
