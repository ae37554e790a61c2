"""`complete`: a legal, sensible character that keeps every choice made. It is "finish for me", and every NPC."""

from muster.character.choices import rolls
from muster.character.evaluation.evaluate import evaluate
from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.problems import Code, Problem, Step
from muster.character.model.wishes import Wishes
from muster.character.solver.advantage_picks import spend_advantage_points
from muster.character.solver.enrolment import enrol
from muster.character.solver.feasibility import obliged
from muster.character.solver.posting import join_regiment
from muster.character.solver.skill_picks import fill_slots, liking_for, spend_points, use_boost
from muster.dice import Dice
from muster.errors import MusterError
from muster.rules.book import Rules


class Impossible(MusterError):
    """No legal character keeps these choices. `build` has any dice that were rolled on the way."""

    def __init__(self, problem: Problem, build: Build) -> None:
        super().__init__(problem.cause, problem.mend)
        self.problem, self.build = problem, build


class TurnedAway(Impossible):
    """The entrance roll failed, and the wishes insist on that school."""


def complete(build: Build, rules: Rules, wishes: Wishes | None = None, dice: Dice | None = None) -> Build:
    """Fills in all but the name, and leaves the career log alone. Raises `MusterError` with the reason if it cannot."""
    wishes, dice, log = wishes or Wishes(), dice or Dice(), build.log
    build = build.but(log=())
    if wishes.race and build.priorities.race is None and build.race == "Human":
        build = build.but(race=wishes.race)

    character = _get_admitted(build, rules, wishes, dice)
    liking = liking_for(character, wishes, dice)
    character = evaluate(fill_slots(character, wishes, liking), rules)
    character = evaluate(spend_points(character, wishes, liking, build.skills.bought), rules)
    character = _again(character, use_boost(character, wishes, liking, build.skills.bought))
    if character.kensai_kami:
        character = _roll(character, "kensai-kami", dice)
    character = _again(character, join_regiment(character, wishes, dice))
    character = spend_advantage_points(character, wishes, dice, build.advantages)
    character = _assign_machine(character, wishes, dice)

    for problem in character.problems:
        if problem.code != Code.NAME_MISSING:
            raise Impossible(problem, character.build.but(log=log))
    return character.build.but(log=log)


def _again(character: Character, build: Build) -> Character:
    return character if build is character.build else evaluate(build, character.rules)


def _roll(character: Character, step: Step, dice: Dice) -> Character:
    call = rolls.due_roll(character, step)
    return _again(character, rolls.roll(character.build, call, dice)) if call and not call.faces else character


def _get_admitted(build: Build, rules: Rules, wishes: Wishes, dice: Dice) -> Character:
    while True:
        enrolled = enrol(build, rules, wishes, dice)
        if isinstance(enrolled, Problem):
            raise Impossible(enrolled, build)
        character = _roll(evaluate(enrolled, rules), "school", dice)
        build = character.build
        if wishes.insist and character.admission in ("rejected", "washed-out"):
            raise TurnedAway(Problem(Code.ENTRANCE_REJECTED, "school", "", "The entrance roll failed."), build)
        if character.admission != "rejected":
            return obliged(build, rules)


def _assign_machine(character: Character, wishes: Wishes, dice: Dice) -> Character:
    build, rules, mos = character.build, character.rules, character.mos
    if build.mech.design:
        return character
    if wishes.design and character.mech_by != "table" and not build.mech.dice:
        return _again(character, build.put("mech", design=wishes.design))
    if character.mech_by != "free":
        return _roll(character, "mech", dice)
    machines = []
    if mos and mos.machine == "suit":
        machines = [name for name, suit in rules.suits.items() if not suit.disabled]
    elif mos and mos.machine == "mech":
        machines = [name for name in rules.offered("'Mech") if rules.mechs[name].weight_class == character.weight_class]
    return _again(character, build.put("mech", design=dice.pick(machines))) if machines else character
