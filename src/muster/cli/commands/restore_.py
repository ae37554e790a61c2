import click

from muster.cli.binning import move
from muster.cli.parameters import pass_session, selecting
from muster.roster.listing import Selection
from muster.session.session import Session


@click.command()
@selecting(required=True)
@pass_session
def command(session: Session, selection: Selection) -> None:
    move(session, selection, to_bin=False)
