"""`evaluate`: the one pure function from a build to a character."""

from muster.character.career.replay import replay_career
from muster.character.evaluation import advantages, basics, faction, kensai, service, skills, starting_skills, training
from muster.character.evaluation.consequences import without_consequences
from muster.character.kit.possessions import judge_kit
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.problems import STEPS
from muster.rules.book import Rules

_STAGES = (
    basics.judge_identity,
    faction.judge_faction,
    basics.judge_priorities,
    basics.judge_attributes,
    training.judge_training,
    basics.apply_attribute_changes,
    starting_skills.judge_starting_skills,
    skills.judge_skills,
    kensai.judge_kensai_kami,
    skills.judge_elective_cap,
    advantages.judge_advantages,
    service.judge_regiment,
    service.judge_mech,
    basics.judge_budgets,
    basics.advise_mechwarrior,
    judge_kit,
    replay_career,
)


def evaluate(build: Build, rules: Rules, *, honour_waivers: bool = True) -> Character:
    """Every figure and every problem. The build may be half made, or break any rule."""
    character = Character(build, rules, posting=build.service)
    for stage in _STAGES:
        stage(character)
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
