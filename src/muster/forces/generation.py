"""Rolls a force by the Field Manual's Unit Generation: first its lances on the tables, then a person for each seat."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from muster.character.engine.figures import pilot_skills
from muster.character.model.character import Character
from muster.character.solver.tastes import experience_in
from muster.dice import Dice
from muster.errors import MusterError
from muster.forces.force import (
    LANCES,
    MOST_LANCES,
    Force,
    Seat,
    SeatIndex,
    arrange,
    common_arm,
    leaders_rank,
    seat_arm,
    size_of,
    unit_for,
)
from muster.forces.npc import Recruiter, id_from, roll_targets
from muster.forces.order import OrderOfBattle
from muster.forces.requests import ForceRequest, NpcRequest
from muster.progress import Progress, no_progress
from muster.rules.book import Rules
from muster.rules.issue import draw_design, issue_odds
from muster.rules.schema.base import RATINGS, WEIGHT_CLASSES, Arm, Experience, Rating, WeightClass
from muster.rules.schema.factions import Formation
from muster.rules.schema.terms import CommanderNote, OtherColumn
from muster.text import capitalised

_COMPANIES_IN_A_BATTALION = LANCES["battalion"] // LANCES["company"]


class RolledSeat(NamedTuple):
    """A seat as the tables rolled it, before anyone is found to fill it."""

    weight_class: WeightClass | None
    gunnery: int
    piloting: int
    design: str | None = None
    pilot: Character | None = None
    """A stored character, for whom the seat is kept."""


class RolledLance(NamedTuple):
    weight_class: WeightClass | None
    seats: list[RolledSeat]
    arm: Arm


class LanceRoller:
    """Rolls lances for one request. Making one settles the force's equipment rating and experience."""

    def __init__(self, request: ForceRequest, rules: Rules, dice: Dice) -> None:
        self.request, self.rules, self.dice = request, rules, dice
        self.faction = rules.faction(request.faction)
        self._check()
        self.formation = formation_for(request, rules)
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

    def lances(self, pilots: int, arms: Sequence[Arm] = ()) -> list[RolledLance]:
        """Roll full lances, and a short one of those who are left over. `arms` are by default those asked for."""
        shapes = self._shapes(pilots, arms or self.request.arms)
        named = self.request.weight_class
        weights = [named] * len(shapes) if named else roll_lance_weights(len(shapes), self.rules, self.dice)
        return [self.lance(weight, size, arm) for weight, (arm, size) in zip(weights, shapes, strict=True)]

    def with_leader(self, lances: Sequence[RolledLance]) -> list[RolledLance]:
        """Give the first seat to the request's leader, if it has one."""
        first, *others = lances
        if lead := self.request.lead:
            skills, weight_class = pilot_skills(lead), lead.machine.weight_class if lead.machine else None
            seat = RolledSeat(weight_class, skills.gunnery or 0, skills.piloting or 0, lead.mech, lead)
            first = first._replace(seats=[seat, *first.seats[1:]])
        return [first, *others]

    def _shapes(self, pilots: int, arms: Sequence[Arm]) -> list[tuple[Arm, int]]:
        """The arm and size of each lance. The arms take turns, and each has at least one seat if there are enough."""
        full = {arm: self.rules.formation(self.request.faction, arm).lance_size for arm in arms}
        shapes: list[tuple[Arm, int]] = []
        for number, arm in enumerate(cycle(arms), 1):
            if number > MOST_LANCES:
                raise MusterError(f"A force has at most {MOST_LANCES} lances.", "Ask for a smaller one.")
            kept_for_others = max(0, len(arms) - number)
            shapes.append((arm, min(full[arm], max(1, pilots - kept_for_others))))
            pilots -= shapes[-1][1]
            if pilots <= 0:
                break
        return shapes

    def lance(self, weight_class: WeightClass, pilots: int, arm: Arm = "mech") -> RolledLance:
        if arm in ("fighter", "suit"):  # Their tables have no weight classes.
            seats = [self._roll_seat(self.request.weight_class, arm)._replace(weight_class=None) for _ in range(pilots)]
            return RolledLance(None, sorted(seats, key=lambda each: each.gunnery + each.piloting), arm)
        machines = list(self.dice.on_table(self.rules.tables.lance_composition.results[weight_class]))
        machines += [weight_class] * (pilots - len(machines))  # The table has four; a Star's fifth is of its own class.
        while len(machines) > pilots:
            machines.remove(self.dice.pick(machines))
        rolled = [(self._roll_seat(machine, arm), WEIGHT_CLASSES.index(machine)) for machine in machines]
        # The most skilled pilot commands, and of equals the one in the heaviest machine.
        rolled.sort(key=lambda each: (each[0].gunnery + each[0].piloting, -each[1]))
        return RolledLance(weight_class, [seat for seat, _ in rolled], arm)

    def _roll_seat(self, weight_class: WeightClass | None, arm: Arm) -> RolledSeat:
        """A MechWarrior rolls their own 'Mech, as they are made."""
        request = self.request
        skills = roll_targets(self.experience, request.regiment, self.rules, self.dice, request.faction)
        return RolledSeat(weight_class, *skills, None if arm == "mech" else self.design(arm, weight_class))

    def design(self, arm: Arm, weight_class: WeightClass | None) -> str | None:
        faction, year = self.request.faction, self.request.year
        odds = issue_odds(self.rules, faction, arm, weight_class=weight_class, rating=self.rating, year=year)
        return draw_design(odds, self.dice)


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


def formation_for(request: ForceRequest, rules: Rules) -> Formation:
    """A force of several arms has the units of the faction's 'Mechs."""
    return rules.formation(request.faction, common_arm(request.arms))


def pilots_in(request: ForceRequest, rules: Rules) -> int:
    formation = formation_for(request, rules)
    lances = formation.units[unit_for(request.size, rules.faction(request.faction), formation)] if request.size else 1
    arms = islice(cycle(request.arms), max(lances, len(request.arms)))
    return request.pilots or sum(rules.formation(request.faction, arm).lance_size for arm in arms)


def roll_force(request: ForceRequest, recruiter: Recruiter, progress: Progress = no_progress) -> OrderOfBattle:
    roller = LanceRoller(request, recruiter.rules, recruiter.dice)
    lances = roller.with_leader(roller.lances(pilots_in(request, recruiter.rules)))
    order = recruit_force(roller, lances, recruiter, progress)
    faction, formation, size = roller.faction, roller.formation, request.size
    if size and formation.sizes.get(size, size) not in formation.units:
        given = capitalised(unit_for(size, faction, formation))
        whose = f"{common_arm(request.arms)} units" if size in faction.units else "forces"
        order.remarks.append(f"The {whose} of {faction.label} have no {size}: a {given} takes its place.")
    elif size and len(request.arms) > formation.units[unit_for(size, faction, formation)]:
        order.remarks.append(f"Each arm has a unit of its own, so this is more than a {size}.")
    return order


def recruit_force(
    roller: LanceRoller, lances: Sequence[RolledLance], recruiter: Recruiter, progress: Progress
) -> OrderOfBattle:
    request, rules, formation = roller.request, roller.rules, roller.formation
    force = _empty_force(roller, lances)
    places = list(force.places())
    pilots: dict[SeatIndex, Character] = {}
    for place in places:
        rolled_seat, is_leader = lances[place.lance].seats[place.seat], place.seat == 0
        wanted = seat_request(force, place, rules, lances[place.lance].arm, leads=is_leader, upgrades=is_leader)
        if is_leader:
            wanted = wanted.replace(rank=leaders_rank(place.lance, len(lances), formation))
        wanted = wanted.replace(mech=rolled_seat.design, today=request.today)
        pilots[place] = rolled_seat.pilot or recruiter.recruit(wanted, (rolled_seat.gunnery, rolled_seat.piloting))
        progress(len(pilots), len(places))

    force = force.seating({place: force.seat(place).replace(pilot=pilot.build.id) for place, pilot in pilots.items()})
    size = size_of(len(lances), formation)
    is_whole = formation.units[size] == len(lances)
    surname = pilots[SeatIndex(0, 0)].build.name.split()[-1]
    force = force.replace(name=request.name or f"{surname}'s {capitalised(size) if is_whole else 'Detachment'}")
    force = force.replace(id=id_from(force.tables()))
    return OrderOfBattle(force, {pilot.build.id: pilot for pilot in pilots.values()}, rules)


def _empty_force(roller: LanceRoller, lances: Sequence[RolledLance]) -> Force:
    request, rules = roller.request, roller.rules

    def seat(rolled: RolledSeat, arm: Arm) -> Seat:
        arm = common_arm([rolled.pilot.machine.kind]) if rolled.pilot and rolled.pilot.machine else arm
        return Seat(weight_class=rolled.weight_class, arm=seat_arm(arm))

    seating = [(lance.weight_class, [seat(each, lance.arm) for each in lance.seats]) for lance in lances]
    return Force(
        name=request.name or "Unnamed",
        seed=roller.dice.seed,
        faction=request.faction,
        regiment=request.regiment,
        experience=roller.experience,
        equipment_rating=roller.rating,
        led_by=request.lead.build.id if request.lead else "",
        lances=arrange(seating, roller.formation, [rules.formation(request.faction, each.arm) for each in lances]),
        house_rules=roller.rules.house,
    )


def seat_request(force: Force, place: SeatIndex, rules: Rules, arm: Arm, *, leads: bool, upgrades: bool) -> NpcRequest:
    """Who would suit a seat. One pilot in a lance `upgrades`, where the regiment may read a better column."""
    faction, regiment = rules.faction(force.faction), rules.regiments.get(force.regiment or "")
    formation = rules.formation(force.faction, arm)
    request = NpcRequest(
        faction=force.faction,
        experience=force.experience,
        no_regiment=regiment is None,
        mos=rules.mos_id_for(arm),
        weight_class=force.seat(place).weight_class,
        rank=formation.leader if place.seat % formation.point_size == 0 else next(iter(faction.ranks.enlisted), ""),
    )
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
        column=better[0] if better and upgrades and arm == "mech" else None,
        battalion=lance.battalion if is_whole else None,
        company=lance.company if is_whole else None,
        note=" ".join(notes) if leads else "",
    )
