from collections import Counter

import click

from muster.cli.console import ask_or_stop, say
from muster.cli.parameters import pass_session
from muster.rules.describe import counted
from muster.rules.lookup import listed
from muster.session.bin import binned, purge
from muster.session.session import Session


@click.command()
@click.option("-y", "--yes", is_flag=True, help="Do not ask first. Without a terminal it never asks.")
@pass_session
def command(session: Session, yes: bool) -> None:
    seen = binned(session)
    if not seen:
        say("The bin is empty.")
        return
    if not yes:
        amounts = [counted(count, kind) for kind, count in Counter(entry.kind for entry in seen).items()]
        ask_or_stop(f"Remove {listed(amounts, 'and')} for good?")
    say(f"Removed {purge(session, seen):,} for good.")
