import click

from muster.cli.console import read_roster, say
from muster.cli.parameters import pass_session, selecting
from muster.errors import MusterError
from muster.roster.finding import Selection, find, select
from muster.roster.listing import scenario_entries
from muster.session import bin, scenarios
from muster.session.session import Session


@click.command()
@selecting(required=True, instead="scenario")
@click.option("--scenario", metavar="ID", help="A stored scenario instead. Its forces stay.")
@pass_session
def command(session: Session, selection: Selection, scenario: str | None) -> None:
    contents = read_roster(session)
    if scenario:
        found = find(scenario, scenario_entries(contents), "scenario")
        scenarios.delete(session, found.id)
        say(f"Moved {found} to the bin")
        return
    chosen = select(contents, selection)
    if not chosen:
        raise MusterError("Nobody fits that selection.", "See 'muster list'.")
    bin.delete(session, [entry.id for entry in chosen])
    say("\n".join(f"Moved {entry} to the bin" for entry in chosen))
