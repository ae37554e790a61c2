"""The package, the pledge, and the applications with their entrance rolls."""

from muster.character.model.build import Application
from muster.character.model.character import Admission, Character, Part
from muster.character.model.problems import Code
from muster.dice import succeeds
from muster.rules.course import Course
from muster.rules.prose.terms import describe_failure
from muster.rules.schema.creation import Entrance
from muster.rules.schema.terms import NeedsAdvantage, Tour, WaiveEntrance
from muster.search import Index
from muster.text import listed


def judge_training(character: Character) -> None:
    training, rules = character.build.training, character.rules
    _judge_pledge(character)
    package = None
    if training.package and character.check_name(
        character.rules.packages, training.package, "school", "training.package"
    ):
        package = rules.packages[training.package]
        character.spending["skills"].append(Part(package.name, package.cost))

    if character.is_clan and (training.applications or (package and not package.race)):
        cause = "The Clan races attend no school."
        character.flag(Code.SCHOOL_RACE, "school", "", cause, "Take the race's own package, or none.")
    elif package and package.race and package.race != character.build.race:
        cause = f"The {package.name} package is for the race {package.race}."
        character.flag(Code.PACKAGE_RACE, "school", training.package or "", cause, "Choose another.")
    elif package and not package.race and not training.applications:
        cause = f"The {package.name} package needs a school."
        character.flag(Code.SCHOOL_MISSING, "school", "", cause, "Apply to one.", pending=True)

    rejections: list[tuple[Course, Entrance]] = []
    for number, application in enumerate(training.applications, 1):
        course = _course_of(character, application, f"training.applications[{number}]")
        if course is None:
            continue
        is_last = number == len(training.applications)
        _judge_package(character, course, is_last)
        _judge_after_rejections(character, course, rejections)
        if is_last:
            _enrol(character, course, application)
        elif entrance := _judge_rejection(character, course):
            rejections.append((course, entrance))

    if training.cadre_tour and not character.terms_of(Tour):
        character.flag(Code.SCHOOL_TOUR, "school", "", "This school has no cadre tour.", "Drop the tour.")


def _judge_pledge(character: Character) -> None:
    service = character.build.service
    regiment = character.rules.regiments.get(service.regiment or "")
    if service.pledged and regiment and regiment.pledge:
        character.take_terms(service.regiment or "", regiment.pledge)
    elif service.pledged:
        takers = listed((name for name, each in character.rules.regiments.items() if each.pledge), "and")
        character.flag(Code.PLEDGE_NONE, "school", "", f"Only the {takers} take a pledge.", "Drop the pledge.")


def _course_of(character: Character, application: Application, place: str) -> Course | None:
    rules = character.rules
    known_school = character.check_name(character.rules.schools, application.school, "school", f"{place}.school")
    if not (character.check_name(character.rules.mos, application.mos, "school", f"{place}.mos") and known_school):
        return None
    school = rules.schools[application.school]
    if application.mos not in school.mos:
        cause = f"{school.label} does not teach the {rules.mos[application.mos].name} MOS."
        character.flag(Code.SCHOOL_MOS, "school", application.mos, cause, Index("MOS", list(school.mos)).suggest(""))
        return None
    programme = school.mos[application.mos]
    if programme.disabled:
        cause = f"The house rules ban the {rules.mos[application.mos].name} MOS at {school.label}."
        character.flag(Code.NAME_BANNED, "school", application.mos, cause, "Choose another.")
    package = character.build.training.package
    usual = (programme.packages or school.packages)[0]
    return rules.courses[
        application.school, application.mos, package if package and package in rules.packages else usual
    ]


def _judge_package(character: Character, course: Course, is_last: bool) -> None:
    package = character.build.training.package
    if package in course.packages or (not is_last and course.entrance and course.entrance.package_on_acceptance):
        return
    names = listed(character.rules.packages[key].name for key in course.packages)
    cause = f"{course.school.label}'s {course.mos.name} MOS takes the {names} package."
    if not is_last:
        cause = f"The {names} package stays after {course.school.label}'s rejection, and this course takes another."
    was_rejected = len(character.build.training.applications) > 1
    hint = "Choose a course that takes the package which was bought." if was_rejected else "Take it."
    character.flag(Code.SCHOOL_PACKAGE, "school", course.school_id, cause, hint, pending=package is None)


def _judge_after_rejections(character: Character, course: Course, rejections: list[tuple[Course, Entrance]]) -> None:
    for earlier, entrance in rejections:
        if course.school_id == earlier.school_id and course.school_id not in entrance.next_schools:
            cause = f"{earlier.school.label} has turned you down, and is not tried again."
            character.flag(Code.ENTRANCE_REPEATED, "school", course.school_id, cause, "Apply elsewhere.")
        elif (
            course.school_id in entrance.barred_schools
            or course.school_id not in (entrance.next_schools or [course.school_id])
            or course.mos_id not in (entrance.next_mos or [course.mos_id])
        ):
            cause = f"After {earlier.school.label}'s rejection {describe_failure(entrance, character.rules)}."
            character.flag(Code.ENTRANCE_NEXT, "school", course.school_id, cause)


def is_waived(character: Character, course: Course) -> bool:
    return any(course.school_id in term.schools for _, term in character.terms_of(WaiveEntrance))


def _judge_rejection(character: Character, course: Course) -> Entrance | None:
    """An earlier application stands as a rejection whatever its dice now say, if one was possible at all."""
    label = course.school.label
    still_owed = [term for term in course.terms if isinstance(term, NeedsAdvantage) and term.even_if_rejected]
    character.take_terms(label, still_owed)
    if course.entrance and not course.entrance.washout and not is_waived(character, course):
        return course.entrance
    cause = f"{label} cannot have turned this character down, and nobody attends two schools."
    character.flag(Code.ENTRANCE_NO_REJECTION, "school", course.school_id, cause, "Remove that application.")
    return None


def _enrol(character: Character, course: Course, application: Application) -> None:
    character.course = course
    character.admission = _admission(character, course, application)
    if character.admission == "washed-out":
        character.curriculum = course.washout_curriculum
        return
    # Without a passed roll the terms still apply, so that a character copied from paper has the right figures.
    character.curriculum = course.curriculum
    character.take_terms(course.school.label, course.terms)
    if course.entrance and course.entrance.advantage_points and character.admission != "rejected":
        fee = Part(f"Admission to {course.school.label}", course.entrance.advantage_points)
        character.spending["advantages"].append(fee)


def _admission(character: Character, course: Course, application: Application) -> Admission:
    entrance, label, throw = course.entrance, course.school.label, character.rules.saving_throw
    if entrance is None or is_waived(character, course):
        return "admitted"
    target = character.entrance_target = character.characteristic(entrance.save) + entrance.penalty
    if len(application.dice) != throw.size:
        cause = f"{label}'s entrance roll is not on record: {entrance.save.title()} save, {target}+ on {throw}."
        hint = f"Roll it, or enter all {throw.size} dice."
        character.flag(Code.ENTRANCE_UNROLLED, "school", course.school_id, cause, hint, pending=True)
        return "unrolled"
    rolled = throw.total(application.dice)
    if succeeds(rolled, target):
        return "admitted"
    character.entrance_failed = True
    if entrance.washout:
        return "washed-out"
    if any(purchase.name == entrance.admitted_anyway_with for purchase in character.build.advantages):
        return "admitted"
    cause = f"{label} turned you down, with {rolled} against {target}+."
    hint = f"Now {describe_failure(entrance, character.rules)}."
    character.flag(Code.ENTRANCE_REJECTED, "school", course.school_id, cause, hint, pending=True)
    return "rejected"
