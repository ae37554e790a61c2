"""What every full screen is: tabs, a browser, perhaps a side pane, and the keys."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.screen import Screen

from muster.tui.widgets.browser import Browser
from muster.tui.widgets.keys import Keys
from muster.tui.widgets.pane import Pane
from muster.tui.widgets.rows import Lines, Row
from muster.tui.widgets.tabs import Tabs

if TYPE_CHECKING:
    from muster.tui.app import MusterApp

BACK = Binding("escape", "back", "Back")
TAB_KEYS = [Binding("tab", "turn(1)", "Next tab", show=False), Binding("shift+tab", "turn(-1)", show=False)]


class Page(Screen[None]):
    app: "MusterApp"
    AUTO_FOCUS = "Menu"
    TABS: ClassVar[Sequence[str]] = ()
    HAS_SIDE: ClassVar[bool] = False
    """With a side pane the explanation is under the list; without one, beside it."""
    TYPES_ANYWHERE: ClassVar[bool] = True

    def __init__(self) -> None:
        super().__init__(classes="with-side" if self.HAS_SIDE else "without-side")
        self.tab = 0
        self.tabs = Tabs(self.go_to)
        self.browser = Browser(self.rows, types_anywhere=self.TYPES_ANYWHERE)
        self.browser.searched = lambda: self.redraw(from_top=True)
        self.side = Pane(id="side")

    def compose(self) -> ComposeResult:
        yield self.tabs
        yield Horizontal(self.browser, *[self.side] * self.HAS_SIDE)
        yield Keys()

    def rows(self) -> Iterable[Row]:
        return ()

    def side_lines(self) -> Lines:
        return ()

    def tab_labels(self) -> Sequence[str]:
        return self.TABS

    def caption(self) -> str:
        return self.TABS[self.tab]

    def guide(self) -> str:
        """For F1."""
        return self.HELP or ""

    def load(self) -> None:
        """Reads what the page shows, whenever it comes into view. It may raise `MusterError`."""

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.refresh_page()

    def on_resize(self) -> None:
        if self.is_active and self.browser.menu.rows:
            self.call_after_refresh(self.redraw)

    def refresh_page(self) -> None:
        with self.app.reporting(leaving=self):
            self.load()
            self.redraw()

    def redraw(self, focus: Hashable = None, *, from_top: bool = False) -> None:
        self.tabs.show(self.tab_labels(), self.tab)
        self.browser.entitle(self.caption())
        self.browser.reload(focus, from_top=from_top)
        if self.HAS_SIDE:
            self.side.show(self.side_lines())

    def go_to(self, tab: int) -> None:
        self.tab = tab
        self.redraw(from_top=True)

    def action_turn(self, tabs: int) -> None:
        self.go_to((self.tab + tabs) % len(self.TABS))

    def action_back(self) -> None:
        if self.browser.search:
            self.browser.offer_entry(self.browser.entry.placeholder)
            self.set_focus(self.browser.menu)
            self.redraw()
        else:
            self.leave()

    def leave(self) -> None:
        if self.is_active:
            self.app.pop_screen()
