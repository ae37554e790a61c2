"""The first half of `complete`: a course, and priorities and attributes to suit it."""

from collections.abc import Iterator

from muster.character.engine.evaluate import evaluate
from muster.character.model.build import Build, Wishes
from muster.character.model.character import Character
from muster.character.model.problems import Code, Problem
from muster.character.solver.advantage_picks import purchase_of
from muster.character.solver.attribute_search import best_attributes, why_nothing_fits
from muster.character.solver.feasibility import apply_to, buying_a_way_in
from muster.character.solver.search import Fit, Search
from muster.character.solver.tastes import FAVOURED, MECHWARRIOR, unschooled_share, wished_advantages
from muster.dice import Dice
from muster.rules.book import Rules
from muster.rules.course import Course
from muster.rules.schema.base import DEFAULT_RACE
from muster.rules.schema.terms import NeedsSchool, Tour

# Choices that wait on skills which `complete` has yet to fill in. It judges them at the end.
_AWAITING_SKILLS = (Code.KENSAI_KAMI_SKILLS, Code.KENSAI_KAMI_ROLL, Code.KENSAI_KAMI_UNROLLED, Code.ADVANTAGES_SKILL)
_NO_COURSE = Problem(Code.WISH_UNMET, "school", "", "No school teaches what is asked.")
_FULLER_PACKAGE = 3
"""A Clan package is as likely as its cost to this power, so that most warriors have had the front-line training."""


def enrol(build: Build, rules: Rules, wishes: Wishes, dice: Dice) -> Build | Problem:
    """Rolls nothing. After a rejection it makes the next application."""
    found = find_place(build, rules, wishes, dice)
    return found if isinstance(found, Problem) else found.character.build


def find_place(build: Build, rules: Rules, wishes: Wishes, dice: Dice) -> Fit | Problem:
    if wishes.regiment and build.service.regiment is None and wishes.regiment in rules.regiments_of(build.faction):
        build = build.put("service", regiment=wishes.regiment)
    character = evaluate(_bred_for_the_faction(build, rules, wishes), rules)
    held = {purchase.name for purchase in build.advantages}
    wished = (purchase_of(text, rules) for text in wished_advantages(character, wishes))
    wanted = tuple(each for each in wished if each.name not in held and rules.advantages.allows(each.name))
    tolerated = {(problem.code, problem.subject) for problem in character.problems if problem.code in _AWAITING_SKILLS}

    def attempt(candidate: Build) -> tuple[Search, Fit | None]:
        """The advantages that are wished for are given up one by one, the last first."""
        for count in range(len(wanted), -1, -1):
            wishing = candidate.replace(advantages=(*candidate.advantages, *wanted[:count])) if count else candidate
            search = Search(wishing, rules, wishes, tolerated)
            if found := best_attributes(search, dice):
                break
        return search, found

    first_failure = None
    candidates = _candidates(character, wishes, dice)
    for candidate in candidates:
        search, found = attempt(candidate)
        if found and search.has_given_up and candidate.training.applications:
            # A cheaper package of the same course may leave the points for a better pilot.
            others = (each for each in candidates if each.training.applications == candidate.training.applications)
            return next((fit for other, fit in map(attempt, others) if fit and not other.has_given_up), found)
        if found:
            return found
        first_failure = first_failure or search
    return why_nothing_fits(first_failure) if first_failure else _NO_COURSE


def _bred_for_the_faction(build: Build, rules: Rules, wishes: Wishes) -> Build:
    """Give the build a race that its faction has.

    Until Race has a priority, Human is only the default, and gives way to a race that the faction has.
    """
    races = rules.faction(build.faction).races
    if (
        not races
        or build.role
        or build.race != DEFAULT_RACE
        or build.race in races
        or build.priorities.race is not None
    ):
        return build
    packages = [package for package in rules.packages.values() if package.race in races]
    chosen = rules.packages.get(build.training.package or "")
    fitting = [package.race for package in packages if package is chosen]
    fitting += [package.race for package in packages if package.mos == wishes.mos]
    return build.replace(race=next(iter(fitting), races[0]))


def _candidates(character: Character, wishes: Wishes, dice: Dice) -> Iterator[Build]:
    """The build with each training that it might have, the likeliest first."""
    build, course = character.build, character.course
    if course and build.training.package is None:
        yield from (build.put("training", package=package) for package in reversed(course.packages))
    elif character.admission == "rejected":
        if any(value is None for _, value in build.attributes):
            yield build  # Attributes not yet bought may still pass the roll.
        if way_in := buying_a_way_in(character):
            yield way_in
        yield from (apply_to(character, each) for each in _courses_in_order(character, wishes, dice))
    elif build.training.applications or (build.training.no_school and build.training.package is None):
        yield build
    elif character.is_clan:
        yield from _clan_trainings(character, wishes, dice)
    else:
        yield from _first_trainings(character, wishes, dice)


def _clan_trainings(character: Character, wishes: Wishes, dice: Dice) -> Iterator[Build]:
    build, rules = character.build, character.rules
    if build.training.package is None and not wishes.no_school:
        own = {name: rules.packages[name] for name in rules.packages.offered}
        weights = {name: (1.0 + each.cost) ** _FULLER_PACKAGE for name, each in own.items() if each.race == build.race}
        for name in sorted(dice.shuffled(weights), key=lambda name: name != wishes.package):
            yield build.put("training", package=name)
    yield build


def _first_trainings(character: Character, wishes: Wishes, dice: Dice) -> Iterator[Build]:
    build = character.build
    may_go_without = build.training.package is None and not wishes.school
    if may_go_without and not character.terms_of(NeedsSchool) and _is_self_taught(character, wishes, dice):
        yield build.put("training", no_school=True)
        return
    for course in _courses_in_order(character, wishes, dice):
        applied = apply_to(character, course)
        tours = wishes.cadre_tour and any(isinstance(term, Tour) for term in course.terms)
        yield applied.put("training", cadre_tour=True) if tours else applied
    if may_go_without and (
        not wishes.mos or (wishes.mos == MECHWARRIOR and unschooled_share(build.faction, character.rules))
    ):
        yield build.put("training", no_school=True)


def _is_self_taught(character: Character, wishes: Wishes, dice: Dice) -> bool:
    build = character.build
    share = unschooled_share(build.faction, character.rules)
    if wishes.no_school or build.skills.bought or build.role:
        return True
    # With no course, only a 'Mech shows what a soldier's specialty is.
    if not share or wishes.mos not in (None, MECHWARRIOR) or wishes.package:
        return False
    return dice.weighted({True: share, False: 1 - share})


def _courses_in_order(character: Character, wishes: Wishes, dice: Dice) -> list[Course]:
    """List the courses to try.

    A first application goes where it is wished. A later one goes anywhere, but keeps to the MOS if it can.
    """
    build, rules, rejected = character.build, character.rules, character.course
    mos = rejected.mos_id if rejected else wishes.mos
    schools = rules.schools_of(build.faction)
    courses = [course for course in rules.open_courses if course.school_id in schools]
    if not (rejected and rejected.entrance and rejected.entrance.package_on_acceptance):
        courses = [course for course in courses if build.training.package in (None, course.package_id)]
    if not rejected:
        courses = [course for course in courses if wishes.school in (None, course.school_id)]
        courses = [course for course in courses if wishes.package in (None, course.package_id)]
        courses = [course for course in courses if mos in (None, course.mos_id)]
    regiment = rules.regiments.get(build.service.regiment or "")
    favoured, shunned = (regiment.recruits_from, regiment.shuns) if regiment else ((), ())

    def weight(course: Course) -> float:
        """How likely a course is to be picked. A school is no likelier for offering more packages."""
        appeal = max(course.school.appeal, 1e-9) / len(course.packages)
        return appeal * FAVOURED if course.school_id in favoured else appeal

    def is_wrong_specialty(course: Course) -> bool:
        if mos:
            return course.mos_id != mos
        if build.priorities.mech == 0:
            return course.mos.machine == "mech"
        return course.mos_id != MECHWARRIOR

    shuffled = dice.shuffled({course: weight(course) for course in courses})
    return sorted(shuffled, key=lambda course: (is_wrong_specialty(course), course.school_id in shunned))
