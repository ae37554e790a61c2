"""The commands that list and show what is stored, and that move it to the bin and back."""

from collections.abc import Callable

import click

from muster.cli.console import (
    confirmed,
    read_roster,
    say,
    say_character,
    say_json,
    say_json_list,
    say_table,
    tell,
    warn,
)
from muster.cli.parameters import as_json, go_ahead, pass_session, selecting
from muster.errors import InputError, MusterError
from muster.exchange.reports import character_report, force_report, scenario_report
from muster.roster.finding import Selection, find, select
from muster.roster.listing import RosterEntry, entries, force_entries, scenario_entries
from muster.roster.records import Contents
from muster.rules.schema.base import DEFAULT_FACTION
from muster.session import bin, forces, scenarios
from muster.session.bin import BinEntry
from muster.session.characters import changed_figures, load, load_each
from muster.session.session import Session
from muster.session.subjects import load_force, load_scenarios, named_force
from muster.sheet.explanations import explain_all
from muster.sheet.force import force_heading
from muster.text import amount_text

_COLUMNS: dict[str, Callable[[RosterEntry], str]] = {
    "Id": lambda entry: entry.id,
    "Name": lambda entry: entry.name,
    "Kind": lambda entry: entry.kind,
    "Rank": lambda entry: entry.rank,
    "Role": lambda entry: entry.role,
    "G/P": lambda entry: "" if entry.role and not entry.mech else entry.skills,
    "Machine": lambda entry: entry.mech,
    "BV": lambda entry: amount_text(entry.battle_value),
    "Force": lambda entry: ", ".join(entry.forces) if entry.has_namesake else "",
    "Regiment": lambda entry: entry.regiment,
    "Faction": lambda entry: "" if entry.faction == DEFAULT_FACTION else entry.faction,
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
def list_command(
    session: Session, selection: Selection, binned: bool, forces: bool, scenarios: bool, as_json: bool
) -> None:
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
        say_json_list(map(character_report, load_each(session, contents, chosen)))
    elif chosen:
        _say_characters(chosen)
    else:
        tell("The bin has nobody who fits." if binned else "Nobody to list. Try 'muster new' or 'muster npc'.")


def _say_characters(chosen: list[RosterEntry]) -> None:
    say_table(list(_COLUMNS), [[cell(entry) for cell in _COLUMNS.values()] for entry in chosen])


def _list_whole_bin(session: Session, characters: list[RosterEntry]) -> None:
    others = [(each.id, each.name, each.kind, each.why) for each in bin.binned(session) if each.kind != "character"]
    if characters:
        _say_characters(characters)
    if characters and others:
        say()
    if others:
        say_table(("Id", "Name", "Kind", "Why"), others)
    if not (characters or others):
        tell("The bin is empty.")


def _list_forces(session: Session, contents: Contents, binned: bool, as_json: bool) -> None:
    """List the forces. They are loaded whole, since a force's experience is that of its present pilots."""

    orders = (load_force(session, contents, force.id) for force in force_entries(contents, binned=binned))
    if as_json:
        say_json_list(map(force_report, orders))
        return
    rows = [
        (
            *(force.id, force.name, force.experience, force.serves),
            f"{force.active_pilots} of {force.seats}",
            str(force.battle_value) if force.battle_value.amount else "",
        )
        for force in map(force_heading, orders)
    ]
    if rows:
        say_table(("Id", "Name", "Experience", "Of", "Pilots", "BV"), rows)
    else:
        tell("The bin has no forces." if binned else "There are no forces. Try 'muster force --size lance'.")


def _list_scenarios(session: Session, contents: Contents, binned: bool, as_json: bool) -> None:
    found = scenario_entries(contents, binned=binned)
    if as_json:
        say_json_list(map(scenario_report, load_scenarios(session, contents, found)))
    elif found:
        rows = [
            (each.id, each.title, each.type, each.terrain, each.attacker, each.defender, each.result) for each in found
        ]
        say_table(("Id", "Title", "Type", "Terrain", "Attacker", "Defender", "Winner"), rows)
    else:
        tell("The bin has no scenarios." if binned else "There are no scenarios. Try 'muster scenario'.")


@click.command()
@click.argument("who")
@click.option("--explain", is_flag=True, help="Show where every figure comes from, and the career log.")
@as_json
@pass_session
def show_command(session: Session, who: str, explain: bool, as_json: bool) -> None:
    contents = read_roster(session)
    character = load(session, contents, find(who, entries(contents)).id)
    if notice := changed_figures(contents, character):
        warn(notice)
    if as_json:
        say_json(character_report(character))
        return
    say_character(character)
    if explain:
        say("\n".join(["", *explain_all(character)]))
        for event in character.whole_log:
            say(f"{event.date}  {event}")


@click.command()
@selecting(required=True, instead="scenario")
@click.option("--scenario", metavar="ID", help="A stored scenario instead. Its forces stay.")
@click.option("--disband", is_flag=True, help="With --force: the force itself, and its NPCs. Players' characters stay.")
@pass_session
def delete_command(session: Session, selection: Selection, scenario: str | None, disband: bool) -> None:
    contents = read_roster(session)
    if disband:
        _disband(session, contents, selection)
        return
    if scenario:
        found = find(scenario, scenario_entries(contents), "scenario", to_change=True)
        scenarios.delete(session, found.id)
        say(f"Moved {found} to the bin")
        return
    chosen = select(contents, selection, to_change=True)
    if not chosen:
        raise MusterError("Nobody fits that selection.", "See 'muster list'.")
    bin.delete(session, [entry.id for entry in chosen])
    say("\n".join(f"Moved {entry} to the bin" for entry in chosen))
    if selection.is_whole_force:
        tell("The force itself stays. Add --disband to remove it.")


def _disband(session: Session, contents: Contents, selection: Selection) -> None:
    if not selection.is_whole_force:
        raise InputError("--disband is for a whole force.", "Give --force, and no other selection.")
    order = named_force(session, contents, selection.force or "")
    forces.disband(session, order)
    say(f"Moved {order.force.name} ({order.force.id}) to the bin, with those of its NPCs who are in no other force")


@click.command()
@selecting(required=True, instead="scenario")
@click.option("--scenario", metavar="ID", help="A deleted scenario instead.")
@pass_session
def restore_command(session: Session, selection: Selection, scenario: str | None) -> None:
    """Bring back characters, a scenario, or by --force a disbanded force with its NPCs."""
    contents = read_roster(session)
    if scenario:
        found = find(scenario, scenario_entries(contents, binned=True), "scenario in the bin")
        chosen = [BinEntry("scenario", found.id, found.name)]
    else:
        chosen = bin.selected_in_bin(session, contents, selection)
    if not chosen:
        raise MusterError("Nobody fits that selection.", "See 'muster list --bin'.")
    bin.restore(session, chosen)
    say("\n".join(f"Restored {entry}" for entry in chosen))


@click.command()
@go_ahead
@pass_session
def purge_command(session: Session, yes: bool) -> None:
    """Empty the bin for good, and remove the portraits that nobody has any more."""
    seen = bin.binned(session)

    def empty_the_bin(agreed: bool) -> None:
        count = bin.purge(session, seen, yes=agreed)
        say(f"Removed {count:,} for good." if count else "The bin is empty.")

    if confirmed(lambda: empty_the_bin(yes)):
        empty_the_bin(True)


@click.command()
@pass_session
def recover_command(session: Session) -> None:
    backup = session.roster.recover()
    outcome = f"Went back to {backup.path} (characters: {backup.characters})." if backup else "Started an empty roster."
    say(f"{outcome} Any damaged file is kept in {session.home}.")
