"""The commands that add to career logs, and the table's date."""

import datetime
from collections.abc import Callable

import click

from muster.character.model.character import Character
from muster.character.model.log import STATUSES, Improve
from muster.cli.console import can_ask, choose, confirm, read_roster, say, warn
from muster.cli.parameters import OneOf, Text, game_date, go_ahead, pass_session, selecting
from muster.errors import ConfirmationNeeded, InputError, MusterError
from muster.forces.scenario import WINNERS, Winner
from muster.roster.finding import Selection, find, select
from muster.roster.listing import scenario_entries
from muster.session.careers import Recorded, record
from muster.session.characters import load
from muster.session.dates import parse_date, set_table_date
from muster.session.merging import differences
from muster.session.playing import Outcome, record_night
from muster.session.results import (
    AwardRequest,
    PilotResult,
    award,
    record_fate,
    record_for_all,
    results_for_all,
    skill_meant,
)
from muster.session.session import Session
from muster.session.tuning import SetRequest, entries_for, tune
from muster.sheet.scenario import describe_winner
from muster.text import listed

_POINTS = click.IntRange(0, 100_000)
_BOXES = click.IntRange(-999, 999)
_DETAILS = ("name", "callsign", "gender", "story", "hook", "notes")


@click.command()
@selecting(required=True)
@click.option("--skill", "skills", type=Text(), multiple=True, metavar="SKILL", help="Each one named gets the points.")
@click.option("--skill-points", type=_POINTS, default=0, metavar="N", help="Before any regiment's multiplier.")
@click.option("--adventure-points", type=_POINTS, default=0, metavar="N")
@click.option("--note", type=Text(), help="What it was for.")
@game_date
@go_ahead
@pass_session
def award_command(session: Session, /, selection: Selection, **options: object) -> None:
    request, group = AwardRequest.read(options, session.given_rules), _chosen(session, selection)
    by_name = bool(selection.who)
    _record(session, lambda yes: award(session, group, request.replace(yes=yes), by_name=by_name), request.yes)


@click.command()
@selecting(required=True, instead="scenario", or_both=True)
@click.option(
    "--scenario", metavar="ID", help="The scenario that was played. Anyone selected gets their results in it."
)
@click.option("--winner", type=OneOf(WINNERS), help="With --scenario: marks it as played.")
@click.option("--status", type=OneOf(STATUSES), help="Only the active go into new battles and unit lists.")
@click.option("--rank", type=Text(), metavar="RANK")
@click.option("--mech", type=Text(), metavar="DESIGN", help="The machine that they have from now on.")
@click.option("--lose-mech", "lost_mech", is_flag=True, help="They are left without one.")
@click.option(
    "--roll-mech", is_flag=True, help="Roll one on the regiment's table. Of a group, for those who have none."
)
@click.option("--kills", type=click.IntRange(0, 100_000), metavar="N", help="A battle fought, with this many kills.")
@click.option("--lethal", type=_BOXES, default=0, metavar="N", help="Boxes of lethal damage taken; -N heals.")
@click.option("--bruise", type=_BOXES, default=0, metavar="N", help="Boxes of bruise damage taken; -N heals.")
@click.option(
    "--months", type=click.IntRange(1, 1200), metavar="N", help="Time passes. For a party, the date moves on."
)
@click.option("--note", type=Text(), help="Where, or how.")
@game_date
@go_ahead
@pass_session
def record_command(
    session: Session, /, selection: Selection, scenario: str | None, winner: Winner | None, **options: object
) -> None:
    result, by_name = PilotResult.read(options, session.given_rules), bool(selection.who)
    if scenario:
        _record_night(session, scenario, winner, selection, result)
        return
    if winner:
        raise InputError("--winner is for a scenario.", "Add --scenario, without a selection.")
    group = _chosen(session, selection)
    _record(session, lambda yes: record_for_all(session, group, result.replace(yes=yes), by_name=by_name), result.yes)


def _record_night(
    session: Session, name: str, winner: Winner | None, selection: Selection, result: PilotResult
) -> None:
    found = find(name, scenario_entries(read_roster(session)), "scenario", to_change=True)
    if result.months or result.roll_mech:
        raise InputError("--months and --roll-mech are for between nights.", "Record them without --scenario.")
    results = []
    if selection != Selection():
        results = results_for_all(session, _chosen(session, selection), result, by_name=bool(selection.who))
    elif not result.is_empty:
        raise InputError("Nobody is selected for those results.", "Give names or ids, --force, --tag or --kind.")

    def write(yes: bool) -> list[Recorded]:
        outcome = Outcome(winner=winner, date=result.date, note=result.note, yes=yes)
        recorded = record_night(session, found.id, outcome, results)
        if winner:
            say(f"{found}: Played, and {describe_winner(winner)}")
        return recorded

    _record(session, write, result.yes)


@click.command()
@click.argument("who")
@click.option("--skill", "skills", required=True, type=Text(), multiple=True, metavar="SKILL")
@game_date
@go_ahead
@pass_session
def improve_command(session: Session, who: str, skills: tuple[str, ...], date: datetime.date | None, yes: bool) -> None:
    seen = _chosen(session, Selection((who,)))
    entries = [Improve(kind="improve", date=date, skill=skill_meant(seen[0], skill)) for skill in skills]
    _record(session, lambda agreed: record(session, seen, entries, yes=agreed), yes)


@click.command()
@click.argument("who")
@click.option("--skill", "skills", type=Text(), multiple=True, metavar="SKILL=N", help="A level, or with + a target.")
@click.option("--attribute", "attributes", type=Text(), multiple=True, metavar="NAME=N")
@click.option("--edge", type=int, metavar="N")
@click.option("--advantage", "advantages", type=Text(), multiple=True, help='As sheets print it: "Contact 2 (ISF)".')
@click.option("--drop-advantage", "dropped_advantages", type=Text(), multiple=True)
@click.option("--mech", type=Text(), metavar="DESIGN")
@click.option("--reason", "note", type=Text(), help="Why the figures were set, for the log.")
@click.option("--name", type=Text())
@click.option("--callsign", type=Text(may_be_empty=True))
@click.option("--gender", type=Text(may_be_empty=True))
@click.option("--story", type=Text(may_be_empty=True, lines=True))
@click.option("--hook", type=Text(may_be_empty=True, lines=True), help="The line to play them by.")
@click.option("--notes", type=Text(may_be_empty=True, lines=True))
@game_date
@go_ahead
@pass_session
def set_command(session: Session, /, who: str, **options: object) -> None:
    """Set figures, at no cost, or change details.

    Each figure is a dated log entry that can be taken back. --skill blade=5 sets a level, and gunnery=2+ a target.
    Level 0 removes the skill. An empty text clears a detail.
    """
    details = {key: text for key in _DETAILS if (text := options.pop(key)) is not None}
    request, (seen,) = SetRequest.read(options, session.given_rules), _chosen(session, Selection((who,)))
    entries, build = entries_for(seen, request), seen.build.replace(**details)
    if not (entries or details):
        raise InputError("There is nothing to set.", "Give a figure or a detail: see 'muster set --help'.")
    if not entries and (request.note or request.date):
        session.warn("Only figures are logged, so the reason and the date are not kept.")
    changed = differences(seen.build, build)

    def write(yes: bool) -> list[Recorded]:
        recorded = tune(session, seen, build, entries, yes=yes)
        if changed:
            say(f"{seen.build.name}: Changed the {listed(changed, 'and')}")
        return [recorded] if recorded.events or not changed else []

    _record(session, write, request.yes)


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


def _record(session: Session, write: Callable[[bool], list[Recorded]], yes: bool) -> None:
    """Write, and say what was added. `write` is told whether the user has agreed to what is queried."""
    try:
        everyone = write(yes)
    except ConfirmationNeeded as needed:
        confirm(needed)
        everyone = write(True)
    for recorded in everyone:
        _say_recorded(recorded)
        if recorded.needs_a_fate and can_ask() and not yes:
            status = choose(f"{recorded.needs_a_fate} What is their fate:", STATUSES)
            if status != "active":
                _say_recorded(record_fate(session, recorded, status))
        elif recorded.needs_a_fate:
            warn(f"{recorded.needs_a_fate} They are still active: give their fate with 'muster record --status'.")


def _say_recorded(recorded: Recorded) -> None:
    for line in recorded.lines:
        say(f"{recorded.character.build.name}: {line}")
