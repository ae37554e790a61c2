"""Loading what is printed, exported or changed: a force, a scenario, or a selection of characters."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from muster.character.model.character import Character
from muster.errors import MusterError
from muster.forces.order import OrderOfBattle
from muster.forces.scenario import Scenario
from muster.roster.finding import Selection, find, select
from muster.roster.listing import ScenarioEntry, force_entries, has_players
from muster.roster.records import DISBANDED, BadRecord, Contents, EditConflict
from muster.session.characters import fetch_all, load, load_each, stored_rules
from muster.session.session import Session

Subject = Sequence[Character] | OrderOfBattle | Scenario


def refreshed(session: Session, seen: Subject) -> Subject:
    if isinstance(seen, Scenario):
        return fetch_scenario(session, seen.id)
    if isinstance(seen, OrderOfBattle):
        return fetch_force(session, seen.force.id)
    return fetch_all(session, [character.build.id for character in seen])


def named_force(session: Session, contents: Contents, name: str) -> OrderOfBattle:
    return load_force(session, contents, find(name, force_entries(contents), "force").id)


def selected(session: Session, contents: Contents, selection: Selection) -> list[Character] | OrderOfBattle:
    if selection.is_whole_force:
        return named_force(session, contents, selection.force or "")
    entries = select(contents, selection)
    if selection.who:
        for entry in entries:
            load(session, contents, entry.id)  # One asked for by name must not be passed over.
    characters = list(load_each(session, contents, entries))
    if not characters:
        raise MusterError("Nobody fits that selection.", "See 'muster list', or make a character with 'muster new'.")
    return characters


def forces_of(subject: Subject) -> list[OrderOfBattle]:
    if isinstance(subject, Scenario):
        return list(subject.sides.values())
    return [subject] if isinstance(subject, OrderOfBattle) else []


def characters_of(subject: Subject) -> Sequence[Character]:
    if isinstance(subject, Sequence):
        return subject
    return [pilot for order in forces_of(subject) for pilot in order.everyone()]


def broken_rules(subject: Subject) -> list[str]:
    breakers = (character for character in characters_of(subject) if character.problems)
    return [f"{each.build.name} breaks a rule: {each.problems[0].message}" for each in breakers]


def load_force(session: Session, contents: Contents, key: str) -> OrderOfBattle:
    """A pilot who is in the bin, gone or unreadable leaves a vacancy. A disbanded force is as it last stood."""
    force, pilots = contents.forces.load(key), {}
    present = ("", DISBANDED) if contents.forces.is_binned(key) else ("",)
    for pilot in force.pilot_ids():
        if pilot in contents.characters and contents.characters.why_binned(pilot) in present:
            with suppress(BadRecord):
                pilots[pilot] = load(session, contents, pilot)
    return OrderOfBattle(force, pilots, stored_rules(session, force.house_rules, force.name))


def load_standing(session: Session, contents: Contents, key: str) -> OrderOfBattle:
    order = load_force(session, contents, key)
    if contents.forces.is_binned(key):
        raise EditConflict(f"{order.force.name} has been disbanded.", "Restore it from the bin first.")
    return order


def fetch_force(session: Session, key: str) -> OrderOfBattle:
    return load_standing(session, session.roster.read(), key)


def comrades_of(session: Session, contents: Contents, pilot: str) -> list[Character]:
    orders = forces_with(session, contents, [pilot])
    return [comrade for order in orders for comrade in order.everyone() if comrade.build.id != pilot]


def forces_with(session: Session, contents: Contents, pilots: Iterable[str]) -> list[OrderOfBattle]:
    wanted = set(pilots)
    return [load_force(session, contents, each.id) for each in force_entries(contents) if wanted & set(each.seats)]


def load_scenario(session: Session, contents: Contents, key: str) -> Scenario:
    stored = contents.scenarios.load(key)
    if not {stored.attacker, stored.defender} <= contents.forces.raw.keys():
        raise MusterError(f"A force that fought in {stored.name} is no longer in the roster.", "Roll another scenario.")
    attacker, defender = (load_force(session, contents, side) for side in (stored.attacker, stored.defender))
    return with_sure_side(
        contents, stored.opened(attacker, defender, stored_rules(session, stored.house_rules, stored.name))
    )


def with_sure_side(contents: Contents, scenario: Scenario) -> Scenario:
    """Forget a guess at the players' side if the roster has players' characters, since only they can tell."""
    return replace(scenario, side_against_enemy=None) if has_players(contents) else scenario


def load_scenarios(session: Session, contents: Contents, chosen: Iterable[ScenarioEntry]) -> Iterator[Scenario]:
    """One that cannot be opened does not block the others."""
    for entry in chosen:
        try:
            yield load_scenario(session, contents, entry.id)
        except MusterError as error:
            session.warn(error.cause)


def fetch_scenario(session: Session, key: str) -> Scenario:
    return load_scenario(session, session.roster.read(), key)
