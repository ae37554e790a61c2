import datetime

import click

from muster.character.model.log import Improve
from muster.cli.parameters import Text, game_date, pass_session
from muster.cli.recording import chosen, record_and_say
from muster.roster.finding import Selection
from muster.session.careers import record
from muster.session.session import Session


@click.command()
@click.argument("who")
@click.option("--skill", "skills", required=True, type=Text(), multiple=True, metavar="SKILL")
@game_date
@pass_session
def command(session: Session, who: str, skills: tuple[str, ...], date: datetime.date | None) -> None:
    seen = chosen(session, Selection((who,)))
    names = seen[0].rules.index("skill")
    entries = [Improve(kind="improve", date=date, skill=names.require(skill)) for skill in skills]
    record_and_say(seen, lambda backdate: record(session, seen, entries, backdate=backdate))
