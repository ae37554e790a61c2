"""The regiment with its switches, and the machine."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial

from muster.character.choices.option import Choices, Option
from muster.character.engine.issue import issue_for
from muster.character.engine.service import MECH_PILOTING, is_trained_for
from muster.character.model.build import Build, Service
from muster.character.model.character import Character
from muster.character.model.problems import Problem
from muster.rules.book import Rules
from muster.rules.schema.base import CHARACTERISTICS, RATINGS, MachineKind, Rating
from muster.rules.schema.creation import Regiment
from muster.rules.schema.terms import Drill, OtherColumn, sphere_of
from muster.text import ordinal

_UNIT_NUMBERS = (1, 2, 3)


@dataclass(eq=False)
class RegimentOption(Option):
    regiment: str | None


def regiments_open_to(build: Build, rules: Rules) -> list[str]:
    return [name for name in rules.regiments_of(build.faction) if rules.regiments.allows(name)]


def best_drill(character: Character) -> tuple[str, ...]:
    """The character's highest skill under each characteristic."""
    skills = sorted({*character.levels, *character.rules.skills.offered}, key=lambda s: (-character.level(s), s))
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
            return self.build.replace(service=Service(regiment=name, rating=service.rating)).put("mech", column=None)

        if service.pledged and not selected:
            outcome = self._refused(make, f"The pledge to the {service.regiment} fixes the regiment.")
        elif name is None or self._bears_on_creation(name):
            outcome = self._outcome(make)
        else:
            outcome = self._outcome(make, lambda: self._obstacle_without_regiment)
        return RegimentOption(name or "No regiment", selected, outcome, name)

    def _bears_on_creation(self, name: str) -> bool:
        """Whether a regiment changes anything at creation. Most do not, and so share one verdict."""
        regiment = self.rules.regiments.get(name)
        if regiment is None or regiment.disabled or name == self.build.service.regiment or regiment.starting:
            return True
        return any(sphere_of(term) == "creation" for term in regiment.terms)

    @cached_property
    def _obstacle_without_regiment(self) -> Problem | None:
        return self._obstacle(self.build.replace(service=Service(rating=self.build.service.rating)))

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


@dataclass(eq=False)
class ColumnOption(Option):
    column: Rating | None
    """None for the character's own."""


@dataclass(eq=False)
class DesignOption(Option):
    design: str | None


class MechChoices(Choices):
    STEP = "mech"
    REPLACES = True

    def all(self) -> Iterator[Option]:
        yield from self.columns()
        yield from self.designs()

    def columns(self) -> list[ColumnOption]:
        """The columns of the 'Mech table that may be read. Empty unless the posting has a second one."""
        build, found = self.build, []
        others = [term.column for _, term in self.character.terms_of(OtherColumn)]
        if not (others or build.mech.column):
            return []
        for column in (None, *others):
            outcome = self._outcome(partial(build.put, "mech", column=column))
            label = f"Column {column or self.character.equipment_rating}"
            found.append(ColumnOption(label, build.mech.column == column, outcome, column))
        return found

    def designs(self) -> list[DesignOption]:
        return [self.design(name) for name in (None, *self._machines())]

    def _machines(self) -> list[str]:
        rules, character = self.rules, self.character
        if character.mech_by == "table":
            return []
        others = [name for kind in self.kinds() if kind != "mech" for name in self._faction_designs(kind)]
        return [name for name in dict.fromkeys([*others, *self._faction_mechs()]) if not rules.machines[name].disabled]

    def kinds(self) -> list[MachineKind]:
        """The kinds of machine that the character may name freely and is trained for, that of their MOS first."""
        character = self.character
        specialties = [character.mos, *self.rules.mos.values()] if character.mech_by == "free" else []
        kinds = (mos.machine for mos in specialties if mos and mos.machine and is_trained_for(character, mos.machine))
        return list(dict.fromkeys(kinds))

    def _faction_designs(self, kind: MachineKind) -> list[str]:
        """Its own, and those on its table that are not one of those under another name."""
        machines, own = self.rules.machines, self.rules.own_designs(self.build.faction, kind)
        issued = issue_for(self.character, self.rules.mos_for(kind))
        return own + [name for name in issued if not any(machines[name].is_same_design(machines[each]) for each in own)]

    def odds(self) -> Mapping[str, float]:
        """What the unit would issue, if the machine is neither a 'Mech nor from the Field Manual's table."""
        kind = next(iter(self.kinds()), None)
        return {} if kind == "mech" else issue_for(self.character, self.rules.mos_for(kind))

    def _faction_mechs(self) -> list[str]:
        rules, character = self.rules, self.character
        if character.weight_class is None:
            return []
        if character.faction.has_assignment_table:
            return [
                name
                for name in rules.machines.home_designs
                if rules.machines[name].weight_class == character.weight_class
            ]
        return list(rules.mech_odds(self.build.faction, character.weight_class, character.equipment_rating))

    def design(self, name: str | None) -> DesignOption:
        """The option of taking a machine by name.

        Any name will do for one whose machine does not come from the table.
        """
        character = self.character
        make = partial(self.build.put, "mech", design=name)
        will_pilot = character.curriculum is not None and MECH_PILOTING in character.curriculum.skills
        is_unsettled = any(problem.pending and problem.step == "skills" for problem in character.problems)
        if name and character.mech_by == "free" and will_pilot and is_unsettled:
            outcome = self._refused(make, "Settle the skills first: a 'Mech pilot's machine comes from the table.")
        else:
            outcome = self._outcome(make)
        label = name or ("No machine" if character.mech_by == "free" else "By the table")
        return DesignOption(label, self.build.mech.design == name, outcome, name)
