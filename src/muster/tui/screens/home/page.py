"""The home screen: its tabs, the keys that work on all of them, and what is asked at the start."""

from pathlib import Path

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Static

from muster.errors import MusterError
from muster.roster.listing import entries
from muster.roster.store import RosterDamaged
from muster.session.calendar import table_date
from muster.tui.screens.home.listing import RosterChanged, RosterReading
from muster.tui.screens.home.roster import RosterPane
from muster.tui.shell import routes
from muster.tui.shell.actions import ActionBar
from muster.tui.shell.dialogs import Act, Answers, Question
from muster.tui.shell.page import AppContext
from muster.tui.shell.tabbed import PagePane, TabbedPage


class HomePage(TabbedPage):
    TABS = ("Roster", "Forces", "Scenarios", "Bin")
    IS_FIRST_SCREEN = True
    BINDINGS = [
        Binding("g", "gamemaster", "Gamemaster", tooltip="NPCs, forces, scenarios, the date and house rules"),
        Binding("n", "new", "New character", show=False),
        Binding("u", "drafts", "Unfinished", show=False, tooltip="Go on with an unfinished character"),
        Binding("b", "blank", "Blank sheet", show=False, tooltip="Print one to fill in by hand, or any 'Mech's"),
        Binding("h", "house_rules", "House rules", show=False, tooltip="Choose a house-rules file"),
        Binding("i", "import_files", "Import", show=False, tooltip="A character file, sheet, unit list or table"),
        Binding("R", "recover", "Recover", show=False, tooltip="Go back to the last good backup of the roster"),
        Binding("q", "app.quit", "Quit", show=False),
    ]

    def __init__(self, context: AppContext, first: routes.Route | None) -> None:
        """`first` is where the command line asked to go."""
        super().__init__(context)
        self.reading = RosterReading()
        self.has_started = False
        self._first = first
        self._notice = Horizontal(classes="notice")
        self._noticed = ("", "")

    def make_pane(self, tab: str) -> PagePane:
        if tab == "Roster":
            return RosterPane(self.context, self.reading)
        from muster.tui.screens.home.bin import BinPane
        from muster.tui.screens.home.forces import ForcesPane
        from muster.tui.screens.home.scenarios import ScenariosPane

        if tab == "Forces":
            return ForcesPane(self.context, self.reading)
        return ScenariosPane(self.context, self.reading) if tab == "Scenarios" else BinPane(self.context, self.reading)

    def beneath_tabs(self) -> ComposeResult:
        yield self._notice

    def on_mount(self) -> None:
        self._reload()
        self.pane.take_focus()
        self.call_after_refresh(self.set_timer, 0.02, self._start)

    def on_screen_resume(self) -> None:
        if self.is_active and self.has_started:
            self._reload()

    @on(RosterChanged)
    def _reload(self) -> None:
        try:
            self.reading.contents, self.reading.failure = self.session.roster.read(), None
        except MusterError as error:
            self.reading.contents, self.reading.failure = None, error
        with self.reporting():
            self.pane.redraw()
        self._show_status()
        if self.has_started:
            self._show_notice()

    def _show_status(self) -> None:
        contents = self.reading.contents
        house_rules = self.session.rules_file or self.session.settings.get("house_rules")
        facts = [f"House rules: {Path(house_rules).stem}" if house_rules else "", contents and table_date(contents)]
        self.status.update(Text(" · ".join(str(fact) for fact in facts if fact)))

    def _show_notice(self) -> None:
        """One line for what needs the user, with the button that sees to it."""
        contents, failure = self.reading.contents, self.reading.failure
        remarks = self.session.roster.remarks(contents) if contents else []
        text, action = " ".join(remarks), ""
        if failure:
            text, action = (failure.cause, "recover") if isinstance(failure, RosterDamaged) else (str(failure), "")
        elif self._has_drafts():
            text, action = f"A character was left unfinished in the wizard. {text}", "drafts"
        self._notice.display = bool(text)
        if (text, action) != self._noticed:
            self._noticed = (text, action)
            self._notice.remove_children()
            self._notice.mount(Static(Text(f"! {text}")), ActionBar(self, *filter(None, [action])))

    def _start(self) -> None:
        contents = self.reading.contents
        with self.reporting():
            if isinstance(self.reading.failure, RosterDamaged):
                self.action_recover()
            elif isinstance(self._first, routes.EditCharacter):
                self.go(routes.EditCharacter(self._first.key))
            elif contents:
                is_new = self._first or not (entries(contents) or entries(contents, binned=True))
                self._offer_drafts(self.action_new if is_new else None)
        self.has_started = True
        self._show_notice()

    def _has_drafts(self) -> bool:
        from muster.roster.drafts import has_drafts

        return has_drafts(self.session.home)

    def _offer_drafts(self, otherwise: Act | None) -> None:
        if self._has_drafts():
            from muster.tui.forms.drafts import offer_drafts

            offer_drafts(self.context, otherwise)
        elif otherwise:
            otherwise()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "recover" or isinstance(self.reading.failure, RosterDamaged)

    def action_recover(self) -> None:
        if isinstance(damage := self.reading.failure, RosterDamaged):
            answers: Answers = {"Recover": self.session.roster.recover, "Leave it": None}
            self.show(Question("The roster cannot be read", f"{damage.cause}\n\nMuster can {damage.offer}.", answers))

    def action_new(self) -> None:
        self.go(routes.NewCharacter())

    def action_drafts(self) -> None:
        self._offer_drafts(lambda: self.tell("There are no more drafts."))

    def action_gamemaster(self) -> None:
        from muster.tui.forms.gamemaster import gamemaster_menu

        self.show(gamemaster_menu(self.context))

    def action_blank(self) -> None:
        from muster.tui.forms.printing import blank_form

        self.show(blank_form(self.context))

    def action_house_rules(self) -> None:
        from muster.tui.forms.gamemaster import house_rules_form

        self.show(house_rules_form(self.context))

    def action_import_files(self) -> None:
        from muster.tui.forms.importing import import_form

        self.show(import_form(self.context))
