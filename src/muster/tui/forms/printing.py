"""The print dialog. ReportLab is imported only when something is printed."""

from collections.abc import Sequence

from muster.session.characters import load
from muster.session.printouts import print_options
from muster.styles import Style
from muster.tui.forms.delivery import deliver, destination
from muster.tui.shell import fields
from muster.tui.shell.dialogs import Act
from muster.tui.shell.fields import Values
from muster.tui.shell.form import Report, SlowForm
from muster.tui.shell.page import AppContext


class PrintForm(SlowForm):
    AUTO_FOCUS = "#submit"


def print_characters(context: AppContext, keys: Sequence[str]) -> None:
    """Prints them as they are stored at that moment."""
    session = context.session

    def work(values: Values, report: Report) -> Act:
        from muster.printing.printer import pdf_of, title_of

        contents = session.roster.read()
        subject = [load(session, contents, key) for key in keys]
        printout = pdf_of(subject, print_options(session, paper=values["paper"]), Style(), report)
        return deliver(context, values.get("path"), title_of(subject), ".pdf", printout.pdf, printout.warnings)

    paper = fields.choice("paper", "Paper", {"A4": "a4", "Letter": "letter"}, print_options(session).paper)
    context.show(PrintForm("Print", [paper, *destination(context)], work, "Print"))
