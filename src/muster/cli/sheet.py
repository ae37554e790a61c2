"""The command that prints."""

import click

from muster.cli.console import approved, can_ask, deliver, progress_bar, read_roster, say, tell, warn
from muster.cli.parameters import OneOf, Text, attach, overwrite, pass_session, selecting
from muster.errors import InputError
from muster.files import typed_path
from muster.forces.scenario import Scenario
from muster.printing.request import LAYOUTS, PAPERS, PrintRequest
from muster.roster.finding import Selection
from muster.rules.schema.generation import SIDES, Side
from muster.session.printouts import destination_of, make_pdf
from muster.session.session import Session
from muster.session.subjects import Subject, broken_rules, named_scenario, selected
from muster.styles import STYLES
from muster.styles.style import SCALES


@click.command()
@selecting()
@click.option("--scenario", metavar="ID", help="A stored scenario: by default the gamemaster's briefing.")
@click.option(
    "--players", is_flag=True, help="With no secret: a scenario's pages for their side, or for an NPC a handout."
)
@click.option("--side", type=OneOf(SIDES), help="With --players: their side. Needed where Muster cannot tell.")
@click.option("--design", type=Text(), metavar="NAME", help="A record sheet for any machine, with no pilot.")
@click.option("--blank", is_flag=True, help="A sheet to fill in by hand.")
@click.option(
    "--layout",
    type=OneOf(LAYOUTS),
    help="By default a sheet. cast is stat blocks, and packet is all of a scenario's night.",
)
@click.option("--mech-sheet", is_flag=True, help="Add the record sheet of each pilot's machine after their own.")
@click.option("--service-record", is_flag=True, help="Add each character's rolls, accounts and career log.")
@click.option("--combat-reference", is_flag=True, help="Add a page of combat modifiers and hit locations.")
@click.option("--battle-reference", is_flag=True, help="Add a page of terrain, critical hits and Piloting Skill Rolls.")
@click.option("--paper", type=OneOf(PAPERS), help="By default, the locale's.")
@attach
@click.option(
    "--font",
    type=click.Path(),
    callback=lambda context, option, typed: typed and typed_path(typed),
    help="A TrueType font for letters that the main one lacks.",
)
@click.option("--style", type=OneOf(list(STYLES)), help="Cards or a roster for a fan rule set.")
@click.option("--scale", type=OneOf(SCALES), help="For the miniatures style; by default lead.")
@click.option("--roll-skills", is_flag=True, help="For the arminas style: roll NPCs' skills, not convert them.")
@click.option("-o", "--output", type=click.Path(), help="By default a new file in sheets/; - is standard output.")
@overwrite
@pass_session
def sheet_command(session: Session, /, selection: Selection, scenario: str | None, **options: object) -> None:
    request = PrintRequest.read(options, session.given_rules)
    if sum(map(bool, [request.blank, request.design, scenario, selection != Selection()])) > 1:
        cause = "--blank, --design, --scenario and a selection each say what to print."
        raise InputError(cause, "Leave out one or the other.")
    destination = approved(session, destination_of(session, request))
    subject = None if request.blank or request.design else _subject(session, selection, scenario)
    if isinstance(subject, Scenario) and subject.sides and request.players:
        request = request.replace(side=_players_side(subject, request.side))
    with progress_bar("Printing") as progress:
        made = make_pdf(session, request, subject, progress)
    for path in deliver(session, made, destination):
        say(str(path))


def _players_side(scenario: Scenario, chosen: Side | None) -> Side:
    side = chosen or scenario.players_side or _ask_for_side(scenario)
    tell(f"The players' side is the {side.lower()}, {scenario.sides[side].force.name}. --side changes that.")
    return side


def _ask_for_side(scenario: Scenario) -> Side:
    sides = " or ".join(f"{side.lower()} ({order.force.name})" for side, order in scenario.sides.items())
    if not can_ask():
        raise InputError("Muster cannot tell which side is the players'.", f"Add --side {sides}.")
    typed = click.prompt(f"Which side is the players': {sides}?", type=OneOf(list(scenario.sides)), err=True)
    return next(side for side in scenario.sides if side == typed)


def _subject(session: Session, selection: Selection, scenario: str | None) -> Subject:
    contents = read_roster(session)
    if scenario:
        return named_scenario(session, contents, scenario)
    subject = selected(session, contents, selection)
    for warning in broken_rules(subject):
        warn(warning)
    return subject
