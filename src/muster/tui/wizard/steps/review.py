from collections.abc import Iterator
from functools import partial

from muster.character.figures import explain_all
from muster.tui.screens.details import detail_rows, waiver_rows
from muster.tui.screens.printing import print_form
from muster.tui.widgets.rows import Row, heading
from muster.tui.wizard.step import WizardStep


class Review(WizardStep):
    STEP = "identity"
    TITLE = "Review"
    GUIDE = "Check the character, add the details, and then save and print."

    def rows(self) -> Iterator[Row]:
        character, wizard = self.editor.with_career(), self.wizard
        saved = self.editor.draft.revision is not None and not self.editor.unsaved
        yield heading("Legal, and ready" if character.legal else "Not legal yet", "saved" * saved)
        if any(problem.pending for problem in character.problems):
            yield Row("Finish for me", act=wizard.action_finish, detail="Keeps what you chose, and fills in the rest.")
        yield Row(
            "Save and print…", act=partial(wizard.save, self._print), detail="Stores the character, then makes a PDF."
        )
        yield Row(
            "Save and close",
            act=partial(wizard.save, wizard.close),
            detail="Stores the character, and shows the roster.",
        )
        for title, mark, problems in (("To mend", "!", character.problems), ("Advice", "·", character.advice)):
            yield from [heading(title, "Enter goes to the step")] if problems else []
            for problem in problems:
                act, style = partial(wizard.go_to_step, problem.step), "warning" if mark == "!" else ""
                yield Row(f"{mark} {problem.cause}", "", act, problem.message, style=style)
        yield heading("Details")
        yield from detail_rows(self.app, character, lambda edit: self.change(edit(self.build)))
        yield from waiver_rows(self.app, character, lambda edit: self.change(edit(self.build)))
        yield heading("Where every figure comes from")
        yield from (Row(line, detail=line) for line in explain_all(character))

    def _print(self) -> None:
        self.app.push_screen(print_form(self.app, [self.editor.with_career()]))
