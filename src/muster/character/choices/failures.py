"""A failed entrance roll stands until the gamemaster allows another try."""

from muster.character.engine.evaluate import created
from muster.character.engine.rolls import due_roll, entrance_roll_name, on_ledger, record, since_permit, with_permit
from muster.character.model.build import Application, Build, Training
from muster.character.model.character import Character
from muster.dice import succeeds
from muster.errors import MusterError

_UNLESS = "That stands, unless your gamemaster allows another try."


class RollStands(MusterError):
    """The action would get round dice that are on record."""


def failed_applications(character: Character) -> tuple[Application, ...]:
    """Those whose entrance roll failed. One that passed when it was made is not among them."""
    applications = character.build.training.applications
    return applications if character.entrance_failed and not describe_lapse(character) else applications[:-1]


def standing_failures(character: Character) -> tuple[Application, ...]:
    """The applications up to the last rejection or washout that still binds."""
    failed = failed_applications(character)
    while failed and not _binds(character, failed[-1]):
        failed = failed[:-1]
    return failed


def _binds(character: Character, application: Application) -> bool:
    """Whether a failed roll still stands.

    Not if it passed when it was rolled, and fails only because an attribute was lowered since.
    """
    school = character.rules.schools.get(application.school)
    if school is None:
        return False
    if (passed := _passed_when_rolled(character, application)) is not None:
        return not passed
    # A character copied from paper has dice but no ledger.
    return not any(permit.what == entrance_roll_name(school) for permit in character.build.leaves)


def _passed_when_rolled(character: Character, application: Application) -> bool | None:
    """None if the ledger has no such dice since the gamemaster last allowed another try."""
    rules = character.rules
    for roll in reversed(since_permit(character.build, entrance_roll_name(rules.schools[application.school]))):
        if roll.dice == application.dice:
            return roll.target is not None and succeeds(rules.saving_throw.total(roll.dice), roll.target)
    return None


def describe_lapse(character: Character) -> str:
    """Say so if the last entrance roll passed when it was made, and fails now because an attribute was lowered."""
    course, applications = character.course, character.build.training.applications
    is_out = character.admission in ("rejected", "washed-out")
    if not (course and is_out and _passed_when_rolled(character, applications[-1])):
        return ""
    rolled = character.rules.saving_throw.total(applications[-1].dice)
    needs = f"with these attributes {course.school.label} needs {character.entrance_target}"
    return f"Your entrance roll of {rolled} no longer passes: {needs}."


def with_pass_on_record(character: Character, changed: Build) -> Build:
    """Enter on the ledger dice from paper that passed, if `changed` makes them fail: else they would bind."""
    due = due_roll(character, "school")
    if due is None or not due.faces or character.entrance_failed or on_ledger(changed, due):
        return changed
    is_same_application = changed.training.applications == character.build.training.applications
    if is_same_application and created(changed, character.rules).entrance_failed:
        return record(changed, due, due.faces, "typed")
    return changed


def with_fresh_start(character: Character, build: Build) -> Build:
    """Record that the gamemaster allows another try at each failed roll, and clear the applications."""
    for school in dict.fromkeys(application.school for application in standing_failures(character)):
        build = with_permit(build, entrance_roll_name(character.rules.schools[school]))
    training = build.training
    return build.replace(
        training=Training(kensai_kami=training.kensai_kami, kensai_kami_dice=training.kensai_kami_dice)
    )


def _is_washout(character: Character) -> bool:
    return character.admission == "washed-out" and standing_failures(character) == character.build.training.applications


def verdict_on(character: Character) -> str:
    """What came of the last failed roll that stands. There must be one."""
    school = character.rules.schools[standing_failures(character)[-1].school].label
    return f"You washed out of {school}." if _is_washout(character) else f"{school} turned you down."


def escape_from(character: Character, changed: Build) -> str:
    """Why `changed` would get round a roll that the character failed; empty if it would not."""
    failures = standing_failures(character)
    if not failures:
        return ""
    verdict, is_washout = verdict_on(character), _is_washout(character)
    applications = changed.training.applications
    if applications[: len(failures)] != failures:
        return f"{verdict} {_UNLESS}"
    if _is_new_pledge(character.build, changed):
        return f"{verdict} A pledge is made before any entrance roll."
    if len(applications) > len(failures):
        return f"{verdict} {_UNLESS}" if is_washout else ""
    if changed.training.package != character.build.training.package and character.entrance_failed:
        return f"{verdict} The package was bought before the roll, and stays."
    if not created(changed, character.rules).entrance_failed:
        later = "" if is_washout else " Attributes may rise once you have applied elsewhere."
        return f"{verdict} This would make the same dice pass.{later}"
    return ""


def _is_new_pledge(before: Build, after: Build) -> bool:
    had_it = before.service.pledged and before.service.regiment == after.service.regiment
    return after.service.pledged and not had_it


def with_failures(character: Character, other: Build) -> Build:
    """Copy into `other` as little of the character as it takes for the failed rolls to stand."""
    build, failures = character.build, standing_failures(character)
    if escape_from(character, other):
        package = build.training.package
        tour = build.training.cadre_tour and failures == build.training.applications
        other = other.put("training", applications=failures, package=package, cadre_tour=tour, no_school=False)
        if _is_new_pledge(build, other) or build.service.pledged:
            other = other.replace(service=build.service)
    if escape_from(character, other):
        other = other.replace(race=build.race, priorities=build.priorities, attributes=build.attributes)
    if escape_from(character, other):
        other = other.put("training", applications=build.training.applications)
    return other


def missed_kensai_kami(character: Character) -> bool:
    """Whether the roll offered no place when it was made, whatever the skills have become since."""
    made = since_permit(character.build, character.rules.kensai_kami.name)
    return bool(made) and sum(made[-1].dice) < (made[-1].target or 0)
