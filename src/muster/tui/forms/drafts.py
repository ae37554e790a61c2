"""Offers the characters that were left unfinished in the wizard, one after another."""

from collections.abc import Iterator
from functools import partial

from muster.session.editing import Editor
from muster.tui.shell.dialogs import Act, Answers, Question
from muster.tui.shell.page import AppContext
from muster.tui.shell.routes import ResumeDraft


def offer_drafts(context: AppContext, otherwise: Act | None) -> None:
    """`otherwise` is done if none is taken up."""
    damaged: list[str] = []
    _offer_next(context, Editor.abandoned(context.session, damaged), damaged, otherwise)


def _offer_next(context: AppContext, drafts: Iterator[Editor], damaged: list[str], otherwise: Act | None) -> None:
    editor = next(drafts, None)
    while damaged:
        context.tell(f"A draft could not be read. It is set aside as {damaged.pop()}.", warning=True)
    if editor is None:
        if otherwise:
            otherwise()
        return

    def pass_over(*, keep_draft: bool) -> None:
        editor.close(keep_draft=keep_draft)
        if not keep_draft:
            context.tell("The draft went to the bin. Its tab restores it.")
        _offer_next(context, drafts, damaged, otherwise)

    answers: Answers = {
        "Go on": lambda: context.go(ResumeDraft(editor)),
        "Throw away": partial(pass_over, keep_draft=False),
        "Later": partial(pass_over, keep_draft=True),
    }
    name = editor.build.name or "An unnamed character"
    context.show(Question("An unfinished character", f"{name} was left in the wizard, and not saved.", answers))
