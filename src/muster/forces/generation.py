"""Rolls a force by the Field Manual's Unit Generation: first its lances on the tables, then a person for each seat."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from muster.character.model.character import Character
from muster.character.solver.tastes import MECHWARRIOR, experience_in
from muster.dice import Dice
from muster.errors import MusterError
from muster.forces.force import (
    LANCES,
    MOST_LANCES,
    Force,
    Seat,
    SeatIndex,
    arrange,
    leaders_rank,
    nearest_size,
    size_of,
)
from muster.forces.npc import Recruiter, id_from, roll_targets
from muster.forces.order import OrderOfBattle
from muster.forces.requests import ForceRequest, NpcRequest
from muster.progress import Progress, no_progress
from muster.rules.book import Rules
from muster.rules.schema.base import RATINGS, WEIGHT_CLASSES, Experience, Rating, WeightClass
from muster.rules.schema.terms import CommanderNote, OtherColumn
from muster.text import capitalised

_COMPANIES_IN_A_BATTALION = LANCES["battalion"] // LANCES["company"]


class RolledSeat(NamedTuple):
    """A seat as the tables rolled it, before anyone is found to fill it."""

    weight_class: WeightClass
    gunnery: int
    piloting: int
    design: str | None = None


class RolledLance(NamedTuple):
    weight_class: WeightClass
    seats: list[RolledSeat]


class LanceRoller:
    """Rolls lances for one request. Making one settles the force's equipment rating and experience."""

    def __init__(self, request: ForceRequest, rules: Rules, dice: Dice) -> None:
        self.request, self.rules, self.dice = request, rules, dice
        self.faction = rules.faction(request.faction)
        self._check()
        regiment = rules.regiments.get(request.regiment or "")
        self.rating: Rating = request.rating or (regiment.rating if regiment else dice.pick(RATINGS))
        self.experience: Experience = request.experience or experience_in(
            request.regiment, dice.on_table(rules.tables.experience.results, 2), rules
        )

    def _check(self) -> None:
        request, name = self.request, self.faction.label
        if self.faction.disabled:
            raise MusterError(f"The house rules ban {name}.", "Choose another.")
        if request.regiment and not self.rules.regiments.allows(request.regiment):
            raise MusterError(f"The house rules ban the {request.regiment}.", "Choose another regiment.")
        if request.regiment and request.regiment not in self.rules.regiments_of(request.faction):
            raise MusterError(f"The {request.regiment} do not serve {name}.", "Leave out the regiment.")
        if request.elementals and not (self.faction.clan and self.rules.race_bred_for(request.faction, "suit")):
            raise MusterError("Only the Clans have Elementals.", "Choose a Clan as the faction.")

    def lances(self, pilots: int) -> list[RolledLance]:
        """Roll full lances, and a short one of those who are left over."""
        full = self.faction.lance_size
        count = ceil(pilots / full)
        if count > MOST_LANCES:
            raise MusterError(f"A force has at most {MOST_LANCES} lances.", "Ask for a smaller one.")
        named = self.request.weight_class
        weights = [named] * count if named else roll_lance_weights(count, self.rules, self.dice)
        return [self.lance(weight, min(full, pilots - index * full)) for index, weight in enumerate(weights)]

    def lance(self, weight_class: WeightClass, pilots: int) -> RolledLance:
        machines = list(self.dice.on_table(self.rules.tables.lance_composition.results[weight_class]))
        machines += [weight_class] * (pilots - len(machines))  # The table has four; a Star's fifth is of its own class.
        while len(machines) > pilots:
            machines.remove(self.dice.pick(machines))
        seats = [self._roll_seat(machine) for machine in machines]
        # The most skilled pilot commands, and of equals the one in the heaviest 'Mech.
        seats.sort(key=lambda each: (each.gunnery + each.piloting, -WEIGHT_CLASSES.index(each.weight_class)))
        return RolledLance(weight_class, seats)

    def _roll_seat(self, weight_class: WeightClass) -> RolledSeat:
        request = self.request
        skills = roll_targets(self.experience, request.regiment, self.rules, self.dice, request.faction)
        return RolledSeat(weight_class, *skills)


def roll_lance_weights(count: int, rules: Rules, dice: Dice) -> list[WeightClass]:
    """Roll each lance's weight: whole companies on the company table, and the rest on the lance table.

    Commanders ride with the first lance, so the heaviest leads each company, and likewise each battalion.
    """
    whole, extra = divmod(count, LANCES["company"])
    companies = [dice.on_table(rules.tables.company_weight.results) for _ in range(whole)]
    weights: list[WeightClass] = []
    for start in range(0, whole, _COMPANIES_IN_A_BATTALION):
        battalion = companies[start : start + _COMPANIES_IN_A_BATTALION]
        for company in sorted(battalion, key=lambda each: sum(map(WEIGHT_CLASSES.index, each)), reverse=True):
            weights += reversed(company)
    return weights + [dice.on_table(rules.tables.lance_weight.results, 2) for _ in range(extra)]


def pilots_in(request: ForceRequest, rules: Rules) -> int:
    faction = rules.faction(request.faction)
    lances = faction.units[nearest_size(request.size, faction)] if request.size else 1
    return request.pilots or lances * faction.lance_size


def roll_force(request: ForceRequest, recruiter: Recruiter, progress: Progress = no_progress) -> OrderOfBattle:
    roller = LanceRoller(request, recruiter.rules, recruiter.dice)
    order = recruit_force(roller, roller.lances(pilots_in(request, recruiter.rules)), recruiter, progress)
    if request.size and request.size not in roller.faction.units:
        given = capitalised(nearest_size(request.size, roller.faction))
        order.remarks.append(f"The forces of {roller.faction.label} have no {request.size}: a {given} takes its place.")
    return order


def recruit_force(
    roller: LanceRoller, lances: Sequence[RolledLance], recruiter: Recruiter, progress: Progress
) -> OrderOfBattle:
    request, rules, faction = roller.request, roller.rules, roller.faction
    force = _empty_force(roller, lances)
    places = list(force.places())
    pilots: dict[SeatIndex, Character] = {}
    for place in places:
        rolled_seat, is_leader = lances[place.lance].seats[place.seat], place.seat == 0
        wanted = seat_request(force, place, rules, leads=is_leader, upgrades=is_leader, on_foot=request.elementals)
        if is_leader:
            wanted = wanted.replace(rank=leaders_rank(place.lance, len(lances), faction))
        wanted = wanted.replace(mech=rolled_seat.design, today=request.today)
        pilots[place] = recruiter.recruit(wanted, (rolled_seat.gunnery, rolled_seat.piloting))
        progress(len(pilots), len(places))

    force = force.seating({place: force.seat(place).replace(pilot=pilot.build.id) for place, pilot in pilots.items()})
    size = size_of(len(lances), faction)
    is_whole = faction.units[size] == len(lances)
    surname = pilots[SeatIndex(0, 0)].build.name.split()[-1]
    force = force.replace(name=request.name or f"{surname}'s {capitalised(size) if is_whole else 'Detachment'}")
    force = force.replace(id=id_from(force.tables()))
    return OrderOfBattle(force, {pilot.build.id: pilot for pilot in pilots.values()}, rules)


def _empty_force(roller: LanceRoller, lances: Sequence[RolledLance]) -> Force:
    request = roller.request
    seating: list[tuple[WeightClass | None, list[Seat]]] = []
    for lance in lances:
        if request.elementals:
            seating.append((None, [Seat() for _ in lance.seats]))
        else:
            seating.append((lance.weight_class, [Seat(weight_class=each.weight_class) for each in lance.seats]))
    return Force(
        name=request.name or "Unnamed",
        seed=roller.dice.seed,
        faction=request.faction,
        regiment=request.regiment,
        experience=roller.experience,
        equipment_rating=roller.rating,
        lances=arrange(seating, roller.faction),
        house_rules=roller.rules.house,
    )


def seat_request(
    force: Force, place: SeatIndex, rules: Rules, *, leads: bool, upgrades: bool, on_foot: bool
) -> NpcRequest:
    """Who would suit a seat. One pilot in a lance `upgrades`, where the regiment may read a better column."""
    faction, regiment = rules.faction(force.faction), rules.regiments.get(force.regiment or "")
    request = NpcRequest(faction=force.faction, experience=force.experience, no_regiment=regiment is None)
    if on_foot:
        *_, point_commander = faction.ranks.enlisted
        return request.replace(race=rules.race_bred_for(force.faction, "suit"), rank=point_commander)
    request = request.replace(mos=MECHWARRIOR, weight_class=force.seat(place).weight_class)
    rating, lance = force.equipment_rating, force.lances[place.lance]
    if regiment is None:
        return request.replace(rating=rating) if faction.is_rated else request

    better = [term.column for term in regiment.terms if isinstance(term, OtherColumn) and term.column < rating]
    notes = [term.text for term in regiment.terms if isinstance(term, CommanderNote)]
    # A smaller force does not know which of the regiment's battalions it belongs to.
    is_whole = len(force.lances) >= LANCES["regiment"]
    return request.replace(
        regiment=force.regiment,
        rating=None if rating == regiment.rating else rating,
        column=better[0] if better and upgrades else None,
        battalion=lance.battalion if is_whole else None,
        company=lance.company if is_whole else None,
        note=" ".join(notes) if leads else "",
    )
