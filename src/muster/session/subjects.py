"""Loading what is printed, exported or changed: a force, a scenario, or a selection of characters."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from muster.character.model.character import Character
from muster.errors import MusterError
from muster.forces.looking_back import aftermath_of
from muster.forces.order import OrderOfBattle, active
from muster.forces.scenario import Scenario, StoredScenario
from muster.roster.finding import Selection, find, select
from muster.roster.listing import ScenarioEntry, entries, force_entries, has_players, scenario_entries
from muster.roster.records import DISBANDED, BadRecord, Contents, EditConflict
from muster.session.characters import evaluate_stored, fetch_all, load, load_each, stored_rules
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
    chosen = select(contents, selection)
    if selection.who:
        for entry in chosen:
            load(session, contents, entry.id)  # One asked for by name must not be passed over.
    characters = list(load_each(session, contents, chosen))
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
    return subject.everyone if isinstance(subject, Scenario) else subject.everyone()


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


def named_scenario(session: Session, contents: Contents, name: str) -> Scenario:
    return load_scenario(session, contents, find(name, scenario_entries(contents), "scenario").id)


def scenario_to_change(contents: Contents, key: str) -> StoredScenario:
    scenario = contents.scenarios.load(key)
    if contents.scenarios.is_binned(key):
        raise EditConflict(f"{scenario.name} has been moved to the bin.", "Nothing was changed. Restore it first.")
    return scenario


def load_sides(session: Session, contents: Contents, scenario: StoredScenario) -> list[OrderOfBattle]:
    """A scenario's forces as they stand, the attacker first."""
    if not set(scenario.force_ids) <= contents.forces.raw.keys():
        raise MusterError(f"A force of {scenario.name} is no longer in the roster.", "Roll another scenario.")
    return [load_force(session, contents, key) for key in scenario.force_ids]


def load_cast(session: Session, contents: Contents, scenario: StoredScenario) -> list[Character]:
    """Anyone who is in the bin, or gone, is left out."""
    return [load(session, contents, key) for key in scenario.cast if contents.characters.is_present(key)]


def load_party(session: Session, contents: Contents, cast: Iterable[Character]) -> list[Character]:
    """The players' characters for a night on foot: those who are in its cast, or else them all."""
    everyone = (entry for entry in entries(contents) if entry.kind == "pc")
    return [each for each in cast if each.build.kind == "pc"] or list(load_each(session, contents, everyone))


def load_scenario(session: Session, contents: Contents, key: str) -> Scenario:
    """Load a scenario with everyone as they stand or, once it is played, as they went into it."""
    stored = contents.scenarios.load(key)
    rules = stored_rules(session, stored.house_rules, stored.name)
    if stored.type and stored.type not in rules.scenarios:
        raise MusterError(f"The rules have no scenario type {stored.type!r}.", "Use the house rules that added it.")
    if played := stored.played:
        people = {each.id: evaluate_stored(session, each, played.date) for each in played.people}
        sides = [
            OrderOfBattle.of(each, people, stored_rules(session, each.house_rules, each.name)) for each in played.forces
        ]
        cast, party = ([people[each] for each in keys if each in people] for keys in (stored.cast, played.party))
    else:
        sides, cast, party = load_sides(session, contents, stored), load_cast(session, contents, stored), []
    scenario = with_players(session, contents, stored.opened(sides, cast, party, rules))
    since = as_they_are(session, contents, scenario.taking_part) if played else []
    return replace(scenario, aftermath={each.build.id: told for each in since if (told := aftermath_of(each, key))})


def as_they_are(session: Session, contents: Contents, people: Iterable[Character]) -> list[Character]:
    """Today's characters for a played scenario's copies. Anyone who is in the bin, or gone, is left out."""
    keys = (each.build.id for each in people)
    return [load(session, contents, key) for key in keys if contents.characters.is_present(key)]


def with_players(session: Session, contents: Contents, scenario: Scenario) -> Scenario:
    """Give a night on foot its party. Forget a guess at the players' side if the roster has their characters."""
    if not (scenario.sides or scenario.played):
        return replace(scenario, party=active(load_party(session, contents, scenario.cast)))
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
