"""Priorities and race."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from muster.character.choices.before_school import EarlyChoices
from muster.character.choices.option import Mend, Option, Outcome
from muster.character.model.build import Build
from muster.character.model.problems import Code, Problem
from muster.character.solver.attribute_search import describe_refit
from muster.rules.schema import COLUMNS, Column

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
            outcome = self._judged(make(), Mend("become Human", make().but(race="Human")))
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
        for name in self.rules.offered("race"):
            if races and name not in (*races, self.build.race):
                continue
            changed, needed = self.build.but(race=name), self.rules.races[name].priority
            mend = Mend(f"raise Race to priority {needed}", self._with_priority(changed, "race", needed))
            found.append(RaceOption(name, self.build.race == name, self._judged(changed, mend), name))
        return found

    def _judged(self, changed: Build, race_mend: Mend) -> Outcome:
        def mended(problem: Problem) -> Mend | None:
            if problem.code == Code.PRIORITIES_OVERSPENT:
                return self._within_total(changed)
            if problem.code == Code.RACE_PRIORITY and not self._obstacle(race_mend.build):
                return race_mend
            return None

        return self._outcome(lambda: changed, lambda: self._obstacle(changed) or self._race_left_out(changed), mended)

    def _within_total(self, changed: Build) -> Mend | None:
        """With flexible priorities, takes the excess from one of the others."""
        spent = sum(getattr(changed.priorities, column) or 0 for column in COLUMNS)
        excess = spent - self.rules.priorities.flexible_total
        for column in _LEAST_MISSED_FIRST:
            level = getattr(changed.priorities, column) or 0
            if level >= excess and level == getattr(self.build.priorities, column):
                mended = changed.put("priorities", **{column: level - excess})
                if not self._obstacle(mended):
                    return Mend(describe_refit(changed, mended), mended)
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
