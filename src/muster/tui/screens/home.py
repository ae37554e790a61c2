"""The first screen."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Footer

from muster.tui.shell.dialogs import button
from muster.tui.shell.page import Page
from muster.tui.shell.routes import NewCharacter


class HomePage(Page):
    BINDINGS = [Binding("n", "new", "New", tooltip="Make a character in the wizard")]

    def compose(self) -> ComposeResult:
        yield button("Make a character", "new", primary=True)
        yield Footer()

    def action_new(self) -> None:
        self.go(NewCharacter())
