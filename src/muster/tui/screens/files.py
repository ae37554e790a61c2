"""Importing, exporting, and choosing house rules."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from muster.character.model.character import Character
from muster.errors import InputError
from muster.forces.force import OrderOfBattle
from muster.session.exporting import export, write_export
from muster.session.importing import ANSWERS, Answer, Clash, ImportPlan, Unanswered, read_files, store
from muster.session.output import SHEETS
from muster.tui import fields
from muster.tui.dialogs import Ask, Reader
from muster.tui.form import Form, Values
from muster.tui.screens.delivery import download, show_written
from muster.tui.widgets.rows import Act

if TYPE_CHECKING:
    from muster.tui.app import MusterApp

_FORMATS = {
    "Character file (TOML)": "toml",
    "Character file (JSON)": "json",
    "Spreadsheet (CSV)": "csv",
    "MegaMek unit list": "mul",
    "Stat block for a chat (Markdown)": "text",
}


def import_form(app: "MusterApp") -> Form:
    def submit(values: Values) -> Act:
        if values["path"] is None:
            raise InputError("Name the file.")
        return partial(_store, app, read_files(app.session, [values["path"]]), {}, None)

    about = "A character or force file in TOML or JSON, or a sheet that Muster printed."
    return Form("Import", [fields.path("path", "File")], submit, "Import", about)


def _store(app: "MusterApp", plan: ImportPlan, answers: dict[Clash, Answer], for_all: Answer | None) -> None:
    try:
        report = store(app.session, plan, answers, for_all)
    except Unanswered as question:
        choices: dict[str, Act | None] = {each.title(): partial(_store, app, plan, {}, each) for each in ANSWERS}
        text = f"{question.cause} Your answer holds for any others in the file too."
        app.push_screen(Ask("Already here", text, choices | {"Back": None}))
    else:
        app.push_screen(Reader("Imported", [*report, *(f"! {warning}" for warning in plan.warnings)]))


def export_form(app: "MusterApp", subject: Sequence[Character] | OrderOfBattle) -> Form:
    def submit(values: Values) -> Act:
        made = export(subject, values["format"], as_list=False)
        if app.is_served:
            return partial(download, app, made.files, made.suffix, made.warnings)
        written = write_export(app.session, made, str(values["path"] or f"{SHEETS}/"))
        return partial(show_written, app, written, made.warnings)

    path = fields.path("path", "File or folder", about="Leave it empty for a new file in the folder sheets.")
    return Form(
        "Export", [fields.choice("format", "Format", _FORMATS), *[path] * (not app.is_served)], submit, "Export"
    )


def house_rules_form(app: "MusterApp") -> Form:
    def submit(values: Values) -> Act:
        house = app.session.choose_rules(values["path"]).house
        return partial(app.tell, f"New characters follow {house.name if house else 'the built-in rules'}.")

    about = "For new characters; stored ones keep their own. Leave it empty for the built-in rules."
    return Form(
        "House rules", [fields.path("path", "File", app.session.settings.get("house_rules"))], submit, about=about
    )
