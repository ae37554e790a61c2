import sys

import click

from muster.cli.console import say
from muster.cli.parameters import pass_session
from muster.roster.listing import entries
from muster.session.bin import purge
from muster.session.session import Session


@click.command()
@click.option("-y", "--yes", is_flag=True, help="Do not ask first. Without a terminal it never asks.")
@pass_session
def command(session: Session, yes: bool) -> None:
    binned = [entry.id for entry in entries(session.roster.read(), binned=True)]
    if binned and not yes and sys.stdin and sys.stdin.isatty():
        click.confirm(f"Remove the {len(binned):,} in the bin for good?", abort=True, err=True)
    with session.roster.transaction() as contents:
        count = purge(contents, binned)
    say(f"Removed {count:,} for good." if count else "The bin is empty.")
