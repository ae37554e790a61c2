"""The record sheet, and what happened while Muster finished it."""

from collections.abc import Hashable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message
from textual.widget import Widget

from muster.session.editing import Editor
from muster.tui.forms.details import detail_picks
from muster.tui.kit.dialogs import ActButton
from muster.tui.kit.page import AppContext
from muster.tui.kit.pane import Canvas
from muster.tui.kit.picker import Menu
from muster.tui.kit.text import GOOD, MUTED, WARNING, TextLine, listing, stacked, styled
from muster.tui.views.sheet import SheetView
from muster.tui.wizard.step import StepView


class ReviewStep(StepView):
    STEP, TITLE = "review", "Review"
    GUIDE = "↑ ↓ scroll the sheet, and f shows where every figure comes from. Click any step above to change it."

    class Finished(Message):
        """The player wants the character stored, and the wizard closed."""

    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__(context, editor)
        self._standing = Canvas()
        self.sheet = SheetView(full=True, classes="panel")
        self.sheet.can_focus = False
        self._formulas = ActButton("Formulas", self.toggle_formulas)
        self._account: Sequence[str] = ()
        self._account_of = self.build

    def compose(self) -> ComposeResult:
        with Horizontal(classes="strip"):
            yield self._standing
            yield self._formulas
            yield ActButton("Details…", self._details)
            yield ActButton("Save and close", lambda: self.post_message(self.Finished()))
        yield self.sheet

    def begin(self) -> Widget | None:
        self.update()
        self.sheet.scroll_y = 0
        return None

    def tell(self, account: Sequence[str]) -> None:
        """Show a message until the character changes."""
        self._account, self._account_of = account, self.build
        self.update()

    def update(self, cursor: Hashable = None) -> None:
        editor, character = self.editor, self.editor.with_career()
        standing = styled("Ready to play", f"bold {GOOD}")
        if not editor.is_ready:
            standing = styled("Legal, but not finished" if character.legal else "Not legal yet", f"bold {WARNING}")
        if editor.draft.revision is not None and not editor.unsaved:
            standing += styled(", and saved", MUTED)
        self._standing.paint(lambda width: [standing.truncate(width)])
        self.sheet.show(character, partial(self._preface, [each.message for each in character.advice]))

    def _preface(self, advice: list[str], width: int) -> list[TextLine]:
        to_do = [mark.text for mark in self.editor.marks if mark.is_to_do]
        account = self._account if self._account_of == self.build else ()
        unlike = f"Not quite “{self.editor.draft.wish_name}”"
        sections = {unlike: self.editor.shortfalls, "What happened": account, "Still to do": to_do, "Advice": advice}
        return stacked(listing(title, texts, width) for title, texts in sections.items())

    def toggle_formulas(self) -> None:
        self.sheet.action_toggle_formulas()
        self._formulas.offer("The sheet" if self.sheet.shows_formulas else "Formulas")

    def _details(self) -> None:
        self.context.show(Menu("Details", detail_picks(self.context, self.editor.with_career(), self.edit)))
