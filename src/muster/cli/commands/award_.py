import datetime

import click

from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.model.log import Award
from muster.cli.console import say
from muster.cli.parameters import Text, game_date, pass_session, selecting
from muster.errors import InputError, MusterError
from muster.roster.listing import Selection, select
from muster.session.careers import with_entry
from muster.session.characters import change
from muster.session.session import Session

_POINTS = click.IntRange(0, 100_000)


@click.command()
@selecting(required=True)
@click.option("--skill", type=Text(), metavar="SKILL", help="The skill that the Skill Points were earned in.")
@click.option("--skill-points", type=_POINTS, default=0, metavar="N", help="Before any regiment's multiplier.")
@click.option("--adventure-points", type=_POINTS, default=0, metavar="N")
@click.option("--note", type=Text(), help="What it was for.")
@game_date
@pass_session
def command(
    session: Session,
    selection: Selection,
    skill: str | None,
    skill_points: int,
    adventure_points: int,
    note: str | None,
    date: datetime.datetime | None,
) -> None:
    if bool(skill) != bool(skill_points) or not (skill_points or adventure_points):
        raise InputError(
            "The award is not complete.", "Give --skill with --skill-points, or --adventure-points, or both."
        )

    def awarded(character: Character) -> Build:
        entry = Award(
            kind="award",
            date=date and date.date(),
            note=note or "",
            skill=skill and character.rules.index("skill").require(skill),
            skill_points=skill_points,
            adventure_points=adventure_points,
        )
        return with_entry(character, entry).build

    keys = [entry.id for entry in select(session.roster.read(), selection)]
    if not keys:
        raise MusterError("Nobody fits that selection.", "See 'muster list'.")
    for character in change(session, keys, awarded):
        say(f"{character.build.name}: {character.history[-1].text}")
