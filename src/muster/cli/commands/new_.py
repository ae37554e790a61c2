import click

from muster.cli.app import open_app
from muster.cli.parameters import pass_session
from muster.session.session import Session


@click.command()
@pass_session
def command(session: Session) -> None:
    open_app(session, new=True)
