"""What follows from a concept and from each choice: proposals for the steps not yet seen."""

from muster.character.choices.failures import standing_failures, with_failures
from muster.character.drafting.draft import WIZARD_STEPS, Draft, WizardStep, has_course, steps_after, steps_up_to
from muster.character.drafting.life_and_kit import without_suggestions
from muster.character.engine.evaluate import evaluate
from muster.character.engine.rolls import MECH_ROLL, since_permit
from muster.character.model.build import Assignment, Attributes, Build, Priorities, Service, Skills, Training, Wishes
from muster.character.solver.enrolment import enrol
from muster.character.solver.feasibility import obliged, up_to
from muster.dice import Dice
from muster.rules.book import Rules
from muster.rules.schema.base import DEFAULT_FACTION, DEFAULT_RACE

_ANY_MECHWARRIOR = Wishes(mos="battlemech-pilot")
_SELF_TAUGHT = Wishes(no_school=True)


def with_concept(draft: Draft, name: str, wishes: Wishes, rules: Rules) -> Draft:
    """Replaces every proposal. What is the player's own stays."""
    draft = draft.withdrawing(WIZARD_STEPS).replace(wishes=wishes, wish_name=name)
    if not draft.has_own_choices:
        faction = wishes.faction or DEFAULT_FACTION
        usual_races = () if wishes.role else rules.faction(faction).races
        race = wishes.race or next(iter(usual_races), DEFAULT_RACE)
        draft = draft.replace(build=draft.build.replace(race=race, faction=faction, role=wishes.role))
    return _with_obligations(_with_basics(draft, rules), rules)


def from_scratch(draft: Draft, rules: Rules) -> Draft:
    """Start the draft again, keeping only what the player typed, and any failed roll with the figures behind it."""
    character = evaluate(draft.build.replace(log=()), rules)
    # Dice on the ledger come back when they are rolled again. Those copied from paper must stay where they are.
    paper_dice = () if since_permit(draft.build, MECH_ROLL) else draft.build.mech.dice
    build = without_suggestions(draft).replace(
        training=Training(), skills=Skills(), advantages=(), service=Service(), mech=Assignment(dice=paper_dice)
    )
    if standing_failures(character):
        build = with_failures(character, build)
    else:
        build = build.replace(priorities=Priorities(), attributes=Attributes())
    return Draft(
        build=build, seen=frozenset({"identity"}), seed=draft.seed, revision=draft.revision, opened=draft.opened
    )


def with_choice(draft: Draft, build: Build, step: WizardStep, rules: Rules) -> Draft:
    """What differs in `build` is the player's own, and the proposals that rested on it are made again."""
    draft = draft.chosen(build)
    if step in ("priorities", "attributes"):
        draft = _with_basics(draft.withdrawing(steps_after(step)), rules)
    elif step == "school" and not follows_concept(draft):
        draft = draft.withdrawing(steps_after(step))
    elif step == "school":
        draft = draft.withdrawing(["skills", "mech"])
    return _with_obligations(draft, rules) if step in steps_up_to("school")[1:] else draft


def follows_concept(draft: Draft) -> bool:
    """Whether the character still has the concept's side, trade and school."""
    applications, wishes = draft.build.training.applications, draft.wishes
    if (wishes.faction or DEFAULT_FACTION, wishes.role) != (draft.build.faction, draft.build.role):
        return False
    if not applications:
        return wishes.school is None
    return not wishes.no_school and wishes.school in (None, applications[-1].school)


def enrolled(build: Build, wishes: Wishes, rules: Rules, dice: Dice) -> Build | None:
    """Give the build the course that is wished for or, failing that, any that it allows. Rolls nothing."""
    start = up_to(build, rules, "school")
    for wanted in (wishes, _ANY_MECHWARRIOR, _SELF_TAUGHT):
        fitted = enrol(start, rules, wanted, dice)
        if isinstance(fitted, Build):
            held = {purchase.name for purchase in build.advantages}
            extras = (purchase for purchase in fitted.advantages if purchase.name not in held)
            training = fitted.training.replace(kensai_kami=build.training.kensai_kami, no_school=not has_course(fitted))
            return build.replace(
                priorities=fitted.priorities,
                attributes=fitted.attributes,
                training=training,
                advantages=(*build.advantages, *extras),
                service=build.service if build.service.regiment else fitted.service,
            )
    return None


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
