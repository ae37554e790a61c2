import click

from muster.cli.parameters import pass_session
from muster.session.session import Session
from muster.tui.serving import serve


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@pass_session
def command(session: Session, port: int) -> None:
    """Open the app in a browser on this computer, until Ctrl-C.

    Only a browser that has the token in the printed address gets in. Each start makes a new one.
    """
    serve(session, port)
