"""`ServiceRecord`: all that a gamemaster needs to check a character, as rows of text."""

from dataclasses import dataclass

from muster.character.engine.figures import describe_parts
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.sheet.explanations import describe_marks, explain_attribute, explain_budgets, explain_edge, explain_rating
from muster.text import target_text

Rows = list[tuple[str, ...]]


@dataclass(frozen=True)
class ServiceRecord:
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
        package=f"{package.name} package" if package else "No package",
        applications=_applications(character),
        rolls=_rolls(character.build),
        skills=[
            (skill, f"{level} ({character.target(skill)}+)", describe_parts(character.skill_parts[skill]))
            for skill, level in sorted(character.levels.items())
        ],
        accounts=_accounts(character),
        career=[
            (str(number), str(event.date), event.text + (f". DOES NOT HOLD: {event.flaw}" if event.flaw else ""))
            for number, event in enumerate(character.history, 1)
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
        rows.insert(permit.after_rolls, (f"{permit.what}: the gamemaster allowed another try", "", "", "leave"))
    return rows


def _accounts(character: Character) -> list[str]:
    mech, rating = character.build.mech, explain_rating(character)
    if mech.dice:
        rating += f"; 'Mech dice {_dice(mech.dice)}" + (f", read in column {mech.column}" if mech.column else "")
    return [
        *explain_budgets(character),
        "; ".join(explain_attribute(character, name).partition(";")[0] for name in character.attributes),
        explain_edge(character),
        *([rating] if character.faction.is_rated else []),
        *(describe_marks(character) or ["Breaks no rule."]),
    ]
