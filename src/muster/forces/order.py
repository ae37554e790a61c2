"""An order of battle: a force with its pilots looked up, and all that follows from who they are."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from muster.character.figures import battle_value
from muster.character.model.character import Character
from muster.forces import grading, units
from muster.forces.force import Force, Lance, Place
from muster.rules.book import Rules
from muster.rules.describe import describe_total, ordinal
from muster.rules.factions import Faction
from muster.rules.schema import DEFAULT_FACTION, Experience, WeightClass


class Seniority(NamedTuple):
    """Sorts with the senior last. No rank, or one that the faction lacks, counts as the lowest."""

    is_officer: bool
    step: int


def seniority(pilot: Character) -> Seniority:
    ranks = pilot.faction.ranks
    if pilot.rank in ranks.officers:
        return Seniority(True, ranks.officers.index(pilot.rank))
    return Seniority(False, ranks.enlisted.index(pilot.rank) if pilot.rank in ranks.enlisted else 0)


def active(pilots: Iterable[Character]) -> list[Character]:
    return [pilot for pilot in pilots if pilot.status == "active"]


def tonnage(pilots: Iterable[Character]) -> int:
    mechs = (pilot.rules.mechs.get(pilot.mech or "") for pilot in active(pilots))
    return sum(mech.tons for mech in mechs if mech)


def describe_tonnage(pilots: Sequence[Character]) -> str:
    """Their total, with a plus sign if it leaves out a machine that the rules lack."""
    is_partial = any(pilot.mech and pilot.rules.machine(pilot.mech) is None for pilot in active(pilots))
    return describe_total(tonnage(pilots), is_partial=is_partial)


def total_battle_value(pilots: Iterable[Character]) -> int:
    return sum(battle_value(pilot) or 0 for pilot in active(pilots))


def unvalued(pilots: Iterable[Character]) -> list[Character]:
    """The active pilots whose machine has no known Battle Value."""
    return [pilot for pilot in active(pilots) if pilot.mech and battle_value(pilot) is None]


def describe_battle_value(pilots: Sequence[Character]) -> str:
    """Their total, with a plus sign if it leaves out a machine of unknown value."""
    return describe_total(total_battle_value(pilots), is_partial=bool(unvalued(pilots)))


@dataclass(frozen=True)
class OrderOfBattle:
    """A seat whose pilot is not in `pilots` is vacant. The dead, captured and retired keep their seats."""

    force: Force
    pilots: Mapping[str, Character]
    rules: Rules
    remarks: list[str] = field(default_factory=list)
    """What to tell whoever just rolled or formed it."""

    def at(self, place: Place) -> Character | None:
        return self.pilots.get(self.force.seat(place).pilot)

    def in_lance(self, lance: Lance) -> list[Character]:
        return [self.pilots[seat.pilot] for seat in lance.seats if seat.pilot in self.pilots]

    def everyone(self) -> list[Character]:
        return [pilot for lance in self.force.lances for pilot in self.in_lance(lance)]

    def ready(self) -> list[Character]:
        return active(self.everyone())

    @property
    def strength(self) -> int:
        """The units that it fields. A technician or a dispossessed pilot is none, unless the whole force is on foot."""
        return sum(1 for pilot in self.ready() if pilot.mech) or len(self.ready())

    def fielded(self) -> "OrderOfBattle":
        """Without the dead, captured and retired, unless that would leave nobody."""
        gone = {key for key, pilot in self.pilots.items() if pilot.status != "active"}
        if not gone or not self.ready():
            return self
        lances = [
            lance.but(seats=seats)
            for lance in self.force.lances
            if (seats := tuple(seat for seat in lance.seats if seat.pilot not in gone))
        ]
        pilots = {key: pilot for key, pilot in self.pilots.items() if key not in gone}
        return replace(self, force=self.force.but(lances=tuple(lances)), pilots=pilots)

    @cached_property
    def faction(self) -> Faction:
        return self.rules.faction(self.force.faction)

    @property
    def size(self) -> str:
        return units.size_of(len(self.force.lances), self.faction)

    @cached_property
    def experience(self) -> Experience:
        return grading.experience_of(self.ready(), self.force.experience, self.rules)

    @property
    def battle_value(self) -> int:
        return total_battle_value(self.everyone())

    @property
    def short(self) -> int:
        """How many pilots it lacks."""
        return sum(map(self.missing_from, self.force.lances))

    def missing_from(self, lance: Lance) -> int:
        return max(0, self.faction.lance_size - len(active(self.in_lance(lance))))

    def weight_of(self, lance: Lance) -> WeightClass | None:
        return grading.lance_weight_of(active(self.in_lance(lance)), lance.weight_class, self.rules)

    @cached_property
    def commander(self) -> Character | None:
        return self._leader_of(self.force.lances)

    def commander_of(self, lance: Lance) -> Character | None:
        return self._leader_of([lance])

    def command_at(self, place: Place) -> str | None:
        """The largest unit that this pilot commands."""
        pilot, lance = self.at(place), self.force.lances[place.lance]
        if pilot is None or pilot is not self.commander_of(lance):
            return None
        if pilot is self.commander:
            return self.size
        echelons = self._echelons
        battalion = [each for each in self.force.lances if each.battalion == lance.battalion]
        if lance.battalion and pilot is self._leader_of(battalion):
            return echelons.battalion
        if lance.company and pilot is self._leader_of(each for each in battalion if each.company == lance.company):
            return echelons.company
        return echelons.lance

    def _leader_of(self, lances: Iterable[Lance]) -> Character | None:
        """The chosen commander if there, or else the senior pilot: of equals, the first."""
        ready = [pilot for lance in lances for pilot in active(self.in_lance(lance))]
        return max(ready, key=lambda pilot: (pilot.build.id == self.force.led_by, seniority(pilot)), default=None)

    @cached_property
    def _echelons(self) -> units.Echelons:
        """A force from another program may have companies that it is too small to fill."""
        own = units.echelons_of(len(self.force.lances), self.faction)
        full = units.echelons_of(max(self.faction.units.values()), self.faction)
        return units.Echelons(own.lance, own.company or full.company, own.battalion or full.battalion)

    def units_above(self, lance: Lance) -> list[str]:
        """Its battalion and company by name, where the force has more than one."""
        lances, echelons = self.force.lances, self._echelons
        names = []
        if lance.battalion and any(each.battalion != lance.battalion for each in lances):
            names.append(f"{ordinal(lance.battalion)} {units.titled(echelons.battalion or 'battalion')}")
        if lance.company and (names or any(each.company != lance.company for each in lances)):
            names.append(f"{ordinal(lance.company)} {units.titled(echelons.company or 'company')}")
        return names

    def title_of(self, lance: Lance) -> str:
        return ", ".join([*self.units_above(lance), lance.name])

    def facts(self) -> str:
        force, faction = self.force, self.faction
        facts = [force.regiment or (faction.name if force.faction != DEFAULT_FACTION else ""), self.experience]
        if faction.is_rated:
            facts.append(f"equipment rating {force.equipment_rating}")
        if tonnage(pilots := self.everyone()):
            facts += [f"{describe_tonnage(pilots)} tons", f"BV {describe_battle_value(pilots)}"]
        if force.seed:
            facts.append(f"seed {force.seed}")
        return " · ".join(filter(None, facts))
