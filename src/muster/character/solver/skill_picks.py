"""Sensible skills: who takes which slot, and what the points left over buy."""

from collections.abc import Mapping

from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.wishes import Wishes
from muster.character.solver.skill_costs import SkillCosts, Slot, skill_costs_of, with_plan
from muster.dice import Dice
from muster.rules.terms import Boost, Increment

Liking = dict[str, float]
_WORLDLY = ("Perception", "Streetwise", "Small Arms", "Negotiation", "Scrounge", "Medtech")

# How much a skill is wanted. Points go where this is highest for the next level's cost.
_ANY_SKILL = 0.2
_TAUGHT = 2.0
_PASTIME = 2.2
"""Just above what the school teaches, so that it gets one level."""
_RAISED_BY_THE_SCHOOL = 1.9
"""Just below the rest of what it teaches: a high slot would waste an increment that has a cap."""
_FIRST_FAVOURED, _NEXT_FAVOURED = 4.0, 0.25
_FIRST_WISHED, _NEXT_WISHED = 7.5, 0.5
_PILOTING, _GUNNERY = 11.0, 13.0
"""Three times a favoured skill, since nearly every roll at the table is one of these."""
_MASTERED = 1000.0
_WHIM = 0.4
_NEXT_LEVEL = 1.6
"""Above the true 1: a new skill is cheap, but a character with one level in everything is good at nothing."""


def liking_for(character: Character, wishes: Wishes, dice: Dice) -> Liking:
    """How much this character would want each skill, the most wanted first."""
    rules, mos = character.rules, character.mos
    if mos is None and character.weight_class and not (wishes.skills or character.build.mech.design):
        mos = rules.mos["battlemech-pilot"]  # No school, but a 'Mech to drive.
    general = [skill for skill in rules.offered("skill") if "/" not in skill]
    liking = dict.fromkeys(general, _ANY_SKILL) | dict.fromkeys(
        character.curriculum.skills if character.curriculum else (), _TAUGHT
    )
    if general:
        liking |= dict.fromkeys([dice.pick(general), dice.pick(general)], _PASTIME)
    liking |= {
        skill: _FIRST_FAVOURED - _NEXT_FAVOURED * place
        for place, skill in enumerate(mos.favours[:8] if mos else _WORLDLY)
    }
    liking = {skill: dice.vary(weight, _WHIM) for skill, weight in liking.items()}
    liking |= {
        skill: max(_FIRST_FAVOURED, _FIRST_WISHED - _NEXT_WISHED * place) for place, skill in enumerate(wishes.skills)
    }
    if mos:
        liking |= {mos.gunnery: _GUNNERY, mos.piloting: _PILOTING}
    if wishes.master:
        liking[wishes.master] = _MASTERED
    for _, increment in character.having(Increment):
        if increment.cap:
            liking[increment.skill] = _RAISED_BY_THE_SCHOOL
    return {skill: liking[skill] for skill in sorted(liking, key=lambda s: -liking[s]) if rules.allows("skill", skill)}


def fill_slots(character: Character, wishes: Wishes, liking: Liking) -> Build:
    """Give out every open slot and buy what is required, leaving the other points alone.

    A level that is already bought stays as it is, unless a slot or a requirement must lift it.
    """
    costs = skill_costs_of(character, wishes.targets)
    if (unchanged := costs.keeping(character.build.skills.bought)).affordable():
        costs = unchanged
    slots = _by_liking(costs, liking)
    if costs.given(slots).open or not costs.given(slots).affordable():
        cheapest = costs.cheapest()
        if cheapest is None:
            return character.build
        slots = cheapest.slots | _by_liking(costs.given(cheapest.slots), liking)
    plan = costs.given(slots).cheapest()
    return with_plan(character.build, slots, plan.bought) if plan else character.build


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
        takers = sorted(
            free[: len(levels)], key=lambda s: (bool(costs.elective_cap) and s not in required, keenness(s))
        )
        for level in levels:
            taker = next((skill for skill in takers if skill not in slots and costs.cap(skill) >= level), None)
            if taker:
                slots[taker] = Slot(source, level)
    return slots


def spend_points(character: Character, wishes: Wishes, liking: Liking, kept: Mapping[str, int]) -> Build:
    """Buy whichever level gives most for its cost, until no point is left. Levels in `kept` stay as they are."""
    costs = skill_costs_of(character, wishes.targets)
    plan = costs.affordable()
    points = costs.points
    if plan is None or points is None:
        return character.build
    wanted = [skill for skill in liking if skill not in kept]
    levels = {**costs.start, **plan.bought}
    while wanted and plan.cost < points:
        left = points - plan.cost
        wanted = [skill for skill in wanted if levels.get(skill, 0) < min(left, costs.cap(skill))]
        skill = max(wanted, key=lambda s: liking[s] / (levels.get(s, 0) + _NEXT_LEVEL), default="")
        raised = costs.at_least(skill, levels.get(skill, 0) + 1)
        if skill and (better := raised.affordable()):
            costs, plan, levels = raised, better, {**costs.start, **better.bought}
        elif skill:
            wanted.remove(skill)
    return with_plan(character.build, {}, plan.bought)


def use_boost(character: Character, wishes: Wishes, liking: Liking, kept: Mapping[str, int]) -> Build:
    build = character.build
    if build.skills.boost is not None:
        return build
    for _, boost in character.having(Boost):
        cap = min(boost.cap, character.attributes["lrn"])
        for skill in liking:
            if character.level(skill) < cap and skill not in wishes.targets and skill not in kept:
                return build.put("skills", boost=skill)
    return build
