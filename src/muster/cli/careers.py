"""The commands that add to career logs, and the table's date."""

import datetime
from collections.abc import Callable, Sequence

import click

from muster.character.model.character import Character
from muster.character.model.log import STATUSES, Improve
from muster.cli.console import can_ask, read_roster, say, warn
from muster.cli.parameters import OneOf, Text, game_date, pass_session, selecting
from muster.errors import ConfirmationNeeded, MusterError
from muster.roster.finding import Selection, select
from muster.session.careers import parse_date, record, set_table_date
from muster.session.characters import load
from muster.session.results import AwardRequest, PilotResult, award, record_for_all
from muster.session.session import Session

_POINTS = click.IntRange(0, 100_000)
_BOXES = click.IntRange(-999, 999)


@click.command()
@selecting(required=True)
@click.option("--skill", "skills", type=Text(), multiple=True, metavar="SKILL", help="Each one named gets the points.")
@click.option("--skill-points", type=_POINTS, default=0, metavar="N", help="Before any regiment's multiplier.")
@click.option("--adventure-points", type=_POINTS, default=0, metavar="N")
@click.option("--note", type=Text(), help="What it was for.")
@game_date
@pass_session
def award_command(session: Session, /, selection: Selection, **options: object) -> None:
    request, group = AwardRequest.read(options, session.given_rules), _chosen(session, selection)
    by_name = bool(selection.who)
    _record(group, lambda backdate: award(session, group, request.replace(backdate=backdate), by_name=by_name))


@click.command()
@selecting(required=True)
@click.option("--status", type=OneOf(STATUSES), help="Only the active go into new battles and unit lists.")
@click.option("--rank", type=Text(), metavar="RANK")
@click.option("--mech", type=Text(), metavar="DESIGN", help="The machine that they have from now on.")
@click.option("--lose-mech", "lost_mech", is_flag=True, help="They are left without one.")
@click.option("--kills", type=click.IntRange(0, 100_000), metavar="N", help="A battle fought, with this many kills.")
@click.option("--lethal", type=_BOXES, default=0, metavar="N", help="Boxes of lethal damage taken; -N heals.")
@click.option("--bruise", type=_BOXES, default=0, metavar="N", help="Boxes of bruise damage taken; -N heals.")
@click.option("--note", type=Text(), help="Where, or how.")
@game_date
@pass_session
def record_command(session: Session, /, selection: Selection, **options: object) -> None:
    result, group = PilotResult.read(options, session.given_rules), _chosen(session, selection)
    by_name = bool(selection.who)
    _record(group, lambda backdate: record_for_all(session, group, result.replace(backdate=backdate), by_name=by_name))


@click.command()
@click.argument("who")
@click.option("--skill", "skills", required=True, type=Text(), multiple=True, metavar="SKILL")
@game_date
@pass_session
def improve_command(session: Session, who: str, skills: tuple[str, ...], date: datetime.date | None) -> None:
    seen = _chosen(session, Selection((who,)))
    names = seen[0].rules.skills.names
    entries = [Improve(kind="improve", date=date, skill=names.require(skill)) for skill in skills]
    _record(seen, lambda backdate: record(session, seen, entries, backdate=backdate))


@click.command()
@click.argument("day", required=False, metavar="[3059-01-31]")
@pass_session
def date_command(session: Session, day: str | None) -> None:
    if day:
        set_table_date(session, parse_date(day))
    today = read_roster(session).date
    say(str(today) if today else "No date is set, so each log goes by its own last day.")


def _chosen(session: Session, selection: Selection) -> list[Character]:
    contents = read_roster(session)
    characters = [load(session, contents, entry.id) for entry in select(contents, selection, to_change=True)]
    if not characters:
        raise MusterError("Nobody fits that selection.", "See 'muster list'.")
    return characters


def _record(before: Sequence[Character], write: Callable[[bool], list[Character]]) -> None:
    """Write, and say what was added. `write` is told whether the date may run backwards."""
    try:
        after = write(False)
    except ConfirmationNeeded as needed:
        if can_ask():
            click.confirm(f"{needed.cause} {needed.question}", abort=True, err=True)
        else:
            warn(f"{needed.cause} It is recorded as given; later entries will not follow it.")
        after = write(True)
    lengths = {character.build.id: len(character.history) for character in before}
    for character in after:
        events = character.history[lengths[character.build.id] :]
        for text in [event.text for event in events] or ["That is on record already."]:
            say(f"{character.build.name}: {text}")
