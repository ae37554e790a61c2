"""Marks on the steps that no longer hold."""

from typing import NamedTuple

from muster.character.choices.failures import describe_lapse
from muster.character.drafting.draft import (
    WIZARD_STEPS,
    Draft,
    WizardStep,
    steps_after,
    steps_up_to,
)
from muster.character.drafting.life_and_kit import is_outdated
from muster.character.model.character import Character
from muster.character.model.problems import Code, Problem
from muster.character.solver.feasibility import obstacle, up_to

_OUTDATED: dict[WizardStep, str] = {
    "life": "The story was written before a choice was changed.",
    "kit": "The kit was issued for another specialty, school or rank.",
}
# What a course can cause though it shows in a later step's figures.
_COSTS = (Code.SKILLS_OVERSPENT, Code.SKILLS_ABOVE_LRN, Code.SKILLS_UNREACHABLE, Code.ADVANTAGES_OVERSPENT)


class StepMark(NamedTuple):
    step: WizardStep
    text: str
    is_to_do: bool = False
    """True for what is only not done yet; otherwise a choice no longer holds."""


def marks_of(draft: Draft, character: Character) -> list[StepMark]:
    """List the steps that no longer hold.

    `character` is the draft's as created. A step that is yet to be seen has nothing to do.
    """
    if lapse := describe_lapse(character):  # Whatever else is wrong after the school may only follow from this.
        earlier = [each for each in character.problems if _step_of(each) in steps_up_to("attributes")]
        return [*(StepMark(_step_of(each), each.message, each.pending) for each in earlier), StepMark("school", lapse)]
    found = []
    if beyond_means := _course_beyond_means(character):
        found.append(StepMark("school", beyond_means))
    for problem in character.problems:
        step = _step_of(problem)
        if problem.pending and step not in draft.seen:
            continue
        if beyond_means and problem.code in _COSTS:
            continue
        found.append(StepMark(step, problem.message, problem.pending))
    if not any(mark.step == "skills" for mark in found):  # Until then, it may be the skills that are wrong.
        found += [StepMark("mech", each.message) for each in character.advice if each.code == Code.MECH_UNTRAINED]
    found += [StepMark(step, text) for step, text in _OUTDATED.items() if is_outdated(draft, character, step)]
    return sorted(found, key=lambda mark: WIZARD_STEPS.index(mark.step))


def _step_of(problem: Problem) -> WizardStep:
    return next((step for step in WIZARD_STEPS if step == problem.step), "review")


def _course_beyond_means(character: Character) -> str:
    """Why no skills or advantages could make the course legal; empty if some could."""
    build, rules = character.build, character.rules
    is_upset = any(problem.step in steps_after("school") for problem in character.problems)
    if not (is_upset and build.training.package) or character.admission == "rejected":
        return ""
    waived = {(problem.code, problem.subject) for problem, _ in character.waived}
    problem = obstacle(up_to(build, rules, "school"), rules, waived)
    if problem is None or problem.code not in _COSTS:
        return ""
    name = character.course.school.label if character.course else "The package"
    return f"{name} is out of reach. {problem.cause}"
