"""The regiment and its switches."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from muster.character.choices.option import Choices, Option
from muster.character.model.build import Build, Service
from muster.character.model.character import Character
from muster.character.model.problems import Problem
from muster.rules.book import Rules
from muster.rules.describe import ordinal
from muster.rules.models import Regiment
from muster.rules.schema import CHARACTERISTICS, RATINGS
from muster.rules.terms import Drill, sphere_of

_UNIT_NUMBERS = (1, 2, 3)


@dataclass(eq=False)
class RegimentOption(Option):
    regiment: str | None


def regiments_open_to(build: Build, rules: Rules) -> list[str]:
    return [name for name in rules.regiments_of(build.faction) if rules.allows("regiment", name)]


def best_drill(character: Character) -> tuple[str, ...]:
    """The character's highest skill under each characteristic."""
    skills = sorted({*character.levels, *character.rules.offered("skill")}, key=lambda s: (-character.level(s), s))
    return tuple(
        next(skill for skill in skills if character.characteristic_of(skill) == name) for name in CHARACTERISTICS
    )


class RegimentChoices(Choices):
    """A switch that this regiment lacks has no options."""

    STEP = "regiment"
    REPLACES = True

    def all(self) -> Iterator[Option]:
        for group in (self.regiments, self.ratings, self.battalions, self.companies, self.mentoring, self.drills):
            yield from group()

    @property
    def _regiment(self) -> Regiment | None:
        return self.rules.regiments.get(self.build.service.regiment or "")

    def regiments(self) -> list[RegimentOption]:
        return [self.joining(name) for name in (None, *regiments_open_to(self.build, self.rules))]

    def joining(self, name: str | None) -> RegimentOption:
        service = self.build.service
        selected = name == service.regiment

        def make() -> Build:
            if selected:
                return self.build
            return self.build.but(service=Service(regiment=name, rating=service.rating)).put("mech", column=None)

        if service.pledged and not selected:
            outcome = self._refused(make, f"The pledge to the {service.regiment} fixes the regiment.")
        elif name is None or self._bears_on_creation(name):
            outcome = self._outcome(make)
        else:
            outcome = self._outcome(make, lambda: self._obstacle_without_regiment)
        return RegimentOption(name or "No regiment", selected, outcome, name)

    def _bears_on_creation(self, name: str) -> bool:
        """Most regiments do not, and so share one verdict."""
        regiment = self.rules.regiments.get(name)
        if regiment is None or regiment.disabled or name == self.build.service.regiment or regiment.starting:
            return True
        return any(sphere_of(term) == "creation" for term in regiment.terms)

    @cached_property
    def _obstacle_without_regiment(self) -> Problem | None:
        return self._obstacle(self.build.but(service=Service(rating=self.build.service.rating)))

    def ratings(self) -> list[Option]:
        """The gamemaster's, in place of the regiment's."""
        return [self._switch("rating", rating, rating or "By the rules") for rating in (None, *RATINGS)]

    def battalions(self) -> list[Option]:
        return self._units("battalion")

    def companies(self) -> list[Option]:
        return self._units("company")

    def _units(self, key: str) -> list[Option]:
        if self._regiment is None:
            return []
        return [self._switch(key, None, "Any"), *(self._switch(key, n, ordinal(n)) for n in _UNIT_NUMBERS)]

    def mentoring(self) -> list[Option]:
        if self._regiment and any(term.mentor for term in self._regiment.terms):
            return [self._switch("mentored", False, "No"), self._switch("mentored", True, "Yes")]
        return []

    def drills(self) -> list[Option]:
        if self._regiment is None or Drill not in self._regiment.kinds:
            return []
        chosen = self.build.service.drill
        return [
            self.drill(()),
            self.drill(chosen if len(chosen) == len(CHARACTERISTICS) else best_drill(self.character)),
        ]

    def drill(self, skills: tuple[str, ...]) -> Option:
        return self._switch("drill", skills, ", ".join(skills) or "None")

    def _switch(self, key: str, value: object, label: str) -> Option:
        make = partial(self.build.put, "service", **{key: value})
        return Option(label, getattr(self.build.service, key) == value, self._always_open(make))
