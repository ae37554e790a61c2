"""Priorities, race and attributes. They are judged alone, but for any rejection on record."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from muster.character.choices.option import OVERSPENT, Choices, Option, OptionFix, Outcome
from muster.character.model.build import Attributes, Build, Wishes
from muster.character.model.problems import Code, Problem
from muster.character.solver.attribute_search import describe_refit
from muster.character.solver.enrolment import enrol
from muster.character.solver.feasibility import firm_problems, obliged, up_to
from muster.dice import Dice
from muster.rules.book import Rules
from muster.rules.schema.base import ATTRIBUTES, COLUMNS, DEFAULT_RACE, Attribute, Column


class EarlyChoices(Choices):
    def _obstacle(self, changed: Build) -> Problem | None:
        rules = self.rules
        alone = up_to(changed.put("training", applications=()), rules, "attributes")
        if self.STEP == "priorities":
            alone = alone.replace(attributes=Attributes())
        if problems := firm_problems(obliged(alone, rules), self._tolerated):
            return problems[0]
        if rejected := self._rejections_only(changed):
            enrolled = enrol(rejected.replace(attributes=alone.attributes, advantages=()), rules, Wishes(), Dice(0))
            if isinstance(enrolled, Problem):
                return self._closed("After the rejection on record, no school would be open.")
        return None

    def _rejections_only(self, build: Build) -> Build | None:
        """The build with just the applications that failed, which bind what follows; None if there are none."""
        applications = build.training.applications
        failed = applications if self.character.admission == "rejected" else applications[:-1]
        if not failed:
            return None
        # Ones all round, so that a rejection stands whatever the attributes become.
        last = failed[-1].replace(dice=(1,) * self.rules.saving_throw.size)
        return up_to(build, self.rules, "school").put("training", applications=(*failed[:-1], last), cadre_tour=False)

    def _with_priority(self, build: Build, column: Column, level: int) -> Build:
        """The build with one priority changed. Changing a priority swaps two, unless priorities are flexible."""
        changes: dict[str, int | None] = {column: level}
        holders = [other for other in COLUMNS if other != column and getattr(build.priorities, other) == level]
        if holders and not self.rules.options.flexible_priorities:
            changes[holders[0]] = getattr(build.priorities, column)
        return build.put("priorities", **changes)


PRIORITY_LEVELS = range(5)
_LEAST_MISSED_FIRST: tuple[Column, ...] = ("race", "advantages", "mech", "skills", "attributes")


@dataclass(eq=False)
class PriorityOption(Option):
    column: Column
    level: int


@dataclass(eq=False)
class RaceOption(Option):
    race: str


class PriorityChoices(EarlyChoices):
    STEP = "priorities"

    def all(self) -> Iterator[Option]:
        yield from (self.priority(column, level) for column in COLUMNS for level in PRIORITY_LEVELS)
        yield from self.races()

    def priority(self, column: Column, level: int) -> PriorityOption:
        make = partial(self._with_priority, self.build, column, level)
        if self._any_order_will_do:
            outcome = self._always_open(make)
        else:
            outcome = self._judged(make(), OptionFix("become Human", make().replace(race=DEFAULT_RACE)))
        selected = getattr(self.build.priorities, column) == level
        return PriorityOption(f"{column} {level}", selected, outcome, column, level)

    @cached_property
    def _any_order_will_do(self) -> bool:
        """For most characters no swap can be closed, so the grid needs no judging."""
        race, levels = self.rules.races.get(self.build.race), {level for _, level in self.build.priorities}
        was_rejected = self.character.admission == "rejected" or len(self.build.training.applications) > 1
        is_ranked = levels == set(PRIORITY_LEVELS) and not self.rules.options.flexible_priorities
        return is_ranked and race is not None and not race.priority and not was_rejected

    def races(self) -> list[RaceOption]:
        found = []
        races = self.character.faction.races
        for name in self.rules.races.offered:
            if races and name not in (*races, self.build.race):
                continue
            changed, needed = self.build.replace(race=name), self.rules.races[name].priority
            fix = OptionFix(f"raise Race to priority {needed}", self._with_priority(changed, "race", needed))
            found.append(RaceOption(name, self.build.race == name, self._judged(changed, fix), name))
        return found

    def _judged(self, changed: Build, race_fix: OptionFix) -> Outcome:
        def fixed(problem: Problem) -> OptionFix | None:
            if problem.code == Code.PRIORITIES_OVERSPENT:
                return self._within_total(changed)
            if problem.code == Code.RACE_PRIORITY and not self._obstacle(race_fix.build):
                return race_fix
            return None

        return self._outcome(lambda: changed, lambda: self._obstacle(changed) or self._race_left_out(changed), fixed)

    def _within_total(self, changed: Build) -> OptionFix | None:
        """The fix that takes the excess from another priority, when priorities are flexible."""
        spent = sum(getattr(changed.priorities, column) or 0 for column in COLUMNS)
        excess = spent - self.rules.priorities.flexible_total
        for column in _LEAST_MISSED_FIRST:
            level = getattr(changed.priorities, column) or 0
            if level >= excess and level == getattr(self.build.priorities, column):
                fixed = changed.put("priorities", **{column: level - excess})
                if not self._obstacle(fixed):
                    return OptionFix(describe_refit(changed, fixed), fixed)
        return None

    def _race_left_out(self, build: Build) -> Problem | None:
        """A race needs its priority kept free, even while Race has none."""
        race = self.rules.races.get(build.race)
        if race is None or not race.priority or build.priorities.race is not None:
            return None
        for level in PRIORITY_LEVELS[race.priority :]:
            if not self._obstacle(build.put("priorities", race=level)):
                return None
        cause = f"{build.race} needs Race priority {race.priority}."
        return Problem(Code.RACE_PRIORITY, "priorities", build.race, cause)


# A pilot's two targets rest on REF and ITN, so those give way only when they are this far above the rest.
_PHYSICAL_LEAD = 2.5


@dataclass(eq=False)
class AttributeOption(Option):
    attribute: Attribute
    value: int


def trimmed(build: Build, rules: Rules, sparing: Attribute | None = None) -> Build | None:
    """The build with a point less in the attribute that will miss it least."""
    bought = {name: getattr(build.attributes, name) or 0 for name in reversed(ATTRIBUTES) if name != sparing}

    def plenty(name: Attribute) -> float:
        return bought[name] - (_PHYSICAL_LEAD if name in rules.characteristics.physical else 0)

    richest = max(bought, key=plenty)
    return build.put("attributes", **{richest: bought[richest] - 1}) if bought[richest] else None


class AttributeChoices(EarlyChoices):
    STEP = "attributes"

    def all(self) -> Iterator[Option]:
        return (self.score(name, value) for name in ATTRIBUTES for value in self.span(name))

    def span(self, name: Attribute) -> range:
        """What may be bought. A human may pass the race's highest by one, with an advantage."""
        race = self.rules.races.get(self.build.race) or self.rules.races[DEFAULT_RACE]
        change = race.changes.get(name, 0)
        highest = race.highest[name] if race.clan else race.highest[name] + 1
        return range(max(0, 1 - change), highest - change + 1)

    def score(self, name: Attribute, value: int) -> AttributeOption:
        present = getattr(self.build.attributes, name)

        def make() -> Build:
            return self.build.put("attributes", **{name: value})

        def obstacle() -> Problem | None:
            problem = self._obstacle(make())
            is_lowering = value < (present or 0)
            return None if problem and problem.code in OVERSPENT.values() and is_lowering else problem

        outcome = self._outcome(make, obstacle, lambda problem: self._take_from_others(make(), name, problem))
        return AttributeOption(f"{name.upper()} {value}", present == value, outcome, name, value)

    def _take_from_others(self, changed: Build, name: Attribute, problem: Problem) -> OptionFix | None:
        fixed = changed
        while problem.code == Code.ATTRIBUTES_OVERSPENT and (less := trimmed(fixed, self.rules, name)):
            fixed, remaining = less, self._obstacle(less)
            if remaining is None:
                return OptionFix(describe_refit(changed, fixed), fixed)
            problem = remaining
        if problem.code != Code.ADVANTAGES_OVERSPENT:
            return None
        # Above the race's highest it takes an advantage too.
        for level in PRIORITY_LEVELS[(changed.priorities.advantages or 0) + 1 :]:
            raised = self._with_priority(fixed, "advantages", level)
            if not self._obstacle(raised):
                return OptionFix(describe_refit(changed, raised), raised)
        return None
