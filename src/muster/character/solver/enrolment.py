"""The first half of `complete`: a course, and priorities and attributes to suit it."""

from collections.abc import Iterator

from muster.character.evaluation.evaluate import evaluate
from muster.character.model.build import Build, Purchase
from muster.character.model.character import Character
from muster.character.model.problems import Code, Problem
from muster.character.model.reading import respell_detail
from muster.character.model.wishes import Wishes
from muster.character.solver.attribute_search import fit
from muster.character.solver.feasibility import apply_to, buying_a_way_in
from muster.dice import Dice
from muster.rules.book import Rules
from muster.rules.course import Course
from muster.rules.terms import NeedsSchool, Tour

# Choices that wait on skills which `complete` has yet to fill in. It judges them at the end.
_AWAITING_SKILLS = (Code.KENSAI_KAMI_SKILLS, Code.KENSAI_KAMI_ROLL, Code.KENSAI_KAMI_UNROLLED, Code.ADVANTAGES_SKILL)


def wished_purchases(wishes: Wishes, rules: Rules) -> list[Purchase]:
    found = []
    for wanted in wishes.advantages:
        name, _, detail = wanted.partition(":")
        found.append(
            respell_detail(Purchase(name=rules.index("advantage").require(name), detail=detail.strip()), rules)
        )
    return found


def enrol(build: Build, rules: Rules, wishes: Wishes, dice: Dice) -> Build | Problem:
    """Rolls nothing. After a rejection it makes the next application."""
    if wishes.regiment and build.service.regiment is None:
        build = build.put("service", regiment=wishes.regiment)
    held = {purchase.name for purchase in build.advantages}
    wanted = tuple(purchase for purchase in wished_purchases(wishes, rules) if purchase.name not in held)
    character = evaluate(build, rules)
    tolerated = {(problem.code, problem.subject) for problem in character.problems if problem.code in _AWAITING_SKILLS}
    reason = None
    for candidate in _candidates(character, wishes, dice):
        for extras in dict.fromkeys([wanted, ()]):
            fitted = fit(candidate.but(advantages=(*candidate.advantages, *extras)), rules, wishes, dice, tolerated)
            if isinstance(fitted, Build):
                return fitted
        reason = reason or fitted
    return reason or Problem(Code.WISH_UNMET, "school", "", "No school teaches what is asked.")


def _candidates(character: Character, wishes: Wishes, dice: Dice) -> Iterator[Build]:
    build, rules, course = character.build, character.rules, character.course
    if course and build.training.package is None:
        yield from (build.put("training", package=package) for package in reversed(course.packages))
    elif character.admission == "rejected":
        yield build  # Attributes not yet bought may still pass the roll.
        if way_in := buying_a_way_in(character):
            yield way_in
        yield from (apply_to(character, each) for each in _courses_in_order(character, wishes, dice))
    elif build.training.applications:
        yield build
    elif character.is_clan:
        if build.training.package is None and not wishes.no_school:
            own = [name for name in rules.offered("package") if rules.packages[name].race == build.race]
            yield from (build.put("training", package=name) for name in own)
        yield build
    else:
        self_taught = build.training.package is None and (wishes.no_school or bool(build.skills.bought))
        if not self_taught or wishes.school or character.having(NeedsSchool):
            for each in _courses_in_order(character, wishes, dice):
                applied = apply_to(character, each)
                tours = wishes.cadre_tour and any(isinstance(term, Tour) for term in each.terms)
                yield applied.put("training", cadre_tour=True) if tours else applied
        if build.training.package is None and not (wishes.school or wishes.mos):
            yield build


def _courses_in_order(character: Character, wishes: Wishes, dice: Dice) -> list[Course]:
    """A first application goes where it is wished. A later one goes anywhere, but keeps to the MOS if it can."""
    build, rejected = character.build, character.course
    mos = rejected.mos_id if rejected else wishes.mos
    courses = character.rules.open_courses
    if not (rejected and rejected.entrance and rejected.entrance.package_on_acceptance):
        courses = [course for course in courses if build.training.package in (None, course.package_id)]
    if not rejected:
        courses = [course for course in courses if wishes.school in (None, course.school_id)]
        courses = [course for course in courses if wishes.package in (None, course.package_id)]
        courses = [course for course in courses if mos in (None, course.mos_id)]

    def preference(course: Course) -> bool:
        if mos:
            return course.mos_id != mos
        return course.mos_id != "battlemech-pilot" if build.priorities.mech != 0 else course.mos.machine == "mech"

    weights = {course: wishes.school_weights.get(course.school_id, 1.0) / len(course.packages) for course in courses}
    return sorted(dice.shuffled(weights), key=preference)
