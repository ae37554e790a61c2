"""Ways to put a marked step right."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from muster.character.choices.advantages import AdvantageChoices, describe_purchase
from muster.character.choices.basics import PRIORITY_LEVELS, AttributeChoices, PriorityChoices, trimmed
from muster.character.choices.failures import describe_lapse, escape_from
from muster.character.choices.school import SchoolChoices
from muster.character.drafting import life_and_kit
from muster.character.drafting.changes import describe_differences, describe_return, differences
from muster.character.drafting.concepts import with_choice
from muster.character.drafting.draft import CHOICE_TABLES, Draft, WizardStep
from muster.character.drafting.life_and_kit import is_outdated
from muster.character.drafting.marks import marks_of
from muster.character.drafting.navigation import ideal
from muster.character.engine.evaluate import created, evaluate
from muster.character.model.build import Assignment, Build, Service, Skills
from muster.character.model.character import Character
from muster.character.solver.attribute_search import describe_refit, refit
from muster.character.solver.feasibility import up_to
from muster.dice import Dice
from muster.rules.schema.base import ATTRIBUTES, COLUMNS, DEFAULT_RACE

_MOST_OTHER_COURSES = 3


class Fix(NamedTuple):
    text: str
    changes: list[str]
    """All that it would change."""
    draft: Draft


def fixes_for(draft: Draft, character: Character, step: WizardStep, past: Sequence[Draft]) -> list[Fix]:
    """Each leaves less wrong at that step, and gets round no failed roll. The first takes back the cause.

    `character` is the draft's as created, and `past` has the drafts that led to it, the oldest first.
    """
    found: list[Fix] = []
    before = _wrong_at(step, draft, character)
    if not before:
        return found
    for text, fixed in _candidates(draft, character, step, past):
        after = created(fixed.build, character.rules)
        is_new = all(fixed.build != other.draft.build for other in found)
        if is_new and _wrong_at(step, fixed, after) < before and not escape_from(character, fixed.build):
            found.append(Fix(text, describe_differences(differences(character, after)), fixed))
    return found


def _wrong_at(step: WizardStep, draft: Draft, character: Character) -> int:
    return sum(mark.step == step and not mark.is_to_do for mark in marks_of(draft, character))


def _cause_taken_back(
    draft: Draft, character: Character, step: WizardStep, past: Sequence[Draft]
) -> Iterator[tuple[str, Draft]]:
    """Put back what was touched by the change that brought the mark. What was chosen elsewhere since then stays."""
    rules, upset = character.rules, draft
    keys = ["rank", "race", "kit", *(table for each, table in CHOICE_TABLES.items() if each in draft.seen)]
    for sound in reversed(past):
        if not _wrong_at(step, sound, created(sound.build, rules)):
            touched = [key for key in keys if getattr(sound.build, key) != getattr(upset.build, key)]
            build = draft.build.replace(**{key: getattr(sound.build, key) for key in touched})
            if found := differences(character, created(build, rules)):
                yield describe_return(found), with_choice(draft, build, step, rules)
            return
        upset = sound


def _candidates(
    draft: Draft, character: Character, step: WizardStep, past: Sequence[Draft]
) -> Iterator[tuple[str, Draft]]:
    rules, dice = character.rules, Dice(draft.seed)
    if not is_outdated(draft, character, step):
        yield from _cause_taken_back(draft, character, step, past)
    if step == "life":
        yield "Tell the story again", life_and_kit.with_life(draft, rules, dice, ["story"])
    elif step == "kit":
        yield "Issue the kit again", life_and_kit.with_kit(draft, rules, dice)
        yield "Give back what was bought", draft.chosen(draft.build.put("kit", bought=()))
    if step in ("life", "kit"):
        yield "Keep it as it is", life_and_kit.suiting(draft, step, rules)
        return
    for text, build in (*_other_figures(draft, character, step), *_own_step(draft, character, step)):
        yield text, with_choice(draft, build, step, rules)


def _own_step(draft: Draft, character: Character, step: WizardStep) -> Iterator[tuple[str, Build]]:
    build, rules = draft.build, character.rules
    if step == "identity":
        yield "Give up the rank", build.replace(rank="")
    elif step == "priorities":
        yield "Become Human", build.replace(race=DEFAULT_RACE)
    elif step == "attributes":
        yield "Lower the attributes to fit", _within_budget(build, character)
    elif step == "school":
        yield from _other_schooling(draft, character)
    elif step == "skills":
        yield "Sell back the levels bought", build.put("skills", bought={})
        yield "Choose the skills again for me", _with_new_skills(draft, build, character)
    elif step == "kensai-kami":
        yield "Give up the place", build.put("training", kensai_kami=False)
    elif step == "advantages":
        for drop in AdvantageChoices(build, rules).drops():
            yield f"Drop {describe_purchase(drop.purchase)}", drop.build
        bare = draft.replace(build=build.replace(advantages=()))
        yield (
            "Choose the advantages again for me",
            build.replace(advantages=ideal(bare, "advantages", rules).advantages),
        )
        yield "Give up the Kensai Kami", build.put("training", kensai_kami=False)
    elif step == "regiment":
        yield "Switch off the mentor and the drill", build.put("service", mentored=False, drill=())
        yield "Leave the regiment", build.replace(service=Service(rating=build.service.rating))
    elif step == "mech":
        yield "Read the usual column", build.put("mech", column=None)
        on_foot = build.replace(mech=Assignment(dice=build.mech.dice))
        if character.mech_by == "free" and (issued := ideal(draft.replace(build=on_foot), "mech", rules).mech.design):
            yield f"Take the {issued}, which the unit issues", on_foot.put("mech", design=issued)
        yield "Give up the chosen machine", on_foot


def _other_figures(draft: Draft, character: Character, step: WizardStep) -> Iterator[tuple[str, Build]]:
    """Find priorities and attributes that keep every choice or, failing that, every choice up to the school."""
    build, rules = draft.build, character.rules
    if step not in ("priorities", "attributes", "school", "skills", "advantages"):
        return
    if describe_lapse(character):
        yield from _passing_again(build, character)
    fitted = _mending_swap(character)
    fitted = fitted or refit(up_to(build, rules, "regiment"), rules) or refit(up_to(build, rules, "school"), rules)
    if fitted and (text := describe_refit(build, fitted)):
        yield text[0].upper() + text[1:], build.replace(priorities=fitted.priorities, attributes=fitted.attributes)


def _passing_again(build: Build, character: Character) -> Iterator[tuple[str, Build]]:
    """For each attribute that can do it, the least rise that makes the entrance roll pass."""
    for name in ATTRIBUTES:
        for value in range((getattr(build.attributes, name) or 0) + 1, character.highest[name] + 1):
            raised = build.put("attributes", **{name: value})
            if not created(raised, character.rules).entrance_failed:
                yield f"Raise {name.upper()} to {value}", raised
                break


def _mending_swap(character: Character) -> Build | None:
    """One change of priority after which everything holds: usually the last one, taken back."""
    choices = PriorityChoices(character.build, character.rules)
    for column in COLUMNS:
        for level in PRIORITY_LEVELS[(getattr(character.build.priorities, column) or 0) + 1 :]:
            swapped = choices.priority(column, level).build
            if all(problem.pending for problem in evaluate(swapped, character.rules).problems):
                return swapped
    return None


def _within_budget(build: Build, character: Character) -> Build:
    rules = character.rules
    choices = AttributeChoices(build, rules)
    for name in ATTRIBUTES:
        if any(problem.subject == name and problem.step == "attributes" for problem in character.problems):
            span = choices.span(name)
            highest = span[-1] if character.is_clan else span[-2]
            bought = getattr(build.attributes, name) or 0
            build = build.put("attributes", **{name: min(max(bought, span[0]), highest)})
    while evaluate(build, rules).unspent("attributes") < 0 and (less := trimmed(build, rules)):
        build = less
    return build


def _with_new_skills(draft: Draft, build: Build, character: Character) -> Build:
    bare = draft.replace(build=build.replace(skills=Skills()))
    return build.replace(skills=ideal(bare, "skills", character.rules).skills)


def _other_schooling(draft: Draft, character: Character) -> Iterator[tuple[str, Build]]:
    """A cheaper package there, then the same specialty elsewhere, then no school. Each comes with skills to suit."""
    choices, present = SchoolChoices(draft.build, character.rules), character.course
    school = present.school if present else None
    # Another entrance roll would be a gamble, not a fix.
    certain = [each for each in choices.courses() if each.course.school is school or not each.course.entrance]
    alike = [option for option in certain if present is None or option.course.mos is present.mos]
    alike.sort(key=lambda option: (option.course.school is not school, -option.course.package.cost))
    for option in islice((each for each in alike if not (each.selected or each.reason)), _MOST_OTHER_COURSES):
        course = option.course
        yield f"Train at {course.school.label}: {course.package.name}", _resuited(draft, option.build, character)
    for package in choices.packages():
        if not (package.selected or package.reason):
            text = f"Take the {package.label} package" if package.package else "Go without a school"
            yield text, _resuited(draft, package.build, character)
    yield "Drop the cadre tour", draft.build.put("training", cadre_tour=False)
    yield "Drop the pledge", draft.build.put("service", pledged=False)


def _resuited(draft: Draft, build: Build, character: Character) -> Build:
    return _with_new_skills(draft, build, character) if "skills" in draft.furnished else build
