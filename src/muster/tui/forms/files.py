"""The import and export dialogs, and the one way out for a finished file: onto the disk, or as a download."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import click

from muster.character.model.character import Character
from muster.errors import InputError, MusterError
from muster.forces.order import OrderOfBattle
from muster.forces.scenario import Scenario
from muster.printing.request import PrintRequest
from muster.progress import Progress
from muster.session.exporting import export, export_everything, export_sides
from muster.session.importing import ImportPlan, read_files, store
from muster.session.intake.questions import Answers, Unanswered
from muster.session.output import Destination, Output, as_download, check_destination, write
from muster.session.printouts import font_for
from muster.session.subjects import fetch_scenario
from muster.tui import serving
from muster.tui.kit import fields
from muster.tui.kit.dialogs import Question, Reader
from muster.tui.kit.fields import Field, Values
from muster.tui.kit.form import SlowForm
from muster.tui.kit.page import AppContext, name_of
from muster.tui.kit.text import Act


def destination(context: AppContext, about: str = "") -> list[Field]:
    """The field "output", which a browser has no use for."""
    if context.is_served:
        return []
    about = about or "A file or a folder. Leave it empty for a new file in the folder sheets."
    return [fields.destination_field("output", "Save to", about, hint="sheets/")]


def deliver(context: AppContext, chosen: Destination, make: Callable[[], Output]) -> Act:
    """Make a file and hand it over, for a form's work. Returns what tells the user, once the form has closed."""
    if context.is_served:
        return partial(_download, context, make())
    check_destination(context.session, chosen)  # Before the work, which may be long.
    made = make()
    written = write(context.session, made, chosen)
    path = (written[0] if len(written) == 1 else written[0].parent).absolute()
    answers = {"Open it": partial(open_file, path), "Done": None}
    return lambda: context.show(Question("Written", _with_warnings(str(path), made.warnings), answers))


def open_file(path: Path) -> None:
    if click.launch(str(path)):
        raise MusterError("This computer has no program to open it with.", f"Open {path} yourself.")


def _download(context: AppContext, made: Output) -> None:
    name, content = as_download(made)
    serving.deliver(context.app, name, content)
    context.show(Question("Sent", _with_warnings(f"Look for {name} in your browser's downloads.", made.warnings)))


def _with_warnings(text: str, warnings: Sequence[str]) -> str:
    return "\n\n".join([text, *(f"! {warning}" for warning in warnings)])


_FORMATS = {
    "Character file (TOML)": "toml",
    "Character file (JSON)": "json",
    "Table for programs (CSV)": "csv",
    "MegaMek unit list": "mul",
    "Stat block for a chat (Markdown)": "text",
    "Spreadsheet (Excel)": "xlsx",
}


def export_form(context: AppContext, subject: Sequence[Character] | OrderOfBattle | None) -> SlowForm:
    """The form that exports a subject or, with none, the whole roster."""
    session = context.session

    def work(values: Values, progress: Progress) -> Act:
        make = partial(export_everything, session) if subject is None else partial(export, session, subject)
        chosen = Destination(values.get("output"), "overwrite" in values, [font_for(session, PrintRequest())])
        return deliver(context, chosen, partial(make, values["format"]))

    if subject is None:
        title, usual = "everything", "json"
    else:
        title, usual = subject.force.name if isinstance(subject, OrderOfBattle) else name_of(subject), "toml"
    form = [fields.choice("format", "Format", _FORMATS, usual), *destination(context)]
    return SlowForm(f"Export {title}", form, work, "Export", "A character file can be imported again, whole.")


def megamek_form(context: AppContext, scenario: Scenario) -> SlowForm:
    session = context.session

    def work(values: Values, progress: Progress) -> Act:
        chosen = Destination(values.get("output"), "overwrite" in values)
        return deliver(context, chosen, lambda: export_sides(session, fetch_scenario(session, scenario.id)))

    form = destination(context, "A folder. Leave it empty for the folder sheets.")
    return SlowForm("Export to MegaMek", form, work, "Export", "Each side gets a unit list, for its player to load.")


def import_form(context: AppContext, battle_of: Scenario | None = None) -> SlowForm:
    def work(values: Values, progress: Progress) -> Act:
        if values["path"] is None:
            raise InputError("Name the file,", "or browse for it.")
        plan = read_files(context.session, [values["path"]])
        plan.battle_of = battle_of.id if battle_of else ""
        return partial(_store, context, plan, Answers())

    about = "A Muster file or printed sheet, a MegaMek unit list, or a CSV or Excel table of pilots."
    about += " To copy a sheet from paper, press m in the roster."
    if battle_of:
        about = "The unit list that MegaMek saved when the battle ended. You see what it says before it is recorded."
    hint = "type it, or browse" if context.is_served else "type it, drag it in, or ^o"
    return SlowForm("Import", [fields.path_field("path", "File", hint=hint)], work, "Import", about)


def _store(context: AppContext, plan: ImportPlan, answers: Answers) -> None:
    try:
        lines = store(context.session, plan, answers)
    except Unanswered as question:
        context.show(_import_question(context, plan, answers, question))
    else:
        context.show(Reader("Imported", "\n".join([*lines, *(f"! {warning}" for warning in plan.warnings)])))


def _import_question(context: AppContext, plan: ImportPlan, answers: Answers, question: Unanswered) -> Question:
    """The first general answer holds for the rest of the file. What it cannot settle is asked about one by one."""

    def answer(choice: str) -> None:
        answers.add(question, choice, for_the_rest=question.is_general)
        _store(context, plan, answers)

    lines = [question.text.rstrip(), "", *filter(None, question.choices.values())]
    if question.is_general and plan.head_count > 1:
        lines += ["", "Your answer holds for the rest of the file, but changes no other player's character."]
    buttons: dict[str, Act | None] = {choice.title(): partial(answer, choice) for choice in question.choices}
    return Question(question.title, "\n".join(lines), buttons | {"Back": None}, "" if question.is_general else "Back")
