"""What comes before the roster: a damaged file, an unfinished character, or the wizard."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from muster.errors import MusterError
from muster.roster.store import RosterDamaged
from muster.session.editing import Editor
from muster.tui.dialogs import Answers, Ask
from muster.tui.widgets.rows import Act
from muster.tui.wizard.screen import Wizard

if TYPE_CHECKING:
    from muster.tui.app import MusterApp
    from muster.tui.screens.roster_actions import RosterActions


def start(
    actions: "RosterActions", failure: MusterError | None, *, new: bool, edit: str | None, is_empty: bool
) -> None:
    app = actions.app
    if isinstance(failure, RosterDamaged):
        text = f"{failure.cause}\n\nMuster can {failure.offer}."
        app.push_screen(Ask("The roster is damaged", text, {"Recover": app.session.roster.recover, "Leave it": None}))
    elif failure:
        raise failure
    elif edit:
        actions.edit(edit)
    else:
        offer_drafts(app, actions.new if new or is_empty else None)


def offer_drafts(app: "MusterApp", otherwise: Act | None) -> None:
    damaged: list[str] = []
    _offer_next(app, Editor.abandoned(app.session, damaged), damaged, otherwise)


def _offer_next(app: "MusterApp", drafts: Iterator[Editor], damaged: list[str], otherwise: Act | None) -> None:
    editor = next(drafts, None)
    while damaged:
        app.tell(f"A draft could not be read. It is set aside as {damaged.pop()}.", warning=True)
    if editor is None:
        if otherwise:
            otherwise()
        return

    def pass_over(*, keep_draft: bool) -> None:
        editor.close(keep_draft=keep_draft)
        _offer_next(app, drafts, damaged, otherwise)

    answers: Answers = {
        "Go on": lambda: app.push_screen(Wizard(editor)),
        "Throw away": partial(pass_over, keep_draft=False),
        "Later": partial(pass_over, keep_draft=True),
    }
    name = editor.build.name or "An unnamed character"
    app.push_screen(Ask("An unfinished character", f"{name} was left in the wizard, with changes not saved.", answers))
