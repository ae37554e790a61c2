import click

from muster.cli.app import open_app
from muster.cli.parameters import pass_session
from muster.roster.finding import find
from muster.roster.listing import entries
from muster.session.session import Session


@click.command()
@click.argument("who")
@pass_session
def command(session: Session, who: str) -> None:
    open_app(session, edit=find(who, entries(session.roster.read()), to_change=True).id)
