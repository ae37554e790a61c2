from collections.abc import Callable

import click

from muster.cli.console import read_roster, say, say_json_list, say_table, tell
from muster.cli.parameters import as_json, pass_session, selecting
from muster.errors import InputError
from muster.roster.finding import Selection, select
from muster.roster.listing import COMBINE, RosterEntry, force_entries, scenario_entries
from muster.roster.store import Contents
from muster.session.session import Session

_COLUMNS: dict[str, Callable[[RosterEntry], str]] = {
    "Id": lambda entry: entry.id,
    "Name": lambda entry: entry.name,
    "Kind": lambda entry: entry.kind,
    "Rank": lambda entry: entry.rank,
    "Role": lambda entry: entry.role,
    "G/P": lambda entry: "" if entry.role and not entry.mech else entry.skills,
    "Machine": lambda entry: entry.mech,
    "BV": lambda entry: f"{entry.battle_value:,}" if entry.battle_value else "",
    "Regiment": lambda entry: entry.regiment,
    "Faction": lambda entry: "" if entry.faction == COMBINE else entry.faction,
    "Status": lambda entry: "" if entry.status == "active" else entry.status,
    "Tags": lambda entry: ", ".join(entry.tags),
    "Marks": lambda entry: entry.marks,
}


@click.command()
@selecting()
@click.option("--bin", "binned", is_flag=True, help="List the bin instead.")
@click.option("--forces", is_flag=True, help="List the stored forces instead.")
@click.option("--scenarios", is_flag=True, help="List the stored scenarios instead.")
@as_json
@pass_session
def command(session: Session, selection: Selection, binned: bool, forces: bool, scenarios: bool, as_json: bool) -> None:
    if forces and scenarios:
        raise InputError("--forces cannot go with --scenarios.", "Give one or the other.")
    if (forces or scenarios) and selection != Selection():
        raise InputError("--forces and --scenarios list them all.", "Leave out the selection.")
    contents = read_roster(session)
    if forces:
        _list_forces(session, contents, binned, as_json)
    elif scenarios:
        _list_scenarios(session, contents, binned, as_json)
    elif binned and not as_json and selection == Selection():
        _list_whole_bin(session, select(contents, selection, binned=True))
    else:
        _list_characters(session, contents, select(contents, selection, binned=binned), binned, as_json)


def _list_characters(
    session: Session, contents: Contents, chosen: list[RosterEntry], binned: bool, as_json: bool
) -> None:
    if as_json:
        from muster.exchange.reports import character_report
        from muster.session.characters import load_each

        say_json_list(map(character_report, load_each(session, contents, chosen)))
    elif chosen:
        _say_characters(chosen)
    else:
        tell("The bin has nobody who fits." if binned else "Nobody to list. Try 'muster new' or 'muster npc'.")


def _say_characters(chosen: list[RosterEntry]) -> None:
    say_table(list(_COLUMNS), [[cell(entry) for cell in _COLUMNS.values()] for entry in chosen])


def _list_whole_bin(session: Session, characters: list[RosterEntry]) -> None:
    from muster.session.bin import binned

    others = [(each.id, each.name, each.kind, each.why) for each in binned(session) if each.kind != "character"]
    if characters:
        _say_characters(characters)
    if characters and others:
        say()
    if others:
        say_table(("Id", "Name", "Kind", "Why"), others)
    if not (characters or others):
        tell("The bin is empty.")


def _list_forces(session: Session, contents: Contents, binned: bool, as_json: bool) -> None:
    """They are loaded whole, since a force's experience is that of its present pilots."""
    from muster.exchange.reports import force_report
    from muster.forces.order import describe_battle_value
    from muster.session.forces import load_force

    orders = (load_force(session, contents, force.id) for force in force_entries(contents, binned=binned))
    if as_json:
        say_json_list(map(force_report, orders))
        return
    rows = [
        (
            order.force.id,
            order.force.name,
            order.experience,
            order.force.regiment or order.faction.name,
            f"{len(order.ready())} of {len(list(order.force.places()))}",
            describe_battle_value(order.everyone()) if order.battle_value else "",
        )
        for order in orders
    ]
    if rows:
        say_table(("Id", "Name", "Experience", "Of", "Pilots", "BV"), rows)
    else:
        tell("The bin has no forces." if binned else "There are no forces. Try 'muster force --size lance'.")


def _list_scenarios(session: Session, contents: Contents, binned: bool, as_json: bool) -> None:
    found = scenario_entries(contents, binned=binned)
    if as_json:
        from muster.exchange.reports import scenario_report
        from muster.session.scenarios import load_scenarios

        say_json_list(map(scenario_report, load_scenarios(session, contents, found)))
    elif found:
        rows = [(each.id, each.type, each.terrain, each.attacker, each.defender) for each in found]
        say_table(("Id", "Type", "Terrain", "Attacker", "Defender"), rows)
    else:
        tell("The bin has no scenarios." if binned else "There are no scenarios. Try 'muster scenario'.")
