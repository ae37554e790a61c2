import click

from muster.cli.console import say
from muster.cli.parameters import pass_session
from muster.session.session import Session


@click.command()
@pass_session
def command(session: Session) -> None:
    backup = session.roster.recover()
    outcome = f"Went back to {backup.path} (characters: {backup.characters})." if backup else "Started an empty roster."
    say(f"{outcome} Any damaged file is kept in {session.home}.")
