"""The import dialog, and its questions about those who are already here."""

from functools import partial

from muster.errors import InputError
from muster.session.clashes import Answer, Clash, Unanswered
from muster.session.importing import ImportPlan, read_files, store
from muster.tui.shell.dialogs import Act, Answers, Question, Reader
from muster.tui.shell.fields import Values
from muster.tui.shell.form import Report, SlowForm
from muster.tui.shell.page import AppContext
from muster.tui.shell.paths import path_field

_MEANINGS: dict[Answer, str] = {
    "merge": "Merge makes one of the two, with all of both logs and notes.",
    "copy": "Copy keeps both, as two.",
    "replace": "Replace puts the one that is here in the bin.",
    "skip": "Skip leaves this one out.",
}


def import_form(context: AppContext) -> SlowForm:
    def work(values: Values, report: Report) -> Act:
        if values["path"] is None:
            raise InputError("Name the file,", "or browse for it.")
        return partial(_store, context, read_files(context.session, [values["path"]]), {}, None)

    about = "A Muster file or printed sheet, a MegaMek unit list, or a CSV or Excel table of pilots."
    return SlowForm("Import", [path_field("path", "File", hint="type it, drag it in, or ^o")], work, "Import", about)


def _store(context: AppContext, plan: ImportPlan, answers: dict[Clash, Answer], for_all: Answer | None) -> None:
    try:
        report = store(context.session, plan, answers, for_all)
    except Unanswered as question:
        context.show(_clash_question(context, plan, answers, for_all, question))
    else:
        context.show(Reader("Imported", "\n".join([*report, *(f"! {warning}" for warning in plan.warnings)])))


def _clash_question(
    context: AppContext, plan: ImportPlan, answers: dict[Clash, Answer], for_all: Answer | None, question: Unanswered
) -> Question:
    """The first answer holds for the rest of the file. Those that it cannot settle are asked about one by one."""

    def answer(choice: Answer) -> None:
        _store(context, plan, answers | {question.clash: choice}, for_all or choice)

    choices = [choice for choice in _MEANINGS if choice in question.choices]
    lines = [question.cause, "", *(_MEANINGS[choice] for choice in choices)]
    if for_all is None and len(plan.characters) > 1:
        lines += ["", "Your answer holds for any others in the file too."]
    buttons: Answers = {choice.title(): partial(answer, choice) for choice in choices}
    return Question("Already here", "\n".join(lines), buttons | {"Back": None})
