"""The tab with the record sheet."""

from textual.app import ComposeResult

from muster.tui.screens.character.stored import CharacterPane
from muster.tui.views.sheet import SheetView


class SheetPane(CharacterPane):
    GUIDE = (
        "The character as they are today. A target such as 4+ is the roll needed on two dice, so lower is better. "
        "The other tabs roll dice, spend points, and buy and sell."
    )

    def compose(self) -> ComposeResult:
        yield SheetView(full=True, classes="panel")

    def redraw(self) -> None:
        self.query_one(SheetView).show(self.character)

    def take_focus(self) -> None:
        self.screen.set_focus(self.query_one(SheetView))
