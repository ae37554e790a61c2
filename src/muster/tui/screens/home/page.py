"""The home screen: its tabs, the keys that work on all of them, and what is asked at the start."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Static

from muster.errors import MusterError
from muster.roster.drafts import has_drafts
from muster.roster.listing import entries
from muster.roster.store import RosterDamaged
from muster.session.editing import Editor
from muster.tui.forms.files import import_form
from muster.tui.forms.gamemaster import gamemaster_menu, house_rules_form
from muster.tui.kit.buttons import ActionBar
from muster.tui.kit.dialogs import Answers, Question
from muster.tui.kit.page import AppContext, CopyFromPaper, EditCharacter, NewCharacter, ResumeDraft, Route
from muster.tui.kit.tabbed import PagePane, TabbedPage
from muster.tui.kit.text import Act, styled
from muster.tui.screens.home.bin import BinPane
from muster.tui.screens.home.forces import ForcesPane, ScenariosPane
from muster.tui.screens.home.listing import RosterChanged, RosterReading
from muster.tui.screens.home.roster import RosterPane

_PANES: dict[str, Callable[[AppContext, RosterReading], PagePane]] = {
    "Roster": RosterPane,
    "Forces": ForcesPane,
    "Scenarios": ScenariosPane,
    "Bin": BinPane,
}


class HomePage(TabbedPage):
    TABS = tuple(_PANES)
    BINDINGS = [
        Binding("g", "gamemaster", "Gamemaster", tooltip="NPCs, forces, scenarios, the date and house rules"),
        Binding("n", "new", "New character", show=False),
        Binding("u", "drafts", "Unfinished", show=False, tooltip="Go on with an unfinished character"),
        Binding("h", "house_rules", "House rules", show=False, tooltip="Choose a house-rules file"),
        Binding("i", "import_files", "Import", show=False, tooltip="A character file, sheet, unit list or table"),
        Binding("R", "recover", "Recover", show=False, tooltip="Go back to the last good backup of the roster"),
        Binding("q", "app.quit", "Quit", show=False),
    ]

    def __init__(self, context: AppContext, first: Route | None) -> None:
        """`first` is where the command line asked to go."""
        super().__init__(context)
        self.reading = RosterReading()
        self.has_started = False
        self._first = first
        self._notice = Horizontal(classes="notice")
        self._noticed = ("", "")

    def make_pane(self, tab: str) -> PagePane:
        return _PANES[tab](self.context, self.reading)

    def beneath_tabs(self) -> ComposeResult:
        yield self._notice

    def on_mount(self) -> None:
        self.reload()
        self.pane.take_focus()
        self.call_after_refresh(self._start)

    def on_screen_resume(self) -> None:
        if self.is_active and self.has_started:
            self.reload()

    @on(RosterChanged)
    def reload(self) -> None:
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
        facts = [contents and contents.date, f"House rules: {Path(house_rules).stem}" if house_rules else ""]
        self.status.update(styled(" · ".join(str(fact) for fact in facts if fact)))

    def _show_notice(self) -> None:
        """Show one line for whatever needs the user, with the button that sees to it."""
        contents, failure = self.reading.contents, self.reading.failure
        remarks = self.session.roster.remarks(contents) if contents else []
        text, action = " ".join(remarks), ""
        if failure:
            text, action = (failure.cause, "recover") if isinstance(failure, RosterDamaged) else (str(failure), "")
        elif has_drafts(self.session.home):
            text, action = f"A character was left unfinished in the wizard. {text}", "drafts"
        self._notice.display = bool(text)
        if (text, action) != self._noticed:
            self._noticed = (text, action)
            self._notice.remove_children()
            self._notice.mount(Static(styled(f"! {text}")), ActionBar(self, *filter(None, [action])))

    def _start(self) -> None:
        contents = self.reading.contents
        with self.reporting():
            if isinstance(self.reading.failure, RosterDamaged):
                self.action_recover()
            elif isinstance(self._first, EditCharacter):
                self.go(EditCharacter(self._first.key))
            elif isinstance(self._first, CopyFromPaper):
                self.go(CopyFromPaper())
            elif contents:
                is_new = self._first or not (entries(contents) or entries(contents, binned=True))
                offer_drafts(self.context, self.action_new if is_new else None)
        self.has_started = True
        self._show_notice()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "recover" or isinstance(self.reading.failure, RosterDamaged)

    def action_recover(self) -> None:
        if isinstance(damage := self.reading.failure, RosterDamaged):
            answers: Answers = {"Recover": self.session.roster.recover, "Leave it": None}
            self.show(Question("The roster cannot be read", f"{damage.cause}\n\nMuster can {damage.offer}.", answers))

    def action_new(self) -> None:
        self.go(NewCharacter())

    def action_drafts(self) -> None:
        offer_drafts(self.context, lambda: self.tell("There are no more drafts."))

    def action_gamemaster(self) -> None:
        self.show(gamemaster_menu(self.context))

    def action_house_rules(self) -> None:
        self.show(house_rules_form(self.context))

    def action_import_files(self) -> None:
        self.show(import_form(self.context))


def offer_drafts(context: AppContext, otherwise: Act | None) -> None:
    """Offer each unfinished character in turn. `otherwise` is done if none is taken up."""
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
