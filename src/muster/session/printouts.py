"""Printing: what a request means for a subject, which sheets its reader may see, and what is attached."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from muster.character.model.character import Character
from muster.errors import InputError
from muster.exchange.own_files import as_toml, character_tables, force_tables
from muster.files import FreeNames
from muster.forces.order import OrderOfBattle
from muster.forces.party import refuse_both_sides
from muster.forces.scenario import Scenario
from muster.forces.squads import is_trooper
from muster.printing.request import PAPERS, Layout, PrintRequest, usual_paper
from muster.progress import Progress, no_progress
from muster.roster.portraits import read_portrait
from muster.session.output import Destination, Output, OutputFile
from muster.session.session import Session
from muster.session.subjects import Subject, as_they_are, characters_of, forces_of, forces_with
from muster.sheet.force import (
    ForceSheet,
    PeopleSheet,
    SheetOptions,
    force_sheet,
    people_sheet,
)
from muster.sheet.scenario import ScenarioSheet, handout, handouts_title, scenario_sheet


def with_defaults(session: Session, request: PrintRequest, subject: Subject | None) -> PrintRequest:
    """Fill in what was left open, from the app's settings or else the usual. Refuses what cannot go together."""
    layout: Layout = "sheet"
    if request.design:
        layout = "mech"
    elif request.style:
        layout = request.fan_style.usual_layout
    elif isinstance(subject, Scenario) and not (request.mech_sheet or request.service_record):
        layout = "roster"
    remembered = next((paper for paper in PAPERS if paper == session.settings.get("paper")), None)
    request = request.replace(
        layout=request.layout or layout,
        paper=request.paper or remembered or usual_paper(),
        font=font_for(session, request),
    )
    for cause, applies in _misfits(request, subject).items():
        if applies:
            raise InputError(cause, "Leave out one or the other.")
    return request


def font_for(session: Session, request: PrintRequest) -> Path | None:
    font = request.font or os.environ.get("MUSTER_FONT") or session.settings.get("font")
    return Path(font) if font else None


def destination_of(session: Session, request: PrintRequest) -> Destination:
    return Destination(request.output, request.overwrite, [font_for(session, request)])


def _misfits(request: PrintRequest, subject: Subject | None) -> dict[str, object]:
    layout, style = request.layout, request.fan_style
    has_sheets = layout == "sheet" or (layout == "packet" and request.players)
    return {
        "--style is for cards, rosters and packets.": request.style and layout not in ("cards", "roster", "packet"),
        "--layout packet is for --scenario.": layout == "packet" and not isinstance(subject, Scenario),
        "--scale is for --style miniatures.": request.scale and not style.heeds_scale,
        "--roll-skills is for --style arminas.": request.roll_skills and not style.heeds_roll_skills,
        "--service-record is for a character's sheet.": request.service_record and not (subject and has_sheets),
        "--mech-sheet follows a pilot's sheet.": request.mech_sheet and layout not in ("sheet", "mech"),
        "--players is for a scenario, or for characters.": request.players and subject is None,
        "Nothing is attached to what the players get.": request.players and request.attach,
        "--side is for --players, in a battle.": request.side and not (request.players and _is_a_battle(subject)),
        "--blank prints a character's sheet or a machine's.": request.blank and layout not in ("sheet", "mech"),
        "--design prints a machine's sheet.": request.design and layout != "mech",
    }


def _is_a_battle(subject: Subject | None) -> bool:
    return isinstance(subject, Scenario) and bool(subject.sides)


def make_pdf(
    session: Session, request: PrintRequest, subject: Subject | None = None, progress: Progress = no_progress
) -> Output:
    """Print characters, a force or a scenario. With no subject, print the request's design or a blank sheet."""
    from muster.printing.printer import Printer  # ReportLab is slow to import.

    request = with_defaults(session, request, subject)
    printer = Printer(request, partial(read_portrait, session.home), progress)
    if subject is None:
        machine = session.rules.machines.require(request.design) if request.design else None
        title, printout = machine.name if machine else "blank", printer.unmanned(session.rules, machine)
    elif npcs := _met_by_players(subject, request):
        handouts, players = (
            list(map(handout, npcs)),
            [each for each in characters_of(subject) if each.build.kind == "pc"],
        )
        title, printout = (
            handouts_title(handouts),
            printer.handouts(session.rules, handouts, _people(session, players, request)),
        )
    else:
        shown = _sheet_of(session, subject, request)
        title = shown.title
        if request.layout != "sheet":
            title += (
                " briefing" if isinstance(subject, Scenario) and request.layout == "roster" else f" {request.layout}"
            )
        printout = printer.pages_of(shown, {} if request.players else _attachments(session, subject, request))
    return Output([OutputFile(title, printout.pdf)], ".pdf", printout.warnings)


def _met_by_players(subject: Subject, request: PrintRequest) -> list[Character]:
    """The NPCs who are printed as handouts. A scenario has its own."""
    is_for_handouts = request.players and not isinstance(subject, Scenario)
    return [each for each in characters_of(subject) if is_for_handouts and each.build.kind != "pc"]


def _options(request: PrintRequest) -> SheetOptions:
    return SheetOptions(request.fan_style, with_record=request.service_record)


def _people(session: Session, people: Sequence[Character], request: PrintRequest) -> PeopleSheet:
    troopers = [each.build.id for each in people if is_trooper(each)]
    forces = forces_with(session, session.roster.read(), troopers) if troopers else ()
    return people_sheet(people, replace(_options(request), for_players=request.players), forces)


def _sheet_of(session: Session, subject: Subject, request: PrintRequest) -> PeopleSheet | ForceSheet | ScenarioSheet:
    if isinstance(subject, OrderOfBattle):
        return force_sheet(subject, _options(request))
    if not isinstance(subject, Scenario):
        return _people(session, subject, request)
    if subject.sides:
        refuse_both_sides(subject.attacker, subject.defender)
        if request.players and not (request.side or subject.players_side):
            raise InputError("Muster cannot tell which side is the players'.", "Say which it is.")
    return scenario_sheet(subject, _options(request), for_players=request.players, side=request.side)


def _attachments(session: Session, subject: Subject, request: PrintRequest) -> dict[str, bytes]:
    """A file holds more than the page shows, so an NPC's is attached only when that is asked for."""
    everyone, names, files = characters_of(subject), FreeNames(), {}
    is_played = isinstance(subject, Scenario) and subject.played is not None
    if is_played:  # Its own copies are old, and would undo what has happened since.
        everyone = as_they_are(session, session.roster.read(), everyone)
    characters = everyone if request.attach else []
    if request.attach is None and request.layout == "sheet":
        characters = [each for each in everyone if each.build.kind == "pc"]
    if characters and len(characters) == len(everyone):  # A force's file is of no use without all its pilots.
        if isinstance(subject, Scenario):
            files[names.claim(subject.name, ".toml")] = as_toml(subject.record().tables())
        for order in [] if is_played else forces_of(subject):
            files[names.claim(order.force.name, ".toml")] = as_toml(force_tables(order, with_pilots=False))
    for character in {each.build.id or each.build.name: each for each in characters}.values():
        files[names.claim(character.build.name, ".toml")] = as_toml(character_tables(character))
        if portrait := read_portrait(session.home, character.build.portrait):
            files[character.build.portrait] = portrait
    return files
