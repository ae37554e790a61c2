import sys
from pathlib import Path

import click

from muster.cli.choosing import chosen
from muster.cli.console import progress_bar, say, warn
from muster.cli.parameters import OneOf, pass_session, selecting
from muster.errors import InputError
from muster.printing.job import LAYOUTS, PAPERS, Layout, Paper
from muster.printing.printer import blank_pdf, pdf_of, title_of
from muster.roster.listing import Selection
from muster.session.output import write_output
from muster.session.printouts import print_options
from muster.session.session import Session
from muster.styles import SCALES, STYLES, Style


@click.command()
@selecting()
@click.option("--blank", is_flag=True, help="A sheet to fill in by hand.")
@click.option("--layout", type=OneOf(LAYOUTS), help="By default a sheet, or cards with --style.")
@click.option("--paper", type=OneOf(PAPERS), help="By default, the locale's.")
@click.option("--service-record", is_flag=True, help="Add each character's rolls, accounts and career log.")
@click.option("--no-attach", is_flag=True, help="Leave the character files out of the PDF.")
@click.option("--font", type=click.Path(path_type=Path), help="A TrueType font for letters that the main one lacks.")
@click.option("--style", type=OneOf(list(STYLES)), help="Cards or a roster for a fan rule set.")
@click.option("--scale", type=OneOf(SCALES), help="For the miniatures style; by default lead.")
@click.option("--roll-skills", is_flag=True, help="For the arminas style: roll NPCs' skills, not convert them.")
@click.option("-o", "--output", type=click.Path(), help="By default a new file in sheets/; - is standard output.")
@pass_session
def command(
    session: Session,
    selection: Selection,
    blank: bool,
    layout: Layout | None,
    paper: Paper | None,
    service_record: bool,
    no_attach: bool,
    font: Path | None,
    style: str | None,
    scale: str | None,
    roll_skills: bool,
    output: str | None,
) -> None:
    layout = layout or ("roster" if style == "diplomacy" else "cards" if style else "sheet")
    misfits = {
        "--style is for cards and rosters, not sheets.": style and layout == "sheet",
        "--scale is for --style miniatures.": scale and style != "miniatures",
        "--roll-skills is for --style arminas.": roll_skills and style != "arminas",
        "--service-record is for a character's sheet.": service_record and (blank or layout != "sheet"),
        "--blank prints one sheet, for nobody.": blank and (layout != "sheet" or selection != Selection()),
    }
    for cause, applies in misfits.items():
        if applies:
            raise InputError(cause, "Leave out one or the other.")
    options = print_options(
        session, layout=layout, paper=paper, service_record=service_record, attach=not no_attach, font=font
    )
    if blank:
        name, printout = "blank", blank_pdf(session.rules, options)
    else:
        subject = chosen(session, selection)
        name = title_of(subject) + f" {layout}" * (layout != "sheet")
        with progress_bar("Printing") as progress:
            printout = pdf_of(
                subject, options, STYLES.get(style or "", Style)(scale or SCALES[0], roll_skills), progress
            )
    for warning in printout.warnings:
        warn(warning)
    if output == "-":
        sys.stdout.buffer.write(printout.pdf)
    else:
        say(str(write_output(session, output, name, ".pdf", printout.pdf)))
