"""Printing, with the user's standing choices. ReportLab is imported only when something is printed."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from muster.forces.briefing import gamemasters_briefing, players_briefing
from muster.forces.progress import Progress, unwatched
from muster.forces.scenario import Scenario, Side
from muster.printing.job import PAPERS, PrintOptions, Printout
from muster.roster.portraits import read_portrait
from muster.session.output import Output, OutputFile
from muster.session.session import Session
from muster.session.subjects import Subject, refreshed
from muster.styles.style import Style


def print_options(session: Session, **chosen: Any) -> PrintOptions:
    """What is chosen now, else what was chosen in the app, else the default."""
    font = os.environ.get("MUSTER_FONT") or session.settings.get("font")
    options = PrintOptions(font=Path(font) if font else None, portrait=partial(read_portrait, session.home))
    for paper in PAPERS:
        if paper == session.settings.get("paper"):
            options = replace(options, paper=paper)
    return replace(options, **{key: value for key, value in chosen.items() if value is not None})


def make_pdf(
    session: Session,
    seen: Subject,
    options: PrintOptions,
    style: Style,
    progress: Progress = unwatched,
    *,
    players_side: Side | None = None,
) -> Output:
    """For a screen, whose copy of the subject may be old: it prints what is stored."""
    return pdf_of(refreshed(session, seen), options, style, progress, players_side=players_side)


def pdf_of(
    subject: Subject,
    options: PrintOptions,
    style: Style,
    progress: Progress = unwatched,
    *,
    players_side: Side | None = None,
) -> Output:
    """With `players_side`, a scenario is printed for the players on that side, and otherwise for the gamemaster."""
    from muster.printing import printer

    shown: printer.Subject
    if not isinstance(subject, Scenario):
        shown = subject
    elif players_side:
        shown, style = (
            players_briefing(subject, players_side),
            style.remembering(subject.sides[players_side].everyone()),
        )
    else:
        shown = gamemasters_briefing(subject)
    title = printer.title_of(shown)
    if isinstance(subject, Scenario) and options.layout == "roster":
        title = f"{title} briefing"
    elif options.layout != "sheet":
        title = f"{title} {options.layout}"
    return _output(title, printer.pdf_of(shown, options, style, progress))


def blank(session: Session, options: PrintOptions) -> Output:
    from muster.printing.printer import blank_pdf

    return _output("blank", blank_pdf(session.rules, options))


def design_sheet(session: Session, design: str, options: PrintOptions) -> Output:
    """A 'Mech's or a battlesuit's record sheet, with no pilot."""
    from muster.printing.printer import design_name, design_pdf

    return _output(design_name(session.rules, design), design_pdf(session.rules, design, options))


def _output(title: str, printout: Printout) -> Output:
    return Output([OutputFile(title, printout.pdf)], ".pdf", printout.warnings)
