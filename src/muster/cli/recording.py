"""What the commands that add to career logs share."""

import datetime
from collections.abc import Callable, Sequence

import click

from muster.character.model.character import Character
from muster.cli.console import can_ask, read_roster, say, warn
from muster.errors import MusterError
from muster.roster.finding import Selection, select
from muster.session.calendar import RunsBackwards
from muster.session.characters import load
from muster.session.results import PilotResult, record_results, those_concerned
from muster.session.session import Session


def chosen(session: Session, selection: Selection) -> list[Character]:
    contents = read_roster(session)
    characters = [load(session, contents, entry.id) for entry in select(contents, selection, to_change=True)]
    if not characters:
        raise MusterError("Nobody fits that selection.", "See 'muster list'.")
    return characters


def record_and_say(before: Sequence[Character], record: Callable[[bool], list[Character]]) -> None:
    """`record` is told whether the date may run backwards."""
    try:
        after = record(False)
    except RunsBackwards as question:
        if can_ask():
            click.confirm(f"{question.cause} Record it all the same?", abort=True, err=True)
        else:
            warn(f"{question.cause} It is recorded as given; later entries will not follow it.")
        after = record(True)
    for old, new in zip(before, after, strict=True):
        for event in new.history[len(old.history) :]:
            say(f"{new.build.name}: {event.text}")
        if len(new.history) == len(old.history):
            say(f"{new.build.name}: That is on record already.")


def record_result(
    session: Session, selection: Selection, result: PilotResult, note: str | None, date: datetime.date | None
) -> None:
    characters = chosen(session, selection)
    if not selection.who:
        characters = those_concerned(session, characters, result)
    for character in characters:
        if character.status == "killed" and not result.status:
            warn(f"{character.build.name} is on record as killed.")
    results = [(character, result) for character in characters]
    record_and_say(characters, lambda backdate: record_results(session, results, note or "", date, backdate=backdate))
