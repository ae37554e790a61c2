"""Moving through the wizard: what a step offers on arrival, what Next still does there, and finishing."""

from muster.character.choices.failures import describe_lapse, with_failures
from muster.character.drafting import life_and_kit
from muster.character.drafting.concepts import enrolled, with_choice
from muster.character.drafting.draft import (
    WIZARD_STEPS,
    Draft,
    WizardStep,
    has_course,
    step_of,
    steps_after,
    steps_up_to,
)
from muster.character.engine.evaluate import created
from muster.character.engine.rolls import due_roll, on_ledger, roll, with_faces
from muster.character.kit import gifts_of
from muster.character.model.build import Build, Wishes
from muster.character.model.character import Character
from muster.character.model.problems import Code, Problem, Step
from muster.character.solver.complete import Impossible, complete
from muster.character.solver.feasibility import obliged, up_to
from muster.character.solver.skill_picks import fill_slots, liking_for
from muster.dice import Dice
from muster.rules.book import Rules


def awaits_admission(character: Character) -> bool:
    return character.admission in ("unrolled", "rejected")


def reopened(build: Build, revision: int | None, rules: Rules) -> Draft:
    """A draft for editing a stored character. Nothing is proposed, and the story and the kit suit them as stored."""
    every = frozenset(WIZARD_STEPS)
    draft = Draft(
        build=build, revision=revision, opened=build, step="review", seen=every, furnished=every, passed=every
    )
    if build.story:
        draft = life_and_kit.suiting(draft, "life", rules)
    if build.kit.issued:
        draft = life_and_kit.suiting(draft, "kit", rules).replace(gifts=gifts_of(created(build, rules)))
    return draft


def arrived(draft: Draft, step: WizardStep, rules: Rules) -> Draft:
    """Make the proposals for every step up to this one, whose values are now the player's own."""
    draft = draft.replace(step=step)
    if step in steps_after("school"):
        draft = _with_entrance_on_record(draft, rules)
    for each in steps_up_to(step):
        if each in steps_after("school") and each not in draft.furnished:
            character = created(draft.build, rules)
            # A rejection would leave these proposals behind, as the player's own.
            if awaits_admission(character) or (each in ("life", "kit") and _lacks_machine(character)):
                break
            draft = _furnished(draft, character, each).replace(furnished=draft.furnished | {each})
    return draft.having_seen(WIZARD_STEPS if step == "review" else [step])


def _with_entrance_on_record(draft: Draft, rules: Rules) -> Draft:
    """Put back an entrance roll that was undone: it stands all the same, and the later steps wait for it."""
    if not draft.build.rolls:
        return draft
    due = due_roll(created(draft.build, rules), "school")
    if due and not due.faces and (faces := on_ledger(draft.build, due)):
        return with_roll(draft, with_faces(draft.build, "school", faces), rules)
    return draft


def _lacks_machine(character: Character) -> bool:
    return character.mech_by != "free" and character.mech is None


def _furnished(draft: Draft, character: Character, step: WizardStep) -> Draft:
    build, rules, dice = draft.build, character.rules, Dice(draft.seed)
    if step == "skills":
        build = _with_required_skills(draft, character)
    elif step == "regiment" and not (build.service.regiment or build.mech.dice):
        build = build.put("service", regiment=ideal(draft, "regiment", rules).service.regiment)
    elif step == "mech" and character.mech_by == "free" and not build.mech.design:
        build = build.put("mech", design=ideal(draft, "mech", rules).mech.design)
    elif step == "life":
        return life_and_kit.with_life(draft, rules, dice)
    elif step == "kit" and life_and_kit.awaits_kit(draft):
        return life_and_kit.with_kit(draft, rules, dice)
    return draft.proposing(build)


def _with_required_skills(draft: Draft, character: Character) -> Build:
    if not any(problem.pending and problem.step == "skills" for problem in character.problems):
        return draft.build
    liking = liking_for(character, draft.wishes, Dice(draft.seed))
    return draft.build.replace(skills=fill_slots(character, draft.wishes, liking).skills)


def ideal(draft: Draft, step: Step, rules: Rules) -> Build:
    """How `complete` would go on from this step, with dice that count for nothing; if it cannot, the build itself."""
    # Or an advantage would be bought with the discount of a regiment that the player has not joined.
    no_regiment = draft.wishes.no_regiment or step == "advantages"
    wishes = draft.wishes.model_copy(update={"no_regiment": no_regiment})
    try:
        return complete(up_to(draft.build, rules, step), rules, wishes, Dice(draft.seed))
    except Impossible:
        return draft.build


def with_roll(draft: Draft, build: Build, rules: Rules) -> Draft:
    """Take the new dice in `build`. What they were rolled against no longer follows other choices."""
    draft = draft.chosen(build).having_seen(steps_up_to("school"))
    # The advantages that the concept proposed may be what lets the character in.
    owned = frozenset(path for path in draft.proposed if step_of(path) != "advantages")
    return draft.replace(proposed=owned) if created(build, rules).entrance_failed else draft


def after_next(draft: Draft, rules: Rules, dice: Dice) -> Draft:
    """Do the next thing that the present step still needs, so that Next alone leads to a whole character."""
    step, build = draft.step, draft.build
    character = created(build, rules)
    if step == "identity":
        return life_and_kit.with_name(draft, rules, dice)
    # A stored character may have no school without saying that it was a choice.
    is_undecided = not has_course(build) and step not in draft.passed
    if step == "school" and (character.admission == "rejected" or is_undecided):
        return with_choice(draft, enrolled(build, draft.wishes, rules, dice) or build, "school", rules)
    if step == "school" or step == "mech":
        due = due_roll(character, step)
        is_chosen = step == "mech" and build.mech.design is not None
        if due and not due.faces and not is_chosen:
            return with_roll(draft, roll(build, due, dice), rules)
    if step in ("skills", "advantages") and not awaits_admission(character):
        return _with_points_spent(draft, character)
    return draft


def _with_points_spent(draft: Draft, character: Character) -> Draft:
    """What is required is always filled in. The rest is spent only once, so that undo can leave it unspent."""
    rules, is_first_time = character.rules, draft.step not in draft.passed
    if draft.step == "skills":
        draft = draft.chosen(_with_required_skills(draft, character))
        if is_first_time:
            draft = draft.chosen(draft.build.replace(skills=ideal(draft, "skills", rules).skills))
    else:
        if not character.legal:
            draft = draft.chosen(draft.build.replace(advantages=obliged(character.build, rules).build.advantages))
        if is_first_time:
            draft = draft.chosen(draft.build.replace(advantages=ideal(draft, "advantages", rules).advantages))
    return draft.replace(passed=draft.passed | {draft.step})


def finished(draft: Draft, rules: Rules, dice: Dice) -> Draft:
    """Finish the character. Raises `Impossible`, whose build has any dice that were rolled on the way."""
    character = created(draft.build, rules)
    if lapse := describe_lapse(character):
        raise Impossible(Problem(Code.ENTRANCE_REJECTED, "school", "", lapse), draft.build)
    # `complete` would undo what the gamemaster has waived.
    if not (character.waived and character.legal):
        draft = draft.chosen(_completed(draft, rules, dice))
    draft = life_and_kit.with_life(draft, rules, dice)
    if life_and_kit.awaits_kit(draft):
        draft = life_and_kit.with_kit(draft, rules, dice)
    return draft.having_seen(WIZARD_STEPS).replace(step="review", furnished=frozenset(WIZARD_STEPS))


def _completed(draft: Draft, rules: Rules, dice: Dice) -> Build:
    """Keeps the proposals and the concept if it can, and else only what is the player's own."""
    no_regiment = draft.wishes.no_regiment or "regiment" in draft.furnished
    wishes = draft.wishes.model_copy(update={"no_regiment": no_regiment})
    if awaits_admission(created(draft.build, rules)):
        draft = draft.withdrawing(["skills", "advantages"])
    own = draft.withdrawing(WIZARD_STEPS).build
    attempts = [(draft.build, wishes), (own, wishes), (own, Wishes(no_regiment=no_regiment))]
    failure = None
    for start, wanted in attempts:
        try:
            return complete(after_failure(start, failure, rules) if failure else start, rules, wanted, dice)
        except Impossible as impossible:
            failure = impossible
    assert failure is not None
    raise failure


def after_failure(build: Build, failure: Impossible, rules: Rules) -> Build:
    """The build with the dice that `complete` rolled before it gave up."""
    return with_failures(created(failure.build, rules), build.replace(rolls=failure.build.rolls))
