"""`evaluate`: the one pure function from a build to a character."""

from muster.character.engine.advantages import judge_advantages
from muster.character.engine.as_written import NOT_RECORDED, copy_as_written
from muster.character.engine.basics import (
    advise_mechwarrior,
    apply_attribute_changes,
    judge_attributes,
    judge_budgets,
    judge_faction,
    judge_identity,
    judge_priorities,
)
from muster.character.engine.possessions import judge_kit
from muster.character.engine.replay import replay_career
from muster.character.engine.service import judge_mech, judge_regiment
from muster.character.engine.skills import judge_elective_cap, judge_kensai_kami, judge_skills
from muster.character.engine.starting_skills import judge_starting_skills
from muster.character.engine.training import judge_training
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.problems import STEPS, Code, Problem, Step
from muster.rules.book import Rules

_STAGES = (
    judge_identity,
    judge_faction,
    judge_priorities,
    judge_attributes,
    judge_training,
    apply_attribute_changes,
    judge_starting_skills,
    judge_skills,
    judge_kensai_kami,
    judge_elective_cap,
    judge_advantages,
    judge_regiment,
    judge_mech,
    judge_budgets,
    advise_mechwarrior,
    judge_kit,
    replay_career,
)
_STAGES_AS_WRITTEN = (judge_identity, copy_as_written, judge_kit, replay_career)


def evaluate(build: Build, rules: Rules, *, honour_waivers: bool = True) -> Character:
    """Every figure and every problem. The build may be half made, or break any rule.

    Without `honour_waivers` nothing is taken on trust: neither a waiver, nor figures that are copied from paper.
    """
    character = Character(build, rules, posting=build.service)
    for stage in _STAGES if build.as_written is None else _STAGES_AS_WRITTEN:
        stage(character)
    if build.as_written and not honour_waivers:
        character.problems.append(NOT_RECORDED)
    problems = sorted(dict.fromkeys(character.problems), key=lambda problem: STEPS.index(problem.step))
    waivers = {(waiver.code, waiver.subject): waiver for waiver in build.waivers if honour_waivers}
    character.problems = []
    for problem in problems:
        if waiver := waivers.get((problem.code, problem.subject)):
            character.waived.append((problem, waiver))
        else:
            character.problems.append(problem)
    character.problems = without_consequences(character.problems)
    return character


# By the step where the name is, how the codes begin that may follow from it.
_MAY_FOLLOW: dict[Step, tuple[str, ...]] = {
    "identity": ("faction.", "mech."),
    "priorities": ("package.race", "attributes.high", "attributes.low", "school.race", "mech."),
    "school": (
        *("school.", "entrance.", "pledge.school", "regiment.school", "skills.", "kensai-kami.", "mech."),
        *("advantages.skill", "advantages.overspent"),
    ),
    "skills": (
        *("skills.required", "skills.not-listed", "skills.minimum", "skills.target", "skills.must-buy"),
        *("skills.elective-cap", "kensai-kami.", "advantages.skill"),
    ),
    "advantages": ("advantages.needed", "attributes.high", "entrance.rejected", "mech.choice"),
    "regiment": ("regiment.", "pledge.none", "entrance.unrolled", "advantages.overspent", "mech.column"),
}


def without_consequences(problems: list[Problem]) -> list[Problem]:
    """Hold back what may only follow from an unknown name, so that one slip is one problem."""
    unknown: dict[str, Problem] = {}
    for problem in problems:
        if problem.code == Code.NAME_UNKNOWN:
            unknown.setdefault(problem.subject, problem)
    if not unknown:
        return problems
    # Any name can be the reason that a later entry of the log does not hold.
    held_back = (Code.CAREER_ENTRY, *(code for each in unknown.values() for code in _MAY_FOLLOW.get(each.step, ())))
    return [
        problem
        for problem in problems
        if problem in unknown.values() or not problem.code.startswith((Code.NAME_UNKNOWN, *held_back))
    ]


def created(build: Build, rules: Rules) -> Character:
    """The character as created, before the career log."""
    return evaluate(build.replace(log=()), rules)
