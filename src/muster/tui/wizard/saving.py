"""Storing the character and leaving the wizard, with the questions that each may raise."""

from dataclasses import dataclass
from functools import partial

from muster.roster.records import EditConflict
from muster.session.editing import Editor
from muster.tui.forms.printing import print_characters
from muster.tui.kit.dialogs import Answers, Question
from muster.tui.kit.page import AppContext
from muster.tui.kit.text import Act
from muster.tui.wizard.notices import upsets


@dataclass
class Saver:
    """Saves the character or closes the wizard, asking first where need be. The screen supplies the actions."""

    context: AppContext
    editor: Editor
    ask_for_name: Act
    fix: Act
    finish: Act
    on_saved: Act
    leave: Act

    def save(self, then: Act) -> None:
        editor = self.editor
        problems = editor.with_career().problems
        if not editor.build.name:
            self.ask_for_name()
            self.context.tell("Give the character a name first.", warning=True)
        elif problems and editor.unsaved:
            text = "\n".join([*(f"! {each.cause}" for each in problems), "", "If you save now, the sheet will say so."])
            answers: Answers = {"Fix it": self.fix} if upsets(editor) else {"Finish for me": self.finish}
            answers |= {"Save anyway": partial(self._store, then), "Back": None}
            self.context.show(Question("Not legal yet", text, answers))
        elif (marks := upsets(editor)) and editor.unsaved:
            text = "\n".join(
                [*(f"! {mark.text}" for mark in marks), "", "If you save now, it is printed as it stands."]
            )
            answers = {"Fix it": self.fix, "Save anyway": partial(self._store, then), "Back": None}
            self.context.show(Question("Something no longer fits", text, answers))
        else:
            self._store(then)

    def _store(self, then: Act, *, as_copy: bool = False) -> None:
        try:
            self.editor.save(as_copy=as_copy)
        except EditConflict as conflict:
            answers: Answers = {"Save as a copy": partial(self._store, then, as_copy=True), "Back": None}
            self.context.show(Question("Changed elsewhere", str(conflict), answers))
        else:
            self.on_saved()
            then()

    def save_and_print(self) -> None:
        self.save(lambda: print_characters(self.context, [self.editor.build.id]))

    def save_and_close(self) -> None:
        self.save(self._close)

    def ask_to_close(self) -> None:
        if not self.editor.unsaved:
            self._close()
            return
        answers: Answers = {
            "Save": self.save_and_close,
            "Keep as a draft": self._close,
            "Discard": partial(self._close, keep_draft=False),
            "Back": None,
        }
        text = "There are changes that are not in the roster yet. A draft that you discard goes to the bin."
        self.context.show(Question("Leave the wizard?", text, answers))

    def _close(self, *, keep_draft: bool = True) -> None:
        self.editor.close(keep_draft=keep_draft)
        self.leave()
