from collections import Counter

import click

from muster.cli.console import can_ask, say
from muster.cli.parameters import pass_session
from muster.errors import InputError
from muster.roster.portraits import unused_portraits
from muster.rules.describe import counted
from muster.rules.lookup import listed
from muster.session.bin import binned, purge
from muster.session.session import Session


@click.command()
@click.option("-y", "--yes", is_flag=True, help="Do not ask first. A script must give this.")
@pass_session
def command(session: Session, yes: bool) -> None:
    """Empty the bin for good, and remove the portraits that nobody has any more."""
    seen, pictures = binned(session), len(unused_portraits(session.home))
    if not (seen or pictures):
        say("The bin is empty.")
        return
    if not yes:
        counts = Counter[str](entry.kind for entry in seen) + Counter({"unused portrait": pictures})
        what = listed((counted(count, kind) for kind, count in counts.items()), "and")
        if not can_ask():
            raise InputError(f"This would remove {what} for good.", "Nothing was changed. Add --yes to go ahead.")
        click.confirm(f"Remove {what} for good?", abort=True, err=True)
    say(f"Removed {purge(session, seen) + pictures:,} for good.")
