"""Marking a scenario as played: its winner, a copy of everyone as they went into it, and a line in each log."""

from collections.abc import Sequence

from muster.character.career import with_battle_completed, with_entry_before, with_taken_back
from muster.character.engine.evaluate import evaluate
from muster.character.model.character import Character
from muster.character.model.log import ScenarioPlayed
from muster.character.model.record import new_id
from muster.errors import InputError
from muster.forces.looking_back import results_of
from muster.forces.order import active
from muster.forces.scenario import Played, Scenario, StoredScenario, Winner
from muster.roster.records import Contents
from muster.rules.schema.generation import Side
from muster.session.careers import Addition, Recorded, record_in
from muster.session.characters import load, load_to_change, put
from muster.session.results import DatedRequest, PilotResult, entries_for
from muster.session.session import Session
from muster.session.subjects import load_cast, load_party, load_sides, scenario_to_change
from muster.text import listed


class Outcome(DatedRequest):
    winner: Winner | None = None
    """Without one, only the results are recorded."""
    absent: tuple[str, ...] = ()
    """The ids of those who were not there."""


def record_night(
    session: Session, key: str, outcome: Outcome, results: Sequence[tuple[Character, PilotResult]] = ()
) -> list[Recorded]:
    """Record a scenario's winner, and results that belong to it: all of that, or none."""
    if not (outcome.winner or results):
        raise InputError("There is nothing to record.", "Say who won, with --winner attacker, defender or draw.")
    with session.transaction() as contents:
        scenario = scenario_to_change(contents, key)
        if scenario.played:
            scenario = scenario.replace(winner=outcome.winner or scenario.winner)
        elif outcome.winner:
            scenario = _mark_as_played(session, contents, scenario, outcome)
        contents.scenarios.put(scenario)
        battle = scenario.log_entry()
        additions = [
            (seen, entries_for(seen, result.replace(date=result.date or battle.date), battle=battle))
            for seen, result in results
        ]
        return record_in(session, contents, additions, yes=outcome.yes)


def _mark_as_played(session: Session, contents: Contents, scenario: StoredScenario, outcome: Outcome) -> StoredScenario:
    day, sides = outcome.date or contents.date, load_sides(session, contents, scenario)
    cast = load_cast(session, contents, scenario)
    party = [] if sides else load_party(session, contents, cast)
    there = [*party, *(pilot for order in sides for pilot in order.everyone())]
    there = [each for each in there if each.build.id not in outcome.absent]
    before = {each.build.id: results_of(each, scenario, day).before for each in (*there, *cast)}
    took_part = [each for each in there if before[each.build.id].status == "active"]
    played = Played(
        date=day,
        forces=tuple(order.force.without_seats_of(outcome.absent) for order in sides),
        party=() if sides else tuple(each.build.id for each in took_part),
        people=tuple(each.build.replace(house_rules=each.rules.house) for each in before.values()),
    )
    scenario = scenario.replace(winner=outcome.winner, played=played)
    present = [each.build.id for each in took_part if contents.characters.is_present(each.build.id)]
    _name_in_logs(session, contents, scenario, present, outcome)
    if fallen := [each.build.name for each in took_part if each.status != "active"]:
        contents.notices.append(f"It keeps {listed(fallen, 'and')} as they went into it.")
    return scenario


def _name_in_logs(
    session: Session, contents: Contents, scenario: StoredScenario, pilots: Sequence[str], outcome: Outcome
) -> None:
    """Give each log one entry for it, which comes before any casualty that was recorded first."""
    entry = scenario.log_entry().replace(note=outcome.note)
    completed, additions = [], list[Addition]()
    for pilot in (load_to_change(session, contents, key) for key in pilots):
        _, first, battle = results_of(pilot, scenario, entry.date)
        if battle:
            completed.append(with_battle_completed(pilot, battle, entry))
        elif first:
            completed.append(with_entry_before(pilot, first, entry.replace(id=new_id())))
        else:
            additions.append((pilot, [entry.replace(date=outcome.date)]))
    put(contents, completed)
    record_in(session, contents, additions, yes=outcome.yes)


def survivors(session: Session, scenario: Scenario, side: Side | None) -> list[Character]:
    """Those of one side, or of the party, who are still active, as they are today."""
    contents = session.roster.read()
    keys = (each.build.id for each in (scenario.sides[side].everyone() if side else scenario.party))
    return active(load(session, contents, key) for key in keys if contents.characters.is_present(key))


def mark_as_unplayed(session: Session, key: str) -> None:
    """Let a scenario follow its forces again, and take back the entries that say that it was fought."""
    with session.transaction() as contents:
        scenario = scenario_to_change(contents, key)
        for person in scenario.played.people if scenario.played else ():
            if contents.characters.is_present(person.id):
                pilot = load_to_change(session, contents, person.id)
                for event in pilot.history:
                    if isinstance(event.entry, ScenarioPlayed) and event.entry.scenario == key:
                        pilot = evaluate(with_taken_back(pilot.build, event.place, True), pilot.rules)
                put(contents, [pilot])
        contents.scenarios.put(scenario.replace(winner=None, played=None))
