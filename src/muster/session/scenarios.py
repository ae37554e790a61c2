"""Preparing scenarios: rolling them, and changing their words and cast."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from muster.dice import Dice
from muster.forces.order import OrderOfBattle
from muster.forces.requests import ScenarioRequest
from muster.forces.scenario import Scenario, StoredScenario, Words, name_for
from muster.forces.staging import roll_scenario
from muster.progress import Progress, no_progress
from muster.roster.listing import scenario_entries
from muster.roster.records import Contents
from muster.session.careers import changed_elsewhere
from muster.session.characters import load_present
from muster.session.forces import put_order, with_free_ids
from muster.session.newcomers import Newcomers
from muster.session.session import Session
from muster.session.subjects import (
    load_party,
    load_scenario,
    load_sides,
    load_standing,
    scenario_to_change,
    with_players,
)

_CLANS_ARRIVE = 3049


def add_scenario(
    session: Session,
    request: ScenarioRequest,
    progress: Progress = no_progress,
    *,
    save: bool = True,
    before_saving: Callable[[Scenario], object] | None = None,
) -> Scenario:
    """Roll a scenario, and store it with any new forces. If `before_saving` fails, nothing is stored."""
    roster = session.roster.read()
    newcomers = Newcomers(roster)
    scenario = roll_scenario(_as_stored(session, roster, request), session.rules, Dice(request.seed), progress)
    lead = [scenario.lead]
    scenario = with_players(session, roster, scenario.with_rolled_sides(lambda side: newcomers.admit_force(side, lead)))
    for remark in (*newcomers.remarks, *_too_early_for_clans(scenario, roster.date)):
        session.warn(remark)
    if save:
        scenario = _with_free_id(roster, scenario).with_rolled_sides(lambda side: with_free_ids(roster, side, lead))
    if before_saving:
        before_saving(scenario)
    if save:
        with session.transaction() as contents:
            scenario = _with_free_id(contents, scenario).with_rolled_sides(lambda side: put_order(contents, side, lead))
            for other in scenario_entries(contents):
                if other.title and other.title == scenario.words.title:
                    contents.notices.append(f"There is also {other}. Give either by its id, or rename one in the app.")
            contents.scenarios.put(_with_log_lengths(session, contents, scenario))
    return scenario


def _as_stored(session: Session, contents: Contents, request: ScenarioRequest) -> ScenarioRequest:
    """A screen's copies of forces and people may be old."""

    def force(seen: OrderOfBattle | None) -> OrderOfBattle | None:
        return seen and load_standing(session, contents, seen.force.id)

    return request.replace(
        attacker=force(request.attacker),
        defender=force(request.defender),
        lead=request.lead and load_present(session, contents, request.lead.build.id),
        cast=tuple(load_present(session, contents, each.build.id) for each in request.cast),
        today=contents.date,
    )


def _too_early_for_clans(scenario: Scenario, today: datetime.date | None) -> Iterator[str]:
    if today and today.year < _CLANS_ARRIVE and len({side.faction.clan for side in scenario.sides.values()}) > 1:
        yield f"Nobody fights the Clans before {_CLANS_ARRIVE}, and the table's date is {today}."


def _with_free_id(contents: Contents, scenario: Scenario) -> Scenario:
    return replace(scenario, id=contents.scenarios.free_id(scenario.id))


def _with_log_lengths(session: Session, contents: Contents, scenario: Scenario) -> StoredScenario:
    """The fallen are counted too, so that their fate is never taken for one of its results."""
    stored = scenario.record()
    pilots = [pilot for order in load_sides(session, contents, stored) for pilot in order.everyone()]
    people = pilots or load_party(session, contents, scenario.cast)
    return stored.replace(logged={each.build.id: len(each.build.log) for each in people})


def rewrite(session: Session, seen: Scenario, words: Words, cast: Sequence[str]) -> None:
    """Store what differs from `seen`, beside whatever else was changed elsewhere meanwhile."""

    def written(scenario: Scenario) -> dict[str, object]:
        return {**scenario.words.texts(), "cast": tuple(each.build.id for each in scenario.cast)}

    with session.transaction() as contents:
        stored, now = scenario_to_change(contents, seen.id), load_scenario(session, contents, seen.id)
        wanted = {**words.texts(), "cast": tuple(cast)}
        changes = {key: value for key, value in wanted.items() if value != written(seen)[key]}
        for key, value in changes.items():
            if written(now)[key] not in (written(seen)[key], value) or (key == "cast" and stored.played):
                raise changed_elsewhere(f"{stored.name} was changed elsewhere, so its {key} cannot be.")
        stored = stored.replace(**changes)
        forces = [order.force.name for order in now.sides.values()]
        contents.scenarios.put(stored.replace(name=name_for(stored.title, stored.type, forces)))


def delete(session: Session, key: str) -> None:
    """Move a scenario to the bin. Its forces stay."""
    with session.transaction() as contents:
        contents.scenarios.move_to_bin([key])
