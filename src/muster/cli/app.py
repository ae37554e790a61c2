"""The commands that open the app."""

import os
import sys

import click

from muster.cli.parameters import pass_session
from muster.errors import InputError
from muster.roster.finding import find
from muster.roster.listing import entries
from muster.session.session import Session
from muster.tui.serving import serve


def open_app(session: Session, *, new: bool = False, as_written: bool = False, edit: str | None = None) -> None:
    is_served = "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")
    if not (is_served or (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())):
        hint = "Run it in one, or use 'muster serve'. 'muster --help' lists the commands that need none."
        raise InputError("The app needs a terminal.", hint)
    from muster.tui.app import MusterApp  # Textual is slow to import.

    app = MusterApp(session, new=new, as_written=as_written, edit=edit, is_served=is_served)
    app.run()
    if app.return_code:
        sys.exit(app.return_code)


@click.command()
@click.option("--as-written", is_flag=True, help="Open the editor on a blank character, to copy one from paper.")
@pass_session
def new_command(session: Session, as_written: bool) -> None:
    open_app(session, new=True, as_written=as_written)


@click.command()
@click.argument("who")
@pass_session
def edit_command(session: Session, who: str) -> None:
    open_app(session, edit=find(who, entries(session.roster.read()), to_change=True).id)


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@pass_session
def serve_command(session: Session, port: int) -> None:
    """Open the app in a browser on this computer, until Ctrl-C.

    Only a browser that has the token in the printed address gets in. Each start makes a new one.
    """
    serve(session, port)
