"""The export dialog."""

from collections.abc import Sequence

from muster.character.model.character import Character
from muster.forces.order import OrderOfBattle
from muster.session.exporting import export, export_everything
from muster.tui.forms.delivery import deliver, destination
from muster.tui.forms.wording import name_of
from muster.tui.shell import fields
from muster.tui.shell.dialogs import Act
from muster.tui.shell.fields import Values
from muster.tui.shell.form import Report, SlowForm
from muster.tui.shell.page import AppContext

_FORMATS = {
    "Character file (TOML)": "toml",
    "Character file (JSON)": "json",
    "Table for programs (CSV)": "csv",
    "MegaMek unit list": "mul",
    "Stat block for a chat (Markdown)": "text",
    "Spreadsheet (Excel)": "xlsx",
}


def export_form(context: AppContext, subject: Sequence[Character] | OrderOfBattle | None) -> SlowForm:
    """With no subject, the whole roster."""
    session = context.session

    def work(values: Values, report: Report) -> Act:
        form = values["format"]
        made = export_everything(session, form) if subject is None else export(session, subject, form)
        return deliver(context, made, values)

    if subject is None:
        title, usual = "everything", "json"
    else:
        title, usual = subject.force.name if isinstance(subject, OrderOfBattle) else name_of(subject), "toml"
    form = [fields.choice("format", "Format", _FORMATS, usual), *destination(context)]
    return SlowForm(f"Export {title}", form, work, "Export", "A character file can be imported again, whole.")
