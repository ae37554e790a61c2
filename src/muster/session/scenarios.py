"""Rolling scenarios, and keeping them to print again."""

import datetime
from collections.abc import Callable, Iterator
from dataclasses import replace

from muster.dice import Dice
from muster.forces.order import OrderOfBattle
from muster.forces.requests import ScenarioRequest
from muster.forces.scenario import Scenario
from muster.forces.staging import roll_scenario
from muster.progress import Progress, no_progress
from muster.roster.records import Contents
from muster.session.forces import put_order, with_free_ids
from muster.session.newcomers import Newcomers
from muster.session.session import Session
from muster.session.subjects import fetch_force, with_sure_side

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

    def as_stored(side: OrderOfBattle | None) -> OrderOfBattle | None:
        return fetch_force(session, side.force.id) if side else None

    request = request.replace(attacker=as_stored(request.attacker), defender=as_stored(request.defender))
    roster = session.roster.read()
    newcomers = Newcomers(roster)
    scenario = roll_scenario(request.replace(today=roster.date), session.rules, Dice(request.seed), progress)
    scenario = scenario.with_rolled_sides(newcomers.admit_force)
    for remark in (*newcomers.remarks, *_too_early_for_clans(scenario, roster.date)):
        session.warn(remark)
    if save:
        scenario = with_sure_side(roster, scenario)
        scenario = _with_free_id(roster, scenario).with_rolled_sides(lambda side: with_free_ids(roster, side))
    if before_saving:
        before_saving(scenario)
    if save:
        with session.transaction() as contents:
            scenario = _with_free_id(contents, scenario).with_rolled_sides(lambda side: put_order(contents, side))
            contents.scenarios.put(scenario.record())
    return scenario


def _too_early_for_clans(scenario: Scenario, today: datetime.date | None) -> Iterator[str]:
    if today and today.year < _CLANS_ARRIVE and scenario.attacker.faction.clan != scenario.defender.faction.clan:
        yield f"Nobody fights the Clans before {_CLANS_ARRIVE}, and the table's date is {today}."


def _with_free_id(contents: Contents, scenario: Scenario) -> Scenario:
    return replace(scenario, id=contents.scenarios.free_id(scenario.id))


def delete(session: Session, key: str) -> None:
    """Move a scenario to the bin. Its forces stay."""
    with session.transaction() as contents:
        contents.scenarios.move_to_bin([key])
