"""What `delete` and `restore` share."""

from muster.cli.console import say
from muster.errors import MusterError
from muster.roster.listing import Selection, select
from muster.session.bin import set_binned
from muster.session.session import Session


def move(session: Session, selection: Selection, *, to_bin: bool) -> None:
    with session.roster.transaction() as contents:
        chosen = select(contents, selection, binned=not to_bin)
        if not chosen:
            raise MusterError("Nobody fits that selection.", f"See 'muster list{'' if to_bin else ' --bin'}'.")
        set_binned(contents, [entry.id for entry in chosen], to_bin)
    say("\n".join(f"Moved {entry} to the bin" if to_bin else f"Restored {entry}" for entry in chosen))
