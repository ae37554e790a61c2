"""A failed entrance roll stands until the gamemaster allows another try."""

from muster.character.engine.evaluate import evaluate
from muster.character.engine.rolls import entrance_roll_name, since_permit
from muster.character.model.build import Application, Build
from muster.character.model.character import Character
from muster.dice import succeeds

_UNLESS = "That stands, unless your gamemaster allows another try."


def standing_failures(character: Character) -> tuple[Application, ...]:
    """The applications up to the last rejection or washout that still binds."""
    applications = character.build.training.applications
    failed = applications if character.entrance_failed else applications[:-1]
    while failed and not _binds(character, failed[-1]):
        failed = failed[:-1]
    return failed


def _binds(character: Character, application: Application) -> bool:
    """Whether a failed roll still stands.

    Not if it passed when it was rolled, and fails only because an attribute was lowered since.
    """
    build, school = character.build, character.rules.schools.get(application.school)
    if school is None:
        return False
    what = entrance_roll_name(school)
    for roll in reversed(since_permit(build, what)):
        if roll.dice == application.dice:
            return roll.target is None or not succeeds(character.rules.saving_throw.total(roll.dice), roll.target)
    # A character copied from paper has dice but no ledger.
    return not any(permit.what == what for permit in build.leaves)


def escape_from(character: Character, changed: Build) -> str:
    """Why `changed` would get round a roll that the character failed; empty if it would not."""
    failures = standing_failures(character)
    if not failures:
        return ""
    school = character.rules.schools[failures[-1].school].label
    is_washout = character.admission == "washed-out" and failures == character.build.training.applications
    verdict = f"You washed out of {school}." if is_washout else f"{school} turned you down."
    applications = changed.training.applications
    if applications[: len(failures)] != failures:
        return f"{verdict} {_UNLESS}"
    if _is_new_pledge(character.build, changed):
        return f"{verdict} A pledge is made before any entrance roll."
    if len(applications) > len(failures):
        return f"{verdict} {_UNLESS}" if is_washout else ""
    if changed.training.package != character.build.training.package and character.entrance_failed:
        return f"{verdict} The package was bought before the roll, and stays."
    if not evaluate(changed.replace(log=()), character.rules).entrance_failed:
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
