"""The column that the 'Mech roll is read in, and a machine that is chosen."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from muster.character.choices.option import Choices, Option
from muster.character.evaluation.service import MECH_PILOTING
from muster.rules.mech_tables import mech_odds
from muster.rules.schema import Rating
from muster.rules.terms import OtherColumn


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
        """None at all unless the posting has a second column."""
        build, found = self.build, []
        others = [term.column for _, term in self.character.having(OtherColumn)]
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
        mechs = [name for name in self._faction_mechs() if rules.allows("'Mech", name)]
        if character.mech_by == "choice":
            return mechs
        crafts = []
        if character.level("Piloting/Battlesuit"):
            crafts += [name for name in rules.suits_of(self.build.faction) if not rules.suits[name].disabled]
        if character.level("Piloting/Spacecraft") and character.faction.dcms:
            crafts += [name for name, ship in rules.ships.items() if not ship.disabled]
        return crafts + mechs

    def _faction_mechs(self) -> list[str]:
        rules, character = self.rules, self.character
        if character.weight_class is None:
            return []
        if character.faction.dcms:
            return [name for name in rules.mechs.dcms if rules.mechs[name].weight_class == character.weight_class]
        return list(mech_odds(rules, self.build.faction, character.weight_class, character.equipment_rating))

    def design(self, name: str | None) -> DesignOption:
        """Any name will do for one whose machine does not come from the table."""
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
