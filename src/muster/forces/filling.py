"""Newcomers who are rolled to join a force."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from muster.character.engine.figures import battle_value, officer_grade
from muster.character.model.character import Character
from muster.dice import Dice
from muster.errors import MusterError
from muster.forces.balance import seats_worth
from muster.forces.force import (
    Force,
    Seat,
    SeatIndex,
    leaders_rank,
    seat_arm,
)
from muster.forces.generation import LanceRoller, RolledSeat, seat_request
from muster.forces.npc import Recruiter
from muster.forces.order import OrderOfBattle, active, seniority
from muster.forces.party import arm_of, seated, seated_beside, with_opening
from muster.forces.requests import ForceRequest
from muster.forces.squads import is_trooper, squad_size
from muster.rules.schema.base import Arm

_RANKS_OF_TROOPERS = 3
"""A squad's rank and file hold one of the lowest few."""


def fill_force(order: OrderOfBattle, dice: Dice, today: datetime.date | None = None) -> OrderOfBattle:
    """Roll pilots like those who are there, until every lance is at full strength. The command does not change.

    A force that was rolled to a Battle Value gets back its numbers and that value.
    """
    if not order.short:
        raise MusterError(f"{order.force.name} is at full strength.", "There is nobody to roll.")
    recruiter, commander = _recruiter_for(order, dice), order.commander
    order = replace(order, force=order.force.replace(experience=order.experience))
    lances = [index for index, lance in enumerate(order.force.lances) for _ in range(order.missing_from(lance))]
    arms = [order.arm_of(order.force.lances[index]) for index in lances]
    for index, arm, rolled in zip(lances, arms, _to_the_balance(order, arms, dice, today), strict=True):
        order, place = with_opening(order, index)
        order = seated(order, place, _newcomer(order, place, arm, recruiter, today, rolled), seat_arm(arm))
    for leader, *others in order.open_squads():
        for _ in range(squad_size(leader) - 1 - len(others)):
            order = seated_beside(order, leader, _squadmate(order, leader, _rank_below(leader), recruiter, today))
    if commander and not commander.rank and order.commander is not commander:
        order = replace(order, force=order.force.replace(led_by=commander.build.id))
    return order


def roll_replacement(
    order: OrderOfBattle, place: SeatIndex, dice: Dice, today: datetime.date | None = None
) -> Character:
    """A new pilot for one seat, with its weight class, and an officer's rank."""
    order = replace(order, force=order.force.replace(experience=order.experience))
    recruiter, leaver, seat = _recruiter_for(order, dice), order.at(place), order.force.seat(place)
    if seat.arm != "suit" and leaver and is_trooper(leaver):
        return _squadmate(order, leaver, leaver.rank, recruiter, today)
    for leader, *_ in order.open_squads():
        if seat.squad and order.force.seat(order.place_of(leader)).squad == seat.squad:
            return _squadmate(order, leader, _rank_below(leader), recruiter, today)
    arm = arm_of([leaver]) if leaver and leaver.machine else seat.arm or order.arm_of(order.force.lances[place.lance])
    is_last_seat = order.short == (0 if leaver and leaver.status == "active" else 1)
    (rolled,) = _to_the_balance(order, [arm], dice, today, leaver) if is_last_seat else [None]
    return _newcomer(order, place, arm, recruiter, today, rolled)


def _to_the_balance(
    order: OrderOfBattle,
    arms: Sequence[Arm],
    dice: Dice,
    today: datetime.date | None,
    leaver: Character | None = None,
) -> Sequence[RolledSeat | None]:
    """The skills and designs that bring a force back to its Battle Value. None for each, if it was rolled to none."""
    force = order.force
    if not (force.balanced_to and arms):
        return [None] * len(arms)
    request = ForceRequest(
        faction=force.faction,
        regiment=force.regiment,
        rating=force.equipment_rating,
        experience=force.experience,
        today=today,
    )
    leaving = (battle_value(leaver) or 0) if leaver and leaver.status == "active" else 0
    return seats_worth(force.balanced_to - order.battle_value + leaving, arms, LanceRoller(request, order.rules, dice))


def _recruiter_for(order: OrderOfBattle, dice: Dice) -> Recruiter:
    taken = [text for pilot in order.everyone() for text in (pilot.build.name, pilot.build.callsign)]
    return Recruiter(order.rules, dice, taken)


def _rank_below(leader: Character) -> str:
    """A rank for a squadmate, who must not take over the squad."""
    enlisted = leader.faction.ranks.enlisted
    lower = enlisted[:-1] if officer_grade(leader) else enlisted[: seniority(leader)[1]]
    *_, rank = lower[:_RANKS_OF_TROOPERS] or enlisted[:1] or [""]
    return rank


def _squadmate(
    order: OrderOfBattle, like: Character, rank: str, recruiter: Recruiter, today: datetime.date | None
) -> Character:
    """A trooper with the suit of one who is in the force."""
    request = seat_request(
        _with_regiment(order), order.place_of(like), order.rules, "suit", leads=False, upgrades=False
    )
    rank = rank if rank in order.faction.ranks.rising else next(iter(order.faction.ranks.enlisted), "")
    return recruiter.recruit(request.replace(mech=like.mech, weight_class=None, rank=rank, today=today))


def _with_regiment(order: OrderOfBattle) -> Force:
    """Newcomers to a party of several regiments come from its commander's."""
    force, commander = order.force, order.commander
    if force.regiment is None and commander and commander.build.faction == force.faction:
        return force.replace(regiment=commander.posting.regiment)
    return force


def _newcomer(
    order: OrderOfBattle,
    place: SeatIndex,
    arm: Arm,
    recruiter: Recruiter,
    today: datetime.date | None,
    rolled: RolledSeat | None,
) -> Character:
    force, lance, leaver = _with_regiment(order), order.force.lances[place.lance], order.at(place)
    comrades = [pilot for pilot in active(order.in_lance(lance)) if pilot is not leaver]
    if force.seat(place).weight_class is None and arm in ("mech", "vehicle"):
        weight_class = order.usual_weight_in(lance) or recruiter.dice.on_table(
            order.rules.tables.lance_weight.results, 2
        )
        force = force.seating({place: Seat(weight_class=weight_class)})
    rank = _rank_for(order, place, comrades)
    request = seat_request(
        force,
        place,
        order.rules,
        arm,
        leads=rank in order.faction.ranks.officers,
        upgrades=not any(pilot.build.mech.column for pilot in comrades),
    )
    request = request.replace(rank=rank or request.rank, today=today)
    if rolled is None:
        return recruiter.recruit(request)
    request = request.replace(mech=rolled.design, weight_class=rolled.weight_class)
    return recruiter.recruit(request, (rolled.gunnery, rolled.piloting))


def _rank_for(order: OrderOfBattle, place: SeatIndex, comrades: Sequence[Character]) -> str:
    """The rank for whoever fills a seat. Empty where any enlisted rank will do."""
    faction, leaver = order.faction, order.at(place)
    if leaver and leaver.rank in faction.ranks.officers:
        return leaver.rank
    senior = max(comrades, key=seniority, default=None)
    if senior and officer_grade(senior):
        return ""
    is_leaders_seat = place.seat == 0 and all(pilot.build.kind == "npc" for pilot in comrades)
    if senior is None or is_leaders_seat:
        return leaders_rank(place.lance, len(order.force.lances), order.formation)
    # A stranger must not outrank whoever leads the lance.
    return senior.rank if senior.rank in faction.ranks.enlisted else ""
