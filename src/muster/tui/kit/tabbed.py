"""A screen of tabs. Each tab's pane is built when it is first shown."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Footer, Static, Tab, Tabs

from muster.tui.kit.dialogs import reporting
from muster.tui.kit.page import AppContext, Page, masthead


class PagePane(Vertical):
    GUIDE: ClassVar[str] = ""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.context, self.session = context, context.session

    def redraw(self) -> None:
        """Show the present state. It is called whenever the pane comes into view, or what it shows has changed."""

    def take_focus(self) -> None:
        self.screen.focus_next()

    def guide(self) -> Mapping[str, str]:
        """What the help says about whatever is under the cursor."""
        return {}

    def reporting(self) -> AbstractContextManager[None]:
        return reporting(self.app)


class TabbedPage(Page):
    AUTO_FOCUS = ""
    TABS: ClassVar[tuple[str, ...]] = ()
    BINDINGS = [
        Binding("tab", "turn(1)", "Next tab"),
        Binding("shift+tab", "turn(-1)", "The tab before", show=False),
    ]

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.tab = self.TABS[0]
        self.add_class(f"on-{self.tab.lower()}", update=False)
        self.status = Static(classes="status")
        self._tabs = Tabs(*(Tab(name, id=name) for name in self.TABS))
        self._tabs.can_focus = False
        self._panes: dict[str, PagePane] = {}

    def make_pane(self, tab: str) -> PagePane:
        raise NotImplementedError

    def reload(self) -> None:
        """Read again what the page shows, which another window may have changed, and redraw the open tab."""
        raise NotImplementedError

    def beneath_tabs(self) -> ComposeResult:
        return ()

    def beside_panes(self) -> ComposeResult:
        return ()

    def beneath_panes(self) -> ComposeResult:
        return ()

    @property
    def pane(self) -> PagePane:
        return self._panes[self.tab]

    def compose(self) -> ComposeResult:
        self._panes[self.tab] = self.make_pane(self.tab)
        yield masthead(self._tabs, self.status).add_class("tabbed", update=False)
        yield from self.beneath_tabs()
        yield Horizontal(self.pane, *self.beside_panes(), id="panes")
        yield from self.beneath_panes()
        yield Footer(compact=True)

    def guide(self) -> Mapping[str, str]:
        return {**self.pane.guide(), self.tab: self.pane.GUIDE}

    async def on_tabs_tab_activated(self) -> None:
        await self.turn_to(self._tabs.active)

    async def action_turn(self, by: int) -> None:
        await self.turn_to(self.TABS[(self.TABS.index(self.tab) + by) % len(self.TABS)])

    async def turn_to(self, tab: str) -> None:
        if tab == self.tab:
            return
        if tab not in self._panes:
            self._panes[tab] = self.make_pane(tab)
            self._panes[tab].display = False
            await self.query_one("#panes").mount(self._panes[tab], before=0)
        self.remove_class(f"on-{self.tab.lower()}").add_class(f"on-{tab.lower()}")
        self.tab = self._tabs.active = tab
        for name, pane in self._panes.items():
            pane.display = name == tab
        self.reload()
        self.pane.take_focus()
