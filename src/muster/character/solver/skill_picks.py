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


def liking_for(character: Character, wishes: Wishes, dice: Dice) -> Liking:
    """How much this character would want each skill, the most wanted first."""
    rules, mos = character.rules, character.mos
    if mos is None and character.weight_class and not (wishes.skills or character.build.mech.design):
        mos = rules.mos["battlemech-pilot"]  # No school, but a 'Mech to drive.
    general = [skill for skill in rules.offered("skill") if "/" not in skill]
    liking = dict.fromkeys(general, 0.2) | dict.fromkeys(
        character.curriculum.skills if character.curriculum else (), 2.0
    )
    for pastime in (dice.pick(general), dice.pick(general)) if general else ():
        liking[pastime] = 2.2
    liking |= {skill: 4.0 - 0.25 * place for place, skill in enumerate(mos.favours[:8] if mos else _WORLDLY)}
    liking = {skill: dice.vary(weight, 0.4) for skill, weight in liking.items()}
    liking |= {skill: max(4.0, 7.5 - 0.5 * place) for place, skill in enumerate(wishes.skills)}
    if mos:
        liking |= {mos.gunnery: 13.0, mos.piloting: 11.0}
    if wishes.master:
        liking[wishes.master] = 1000.0
    for _, increment in character.having(Increment):
        if increment.cap:  # A high slot would waste the increment.
            liking[increment.skill] = 1.9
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
        levels = [level for each, level in costs.open if each == source]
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
        # A new skill is cheap, but a character with one level in everything is good at nothing.
        skill = max(wanted, key=lambda s: liking[s] / (levels.get(s, 0) + 1.6), default="")
        raised = costs.at_least(skill, levels.get(skill, 0) + 1)
        if skill and (better := raised.affordable()):
            costs, plan, levels = raised, better, {**costs.start, **better.bought}
        elif skill:
            wanted.remove(skill)
    return with_plan(character.build, {}, plan.bought)


def use_boost(character: Character, wishes: Wishes, liking: Liking, kept: Mapping[str, int]) -> Build:
    build = character.build
    for _, boost in character.having(Boost) if build.skills.boost is None else ():
        cap = min(boost.cap, character.attributes["lrn"])
        for skill in liking:
            if character.level(skill) < cap and skill not in wishes.targets and skill not in kept:
                return build.put("skills", boost=skill)
    return build
