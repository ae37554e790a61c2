from typing import Any

import click

from muster.cli.console import can_ask, progress_bar, read_roster, say, tell, warn
from muster.cli.delivery import approved, deliver
from muster.cli.parameters import OneOf, Text, attach, overwrite, pass_session, selecting
from muster.errors import InputError
from muster.files import typed_path
from muster.forces.scenario import Scenario, Side
from muster.printing.job import LAYOUTS, PAPERS, Layout
from muster.roster.finding import Selection, find
from muster.roster.listing import scenario_entries
from muster.session import printouts
from muster.session.destination import Destination
from muster.session.scenarios import load_scenario
from muster.session.session import Session
from muster.session.subjects import Subject, broken_rules, selected
from muster.styles import SCALES, STYLES, Style, style_named


@click.command()
@selecting()
@click.option("--scenario", metavar="ID", help="A stored scenario: by default the gamemaster's briefing.")
@click.option(
    "--players", is_flag=True, help="With --scenario: the players' pages, with no enemy, and no NPC's notes or story."
)
@click.option(
    "--side", type=OneOf(["Attacker", "Defender"]), help="With --players: their side. Needed where Muster cannot tell."
)
@click.option("--design", type=Text(), metavar="NAME", help="A record sheet for any 'Mech, with no pilot.")
@click.option("--blank", is_flag=True, help="A sheet to fill in by hand.")
@click.option("--layout", type=OneOf(LAYOUTS), help="By default a sheet. cast is stat blocks for personal combat.")
@click.option("--mech-sheet", is_flag=True, help="Add each pilot's 'Mech record sheet after their own.")
@click.option("--service-record", is_flag=True, help="Add each character's rolls, accounts and career log.")
@click.option("--combat-reference", is_flag=True, help="Add a page of combat modifiers and hit locations.")
@click.option("--paper", type=OneOf(PAPERS), help="By default, the locale's.")
@attach
@click.option("--font", type=click.Path(), help="A TrueType font for letters that the main one lacks.")
@click.option("--style", type=OneOf(list(STYLES)), help="Cards or a roster for a fan rule set.")
@click.option("--scale", type=OneOf(SCALES), help="For the miniatures style; by default lead.")
@click.option("--roll-skills", is_flag=True, help="For the arminas style: roll NPCs' skills, not convert them.")
@click.option("-o", "--output", type=click.Path(), help="By default a new file in sheets/; - is standard output.")
@overwrite
@pass_session
def command(session: Session, /, selection: Selection, **given: Any) -> None:
    style = style_named(given["style"], given["scale"], given["roll_skills"])
    layout: Layout = given["layout"] or _usual_layout(given, style)
    _refuse_misfits(given, layout, style, selection)
    options = printouts.print_options(
        session,
        **{key: given[key] for key in ("paper", "attach", "mech_sheet", "service_record", "combat_reference")},
        layout=layout,
        font=typed_path(given["font"]) if given["font"] else None,
    )
    destination = approved(session, Destination(given["output"], given["overwrite"], [options.font]))
    if given["blank"]:
        made = printouts.blank(session, options)
    elif given["design"]:
        made = printouts.design_sheet(session, given["design"], options)
    else:
        subject = _subject(session, selection, given)
        side = _players_side(subject, given["side"]) if isinstance(subject, Scenario) and given["players"] else None
        with progress_bar("Printing") as progress:
            made = printouts.pdf_of(subject, options, style, progress, players_side=side)
    for path in deliver(session, made, destination):
        say(str(path))


def _usual_layout(given: dict[str, Any], style: Style) -> Layout:
    if given["design"]:
        return "mech"
    if given["style"]:
        return style.usual_layout
    is_briefing = given["scenario"] and not (given["mech_sheet"] or given["service_record"])
    return "roster" if is_briefing else "sheet"


def _refuse_misfits(given: dict[str, Any], layout: Layout, style: Style, selection: Selection) -> None:
    has_pilots = not (given["blank"] or given["design"])
    subjects = [given["blank"], given["design"], given["scenario"], selection != Selection()]
    misfits = {
        "--blank, --design, --scenario and a selection each say what to print.": sum(map(bool, subjects)) > 1,
        "--style is for cards and rosters.": given["style"] and layout not in ("cards", "roster"),
        "--scale is for --style miniatures.": given["scale"] and not style.heeds_scale,
        "--roll-skills is for --style arminas.": given["roll_skills"] and not style.heeds_roll_skills,
        "--service-record is for a character's sheet.": given["service_record"]
        and not (has_pilots and layout == "sheet"),
        "--mech-sheet follows a pilot's sheet.": given["mech_sheet"] and layout not in ("sheet", "mech"),
        "--players is for --scenario.": given["players"] and not given["scenario"],
        "Nothing is attached to what the players get.": given["players"] and given["attach"],
        "--side is for --players.": given["side"] and not given["players"],
        "--blank prints a character's sheet or a 'Mech's.": given["blank"] and layout not in ("sheet", "mech"),
        "--design prints a 'Mech's sheet.": given["design"] and layout != "mech",
    }
    for cause, applies in misfits.items():
        if applies:
            raise InputError(cause, "Leave out one or the other.")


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


def _subject(session: Session, selection: Selection, given: dict[str, Any]) -> Subject:
    contents = read_roster(session)
    if given["scenario"]:
        return load_scenario(session, contents, find(given["scenario"], scenario_entries(contents), "scenario").id)
    subject = selected(session, contents, selection)
    for warning in broken_rules(subject):
        warn(warning)
    return subject
