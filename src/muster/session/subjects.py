"""What is printed or exported, as it is stored at that moment."""

from collections.abc import Sequence

from muster.character.model.character import Character
from muster.errors import MusterError
from muster.forces.order import OrderOfBattle
from muster.forces.scenario import Scenario
from muster.roster.finding import Selection, find, select
from muster.roster.listing import force_entries
from muster.roster.records import Contents
from muster.session.characters import fetch_all, load, load_each
from muster.session.forces import fetch_force, load_force
from muster.session.scenarios import fetch_scenario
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
