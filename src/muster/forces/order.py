"""An order of battle: a force with its pilots looked up, and all that follows from who they are."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from muster.character.engine.figures import battle_value, officer_grade, pilot_skills
from muster.character.model.character import Character
from muster.forces.force import Echelons, Force, Lance, Seat, SeatIndex, common_arm, echelons_of, size_of
from muster.forces.squads import in_squads, is_trooper, squad_size
from muster.rules.book import Rules
from muster.rules.machines.model import UnknownMachine
from muster.rules.schema.base import EXPERIENCES, WEIGHT_CLASSES, Arm, Experience, MachineKind, WeightClass
from muster.rules.schema.factions import Faction, Formation
from muster.text import capitalised, ordinal


class Total(NamedTuple):
    """A sum over machines. Its plus sign says that one of them is not known, and is left out."""

    amount: int
    is_partial: bool = False

    def __str__(self) -> str:
        return f"{self.amount:,}{'+' if self.is_partial else ''}"


def seniority(pilot: Character) -> tuple[int, int]:
    """A sort key by rank. No rank, or one that the faction lacks, counts as the lowest enlisted one."""
    ranks = pilot.faction.ranks
    return officer_grade(pilot), ranks.enlisted.index(pilot.rank) if pilot.rank in ranks.enlisted else 0


def active(pilots: Iterable[Character]) -> list[Character]:
    return [pilot for pilot in pilots if pilot.status == "active"]


def unvalued(pilots: Iterable[Character]) -> list[Character]:
    """The active pilots whose machine has no known Battle Value."""
    return [pilot for pilot in active(pilots) if pilot.mech and battle_value(pilot) is None]


def total_tons(pilots: Sequence[Character]) -> Total:
    machines = [pilot.machine for pilot in active(pilots) if pilot.machine]
    return Total(sum(each.tons for each in machines), any(isinstance(each, UnknownMachine) for each in machines))


def total_battle_value(pilots: Sequence[Character]) -> Total:
    return Total(sum(battle_value(pilot) or 0 for pilot in active(pilots)), bool(unvalued(pilots)))


@dataclass(frozen=True)
class OrderOfBattle:
    """A seat whose pilot is not in `pilots` is vacant. The dead, captured and retired keep their seats."""

    force: Force
    pilots: Mapping[str, Character]
    rules: Rules
    remarks: list[str] = field(default_factory=list)
    """What to tell whoever just rolled or formed it."""
    with_the_fallen: Force | None = None
    """The whole force, if this is the result of `fielded`."""

    @classmethod
    def of(cls, force: Force, people: Mapping[str, Character], rules: Rules) -> "OrderOfBattle":
        """A force with those of these people who have seats in it."""
        return cls(force, {key: people[key] for key in force.pilot_ids() if key in people}, rules)

    def at(self, place: SeatIndex) -> Character | None:
        return self.pilots.get(self.force.seat(place).pilot)

    def in_lance(self, lance: Lance) -> list[Character]:
        return [self.pilots[seat.pilot] for seat in lance.seats if seat.pilot in self.pilots]

    def everyone(self) -> list[Character]:
        return [pilot for lance in self.force.lances for pilot in self.in_lance(lance)]

    def ready(self) -> list[Character]:
        return active(self.everyone())

    def in_the_field(self) -> list[Character]:
        """Those who fight. A technician or a dispossessed pilot does not, unless the whole force is on foot."""
        return [pilot for pilot in self.ready() if pilot.mech] or self.ready()

    @property
    def strength(self) -> int:
        """The units that it fields."""
        return len(self.in_units(self.in_the_field()))

    @cached_property
    def squads(self) -> dict[str, list[Character]]:
        """For each active trooper's id, the named troopers of their squad, its leader first.

        Those with the same suit fill one squad after another, unless their seat stands for a whole squad.
        """
        seated = ((self.pilots.get(seat.pilot), seat) for lance in self.force.lances for seat in lance.seats)
        troopers = [(pilot, seat) for pilot, seat in seated if pilot and pilot.status == "active" and is_trooper(pilot)]
        if not troopers:
            return {}
        pooled = [(pilot, seat.squad) for pilot, seat in troopers if seat.arm != "suit"]
        squads = in_squads(sorted(pooled, key=lambda each: each[1] is None))
        squads += [[pilot] for pilot, seat in troopers if seat.arm == "suit"]
        standing = {pilot.build.id: number for number, pilot in enumerate(self.succession(self.force.lances))}
        for squad in squads:
            squad.sort(key=lambda pilot: standing[pilot.build.id])
        return {pilot.build.id: squad for squad in squads for pilot in squad}

    def place_of(self, pilot: Character) -> SeatIndex:
        return next(place for place in self.force.places() if self.at(place) is pilot)

    def in_units(self, pilots: Iterable[Character]) -> list[Character]:
        """These pilots, without the troopers for whom a squad's leader stands."""
        return [pilot for pilot in pilots if self.squads.get(pilot.build.id, [pilot])[0] is pilot]

    def open_squads(self) -> list[list[Character]]:
        """The squads of stored troopers that have unnamed squadmates."""
        pooled = {seat.pilot for lance in self.force.lances for seat in lance.seats if seat.arm != "suit"}
        led = (squad for key, squad in self.squads.items() if key == squad[0].build.id and key in pooled)
        return [squad for squad in led if len(squad) < squad_size(squad[0])]

    def fielded(self) -> "OrderOfBattle":
        """The force without its dead, captured and retired, unless that would leave nobody."""
        gone = {key for key, pilot in self.pilots.items() if pilot.status != "active"}
        if not gone or not self.ready():
            return self
        pilots = {key: pilot for key, pilot in self.pilots.items() if key not in gone}
        return replace(self, force=self.force.without_seats_of(gone), pilots=pilots, with_the_fallen=self.force)

    @cached_property
    def faction(self) -> Faction:
        return self.rules.faction(self.force.faction)

    @property
    def size(self) -> str:
        return size_of(len(self.force.lances), self.formation)

    def is_of_size(self, size: str) -> bool:
        return self.formation.sizes.get(size, size) == self.size

    def arm_of(self, lance: Lance) -> Arm:
        return common_arm(map(self._kind_in, lance.seats))

    def _kind_in(self, seat: Seat) -> MachineKind | None:
        pilot = self.pilots.get(seat.pilot)
        if pilot and pilot.machine and pilot.machine.kind:
            return pilot.machine.kind
        return seat.arm or ("mech" if seat.weight_class else None)

    @cached_property
    def formation(self) -> Formation:
        return self.rules.formation(self.force.faction, common_arm(map(self.arm_of, self.force.lances)))

    def lance_size(self, arm: Arm) -> int:
        return self.rules.formation(self.force.faction, arm).lance_size

    @cached_property
    def experience(self) -> Experience:
        return experience_of(self.ready(), self.force.experience, self.rules)

    @property
    def battle_value(self) -> int:
        return total_battle_value(self.in_units(self.everyone())).amount

    @property
    def short(self) -> int:
        """How many pilots it lacks."""
        unnamed = sum(squad_size(squad[0]) - len(squad) for squad in self.open_squads())
        return sum(map(self.missing_from, self.force.lances)) + unnamed

    def missing_from(self, lance: Lance) -> int:
        """How many units a lance lacks. Stored troopers by themselves are a squad, and want no other squads."""
        arm = self.arm_of(lance)
        if lance.strength:
            return max(0, lance.strength - len(self.in_units(active(self.in_lance(lance)))))
        is_only_a_squad = arm == "suit" and not any(seat.arm for seat in lance.seats)
        return int(not active(self.in_lance(lance))) if is_only_a_squad else self.room_in(lance, arm)

    def room_in(self, lance: Lance, arm: Arm) -> int:
        return max(0, self.lance_size(arm) - len(self.in_units(active(self.in_lance(lance)))))

    def weight_of(self, lance: Lance) -> WeightClass | None:
        """The lance's weight class as it stands. Its seats are all that have had a 'Mech, up to a full lance."""
        whole = next(
            (each for each in (self.with_the_fallen or self.force).lances if lance.seats[0] in each.seats), lance
        )
        ready = active(self.in_lance(lance))
        mounted = {pilot.build.id for pilot in ready if pilot.machine and pilot.machine.weight_class}
        seats = sum(bool(seat.weight_class) or seat.pilot in mounted for seat in whole.seats)
        return lance_weight(ready, self.rules, min(seats, self.lance_size(self.arm_of(lance))))

    def usual_weight_in(self, lance: Lance) -> WeightClass | None:
        """The class that it would be if it were filled with more of the same, for rolling its like."""
        ready = active(self.in_lance(lance))
        return lance_weight(ready, self.rules) if ready else lance.weight_class

    @cached_property
    def commander(self) -> Character | None:
        return self._leader_of(self.force.lances)

    def commander_of(self, lance: Lance) -> Character | None:
        return self._leader_of([lance])

    def command_at(self, place: SeatIndex) -> str | None:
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
        return size_of(1, self.rules.formation(self.force.faction, self.arm_of(lance)))

    def succession(self, lances: Iterable[Lance]) -> list[Character]:
        """List these lances' active pilots: first those chosen to lead, then by seniority, and of equals the first."""
        ready = [(pilot, lance) for lance in lances for pilot in active(self.in_lance(lance))]

        def standing(seated: tuple[Character, Lance]) -> tuple[bool, bool, tuple[int, int]]:
            pilot, lance = seated
            return pilot.build.id == self.force.led_by, pilot.build.id == lance.led_by, seniority(pilot)

        return [pilot for pilot, _ in sorted(ready, key=standing, reverse=True)]

    def _leader_of(self, lances: Iterable[Lance]) -> Character | None:
        return next(iter(self.succession(lances)), None)

    @cached_property
    def _echelons(self) -> Echelons:
        """The sizes of unit in this force.

        A force from another program may have companies that it is too small to fill.
        """
        own = echelons_of(len(self.force.lances), self.formation)
        full = echelons_of(max(self.formation.units.values()), self.formation)
        return Echelons(own.lance, own.company or full.company, own.battalion or full.battalion)

    def units_above(self, lance: Lance) -> list[str]:
        """The names of a lance's battalion and company, where they have their own or the force has several."""
        lances, echelons = self.force.lances, self._echelons
        names = []
        if lance.battalion_name:
            names.append(lance.battalion_name)
        elif lance.battalion and any(each.battalion != lance.battalion for each in lances):
            names.append(f"{ordinal(lance.battalion)} {capitalised(echelons.battalion or 'battalion')}")
        if lance.company_name:
            names.append(lance.company_name)
        elif lance.company and (names or any(each.company != lance.company for each in lances)):
            names.append(f"{ordinal(lance.company)} {capitalised(echelons.company or 'company')}")
        return names

    def title_of(self, lance: Lance) -> str:
        return ", ".join([*self.units_above(lance), lance.name])


_FACES = range(1, 7)


def experience_of(pilots: Sequence[Character], rolled: Experience | None, rules: Rules) -> Experience:
    """The level on the Random Skills Table whose average is nearest theirs.

    A level that was `rolled` stands while it could have given every one of them, since the levels overlap.
    """
    table = rules.tables.skills
    skills = [(each.gunnery, each.piloting) for each in map(pilot_skills, pilots)]
    known = [(gunnery, piloting) for gunnery, piloting in skills if gunnery is not None and piloting is not None]
    if not known:
        return rolled or "Regular"
    if rolled and all(pilot.build.kind == "npc" for pilot in pilots):
        gunneries, pilotings = table.gunnery[rolled], table.piloting[rolled]
        if all(gunnery in gunneries and piloting in pilotings for gunnery, piloting in known):
            return rolled

    def usual(level: Experience) -> float:
        return fmean(table.gunnery[level][face] + table.piloting[level][face] for face in _FACES)

    theirs = fmean(map(sum, known))
    return min(EXPERIENCES, key=lambda level: abs(usual(level) - theirs))


def lance_weight(pilots: Sequence[Character], rules: Rules, seats: int = 0) -> WeightClass | None:
    """The class of the Lance Composition Table that has these 'Mechs, or else the one whose total is nearest.

    Their total is shared among the lance's `seats`, so a loss never makes it heavier, nor an extra 'Mech lighter.
    By default there is a seat for each 'Mech.
    """
    classes = [pilot.machine.weight_class for pilot in pilots if pilot.machine and pilot.machine.weight_class]
    if not classes:
        return None
    compositions = rules.tables.lance_composition.results
    seats = seats or len(classes)
    if len(classes) == seats:
        for weight_class, rows in compositions.items():
            # A Star's fifth 'Mech is of the Star's own class.
            if any(sorted(classes) == sorted([*row, *[weight_class] * (seats - len(row))]) for row in rows):
                return weight_class

    def points(machines: Iterable[WeightClass]) -> int:
        return sum(WEIGHT_CLASSES.index(each) + 1 for each in machines)

    def usual(weight_class: WeightClass) -> float:
        return fmean(points(row) / len(row) for row in compositions[weight_class])

    return min(WEIGHT_CLASSES, key=lambda weight_class: abs(usual(weight_class) - points(classes) / seats))
