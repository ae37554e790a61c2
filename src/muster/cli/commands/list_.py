import click

from muster.cli.console import read_roster, say_json_list, say_table, tell, warn
from muster.cli.parameters import as_json, pass_session, selecting
from muster.errors import InputError
from muster.roster.listing import Selection, entries, force_entries, select
from muster.roster.store import Contents
from muster.session.session import Session


@click.command()
@selecting()
@click.option("--bin", "binned", is_flag=True, help="List the bin instead.")
@click.option("--forces", is_flag=True, help="List the stored forces instead.")
@as_json
@pass_session
def command(session: Session, selection: Selection, binned: bool, forces: bool, as_json: bool) -> None:
    contents = read_roster(session)
    if forces and (binned or selection != Selection()):
        raise InputError("--forces lists every force.", "Leave out the selection and --bin.")
    if forces:
        _list_forces(session, contents, as_json)
        return
    chosen = select(contents, selection, binned=binned)
    if as_json:
        from muster.exchange.reports import character_report
        from muster.session.characters import load_each

        say_json_list(map(character_report, load_each(session, contents, chosen, warn)))
    elif chosen:
        headings = ("Id", "Name", "Kind", "Rank", "G/P", "Machine", "Regiment", "Tags", "Marks")
        rows = [
            (e.id, e.name, e.kind, e.rank, e.skills, e.mech, e.regiment, ", ".join(e.tags), e.marks) for e in chosen
        ]
        say_table(headings, rows)
    else:
        tell("The bin has nobody who fits." if binned else "Nobody to list. Try 'muster new' or 'muster npc'.")


def _list_forces(session: Session, contents: Contents, as_json: bool) -> None:
    forces = force_entries(contents)
    if as_json:
        from muster.exchange.reports import force_report
        from muster.session.forces import load_force

        say_json_list(force_report(load_force(session, contents, force.id)) for force in forces)
    elif forces:
        present = {entry.id for entry in entries(contents)}
        strengths = [f"{len(present.intersection(force.seats))} of {len(force.seats)}" for force in forces]
        rows = [
            (f.id, f.name, f.experience, f.regiment, strength) for f, strength in zip(forces, strengths, strict=True)
        ]
        say_table(("Id", "Name", "Experience", "Regiment", "Pilots"), rows)
    else:
        tell("There are no forces. Try 'muster force --size lance'.")
