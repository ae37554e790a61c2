import click

from muster.cli.parameters import pass_session
from muster.session.session import Session
from muster.tui.serving import serve


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@pass_session
def command(session: Session, port: int) -> None:
    """Serve the app to a browser on this computer alone, until Ctrl-C."""
    serve(session, port)
