"""Whether a half-made build can still end in a legal character, and if not, why not."""

from collections.abc import Collection, Iterator

from muster.character.engine.evaluate import evaluate
from muster.character.model.build import (
    Application,
    Assignment,
    Build,
    Purchase,
    Service,
    Skills,
    StartingKit,
    Training,
)
from muster.character.model.character import Character
from muster.character.model.problems import STEPS, Code, Problem, Step
from muster.character.solver.skill_costs import skill_costs_of
from muster.rules.book import Rules
from muster.rules.course import Course
from muster.rules.schema.base import ATTRIBUTES
from muster.rules.schema.terms import Discount, NeedsAdvantage, Tour

Tolerated = Collection[tuple[str, str]]
_NEEDS_APPLICATION = (Code.ENTRANCE_REJECTED, Code.SCHOOL_MISSING, Code.PLEDGE_SCHOOL)


def up_to(build: Build, rules: Rules, step: Step) -> Build:
    """The build without what is chosen after `step`. Rejections stay, since they are recorded dice."""
    reached = STEPS[: STEPS.index(step) + 1]
    training, service = build.training, build.service
    changes: dict[str, object] = {"log": ()}
    if "kit" not in reached:
        changes["kit"] = StartingKit()
    if "mech" not in reached:
        changes["mech"] = Assignment()
    if "regiment" not in reached:
        regiment = rules.regiments.get(service.regiment or "")
        cheapens = "advantages" in reached and regiment is not None and Discount in regiment.kinds
        if service.pledged and ("school" in reached or len(training.applications) > 1):
            changes["service"] = Service(regiment=service.regiment, pledged=True)
        elif not cheapens:
            changes["service"] = Service()
    if "advantages" not in reached:
        changes["advantages"] = _ways_in(build, rules) if "school" in reached else ()
    if "kensai-kami" not in reached:
        changes["training"] = training = training.replace(kensai_kami=False)
    if "skills" not in reached:
        changes["skills"] = Skills()
    if "school" not in reached and len(training.applications) < 2:
        changes["training"] = Training()
    return build.replace(**changes)


def _ways_in(build: Build, rules: Rules) -> tuple[Purchase, ...]:
    """The advantage that let the character in after a failed roll: it was a choice of the school step."""
    if not build.training.applications:
        return ()
    last = build.training.applications[-1]
    course = rules.courses.get((last.school, last.mos, build.training.package or ""))
    way_in = course and course.entrance and course.entrance.admitted_anyway_with
    if not way_in or not evaluate(build, rules).entrance_failed:
        return ()
    return tuple(purchase for purchase in build.advantages if purchase.name == way_in)


def obliged(build: Build, rules: Rules) -> Character:
    """The character once it has the advantages that its school and its attributes leave no choice about."""
    return with_obligations(evaluate(build, rules))


def with_obligations(character: Character) -> Character:
    build, rules = character.build, character.rules
    owed = {
        term.advantage: Purchase(name=term.advantage, points=term.points)
        for _, term in character.terms_of(NeedsAdvantage)
        if not character.has(term.advantage)
    }
    by_race = rules.races[build.race].changes if build.race in rules.races else {}
    for name in ATTRIBUTES:
        if (getattr(build.attributes, name) or 0) + by_race.get(name, 0) > character.highest[name]:
            for advantage in rules.advantages.offered:
                purchase = Purchase(name=advantage, detail=name.upper())
                if rules.advantages[advantage].raises_highest and purchase not in build.advantages:
                    owed.setdefault(name, purchase)
    return evaluate(build.replace(advantages=(*build.advantages, *owed.values())), rules) if owed else character


def apply_to(character: Character, course: Course) -> Build:
    """Apply for a course. After a failed roll this is a further application; otherwise it replaces the last one."""
    training, present = character.build.training, character.course
    same_school = present is not None and present.school_id == course.school_id
    moves_on = character.admission == "rejected" or (
        character.admission == "admitted" and character.entrance_failed and not same_school
    )
    keeps_dice = present is not None and same_school and not moves_on and present.entrance == course.entrance
    application = Application(
        school=course.school_id, mos=course.mos_id, dice=training.applications[-1].dice if keeps_dice else ()
    )
    return character.build.put(
        "training",
        package=course.package_id,
        no_school=False,
        applications=(*(training.applications if moves_on else training.applications[:-1]), application),
        cadre_tour=training.cadre_tour and any(isinstance(term, Tour) for term in course.terms),
    )


def buying_a_way_in(character: Character) -> Build | None:
    entrance = character.course.entrance if character.course else None
    if character.admission != "rejected" or not (entrance and entrance.admitted_anyway_with):
        return None
    return character.build.replace(
        advantages=(*character.build.advantages, Purchase(name=entrance.admitted_anyway_with))
    )


def _ways_forward(character: Character) -> Iterator[Build]:
    if way_in := buying_a_way_in(character):
        yield way_in
    schools = character.rules.schools_of(character.build.faction)
    for course in character.rules.open_courses:
        if course.school_id in schools:
            yield apply_to(character, course)


def firm_problems(character: Character, tolerated: Tolerated = ()) -> list[Problem]:
    """The problems that no further choice can fix.

    Skill points are left to `SkillCosts`, since an open slot may yet refund a level that was bought.
    """
    firm = (problem for problem in character.problems if not problem.pending and problem.code != Code.SKILLS_OVERSPENT)
    return [problem for problem in firm if (problem.code, problem.subject) not in tolerated]


def obstacle(build: Build, rules: Rules, tolerated: Tolerated = ()) -> Problem | None:
    """What keeps the build from ever being legal while every choice in it stands. It needs attributes."""
    character = obliged(build, rules)
    for problem in character.problems:
        if problem.code in _NEEDS_APPLICATION and problem.pending:
            if any(obstacle(way, rules, tolerated) is None for way in _ways_forward(evaluate(build, rules))):
                return None
            return problem._replace(cause=f"{problem.cause} No school that fits is open to this character.", hint="")
    firm = firm_problems(character, tolerated)
    return firm[0] if firm else _skill_shortfall(character, tolerated)


def _skill_shortfall(character: Character, tolerated: Tolerated) -> Problem | None:
    costs = skill_costs_of(character)
    plan = costs.cheapest()
    if plan is None:
        cause = "The skills that are required could no longer all be reached."
        if skill := next((skill for skill, level in costs.floors.items() if level > costs.cap(skill)), None):
            cause = f"This needs {skill} at level {costs.floors[skill]}, and LRN is {costs.lrn}."
        found = Problem(Code.SKILLS_UNREACHABLE, "skills", "", cause)
    elif costs.points is not None and plan.cost > costs.points:
        budget = character.budgets["skills"]
        cause = f"This needs {budget - costs.points + plan.cost} skill points, and there are {budget}."
        found = Problem(Code.SKILLS_OVERSPENT, "skills", "", cause)
    else:
        return None
    return None if (found.code, found.subject) in tolerated else found
