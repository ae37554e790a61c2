"""Storing and editing forces."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from muster.character.evaluation.evaluate import evaluate
from muster.character.model.build import new_id
from muster.character.model.character import Character
from muster.dice import Dice
from muster.errors import MusterError
from muster.forces.force import Force, OrderOfBattle, Place
from muster.forces.generation import roll_replacement
from muster.roster import records
from muster.roster.listing import force_entries
from muster.roster.store import Contents
from muster.session.bin import set_binned
from muster.session.characters import load, put, rules_of
from muster.session.session import Session


def load_force(session: Session, contents: Contents, key: str) -> OrderOfBattle:
    """A pilot who is in the bin, gone or unreadable leaves a vacancy."""
    if key not in contents.records("forces"):
        raise MusterError("That force is no longer in the roster.")
    force = records.force_from(contents.records("forces")[key], contents)
    pilots = {}
    for pilot in force.pilot_ids():
        if contents.records("characters").get(pilot, {"binned": True}).get("binned") is not True:
            with suppress(records.BadRecord):
                pilots[pilot] = load(session, contents, pilot)
    return OrderOfBattle(force, pilots, rules_of(session, force.house_rules, force.name))


def put_force(contents: Contents, force: Force) -> None:
    records.keep_house_rules(contents, force.house_rules)
    contents.put("forces", [records.force_record(force)])


def _with_free_id(contents: Contents, pilot: Character) -> Character:
    is_taken = pilot.build.id in contents.records("characters")
    return evaluate(pilot.build.but(id=new_id()), pilot.rules) if is_taken else pilot


def with_free_ids(contents: Contents, order: OrderOfBattle) -> OrderOfBattle:
    """A seed that is used again gives the same ids, and must not replace what it made before."""
    pilots = {key: _with_free_id(contents, pilot) for key, pilot in order.pilots.items()}
    force = order.force.with_ids({key: pilot.build.id for key, pilot in pilots.items()})
    force = force.but(id=new_id()) if force.id in contents.records("forces") else force
    return OrderOfBattle(force, {pilot.build.id: pilot for pilot in pilots.values()}, order.rules)


def add_force(contents: Contents, order: OrderOfBattle) -> OrderOfBattle:
    order = with_free_ids(contents, order)
    put(contents, order.everyone())
    put_force(contents, order.force)
    return order


def _edit(session: Session, key: str, edit: Callable[[Contents, OrderOfBattle], Force]) -> None:
    with session.roster.transaction() as contents:
        put_force(contents, edit(contents, load_force(session, contents, key)))


def rename(session: Session, key: str, name: str) -> None:
    _edit(session, key, lambda contents, order: order.force.but(name=name))


def swap(session: Session, key: str, one: Place, other: Place) -> None:
    """Pilots keep their 'Mechs and their ranks."""

    def swapped(contents: Contents, order: OrderOfBattle) -> Force:
        return order.force.seating({one: order.force.seat(other), other: order.force.seat(one)})

    _edit(session, key, swapped)


def seat(session: Session, key: str, place: Place, pilot: str) -> None:
    """Whoever had the seat stays in the roster. With no pilot, the seat is left vacant."""

    def seated(contents: Contents, order: OrderOfBattle) -> Force:
        force = order.force.with_ids({pilot: ""})
        return force.seating({place: force.seat(place).but(pilot=pilot)})

    _edit(session, key, seated)


def roll_again(session: Session, key: str, place: Place, dice: Dice) -> None:
    """The NPC who had the seat goes to the bin, unless another force has a use for them."""

    def rolled(contents: Contents, order: OrderOfBattle) -> Force:
        pilot = _with_free_id(contents, roll_replacement(order, place, dice))
        put(contents, [pilot])
        _bin_spare_npcs(contents, key, filter(None, [order.at(place)]))
        return order.force.seating({place: order.force.seat(place).but(pilot=pilot.build.id)})

    _edit(session, key, rolled)


def disband(session: Session, key: str) -> None:
    """Its NPCs go to the bin; players' characters stay."""
    with session.roster.transaction() as contents:
        _bin_spare_npcs(contents, key, load_force(session, contents, key).everyone())
        contents.remove("forces", [key])


def _bin_spare_npcs(contents: Contents, key: str, pilots: Iterable[Character]) -> None:
    needed = {pilot for force in force_entries(contents) if force.id != key for pilot in force.seats}
    set_binned(contents, [p.build.id for p in pilots if p.build.kind == "npc" and p.build.id not in needed], True)


def comrades_of(session: Session, contents: Contents, pilot: str) -> list[Character]:
    orders = (load_force(session, contents, force.id) for force in force_entries(contents) if pilot in force.seats)
    return [comrade for order in orders for comrade in order.everyone() if comrade.build.id != pilot]
