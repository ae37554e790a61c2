import datetime

import click

from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.log import Improve
from muster.cli.console import say
from muster.cli.parameters import Text, game_date, pass_session
from muster.roster.listing import entries, find
from muster.session.careers import with_entry
from muster.session.characters import change
from muster.session.session import Session


@click.command()
@click.argument("who")
@click.option("--skill", required=True, type=Text(), metavar="SKILL")
@game_date
@pass_session
def command(session: Session, who: str, skill: str, date: datetime.datetime | None) -> None:
    def improved(character: Character) -> Build:
        entry = Improve(kind="improve", date=date and date.date(), skill=character.rules.index("skill").require(skill))
        return with_entry(character, entry).build

    (character,) = change(session, [find(who, entries(session.roster.read())).id], improved)
    say(f"{character.build.name}: {character.history[-1].text}")
