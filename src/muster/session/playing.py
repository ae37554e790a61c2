"""Marking a scenario as played: a copy of everyone as they went into it, a line in each log, and its winner."""

from collections.abc import Sequence

from muster.character.career import with_battle_completed, with_entry_before, with_entry_replaced
from muster.character.model.character import Character
from muster.character.model.log import ScenarioPlayed
from muster.character.model.record import new_id
from muster.errors import InputError
from muster.forces.looking_back import as_they_went_in, entry_naming, results_of
from muster.forces.order import OrderOfBattle, active
from muster.forces.party import refuse_both_sides
from muster.forces.scenario import Played, Scenario, StoredScenario, Winner
from muster.roster.records import Contents
from muster.rules.schema.generation import Side
from muster.session.careers import Addition, Recorded, record_in
from muster.session.characters import load_to_change, put
from muster.session.results import DatedRequest, PilotResult, result_entries
from muster.session.session import Session
from muster.session.subjects import as_they_are, load_cast, load_party, load_sides, scenario_to_change
from muster.text import listed


class Outcome(DatedRequest):
    winner: Winner | None = None
    """It may be given later."""
    absent: tuple[str, ...] = ()
    """The ids of those who were not there."""


def record_night(
    session: Session, key: str, outcome: Outcome, results: Sequence[tuple[Character, PilotResult]] = ()
) -> list[Recorded]:
    """Record a scenario's winner, and results that belong to it: all of that, or none."""
    if not (outcome.winner or results):
        raise InputError("There is nothing to record.", "Say who won, with --winner attacker, defender or draw.")
    with session.transaction() as contents:
        battle = mark_as_played(session, contents, key, outcome).log_entry()
        additions = [
            (seen, result_entries(seen, result.replace(date=result.date or battle.date), battle=battle))
            for seen, result in results
        ]
        return record_in(session, contents, additions, yes=outcome.yes)


def mark_as_played(
    session: Session, contents: Contents, key: str, outcome: Outcome, records: Sequence[str] = ()
) -> StoredScenario:
    """Its first result fixes who was in it. `records` are the ids of MegaMek's records that have been merged."""
    scenario = scenario_to_change(contents, key)
    played = scenario.played or _copy_and_log(session, contents, scenario, outcome)
    played = played.replace(records=tuple(dict.fromkeys([*played.records, *records])))
    scenario = scenario.replace(played=played, winner=outcome.winner or scenario.winner)
    contents.scenarios.put(scenario)
    if not scenario.winner:
        contents.notices.append(f"{scenario.name} is played, and still needs its winner.")
    return scenario


def _copy_and_log(session: Session, contents: Contents, scenario: StoredScenario, outcome: Outcome) -> Played:
    """Copy everyone as they went into a scenario, and name it in the logs of those who took part."""
    day, forces = outcome.date or contents.date, load_sides(session, contents, scenario)
    cast = load_cast(session, contents, scenario)
    party = [] if forces else load_party(session, contents, cast)
    there = [*party, *(pilot for order in forces for pilot in order.everyone())]
    there = [each for each in there if each.build.id not in outcome.absent]
    before = {each.build.id: as_they_went_in(each, scenario, day) for each in (*there, *cast)}
    sides = [OrderOfBattle.of(order.force.without_seats_of(outcome.absent), before, order.rules) for order in forces]
    if sides:
        refuse_both_sides(*sides)
    party = active(before[each.build.id] for each in party if each.build.id not in outcome.absent)
    played = Played(
        date=day,
        forces=tuple(order.force for order in sides),
        party=tuple(each.build.id for each in party),
        people=tuple(each.build.replace(house_rules=each.rules.house) for each in before.values()),
    )
    took_part = [each.build.id for each in (*party, *(pilot for order in sides for pilot in order.in_the_field()))]
    _name_in_logs(session, contents, scenario.replace(played=played), took_part, outcome)
    return played


def _name_in_logs(
    session: Session, contents: Contents, scenario: StoredScenario, pilots: Sequence[str], outcome: Outcome
) -> None:
    """Give each log one entry for it, which comes before any casualty that was recorded first."""
    entry = scenario.log_entry()
    entry = entry.replace(note=outcome.note) if outcome.note else entry
    completed, additions = [], list[Addition]()
    for pilot in _load_those_present(session, contents, pilots):
        _, first, battle = results_of(pilot, scenario, entry.date)
        if first is None:
            additions.append((pilot, [entry.replace(date=outcome.date)]))
        elif battle is None:
            completed.append(with_entry_before(pilot, first, entry.replace(id=new_id())))
        elif not entry_naming(pilot, scenario.id):
            completed.append(with_battle_completed(pilot, battle, entry))
    if names := listed((each.build.name for each in completed), "and"):
        contents.notices.append(f"What was last recorded for {names} is taken to have happened in {scenario.name}.")
    put(contents, completed)
    record_in(session, contents, additions, yes=outcome.yes)


def _load_those_present(session: Session, contents: Contents, keys: Sequence[str]) -> list[Character]:
    return [load_to_change(session, contents, key) for key in keys if contents.characters.is_present(key)]


def survivors(session: Session, scenario: Scenario, side: Side | None) -> list[Character]:
    """Those of one side, or of the party, who are alive, as they are today."""
    everyone = scenario.sides[side].everyone() if side else scenario.party
    return [each for each in as_they_are(session, session.roster.read(), everyone) if each.status != "killed"]


def mark_as_unplayed(session: Session, key: str) -> None:
    """Let a scenario follow its forces again. No log names it then, but kills and casualties stay."""
    with session.transaction() as contents:
        scenario = scenario_to_change(contents, key)
        people = [each.id for each in scenario.played.people] if scenario.played else []
        for pilot in _load_those_present(session, contents, people):
            if (event := entry_naming(pilot, key)) and isinstance(entry := event.entry, ScenarioPlayed):
                unnamed = entry.replace(scenario="", title="") if entry.tallies else entry.replace(taken_back=True)
                put(contents, [with_entry_replaced(pilot, event, unnamed)])
        contents.scenarios.put(scenario.replace(winner=None, played=None))
