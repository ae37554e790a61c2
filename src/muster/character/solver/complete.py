"""`complete`: a legal, sensible character that keeps every choice made. It is "finish for me", and every NPC."""

from collections.abc import Iterator

from muster.character.choices import rolls
from muster.character.evaluation.evaluate import evaluate
from muster.character.evaluation.service import posting_flaws
from muster.character.model.build import Build, Purchase
from muster.character.model.character import Character, Problem, Step
from muster.character.model.wishes import Wishes
from muster.character.solver.enrolment import enrol
from muster.character.solver.feasibility import firm_problems, obliged
from muster.character.solver.skill_picks import fill_slots, liking_for, spend_points, use_boost
from muster.dice import Dice
from muster.errors import MusterError
from muster.rules.book import Rules
from muster.rules.terms import Discount, Tour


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
    character = _again(character, _join_regiment(character, wishes, dice))
    character = _spend_advantage_points(character, wishes, dice, build.advantages)
    character = _assign_machine(character, wishes, dice)

    for problem in character.problems:
        if problem.code != "name.missing":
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
            raise TurnedAway(Problem("entrance.rejected", "school", "", "The entrance roll failed."), build)
        if character.admission != "rejected":
            return obliged(build, rules)


def likely_regiments(rules: Rules, school: str | None) -> dict[str, float]:
    """Weights for a graduate's posting. A regiment that is only a school's tour is no place to stay."""
    tours = {term.regiment for each in rules.schools.values() for term in each.terms if isinstance(term, Tour)}
    open_to_all = (name for name in rules.offered("regiment") if name not in tours)
    return {name: 6.0 if school in rules.regiments[name].recruits_from else 1.0 for name in open_to_all}


def _join_regiment(character: Character, wishes: Wishes, dice: Dice) -> Build:
    """Not once the 'Mech is rolled, since a regiment would change the column and so the 'Mech."""
    build, rules = character.build, character.rules
    if build.service.regiment or build.service.rating or build.mech.dice or wishes.no_regiment:
        return build
    school = character.course.school_id if character.course else None
    for name in dice.shuffled(likely_regiments(rules, school)):
        if not any(posting_flaws(character, build.service.but(regiment=name))):
            return build.put("service", regiment=name)
    return build


def _spend_advantage_points(character: Character, wishes: Wishes, dice: Dice, kept: tuple[Purchase, ...]) -> Character:
    def may_have_more() -> bool:
        saved = any(
            held.cost < (held.level if held.rule.levels else held.rule.cost)
            for held in character.advantages
            if not held.granted_by
        )
        return character.unspent("advantages") > 0 or (bool(character.having(Discount)) and not saved)

    rules, rolled = character.rules, bool(character.build.mech.dice)
    weights = {
        name: rules.advantages[name].appeal for name in rules.offered("advantage") if rules.advantages[name].appeal
    }
    order = dice.shuffled(weights) if may_have_more() else []
    for name in sorted(order, key=lambda name: name not in wishes.advantages):
        may_raise = name in wishes.advantages and all(purchase.name != name for purchase in kept)
        for purchases in _ways_to_buy(character, name, may_raise, dice):
            tried = evaluate(character.build.but(advantages=purchases), rules)
            if not firm_problems(tried) and not (rolled and tried.mech != character.mech):
                character = tried
                break
        if not may_have_more():
            break
    return character


def _ways_to_buy(character: Character, name: str, may_raise: bool, dice: Dice) -> Iterator[tuple[Purchase, ...]]:
    rule, owned, left = character.rules.advantages[name], character.build.advantages, character.unspent("advantages")
    discounts = [term for _, term in character.having(Discount) if name in (term.advantages or [name])]
    if character.has(name):
        if may_raise and rule.edge:
            others = tuple(purchase for purchase in owned if purchase.name != name)
            yield from ((*others, Purchase(name=name, points=points)) for points in range(rule.levels or 0, 1, -1))
        return
    if (1 if rule.levels else rule.cost) > left + sum(term.points for term in discounts):
        return
    details = [""]
    if rule.detail == "skill":
        details = sorted(character.levels, key=lambda skill: -character.level(skill))[:4]
    elif rule.detail == "subject":
        details = [*(term.subject for term in discounts if term.subject), *rule.subjects, "an old friend"]
    points = dice.between(1, max(1, min(left, rule.levels))) if rule.levels else None
    yield from ((*owned, Purchase(name=name, points=points, detail=detail)) for detail in details)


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
