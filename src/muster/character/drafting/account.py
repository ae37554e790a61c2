"""What happened while Muster finished a character: the rolls, the school, the posting and the machine."""

from muster.character import figures
from muster.character.evaluation.rolls import MECH_ROLL, entrance_roll_name
from muster.character.model.build import Application
from muster.character.model.character import Character
from muster.rules.describe import counted

_SELF_TAUGHT = "You went to no school, and learnt what you know by doing it."


def account_of(character: Character) -> list[str]:
    build = character.build
    lines = [_application(character, application) for application in build.training.applications]
    if not lines:
        lines.append(f"Your training: {figures.schooling(character)}." if build.training.package else _SELF_TAUGHT)
    if build.training.cadre_tour:
        lines.append("You served a cadre tour.")
    if character.kensai_kami:
        lines.append(f"The {character.rules.kensai_kami.name} took you in.")
    if unit := figures.unit_name(character):
        lines.append(f"You were posted to the {unit}.")
    if build.mech.dice and not build.mech.design and any(roll.what == MECH_ROLL for roll in build.rolls):
        lines.append(f"You rolled {sum(build.mech.dice)} for your 'Mech, and drew the {character.mech}.")
    elif character.mech:
        lines.append(f"Your machine is the {character.mech}.")
    if (left := character.unspent("attributes")) > 0:
        lines.append(f"Your attributes stay as you left them, with {counted(left, 'point')} unspent.")
    return lines


def _application(character: Character, application: Application) -> str:
    rules = character.rules
    school, mos = rules.schools[application.school], rules.mos[application.mos]
    name = school.name[0].upper() + school.name[1:]
    if not application.dice:
        return f"{name} took you with no entrance roll, to train as {mos.name}."
    made = [roll for roll in character.build.rolls if roll.what == entrance_roll_name(school)]
    needed = f", needing {made[-1].target}" if made and made[-1].target else ""
    rolled = f"you rolled {rules.saving_throw.total(application.dice)}{needed}"
    if application is not character.build.training.applications[-1]:
        return f"{name} turned you down: {rolled}."
    if character.admission == "washed-out":
        return f"You washed out of {school.name}: {rolled}."
    entrance = character.course.entrance if character.course else None
    if character.entrance_failed and entrance:
        return f"{name} admitted you for your {entrance.admitted_anyway_with}, though {rolled}."
    return f"{name} admitted you to train as {mos.name}: {rolled}."
