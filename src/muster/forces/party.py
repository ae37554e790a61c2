"""Forces made of characters who already exist."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from muster.character.model.character import Character
from muster.character.model.record import new_id
from muster.errors import MusterError
from muster.forces.force import (
    MOST_LANCES,
    MOST_SEATS,
    Force,
    Lance,
    Seat,
    SeatIndex,
    arrange,
    common_arm,
)
from muster.forces.order import OrderOfBattle, experience_of, lance_weight
from muster.forces.squads import has_room_for, in_squads, is_trooper, remarks_on_models
from muster.rules.book import Rules
from muster.rules.schema.base import Arm
from muster.rules.schema.factions import Formation
from muster.text import listed

T = TypeVar("T")


def _commonest(values: Iterable[T]) -> T:
    counts = Counter(values)
    return max(counts, key=counts.__getitem__)


def seat_for(pilot: Character) -> Seat:
    return Seat(pilot=pilot.build.id, weight_class=pilot.machine.weight_class if pilot.machine else None)


def form_force(name: str, characters: Sequence[Character], rules: Rules) -> OrderOfBattle:
    """Make a force of these characters. In the order given, they fill one lance after another."""
    refuse_the_fallen(characters)
    order = force_of(name, characters, rules)
    order.remarks.extend(remarks_on_models(characters))
    return order


def force_of(name: str, characters: Sequence[Character], rules: Rules) -> OrderOfBattle:
    """Make a force of some lances.

    Its faction is that of most of them, and its regiment the one that they all share, if they do.
    """
    pilots = {pilot.build.id: pilot for pilot in characters}
    members = list(pilots.values())
    if not members:
        raise MusterError("A force needs somebody in it.", "Name a character.")
    faction_id = _commonest(pilot.build.faction for pilot in members)
    formation = rules.formation(faction_id, arm_of(members))
    units, size = in_squads((pilot, None) for pilot in members), formation.lance_size
    numbers = {pilot.build.id: number for number, unit in enumerate(units, 1) for pilot in unit if is_trooper(pilot)}
    lances = [list(chain.from_iterable(units[start : start + size])) for start in range(0, len(units), size)]
    if len(lances) > MOST_LANCES:
        raise MusterError(f"A force has at most {MOST_LANCES} lances.", "Make two.")
    regiments = {pilot.posting.regiment for pilot in members}
    seating = [
        (lance_weight(lance, rules), [seat_for(pilot).replace(squad=numbers.get(pilot.build.id)) for pilot in lance])
        for lance in lances
    ]
    force = Force(
        id=new_id(),
        name=name,
        faction=faction_id,
        regiment=regiments.pop() if len(regiments) == 1 else None,
        experience=experience_of(members, None, rules),
        equipment_rating=_commonest(pilot.equipment_rating for pilot in members),
        lances=arrange(seating, formation),
        house_rules=rules.house,
    )
    return OrderOfBattle(force, pilots, rules)


def arm_of(pilots: Iterable[Character]) -> Arm:
    return common_arm(pilot.machine.kind for pilot in pilots if pilot.machine)


def refuse_the_fallen(characters: Iterable[Character]) -> None:
    if fallen := [f"{pilot.build.name} ({pilot.status})" for pilot in characters if pilot.status != "active"]:
        raise MusterError(f"{listed(fallen, 'and')} cannot join a force.", "Record them as active, or leave them out.")


def enlist(order: OrderOfBattle, characters: Sequence[Character]) -> OrderOfBattle:
    """Add pilots to a force. A trooper joins a squad of that suit, and any other takes the first opening."""
    refuse_the_fallen(characters)
    for pilot in characters:
        if pilot.build.id in order.force.pilot_ids():
            continue
        if squad := next((each for each in order.open_squads() if has_room_for(each, pilot)), None):
            order = seated_beside(order, squad[0], pilot)
            continue
        lance = _lance_for(order, pilot)
        order, place = _with_new_lance(order) if lance is None else with_opening(order, lance)
        newest = max(order.force.seat(each).squad or 0 for each in order.force.places())
        order = seated(order, place, pilot, squad=newest + 1 if is_trooper(pilot) else None)
    return order


def _lance_for(order: OrderOfBattle, pilot: Character) -> int | None:
    for index, lance in enumerate(order.force.lances):
        if order.room_in(lance, common_arm([order.arm_of(lance), arm_of([pilot])])):
            return index
    return None


def seated_beside(order: OrderOfBattle, leader: Character, trooper: Character) -> OrderOfBattle:
    """Seat a trooper in a leader's squad."""
    leaders_place = order.place_of(leader)
    squad, lances = order.squads[leader.build.id], list(order.force.lances)
    lance = lances[leaders_place.lance]
    if all(seat.pilot in order.pilots for seat in lance.seats):  # A new seat goes next to the squad's others.
        last = max(at for at, seat in enumerate(lance.seats) if any(seat.pilot == each.build.id for each in squad))
        lances[leaders_place.lance] = lance.replace(seats=(*lance.seats[: last + 1], Seat(), *lance.seats[last + 1 :]))
        order = replace(order, force=order.force.replace(lances=tuple(lances)))
    order, place = with_opening(order, leaders_place.lance)
    return seated(order, place, trooper, squad=order.force.seat(leaders_place).squad)


def only_with(force: Force, pilots: Container[str]) -> Force:
    """The part of a force that has these pilots, of whom there must be some."""
    vacated = force.with_ids({key: "" for key in force.pilot_ids() if key not in pilots})
    return vacated.without_seats_of({""})


def with_newcomers(force: Force, theirs: Force, newcomers: Container[str], formation: Formation) -> Force:
    """Seat the newcomers of another copy of a force beside their comrades there, or else in lances of their own."""
    lances = list(force.lances)
    for lance in theirs.lances:
        seats = tuple(seat for seat in lance.seats if seat.pilot in newcomers)
        comrades = {seat.pilot for seat in lance.seats if seat.pilot}
        if not seats:
            continue
        for at, own in enumerate(lances):
            is_with_comrades = any(seat.pilot in comrades for seat in own.seats)
            room = MOST_SEATS if is_with_comrades else formation.lance_size if own.name == lance.name else 0
            if len(own.seats) + len(seats) <= room:
                lances[at] = own.replace(seats=(*own.seats, *seats))
                break
        else:
            *_, numbered = arrange([(None, seats)] * (len(lances) + 1), formation)
            is_taken = any((own.name, own.company) == (lance.name, lance.company) for own in lances)
            lances.append(lance.replace(seats=seats, name=numbered.name if is_taken else lance.name))
    return force.replace(lances=tuple(lances))


def with_opening(order: OrderOfBattle, index: int) -> tuple[OrderOfBattle, SeatIndex]:
    """Find a vacant seat in a lance, or else add one to it."""
    lances = list(order.force.lances)
    lance = lances[index]
    for number, seat in enumerate(lance.seats):
        if seat.pilot not in order.pilots:
            return order, SeatIndex(index, number)
    lances[index] = lance.replace(seats=(*lance.seats, Seat()))
    return replace(order, force=order.force.replace(lances=tuple(lances))), SeatIndex(index, len(lance.seats))


def _with_new_lance(order: OrderOfBattle) -> tuple[OrderOfBattle, SeatIndex]:
    """Add a lance.

    One more lance may make companies of them all, so all are numbered again. Names that were given stay.
    """
    old = order.force.lances
    seating = [(lance.weight_class, lance.seats) for lance in old]
    numbered = arrange([*seating, (None, [Seat()])], order.formation)
    lances: list[Lance] = [
        lance.replace(company=lance.company or new.company, battalion=lance.battalion or new.battalion)
        for lance, new in zip(old, numbered, strict=False)
    ]
    return replace(order, force=order.force.replace(lances=(*lances, numbered[-1]))), SeatIndex(len(old), 0)


def seated(
    order: OrderOfBattle, place: SeatIndex, pilot: Character, arm: Arm | None = None, squad: int | None = None
) -> OrderOfBattle:
    force = order.force.seating({place: seat_for(pilot).replace(arm=arm, squad=squad)})
    return replace(order, force=force, pilots={**order.pilots, pilot.build.id: pilot})


def refuse_both_sides(attacker: OrderOfBattle, defender: OrderOfBattle) -> None:
    if names := [pilot.build.name for pilot in attacker.ready() if pilot.build.id in defender.pilots]:
        forces = f"both {attacker.force.name} and {defender.force.name}"
        cause = f"{listed(names, 'and')} would fight on both sides, with a seat in {forces}."
        raise MusterError(cause, "Take them out of one of the two.")
