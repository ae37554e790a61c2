import datetime

import click

from muster.cli.parameters import Text, game_date, pass_session, selecting
from muster.cli.recording import record_result
from muster.errors import InputError
from muster.roster.finding import Selection
from muster.session.results import PilotResult
from muster.session.session import Session

_POINTS = click.IntRange(0, 100_000)


@click.command()
@selecting(required=True)
@click.option("--skill", "skills", type=Text(), multiple=True, metavar="SKILL", help="Each one named gets the points.")
@click.option("--skill-points", type=_POINTS, default=0, metavar="N", help="Before any regiment's multiplier.")
@click.option("--adventure-points", type=_POINTS, default=0, metavar="N")
@click.option("--note", type=Text(), help="What it was for.")
@game_date
@pass_session
def command(
    session: Session,
    selection: Selection,
    skills: tuple[str, ...],
    skill_points: int,
    adventure_points: int,
    note: str | None,
    date: datetime.date | None,
) -> None:
    if bool(skills) != bool(skill_points) or not (skill_points or adventure_points):
        mend = "Give --skill with --skill-points, or --adventure-points, or both."
        raise InputError("The award is not complete.", mend)
    result = PilotResult(adventure_points, dict.fromkeys(skills, skill_points))
    record_result(session, selection, result, note, date)
