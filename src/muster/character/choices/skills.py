"""Slots, levels, a school's +1 and a second package."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from math import inf
from typing import NamedTuple

from muster.character.choices.option import Choices, Option, OptionFix
from muster.character.engine.evaluate import evaluate
from muster.character.engine.skills import SOURCES, Source, open_levels, slots_of
from muster.character.model.build import Build
from muster.character.model.problems import Problem
from muster.character.solver.skill_costs import SkillCosts, skill_costs_of
from muster.rules.schema.terms import Boost, SecondPackage


class SkillSlot(NamedTuple):
    source: Source
    level: int
    skill: str | None
    """The skill that has it now."""


@dataclass(eq=False)
class SlotOption(Option):
    slot: SkillSlot
    skill: str | None
    """None empties the slot."""


@dataclass(eq=False)
class LevelOption(Option):
    skill: str
    level: int
    """The level reached. Buying it costs as many points."""


@dataclass(eq=False)
class BoostOption(Option):
    skill: str | None


class SkillChoices(Choices):
    """Makes options one at a time, since there are too many to make them all on every key press."""

    STEP = "skills"

    @cached_property
    def _costs(self) -> SkillCosts:
        return skill_costs_of(self.so_far)

    def all(self) -> Iterator[Option]:
        for slot in dict.fromkeys(self.slots()):
            yield from (self.fill(slot, skill) for skill in self.takers(slot))
            if slot.skill:
                yield self.fill(slot, None)
        for skill in self.skills:
            yield self.raising(skill)
            if skill in self.build.skills.bought:
                yield self.lowering(skill)
        if self.has_boost:
            yield from (self.boost(skill) for skill in (None, *self.skills))
        if second := self.second_package():
            yield second

    @cached_property
    def skills(self) -> list[str]:
        """Every skill on offer or held, in alphabetical order."""
        character = self.so_far
        named = [skill for table in (*SOURCES, "bought") for skill in getattr(self.build.skills, table)]
        listed = character.curriculum.skills if character.curriculum else ()
        return sorted({*self.rules.skills.offered, *character.levels, *listed, *named})

    def slots(self) -> list[SkillSlot]:
        """Every slot, filled or not, the highest first; skills left over from another course come with theirs."""
        offered, found = slots_of(self.so_far), []
        for source in SOURCES:
            filled: dict[str, int] = getattr(self.build.skills, source)
            slots = [SkillSlot(source, level, skill) for skill, level in filled.items()]
            if source in offered:
                slots += [SkillSlot(source, level, None) for level in open_levels(offered[source].levels, filled)]
            found += sorted(slots, key=lambda slot: -slot.level)
        return found

    def takes_any_skill(self, slot: SkillSlot) -> bool:
        offered = slots_of(self.so_far).get(slot.source)
        return offered is not None and offered.skills is None

    def takers(self, slot: SkillSlot) -> list[str]:
        offered = slots_of(self.so_far).get(slot.source)
        if offered is None:
            return []
        return self.skills if offered.skills is None else list(offered.skills)

    def fill(self, slot: SkillSlot, skill: str | None) -> SlotOption:
        make = partial(self._seat, slot, skill)
        outcome = self._outcome(make) if skill else self._always_open(make)
        return SlotOption(skill or "Leave empty", skill == slot.skill, outcome, slot, skill)

    def _seat(self, slot: SkillSlot, skill: str | None) -> Build:
        """Put a skill in a slot.

        If the skill has another slot, the two swap. Levels bought that a slot now covers are refunded.
        """
        tables: dict[str, dict[str, int]] = {source: dict(getattr(self.build.skills, source)) for source in SOURCES}
        if slot.skill:
            del tables[slot.source][slot.skill]
        if skill:
            for table in tables.values():
                if skill in table:
                    vacated = table.pop(skill)
                    if slot.skill:
                        table[slot.skill] = vacated
            tables[slot.source][skill] = slot.level
        start = {name: level for table in tables.values() for name, level in table.items()}
        bought = {
            name: level
            for name, level in self.build.skills.bought.items()
            if level > start.get(name, 0) and name not in tables["bonus"]
        }
        return self.build.put("skills", **tables, bought=bought)

    def _fix(self, changed: Build, problem: Problem) -> OptionFix | None:
        fix = self._refit(changed, problem)
        if fix is None and changed.skills.bought and changed.skills.bought == self.build.skills.bought:
            return self._refit(changed.put("skills", bought={}), problem, "sell back the levels bought")
        return fix

    def _next_level(self, skill: str) -> int:
        return self.so_far.bought_levels.get(skill, 0) + 1

    def is_raisable(self, skill: str) -> bool:
        """The same answer as `raising` gives, without working out the reason."""
        if not self.rules.skills.allows(skill):
            return False
        return self._costs.at_least(skill, self._next_level(skill)).affordable() is not None

    def raising(self, skill: str) -> LevelOption:
        level = self._next_level(skill)

        def make() -> Build:
            return self.build.put("skills", bought=self.build.skills.bought | {skill: level})

        outcome = self._outcome(make, lambda: None if self.is_raisable(skill) else self._obstacle(make()))
        return LevelOption(f"{skill} {level}", False, outcome, skill, level)

    def lowering(self, skill: str) -> LevelOption:
        if skill not in self.build.skills.bought:
            outcome = self._refused(lambda: self.build, "Only levels bought with points can be sold back.")
            return LevelOption(skill, False, outcome, skill, self.so_far.level(skill))
        level = self.build.skills.bought[skill] - 1

        def make() -> Build:
            bought = self.build.skills.bought | {skill: level}
            if level <= self.so_far.starting_levels.get(skill, 0):
                del bought[skill]
            return self.build.put("skills", bought=bought)

        return LevelOption(f"{skill} {level}", False, self._always_open(make), skill, level)

    @property
    def has_boost(self) -> bool:
        return bool(self.so_far.terms_of(Boost) or self.build.skills.boost)

    def boost(self, skill: str | None) -> BoostOption:
        make = partial(self.build.put, "skills", boost=skill)
        outcome = self._outcome(make) if skill else self._always_open(make)
        return BoostOption(skill or "Unused", self.build.skills.boost == skill, outcome, skill)

    def second_package(self) -> Option | None:
        """Buys it, or gives it back."""
        if not self.so_far.terms_of(SecondPackage):
            return None
        if self.build.skills.second_package:
            without = partial(self.build.put, "skills", second_package={})
            return Option("Second package", True, self._always_open(without))
        return Option("Second package", False, self._outcome(self._begin_second_package))

    def _begin_second_package(self) -> Build:
        """A package shows in the build by its skills, so one goes in: whichever leaves the rest cheapest."""
        character, rules = self.so_far, self.rules
        _, term = character.terms_of(SecondPackage)[0]
        slot = SkillSlot("second_package", max(rules.packages[term.package].slots), None)
        free = [skill for skill in term.skills if skill not in character.starting_levels and rules.skills.allows(skill)]

        def cost(build: Build) -> float:
            plan = skill_costs_of(evaluate(character.build.replace(skills=build.skills), rules)).cheapest()
            return plan.cost if plan else inf

        return min((self._seat(slot, skill) for skill in free), key=cost, default=self.build)
