"""A stored character's screen. Every change is stored at once."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Static

from muster.rules.book import Rules
from muster.session.characters import changed_figures
from muster.sheet.character import character_sheet
from muster.tui.forms.files import export_form
from muster.tui.forms.printing import print_form
from muster.tui.kit.buttons import ActionBar
from muster.tui.kit.page import BACK, AppContext, EditCharacter
from muster.tui.kit.tabbed import PagePane, TabbedPage
from muster.tui.kit.text import WARNING, styled
from muster.tui.screens.character.career import CareerPane
from muster.tui.screens.character.details import DetailsPane
from muster.tui.screens.character.log import LogPane
from muster.tui.screens.character.pane import CharacterPane, OpenedCharacter, SheetPane, ShopPane
from muster.tui.screens.character.rolls import RollPane
from muster.tui.views.sheet import SheetView

_PANES: dict[str, type[CharacterPane]] = {
    "Sheet": SheetPane,
    "Roll": RollPane,
    "Career": CareerPane,
    "Log": LogPane,
    "Shop": ShopPane,
    "Details": DetailsPane,
}


class CharacterPage(TabbedPage):
    CSS_PATH = "../screens.tcss"
    TABS = tuple(_PANES)
    BINDINGS = [
        BACK,
        Binding("e", "edit", "Edit", show=False, tooltip="Set any figure; a new character opens in the wizard"),
        Binding("p", "print", "Print", show=False, tooltip="Print a sheet or a card"),
        Binding("x", "export", "Export", show=False, tooltip="For another Muster, MegaMek, a spreadsheet or a chat"),
    ]

    def __init__(self, context: AppContext, key: str) -> None:
        super().__init__(context)
        self.opened = OpenedCharacter(context, key, self._redraw)
        self._side = SheetView(classes="panel preview")
        self._name_line = Static(classes="subject")

    def make_pane(self, tab: str) -> PagePane:
        return _PANES[tab](self.context, self.opened)

    def beside_panes(self) -> ComposeResult:
        yield self._side

    def beneath_panes(self) -> ComposeResult:
        yield Horizontal(
            ActionBar(self, "back"),
            self._name_line,
            ActionBar(self, "edit", "export", "print", primary="print"),
            classes="toolbar",
        )

    def rules_in_use(self) -> Rules:
        return self.opened.seen.rules

    def on_mount(self) -> None:
        self.pane.take_focus()
        with self.reporting():
            if notice := changed_figures(self.session.roster.read(), self.opened.seen):
                self.tell(notice, warning=True)

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.reload()

    def reload(self) -> None:
        with self.leaving_on_error():
            self.opened.reload()
            self._redraw()

    def _redraw(self) -> None:
        character = self.opened.seen
        sheet = character_sheet(character)
        self._name_line.update(
            styled(sheet.full_name) + styled("".join(f"  ! {mark}" for mark in sheet.short_marks), WARNING)
        )
        self.status.update(
            styled(f"Log to {character.date}" if character.history else str(character.today or character.date))
        )
        self._side.show(character)
        self.pane.redraw()

    def action_edit(self) -> None:
        self.go(EditCharacter(self.opened.seen.build.id))

    def action_print(self) -> None:
        self.show(print_form(self.context, [self.opened.seen]))

    def action_export(self) -> None:
        self.show(export_form(self.context, [self.opened.seen]))
