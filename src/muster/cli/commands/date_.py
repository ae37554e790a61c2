import click

from muster.cli.console import read_roster, say
from muster.cli.parameters import pass_session
from muster.session.calendar import parse_date, set_table_date, table_date
from muster.session.session import Session


@click.command()
@click.argument("day", required=False, metavar="[3059-01-31]")
@pass_session
def command(session: Session, day: str | None) -> None:
    if day:
        set_table_date(session, parse_date(day))
    today = table_date(read_roster(session))
    say(str(today) if today else "No date is set, so each log goes by its own last day.")
