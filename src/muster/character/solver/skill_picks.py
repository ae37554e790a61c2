"""Sensible skills: who takes which slot, and what the points left over buy."""

from collections.abc import Mapping
from functools import lru_cache

from muster.character.engine.figures import known_for
from muster.character.model.build import Build, Wishes
from muster.character.model.character import Character
from muster.character.solver.skill_costs import Plan, SkillCosts, Slot, level_for, skill_costs_of, with_plan
from muster.character.solver.tastes import hoped_targets, pastimes_for, specialty_of, tastes
from muster.dice import Dice
from muster.rules.book import Rules
from muster.rules.schema.terms import Boost, Increment

Liking = dict[str, float]

# How much a skill is wanted. Points go where this is highest for the next level's cost.
_ANY_SKILL = 0.2
_AT_HAND = 1.0
"""The rest of a trade, for the last point or two."""
_TAUGHT = 2.0
_PASTIME = 3.0
"""Above what the school teaches, so that a spare point buys one level. It has no whim, or it would take a high slot."""
_RAISED_BY_THE_SCHOOL = 1.9
"""Just below the rest of what it teaches: a high slot would waste an increment that has a cap."""
_FIRST_FAVOURED, _NEXT_FAVOURED = 4.0, 0.25
_SIDELINE = 4.0
_FIRST_WISHED, _NEXT_WISHED = 7.5, 0.5
_KNOWN_FOR = 9.0
"""What a school is known for comes before what a regiment is."""
_PILOTING, _GUNNERY = 11.0, 13.0
"""Three times a favoured skill, since nearly every roll at the table is one of these."""
_CHIEF_OF_A_TRADE, _OF_A_TRADE = 13.0, 7.0
_MOST_FAVOURED, _MOST_SIDELINES = 8, 4
_MASTERED = 1000.0
_WHIM = 0.6
"""Wide enough for classmates to choose different electives."""
_NEXT_LEVEL = 1.6
"""Above the true 1: a new skill is cheap, but a character with one level in everything is good at nothing."""


def liking_for(character: Character, wishes: Wishes, dice: Dice) -> Liking:
    """How much this character would want each skill, the most wanted first."""
    rules, mos, role = character.rules, specialty_of(character, wishes), character.role
    liking = {skill: dice.vary(weight, _WHIM) for skill, weight in _interests(character, wishes, dice).items()}
    if pastimes := pastimes_for(character):
        liking.setdefault(dice.pick(pastimes), _PASTIME)
    liking |= {skill: max(_FIRST_FAVOURED, _FIRST_WISHED - _NEXT_WISHED * n) for n, skill in enumerate(wishes.skills)}
    liking |= {skill: _KNOWN_FOR - _NEXT_WISHED * n for n, skill in enumerate(known_for(character))}
    if role:
        liking |= dict.fromkeys(role.skills, _OF_A_TRADE) | {role.skills[0]: _CHIEF_OF_A_TRADE}
    if mos:
        liking |= {mos.gunnery: _GUNNERY, mos.piloting: _PILOTING}
    if wishes.master:
        liking[wishes.master] = _MASTERED
    for _, increment in character.terms_of(Increment):
        if increment.cap:
            liking[increment.skill] = _RAISED_BY_THE_SCHOOL
    keenest_first = sorted(liking, key=liking.__getitem__, reverse=True)
    allowed = {skill: liking[skill] for skill in keenest_first if rules.skills.allows(skill)}
    return allowed | {skill: _ANY_SKILL for skill in _general_skills(rules) if skill not in allowed}


def _interests(character: Character, wishes: Wishes, dice: Dice) -> Liking:
    """What the character's life has put in the way."""
    mos, role = specialty_of(character, wishes), character.role
    liking = dict.fromkeys(character.curriculum.skills if character.curriculum else (), _TAUGHT)
    if role:
        sidelines = dice.shuffled(dict.fromkeys(role.sidelines, 1.0))
        liking |= dict.fromkeys([*sidelines, *picked_up(character)], _AT_HAND)
        return liking | dict.fromkeys(sidelines[:_MOST_SIDELINES], _SIDELINE)
    favoured = (mos.favours if mos else tastes().worldly)[:_MOST_FAVOURED]
    liking |= {skill: _FIRST_FAVOURED - _NEXT_FAVOURED * n for n, skill in enumerate(favoured)}
    return liking | picked_up(character)


def picked_up(character: Character) -> Liking:
    """What the character's school and regiment are known for, the first most of all."""
    school = character.course.school if character.course else None
    regiment = character.rules.regiments.get(character.posting.regiment or "")
    liking = dict.fromkeys(school.favours if school else (), _PASTIME)
    if regiment and regiment.favours:
        liking |= dict.fromkeys(regiment.favours, _PASTIME) | {regiment.favours[0]: _FIRST_WISHED}
    return liking


@lru_cache(maxsize=16)
def _general_skills(rules: Rules) -> list[str]:
    """Skills to fill a slot with, when house rules leave nothing else."""
    return [skill for skill in rules.skills.offered if "/" not in skill]


def fill_slots(character: Character, wishes: Wishes, liking: Liking) -> Build:
    """Give out every open slot and buy what is required, leaving the other points alone.

    A level that is already bought stays as it is, unless a slot or a requirement must lift it.
    """
    costs = skill_costs_of(character, wishes.targets)
    slots = _slots_for(costs, character.build.skills.bought, liking)
    plan = costs.given(slots).cheapest()
    return with_plan(character.build, slots, plan.bought) if plan else character.build


def choose_skills(character: Character, wishes: Wishes, liking: Liking, kept: Mapping[str, int]) -> Build:
    """Fill the slots, then spend every point that is left. No point goes on a skill in `kept` unless it must."""
    costs = skill_costs_of(character, wishes.targets)
    for skill, target in hoped_targets(character, wishes).items():
        if skill not in kept and (hoped := costs.at_least(skill, level_for(character, skill, target))).affordable():
            costs = hoped
    slots = _slots_for(costs, character.build.skills.bought, liking)
    highest = {skill: costs.cap(skill) for skill in liking if skill not in kept}
    if wishes.best_target is not None:
        for skill, cap in highest.items():
            highest[skill] = min(cap, max(1, level_for(character, skill, wishes.best_target)))
    plan = _spend_points(_with_basics(costs.given(slots), character), liking, highest)
    return with_plan(character.build, slots, plan.bought) if plan else character.build


def _with_basics(costs: SkillCosts, character: Character) -> SkillCosts:
    role = character.role
    if role is None:
        return costs
    for skill in role.basics:
        if character.rules.skills.allows(skill) and (trained := costs.at_least(skill, 1)).affordable():
            costs = trained
    return costs


def _slots_for(costs: SkillCosts, bought: Mapping[str, int], liking: Liking) -> dict[str, Slot]:
    """Give skills their slots: by liking if that can be afforded, or else the cheapest way."""
    if bought and (unchanged := costs.keeping(bought)).affordable():
        costs = unchanged
    slots = _by_liking(costs, liking)
    liked = costs.given(slots)
    if not liked.open and liked.affordable():
        return slots
    cheapest = costs.cheapest()
    return cheapest.slots | _by_liking(costs.given(cheapest.slots), liking) if cheapest else {}


def _by_liking(costs: SkillCosts, liking: Liking) -> dict[str, Slot]:
    def keenness(skill: str) -> tuple[int, float]:
        return -max(1, costs.floors.get(skill, 0)), -liking.get(skill, 0)

    slots: dict[str, Slot] = {}
    required = [min(group, key=keenness) for group in costs.required if costs.start.keys().isdisjoint(group)]
    for source, rule in costs.sources.items():
        levels = [slot.level for slot in costs.open if slot.source == source]
        others = sorted(rule.skills, key=keenness) if rule.skills is not None else list(liking)
        free = [
            skill
            for skill in dict.fromkeys([*sorted(required, key=keenness), *others])
            if skill not in costs.start and skill not in slots and (rule.skills is None or skill in rule.skills)
        ]
        if source != "package":
            free = [skill for skill in free if costs.floors.get(skill, 0) <= 1]
        takers = sorted(free[: len(levels)], key=keenness)
        if costs.elective_cap:  # The high slots go to required skills, which no cap holds back.
            takers.sort(key=lambda skill: skill not in required)
        for level in levels:
            taker = next((skill for skill in takers if skill not in slots and costs.cap(skill) >= level), None)
            if taker:
                slots[taker] = Slot(source, level)
    return slots


def _spend_points(costs: SkillCosts, liking: Liking, highest: dict[str, int]) -> Plan | None:
    """Buy whichever level gives most for its cost, up to the `highest` of each skill, until no point is left."""
    plan, points = costs.cheapest(), costs.points
    if plan is None or points is None:
        return plan
    levels = {**costs.start, **plan.bought}
    while plan.cost < points:
        left = points - plan.cost
        highest = {skill: cap for skill, cap in highest.items() if levels.get(skill, 0) < min(left, cap)}
        if not highest:
            break
        skill = max(highest, key=lambda skill: liking[skill] / (levels.get(skill, 0) + _NEXT_LEVEL))
        raised = costs.at_least(skill, levels.get(skill, 0) + 1)
        if better := raised.affordable():
            costs, plan, levels = raised, better, {**costs.start, **better.bought}
        else:
            del highest[skill]
    return plan


def use_boost(character: Character, wishes: Wishes, liking: Liking, kept: Mapping[str, int]) -> Build:
    build = character.build
    if build.skills.boost is not None:
        return build
    for _, boost in character.terms_of(Boost):
        cap = min(boost.cap, character.attributes["lrn"])
        for skill in liking:
            if character.level(skill) < cap and skill not in wishes.targets and skill not in kept:
                return build.put("skills", boost=skill)
    return build
