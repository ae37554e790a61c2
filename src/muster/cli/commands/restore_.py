from contextlib import suppress

import click

from muster.cli.console import read_roster, say, warn
from muster.cli.parameters import pass_session, selecting
from muster.errors import MusterError
from muster.roster.finding import Selection, find, select
from muster.roster.listing import force_entries, scenario_entries
from muster.roster.store import Contents
from muster.session.bin import BinEntry, restore, was_replaced
from muster.session.session import Session


@click.command()
@selecting(required=True, instead="scenario")
@click.option("--scenario", metavar="ID", help="A deleted scenario instead.")
@pass_session
def command(session: Session, selection: Selection, scenario: str | None) -> None:
    """Bring back characters, a scenario, or by --force a disbanded force with its NPCs."""
    contents = read_roster(session)
    if scenario:
        found = find(scenario, scenario_entries(contents, binned=True), "scenario in the bin")
        chosen = [BinEntry("scenario", found.id, found.name)]
    else:
        chosen = _disbanded(contents, selection) or _characters(contents, selection)
    if not chosen:
        raise MusterError("Nobody fits that selection.", "See 'muster list --bin'.")
    restore(session, chosen)
    say("\n".join(f"Restored {entry}" for entry in chosen))


def _characters(contents: Contents, selection: Selection) -> list[BinEntry]:
    """An older version would stand beside the one that replaced it, so it comes back only when named."""
    chosen = []
    for entry in select(contents, selection, binned=True, to_change=True):
        if selection.who or not was_replaced(contents.records("characters")[entry.id]):
            chosen.append(BinEntry("character", entry.id, entry.name))
        else:
            warn(f"{entry} was replaced, and stays in the bin unless named.")
    return chosen


def _disbanded(contents: Contents, selection: Selection) -> list[BinEntry]:
    """Of a force that still stands, it is the deleted pilots who are meant."""
    if not selection.is_whole_force:
        return []
    with suppress(MusterError):
        find(selection.force or "", force_entries(contents), "force")
        return []
    force = find(selection.force or "", force_entries(contents, binned=True), "force")
    return [BinEntry("force", force.id, force.name)]
