"""The print dialog. ReportLab is imported only when something is printed."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from muster.errors import MusterError
from muster.forces.force import OrderOfBattle
from muster.forces.generation import Progress
from muster.printing.job import Printout
from muster.session.output import write_output
from muster.session.printouts import print_options
from muster.styles import SCALES, STYLES, Style
from muster.tui import fields
from muster.tui.form import SlowForm, Values
from muster.tui.screens.delivery import download, show_written
from muster.tui.widgets.rows import Act

if TYPE_CHECKING:
    from muster.printing.printer import Subject
    from muster.tui.app import MusterApp

_LAYOUTS = {"Record sheet": "sheet", "Pilot cards": "cards", "Roster": "roster"}


class PrintForm(SlowForm):
    AUTO_FOCUS = "#submit"


def _paper(app: "MusterApp") -> fields.Field:
    return fields.choice("paper", "Paper", {"A4": "a4", "Letter": "letter"}, print_options(app.session).paper)


def _destination(app: "MusterApp") -> list[fields.Field]:
    about = "Leave it empty for a new file in the folder sheets."
    return [] if app.is_served else [fields.path("path", "File or folder", about=about)]


def _deliver(app: "MusterApp", values: Values, name: str, printout: Printout) -> Act:
    with suppress(MusterError):  # A choice that cannot be remembered must not stop the printing.
        app.session.settings.set("paper", values["paper"])
    if app.is_served:
        return partial(download, app, [(name, printout.pdf)], ".pdf", printout.warnings)
    path: Path | None = values["path"]
    written = write_output(app.session, str(path) if path else None, name, ".pdf", printout.pdf)
    return partial(show_written, app, [written], printout.warnings)


def _name_of(subject: "Subject") -> str:
    if isinstance(subject, OrderOfBattle):
        return f"{subject.force.name}, the whole force"
    if isinstance(subject, Sequence):
        return subject[0].build.name if len(subject) == 1 else f"{len(subject)} characters"
    return "the scenario"


def print_form(app: "MusterApp", subject: "Subject") -> PrintForm:
    settings = app.session.settings

    def work(values: Values, progress: Progress) -> Act:
        from muster.printing.printer import pdf_of, title_of

        layout = values["layout"]
        chosen = {key: values[key] for key in ("layout", "paper", "service_record", "attach", "font")}
        style = STYLES.get(values["style"] if layout != "sheet" else "", Style)(values["scale"], values["roll_skills"])
        printout = pdf_of(subject, print_options(app.session, **chosen), style, progress)
        if values["font"]:
            settings.set("font", str(values["font"].absolute()))
        return _deliver(app, values, title_of(subject) + f" {layout}" * (layout != "sheet"), printout)

    def only(field: fields.Field, layouts: Sequence[str], style: str = "") -> fields.Field:
        def applies(chosen: Mapping[str, Any]) -> bool:
            return chosen["layout"] in layouts and style in ("", chosen["style"])

        field.applies = applies
        return field

    shared = ("cards", "roster")
    form = [
        fields.choice("layout", "Layout", _LAYOUTS),
        _paper(app),
        only(
            fields.switch("service_record", "Service record", about="A second page: rolls, accounts, career."),
            ["sheet"],
        ),
        only(fields.switch("attach", "Attach save file", True, "The PDF can then be imported again."), ["sheet"]),
        only(fields.one_of("style", "Fan rule set", STYLES, "None", settings.get("style")), shared),
        only(fields.one_of("scale", "Scale", SCALES), shared, "miniatures"),
        only(fields.switch("roll_skills", "Roll NPCs' skills"), shared, "arminas"),
        *_destination(app),
        fields.path(
            "font", "Extra font", settings.get("font"), "A TrueType file, for letters that the main font lacks."
        ),
    ]
    return PrintForm(
        f"Print {_name_of(subject)}", form, work, "Print", "Enter prints. ↑ goes to the choices, and ← → change one."
    )


def blank_form(app: "MusterApp") -> PrintForm:
    rules = app.session.rules

    def work(values: Values, progress: Progress) -> Act:
        from muster.printing.printer import blank_pdf

        return _deliver(app, values, "blank", blank_pdf(rules, print_options(app.session, paper=values["paper"])))

    return PrintForm("Print a blank sheet", [_paper(app), *_destination(app)], work, "Print")
