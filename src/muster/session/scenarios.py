"""Rolling scenarios, and keeping them to print again."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from muster.dice import Dice
from muster.errors import MusterError
from muster.forces.order import OrderOfBattle
from muster.forces.requests import ScenarioRequest
from muster.forces.scenario import Scenario
from muster.forces.staging import roll_scenario
from muster.progress import Progress, no_progress
from muster.roster.listing import ScenarioEntry, has_players
from muster.roster.records import Contents
from muster.session.characters import rules_of
from muster.session.forces import fetch_force, load_force, put_order, with_free_ids
from muster.session.session import Session


def load_scenario(session: Session, contents: Contents, key: str) -> Scenario:
    stored = contents.scenarios.load(key)
    if not {stored.attacker, stored.defender} <= contents.forces.raw.keys():
        raise MusterError(f"A force that fought in {stored.name} is no longer in the roster.", "Roll another scenario.")
    attacker, defender = (load_force(session, contents, side) for side in (stored.attacker, stored.defender))
    return _with_sure_side(
        contents, stored.opened(attacker, defender, rules_of(session, stored.house_rules, stored.name))
    )


def _with_sure_side(contents: Contents, scenario: Scenario) -> Scenario:
    """Once the roster has players' characters, only they can tell which side is the players'."""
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


def add_scenario(
    session: Session,
    request: ScenarioRequest,
    progress: Progress = no_progress,
    *,
    save: bool = True,
    before_saving: Callable[[Scenario], object] | None = None,
) -> Scenario:
    """With the sides that it rolls. If `before_saving` fails, as printing may, nothing is stored."""

    def as_stored(side: OrderOfBattle | None) -> OrderOfBattle | None:
        return fetch_force(session, side.force.id) if side else None

    request = request.replace(attacker=as_stored(request.attacker), defender=as_stored(request.defender))
    roster = session.roster.read() if save else None
    if roster:
        request = request.replace(today=roster.date)
    scenario = roll_scenario(request, session.rules, Dice(request.seed), progress)
    if roster:
        scenario = _with_sure_side(roster, scenario)
        scenario = _with_free_id(roster, scenario).with_rolled_sides(lambda side: with_free_ids(roster, side))
    if before_saving:
        before_saving(scenario)
    if save:
        with session.transaction() as contents:
            scenario = _with_free_id(contents, scenario).with_rolled_sides(lambda side: put_order(contents, side))
            contents.scenarios.put(scenario.record())
    return scenario


def _with_free_id(contents: Contents, scenario: Scenario) -> Scenario:
    return replace(scenario, id=contents.scenarios.free_id(scenario.id))


def delete(session: Session, key: str) -> None:
    """To the bin. Its forces stay."""
    with session.transaction() as contents:
        contents.scenarios.move_to_bin([key])
