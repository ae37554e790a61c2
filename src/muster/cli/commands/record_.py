import datetime

import click

from muster.character.model.log import STATUSES, Status
from muster.cli.parameters import OneOf, Text, game_date, pass_session, selecting
from muster.cli.recording import record_result
from muster.errors import InputError
from muster.roster.finding import Selection
from muster.session.results import PilotResult
from muster.session.session import Session

_BOXES = click.IntRange(-999, 999)


@click.command()
@selecting(required=True)
@click.option("--status", type=OneOf(STATUSES), help="Only the active go into new battles and unit lists.")
@click.option("--rank", type=Text(), metavar="RANK")
@click.option("--mech", type=Text(), metavar="DESIGN", help="The machine that they have from now on.")
@click.option("--lose-mech", is_flag=True, help="They are left without one.")
@click.option("--kills", type=click.IntRange(0, 100_000), metavar="N", help="A battle fought, with this many kills.")
@click.option("--lethal", type=_BOXES, default=0, metavar="N", help="Boxes of lethal damage taken; -N heals.")
@click.option("--bruise", type=_BOXES, default=0, metavar="N", help="Boxes of bruise damage taken; -N heals.")
@click.option("--note", type=Text(), help="Where, or how.")
@game_date
@pass_session
def command(
    session: Session,
    selection: Selection,
    status: Status | None,
    rank: str | None,
    mech: str | None,
    lose_mech: bool,
    kills: int | None,
    lethal: int,
    bruise: int,
    note: str | None,
    date: datetime.date | None,
) -> None:
    if mech and lose_mech:
        raise InputError("--mech cannot go with --lose-mech.", "Give one or the other.")
    result = PilotResult(
        kills=kills, lethal=lethal, bruise=bruise, lost_mech=lose_mech, mech=mech or "", rank=rank or "", status=status
    )
    if result == PilotResult():
        raise InputError("There is nothing to record.", "See 'muster record --help'.")
    record_result(session, selection, result, note, date)
