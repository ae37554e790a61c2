"""Rolling scenarios, and keeping them to print again."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from muster.character.model.record import new_id
from muster.dice import Dice
from muster.errors import MusterError
from muster.forces.order import OrderOfBattle
from muster.forces.progress import Progress, unwatched
from muster.forces.scenario import Scenario
from muster.roster import records
from muster.roster.listing import ScenarioEntry, has_players
from muster.roster.store import Contents
from muster.session.bin import move_to_bin
from muster.session.calendar import table_date
from muster.session.characters import EditConflict, rules_of
from muster.session.forces import fetch_force, load_force, put_order, with_free_ids
from muster.session.session import Session

if TYPE_CHECKING:
    from muster.forces.staging import ScenarioRequest


def load_scenario(session: Session, contents: Contents, key: str) -> Scenario:
    if key not in contents.records("scenarios"):
        raise EditConflict("That scenario is no longer in the roster.")
    stored = records.scenario_from(contents.records("scenarios")[key], contents)
    if not {stored.attacker, stored.defender} <= contents.records("forces").keys():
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


def add_rolled(
    session: Session,
    request: "ScenarioRequest",
    dice: Dice,
    progress: Progress = unwatched,
    *,
    save: bool = True,
    before_saving: Callable[[Scenario], object] | None = None,
) -> Scenario:
    """With the sides that it rolls. If `before_saving` fails, as printing may, nothing is stored."""
    from muster.forces.staging import roll_scenario

    def as_stored(side: OrderOfBattle | None) -> OrderOfBattle | None:
        return fetch_force(session, side.force.id) if side else None

    request = replace(request, attacker=as_stored(request.attacker), defender=as_stored(request.defender))
    roster = session.roster.read() if save else None
    if roster:
        request = replace(request, forces=replace(request.forces, today=table_date(roster)))
    scenario = roll_scenario(request, session.rules, dice, progress)
    if roster:
        scenario = _with_sure_side(roster, scenario)
        scenario = _with_free_id(roster, scenario).with_rolled_sides(lambda side: with_free_ids(roster, side))
    if before_saving:
        before_saving(scenario)
    if save:
        with session.transaction() as contents:
            scenario = _with_free_id(contents, scenario).with_rolled_sides(lambda side: put_order(contents, side))
            records.keep_house_rules(contents, scenario.rules.house)
            contents.put("scenarios", [records.scenario_record(scenario.record())])
    return scenario


def _with_free_id(contents: Contents, scenario: Scenario) -> Scenario:
    return replace(scenario, id=new_id()) if scenario.id in contents.records("scenarios") else scenario


def delete(session: Session, key: str) -> None:
    """To the bin. Its forces stay."""
    with session.transaction() as contents:
        move_to_bin(contents, "scenarios", [key], "deleted")
