"""Slots, levels, An Ting's +1 and Dieron's second package."""

from collections.abc import Iterator
from functools import cached_property, partial

from muster.character.choices.option import Judge, Option, always_open
from muster.character.evaluation.evaluate import evaluate
from muster.character.evaluation.skills import SOURCES, Source, open_levels, slots_of
from muster.character.model.build import Build
from muster.character.model.character import Character, Problem
from muster.character.solver.skill_costs import SkillCosts, skill_costs_of
from muster.rules.terms import Boost, SecondPackage

SlotKey = tuple[Source, int, str | None]
"""A slot's source and level, and the skill that has it now."""


def slots_in_order(character: Character) -> list[SlotKey]:
    """Every slot, filled or not, the highest first; skills left over from another course come with theirs."""
    rules, found = slots_of(character), []
    for source in SOURCES:
        filled: dict[str, int] = getattr(character.build.skills, source)
        empty = open_levels(rules[source].levels, filled) if source in rules else []
        keys: list[SlotKey] = [(source, level, skill) for skill, level in filled.items()]
        found += sorted([*keys, *((source, level, None) for level in empty)], key=lambda key: -key[1])
    return found


def skills_on_offer(character: Character) -> list[str]:
    skills = character.build.skills
    named = [skill for table in (*SOURCES, "bought") for skill in getattr(skills, table)]
    listed = character.curriculum.skills if character.curriculum else ()
    return sorted({*character.rules.offered("skill"), *character.levels, *listed, *named})


class SkillChoices:
    """Makes options one at a time, since there are too many to make them all on every key press."""

    def __init__(self, judge: Judge) -> None:
        self.judge, self.build = judge, judge.build

    @cached_property
    def _costs(self) -> SkillCosts:
        return skill_costs_of(self.judge.so_far)

    def all(self) -> Iterator[Option]:
        character = self.judge.so_far
        skills = skills_on_offer(character)
        for slot in dict.fromkeys(slots_in_order(character)):
            yield from (self.slot(slot, skill) for skill in self.takers(slot))
            yield from [self.slot(slot, None)] if slot[2] else []
        for skill in skills:
            yield self.raising(skill)
            yield from [self.lowering(skill)] if skill in self.build.skills.bought else []
        if character.having(Boost) or self.build.skills.boost:
            yield from (self.boost(skill) for skill in (None, *skills))
        if character.having(SecondPackage):
            yield self.second_package()

    def takers(self, slot: SlotKey) -> list[str]:
        rule = slots_of(self.judge.so_far).get(slot[0])
        return [] if rule is None else skills_on_offer(self.judge.so_far) if rule.skills is None else list(rule.skills)

    def slot(self, slot: SlotKey, skill: str | None) -> Option:
        make, label = partial(self._seat, slot, skill), skill or "Leave empty"
        judged_by = None if skill else always_open
        return self.judge.offer("slot", (*slot, skill), label, make, selected=skill == slot[2], judged_by=judged_by)

    def _seat(self, slot: SlotKey, skill: str | None) -> Build:
        """If the skill has another slot, the two swap. Levels bought that a slot now covers are refunded."""
        source, _, holder = slot
        skills = self.build.skills
        tables: dict[str, dict[str, int]] = {each: dict(getattr(skills, each)) for each in SOURCES}
        theirs = next(((each, tables[each][skill]) for each in SOURCES if skill and skill in tables[each]), None)
        for table in tables.values():
            table.pop(skill or "", None)
        tables[source].pop(holder or "", None)
        if holder and theirs and holder != skill:
            tables[theirs[0]][holder] = theirs[1]
        if skill:
            tables[source][skill] = slot[1]
        start = {name: level for table in tables.values() for name, level in table.items()}
        bought = {
            name: n for name, n in skills.bought.items() if n > start.get(name, 0) and name not in tables["bonus"]
        }
        return self.build.put("skills", **tables, bought=bought)

    def raising(self, skill: str) -> Option:
        level = self.judge.so_far.bought_levels.get(skill, 0) + 1

        def make() -> Build:
            return self.build.put("skills", bought=self.build.skills.bought | {skill: level})

        def obstacle() -> Problem | None:
            if self.judge.rules.allows("skill", skill) and self._costs.at_least(skill, level).affordable():
                return None
            return self.judge.obstacle(make())

        return self.judge.offer("raise", skill, f"{skill} {level}", make, judged_by=obstacle)

    def is_raisable(self, skill: str) -> bool:
        """The same answer as `raising` gives, without working out the reason."""
        level = self.judge.so_far.bought_levels.get(skill, 0) + 1
        return self._costs.at_least(skill, level).affordable() is not None

    def lowering(self, skill: str) -> Option:
        level = self.build.skills.bought.get(skill, 0) - 1

        def make() -> Build:
            bought = self.build.skills.bought | {skill: level}
            if level <= self.judge.so_far.starting_levels.get(skill, 0):
                del bought[skill]
            return self.build.put("skills", bought=bought)

        return self.judge.offer("lower", skill, f"{skill} {level}", make, judged_by=always_open)

    def boost(self, skill: str | None) -> Option:
        make, selected = partial(self.build.put, "skills", boost=skill), self.build.skills.boost == skill
        judged_by = None if skill else always_open
        return self.judge.offer("boost", skill, skill or "Unused", make, selected=selected, judged_by=judged_by)

    def second_package(self) -> Option:
        taken = bool(self.build.skills.second_package)

        def make() -> Build:
            if taken:
                return self.build.put("skills", second_package={})
            return self._begin_second_package()

        judged_by = always_open if taken else None
        return self.judge.offer("second-package", None, "Second package", make, selected=taken, judged_by=judged_by)

    def _begin_second_package(self) -> Build:
        """A package shows in the build by its skills, so one goes in: whichever leaves the rest cheapest."""
        character, rules = self.judge.so_far, self.judge.rules
        _, term = character.having(SecondPackage)[0]
        level = max(rules.packages[term.package].slots)
        free = [
            skill for skill in term.skills if skill not in character.starting_levels and rules.allows("skill", skill)
        ]
        starts = [self._seat(("second_package", level, None), skill) for skill in free]

        def cost(build: Build) -> float:
            plan = skill_costs_of(evaluate(character.build.but(skills=build.skills), rules)).cheapest()
            return plan.cost if plan else float("inf")

        return min(starts, key=cost, default=self.build)


def skill_options(judge: Judge) -> Iterator[Option]:
    return SkillChoices(judge).all()
