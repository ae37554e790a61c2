"""`complete`: a legal, sensible character that keeps every choice made. It is "finish for me", and every NPC."""

from muster.character.engine.evaluate import evaluate
from muster.character.engine.issue import issue_for
from muster.character.engine.rolls import due_roll, roll
from muster.character.model.build import Build, Wishes
from muster.character.model.character import Character
from muster.character.model.problems import Code, Problem, Step
from muster.character.solver.advantage_picks import spend_advantage_points
from muster.character.solver.enrolment import find_place
from muster.character.solver.feasibility import with_obligations
from muster.character.solver.skill_picks import choose_skills, liking_for, use_boost
from muster.character.solver.tastes import join_regiment, specialty_of
from muster.dice import Dice
from muster.errors import MusterError
from muster.rules.book import Rules
from muster.rules.issue import draw_design
from muster.rules.schema.base import DEFAULT_RACE


class Impossible(MusterError):
    """No legal character keeps these choices. `build` has any dice that were rolled on the way."""

    def __init__(self, problem: Problem, build: Build) -> None:
        super().__init__(problem.cause, problem.hint)
        self.problem, self.build = problem, build


class TurnedAway(Impossible):
    """The entrance roll failed, and the wishes insist on that school."""


def complete(build: Build, rules: Rules, wishes: Wishes | None = None, dice: Dice | None = None) -> Build:
    """Fills in all but the name, and leaves the career log alone. Raises `MusterError` with the reason if it cannot."""
    if build.as_written:
        return build  # There is no creation to finish.
    wishes, dice = wishes or Wishes(), dice or Dice()
    start = _born_as_wished(build.replace(log=()), wishes)
    try:
        character = finish_character(get_admitted(start, rules, wishes, dice), start, wishes, dice)
    except Impossible as impossible:
        impossible.build = impossible.build.replace(log=build.log)
        raise
    return character.build.replace(log=build.log)


def _born_as_wished(build: Build, wishes: Wishes) -> Build:
    """Give the build the race, faction and role that are wished for.

    Until Race has a priority, the defaults of race, faction and role are no choices.
    """
    if build.priorities.race is not None:
        return build
    if wishes.race and build.race == DEFAULT_RACE:
        build = build.replace(race=wishes.race)
    if wishes.faction and "faction" not in build.model_fields_set:
        build = build.replace(faction=wishes.faction)
    if wishes.role and build.role is None:
        build = build.replace(role=wishes.role)
    return build


def get_admitted(build: Build, rules: Rules, wishes: Wishes, dice: Dice) -> Character:
    """The first half: priorities, attributes, and applications until one succeeds."""
    while True:
        found = find_place(build, rules, wishes, dice)
        if isinstance(found, Problem):
            raise Impossible(found, build)
        character = _roll(found.character, "school", dice)
        if character is found.character and character.admission not in ("rejected", "washed-out"):
            return found.obliged
        build = character.build
        if wishes.insist and character.admission in ("rejected", "washed-out"):
            raise TurnedAway(Problem(Code.ENTRANCE_REJECTED, "school", "", "The entrance roll failed."), build)
        if character.admission != "rejected":
            return with_obligations(character)


def finish_character(character: Character, chosen: Build, wishes: Wishes, dice: Dice) -> Character:
    """The second half. The levels and advantages that `chosen` has bought are not added to."""
    # The posting comes first, since skills follow the life.
    character = _again(character, join_regiment(character, wishes, dice))
    liking = liking_for(character, wishes, dice)
    character = _again(character, choose_skills(character, wishes, liking, chosen.skills.bought))
    character = _again(character, use_boost(character, wishes, liking, chosen.skills.bought))
    if character.kensai_kami:
        character = _roll(character, "kensai-kami", dice)
    character = spend_advantage_points(character, wishes, dice, chosen.advantages)
    character = _assign_machine(character, wishes, dice)
    for problem in character.problems:
        if problem.code != Code.NAME_MISSING:
            raise Impossible(problem, character.build)
    return character


def _again(character: Character, build: Build) -> Character:
    return character if build is character.build else evaluate(build, character.rules)


def _roll(character: Character, step: Step, dice: Dice) -> Character:
    call = due_roll(character, step)
    return _again(character, roll(character.build, call, dice)) if call and not call.faces else character


def _assign_machine(character: Character, wishes: Wishes, dice: Dice) -> Character:
    build, mos = character.build, specialty_of(character, wishes)
    if build.mech.design:
        return character
    if wishes.design and character.mech_by != "table" and not build.mech.dice:
        return _again(character, build.put("mech", design=wishes.design))
    if character.mech_by != "free":
        return _roll(character, "mech", dice)
    design = draw_design(issue_for(character, mos, wishes.year), dice)
    return _again(character, build.put("mech", design=design)) if design else character
