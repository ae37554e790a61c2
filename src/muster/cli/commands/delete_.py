import click

from muster.cli.console import read_roster, say, tell
from muster.cli.parameters import pass_session, selecting
from muster.errors import InputError, MusterError
from muster.roster.finding import Selection, find, select
from muster.roster.listing import scenario_entries
from muster.roster.store import Contents
from muster.session import bin, forces, scenarios
from muster.session.session import Session
from muster.session.subjects import named_force


@click.command()
@selecting(required=True, instead="scenario")
@click.option("--scenario", metavar="ID", help="A stored scenario instead. Its forces stay.")
@click.option("--disband", is_flag=True, help="With --force: the force itself, and its NPCs. Players' characters stay.")
@pass_session
def command(session: Session, selection: Selection, scenario: str | None, disband: bool) -> None:
    contents = read_roster(session)
    if disband:
        _disband(session, contents, selection)
        return
    if scenario:
        found = find(scenario, scenario_entries(contents), "scenario")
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
