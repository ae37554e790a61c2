"""What follows from a concept and from each choice: proposals for the steps not yet seen."""

from muster.character.drafting.draft import Draft, WizardStep, has_course, steps_after, steps_up_to
from muster.character.model.build import Build, Service, Training, Wishes
from muster.character.solver.enrolment import enrol
from muster.character.solver.feasibility import obliged, up_to
from muster.dice import Dice
from muster.rules.book import Rules

_ANY_MECHWARRIOR = Wishes(mos="battlemech-pilot")
_SELF_TAUGHT = Wishes(no_school=True)


def with_first_proposals(draft: Draft, rules: Rules) -> Draft:
    """Propose whatever is lacking up to the school."""
    return _with_obligations(_with_basics(draft, rules), rules)


def with_choice(draft: Draft, build: Build, step: WizardStep, rules: Rules) -> Draft:
    """What differs in `build` is the player's own, and the proposals that rested on it are made again."""
    draft = draft.chosen(build)
    if step in ("priorities", "attributes"):
        draft = _with_basics(draft.withdrawing(steps_after(step)), rules)
    elif step == "school" and not _has_wished_school(draft):
        draft = draft.withdrawing(steps_after(step))
    elif step == "school":
        draft = draft.withdrawing(["skills", "mech"])
    return _with_obligations(draft, rules) if step in steps_up_to("school")[1:] else draft


def _has_wished_school(draft: Draft) -> bool:
    applications, wishes = draft.build.training.applications, draft.wishes
    if not applications:
        return wishes.school is None
    return not wishes.no_school and wishes.school in (None, applications[-1].school)


def enrolled(build: Build, wishes: Wishes, rules: Rules, dice: Dice) -> Build | None:
    """Give the build the course that is wished for or, failing that, any that it allows. Rolls nothing."""
    start = up_to(build, rules, "school")
    for wanted in (wishes, _ANY_MECHWARRIOR, _SELF_TAUGHT):
        fitted = enrol(start, rules, wanted, dice)
        if isinstance(fitted, Build):
            return with_place(build, fitted)
    return None


def with_place(build: Build, fitted: Build) -> Build:
    """Give the build the figures, the course and the advantages that the solver found for it."""
    held = {purchase.name for purchase in build.advantages}
    extras = (purchase for purchase in fitted.advantages if purchase.name not in held)
    has_no_school = fitted.training.no_school or not has_course(fitted)
    return build.replace(
        priorities=fitted.priorities,
        attributes=fitted.attributes,
        training=fitted.training.replace(kensai_kami=build.training.kensai_kami, no_school=has_no_school),
        advantages=(*build.advantages, *extras),
        service=build.service if build.service.regiment else fitted.service,
    )


def _with_basics(draft: Draft, rules: Rules) -> Draft:
    """Propose priorities, attributes and a course, with the advantages and the regiment that the concept names."""
    build, dice = draft.build, Dice(draft.seed)
    lacks_figures = None in (*dict(build.priorities).values(), *dict(build.attributes).values())
    lacks_course = not has_course(build) and "school" not in draft.seen
    if not (lacks_figures or lacks_course):
        return draft
    fitted = enrolled(build, draft.wishes, rules, dice)
    if fitted is None:  # The player's own course is out of reach, and will be marked.
        fitted = enrolled(build.replace(training=Training(), service=Service()), _SELF_TAUGHT, rules, dice) or build
    build = build.replace(priorities=fitted.priorities, attributes=fitted.attributes)
    if lacks_course:
        build = build.replace(training=fitted.training)
        build = build if "advantages" in draft.seen else build.replace(advantages=fitted.advantages)
        build = build if "regiment" in draft.seen else build.replace(service=fitted.service)
    return draft.proposing(build)


def _with_obligations(draft: Draft, rules: Rules) -> Draft:
    """The advantages that the school or an attribute leaves no choice about."""
    advantages = obliged(draft.build.replace(log=()), rules).build.advantages
    return draft.proposing(draft.build.replace(advantages=advantages))
