"""Storing and editing forces. Each change is made to the force as it is stored, if its seats are as the user saw."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import replace

from muster.character.engine.evaluate import evaluate
from muster.character.model.character import Character
from muster.character.model.record import new_id
from muster.dice import Dice
from muster.errors import MusterError
from muster.forces import party
from muster.forces.balance import Goal
from muster.forces.filling import fill_force, roll_replacement
from muster.forces.force import Force, SeatIndex
from muster.forces.generation import roll_force
from muster.forces.npc import Recruiter
from muster.forces.order import OrderOfBattle
from muster.forces.requests import ForceRequest
from muster.progress import Progress, no_progress
from muster.roster.listing import ForceEntry, force_entries, scenario_entries
from muster.roster.records import DISBANDED, REPLACED, Contents, EditConflict
from muster.rules.house import rules_with
from muster.session.characters import load_present, put
from muster.session.newcomers import Newcomers
from muster.session.session import Session
from muster.session.subjects import load_force, load_standing

BeforeSaving = Callable[[OrderOfBattle], object] | None
"""If it fails, as printing may, nothing is stored."""


def with_free_ids(contents: Contents, order: OrderOfBattle, stored: Iterable[str] = ()) -> OrderOfBattle:
    """A seed that is used again gives the same ids, and must not replace what it made before.

    The force and the pilots whose ids are in `stored` are the roster's own, and keep them.
    """
    taken = {*contents.characters.raw, *contents.forces.raw}.difference(stored)
    new_ids = {key: new_id() for key in order.pilots if key in taken}
    pilots = [
        evaluate(pilot.build.replace(id=new_ids[key]), pilot.rules) if key in new_ids else pilot
        for key, pilot in order.pilots.items()
    ]
    force = order.force.with_ids(new_ids).replace(id=new_id() if order.force.id in taken else order.force.id)
    return replace(order, force=force, pilots={pilot.build.id: pilot for pilot in pilots})


def put_order(contents: Contents, order: OrderOfBattle, stored: Sequence[str] = ()) -> OrderOfBattle:
    """The force, and those of its pilots who are not `stored` already."""
    order = with_free_ids(contents, order, stored)
    put(contents, [pilot for key, pilot in order.pilots.items() if key not in stored])
    contents.forces.put(order.force)
    return order


def parties_to_replace(
    contents: Contents, name: str, members: Sequence[str], *, binned: bool = False
) -> list[ForceEntry]:
    """The forces whose place a party of this name and these members would take."""
    forces = force_entries(contents, binned=binned)
    return [force for force in forces if force.name == name and set(members) & set(force.seats)]


def _add(session: Session, order: OrderOfBattle, members: Sequence[str], before_saving: BeforeSaving) -> OrderOfBattle:
    """Store a new force.

    `members` are the stored characters of a party. Formed again under its name, it takes the old one's place.
    """
    if before_saving:
        order = with_free_ids(session.roster.read(), order, members)
        before_saving(order)
    with session.transaction() as contents:
        replaced = parties_to_replace(contents, order.force.name, members)
        for other in force_entries(contents):
            if other in replaced:
                contents.forces.move_to_bin([other.id], REPLACED)
                contents.notices.append(f"It takes the place of {other}, which is now in the bin. Its pilots stay.")
            elif other.name == order.force.name:
                contents.notices.append(f"There is also {other}. Give either by its id, or rename one in the app.")
        order = put_order(contents, order, members)
        earlier = parties_to_replace(contents, order.force.name, members, binned=True)
        _follow_the_party(contents, {each.id: order.force.id for each in earlier})
        return order


def _follow_the_party(contents: Contents, new_ids: Mapping[str, str]) -> None:
    for entry in [*scenario_entries(contents), *scenario_entries(contents, binned=True)]:
        # If both of its sides were replaced, the party cannot be both.
        if not entry.is_played and sum(key in new_ids for key in entry.force_ids) == 1:
            contents.scenarios.put(contents.scenarios.load(entry.id).with_ids(new_ids))
            contents.notices.append(f"{entry.name} is not played yet, and now has the new party.")


def add_force(
    session: Session,
    request: ForceRequest,
    progress: Progress = no_progress,
    *,
    save: bool = True,
    before_saving: BeforeSaving = None,
) -> OrderOfBattle:

    contents = session.roster.read()
    order = roll_force(request.replace(today=contents.date), Recruiter(session.rules, Dice(request.seed)), progress)
    order = _admitted(session, contents, order)
    return _add(session, order, (), before_saving) if save else _unsaved(order, before_saving)


def make_party(
    session: Session,
    name: str,
    keys: Sequence[str],
    fill_with: Dice | None = None,
    *,
    save: bool = True,
    before_saving: BeforeSaving = None,
) -> OrderOfBattle:
    """A force of stored characters. Given dice, the rest of their last lance is rolled."""

    contents = session.roster.read()
    order = party.form_force(name, [load_present(session, contents, key) for key in keys], session.rules)
    if fill_with and order.short:
        order = _admitted(session, contents, fill_force(order, fill_with, contents.date), keys)
    return _add(session, order, keys, before_saving) if save else _unsaved(order, before_saving)


def _admitted(session: Session, contents: Contents, order: OrderOfBattle, stored: Container[str] = ()) -> OrderOfBattle:
    newcomers = Newcomers(contents)
    order = newcomers.admit_force(order, stored)
    for remark in newcomers.remarks:
        session.warn(remark)
    return order


def _unsaved(order: OrderOfBattle, before_saving: BeforeSaving) -> OrderOfBattle:
    if before_saving:
        before_saving(order)
    return order


def _edit(
    session: Session,
    seen: OrderOfBattle,
    places: Iterable[SeatIndex],
    edit: Callable[[Contents, OrderOfBattle], OrderOfBattle | Force],
    stored: Sequence[str] = (),
) -> OrderOfBattle:
    """Change a stored force. `places` are the seats that the change depends on."""
    with session.transaction() as contents:
        order = load_standing(session, contents, seen.force.id)
        if not session.has_edition_of(order.force.house_rules):  # Newcomers follow the force's rules, not --rules.
            order = replace(order, rules=rules_with(order.force.house_rules))
        if any(_occupant(order, place) != _occupant(seen, place) for place in places):
            raise _changed_elsewhere(order, "seats were")
        edited = edit(contents, order)
        if isinstance(edited, Force):
            contents.forces.put(edited)
        else:
            put_order(contents, edited, [order.force.id, *order.pilots, *stored])
        return load_force(session, contents, order.force.id)


def _occupant(order: OrderOfBattle, place: SeatIndex) -> str | None:
    """The id of a seat's pilot: empty for a vacant seat, and None for one that the force does not have."""
    if place not in order.force.places():
        return None
    pilot = order.at(place)
    return pilot.build.id if pilot else ""


def _changed_elsewhere(order: OrderOfBattle, what: str) -> EditConflict:
    return EditConflict(f"{order.force.name}: its {what} changed elsewhere.", "Look again, and choose once more.")


def rename(session: Session, seen: OrderOfBattle, name: str) -> OrderOfBattle:
    def renamed(contents: Contents, order: OrderOfBattle) -> Force:
        if order.force.name not in (seen.force.name, name):
            raise _changed_elsewhere(order, "name was")
        return order.force.replace(name=name)

    return _edit(session, seen, (), renamed)


def choose_commander(session: Session, seen: OrderOfBattle, pilot: str) -> OrderOfBattle:
    """Give a pilot the command. With no pilot, the senior one commands."""

    def led(contents: Contents, order: OrderOfBattle) -> Force:
        if order.force.led_by not in (seen.force.led_by, pilot):
            raise _changed_elsewhere(order, "commander was")
        if pilot and pilot not in (each.build.id for each in order.ready()):
            raise MusterError(f"Only an active pilot of {order.force.name} can command it.", "Choose another.")
        return order.force.replace(led_by=pilot)

    return _edit(session, seen, (), led)


def swap(session: Session, seen: OrderOfBattle, one: SeatIndex, other: SeatIndex) -> OrderOfBattle:
    """Swap two seats. Pilots keep their 'Mechs and their ranks."""

    def swapped(contents: Contents, order: OrderOfBattle) -> Force:
        return order.force.seating({one: order.force.seat(other), other: order.force.seat(one)})

    return _edit(session, seen, (one, other), swapped)


def seat(session: Session, seen: OrderOfBattle, place: SeatIndex, pilot: str) -> OrderOfBattle:
    """Put a pilot in a seat or, with no pilot, vacate it. Whoever had it stays in the roster."""

    def seated(contents: Contents, order: OrderOfBattle) -> Force:
        force = order.force
        if pilot:
            party.refuse_the_fallen([load_present(session, contents, pilot)])
        left = {each: force.seat(each).replace(pilot="") for each in force.places() if force.seat(each).pilot == pilot}
        return force.seating(left | {place: force.seat(place).replace(pilot=pilot)})

    return _edit(session, seen, [place], seated)


def enlist(session: Session, seen: OrderOfBattle, keys: Sequence[str]) -> OrderOfBattle:
    """Add stored characters, who take the first openings, or start a new lance."""

    def enlisted(contents: Contents, order: OrderOfBattle) -> Force:
        return party.enlist(order, [load_present(session, contents, key) for key in keys]).force

    return _edit(session, seen, (), enlisted)


def fill(session: Session, seen: OrderOfBattle, dice: Dice) -> OrderOfBattle:
    """Rolls a pilot for every vacancy, short lance and loss."""

    def filled(contents: Contents, order: OrderOfBattle) -> OrderOfBattle:
        full = _admitted(session, contents, fill_force(order, dice, contents.date), order.pilots)
        if (value := full.force.balanced_to) and not Goal(value, 1).is_met_by(full.battle_value):
            contents.notices.append(f"It was balanced at {value:,}, and the nearest now is {full.battle_value:,}.")
        return full

    return _edit(session, seen, (), filled)


def roll_again(session: Session, seen: OrderOfBattle, place: SeatIndex, dice: Dice) -> OrderOfBattle:
    """The NPC who had the seat goes to the bin, unless another force or a scenario has a use for them."""

    def rolled(contents: Contents, order: OrderOfBattle) -> Force:
        newcomers = Newcomers(contents)
        pilot = newcomers.admit(roll_replacement(order, place, dice, contents.date))
        contents.notices += newcomers.remarks
        pilot = evaluate(pilot.build.replace(id=contents.characters.free_id(pilot.build.id)), pilot.rules)
        put(contents, [pilot])
        if leaver := order.at(place):
            _bin_spare_npcs(contents, order.force, [leaver], "rolled again")
        return order.force.seating({place: order.force.seat(place).replace(pilot=pilot.build.id)})

    return _edit(session, seen, [place], rolled)


def disband(session: Session, seen: OrderOfBattle) -> None:
    """Move a force to the bin with its NPCs. Players' characters stay."""
    with session.transaction() as contents:
        order = load_standing(session, contents, seen.force.id)
        if order.pilots.keys() - seen.pilots.keys():
            raise _changed_elsewhere(order, "seats were")
        _bin_spare_npcs(contents, order.force, order.everyone(), DISBANDED)
        contents.forces.move_to_bin([order.force.id], DISBANDED)


def _bin_spare_npcs(contents: Contents, force: Force, pilots: Iterable[Character], why: str) -> None:
    needed = {pilot for other in force_entries(contents) if other.id != force.id for pilot in other.seats}
    needed |= {key for scenario in scenario_entries(contents) for key in scenario.people}
    spare = [pilot.build.id for pilot in pilots if pilot.build.kind == "npc" and pilot.build.id not in needed]
    contents.characters.move_to_bin(spare, why)
