"""The rules browser."""

from collections.abc import Mapping

from rich.console import Group, RenderableType
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import DataTable, Footer, Input, Static

from muster.rules.book import Rules
from muster.rules.reference import Article, articles, look_up
from muster.tui.shell.actions import ActionBar
from muster.tui.shell.dialogs import Reader
from muster.tui.shell.look import HEADING, MUTED, bullets, labelled
from muster.tui.shell.page import BACK, AppContext, Page, masthead
from muster.tui.shell.picker import STEERING_KEYS
from muster.tui.shell.table import Column, ItemTable

_COLUMNS: list[Column[Article]] = [
    Column("Entry", lambda article: article.title, least=14),
    Column("Kind", lambda article: Text(article.kind, MUTED), least=8),
]


def _text_of(article: Article) -> RenderableType:
    return Group(Text(article.title, HEADING), "", bullets(article.lines), "", labelled("Source", article.source))


class RulesPage(Page):
    CSS_PATH = "screens.tcss"
    AUTO_FOCUS = "Input"
    BINDINGS = [BACK, *STEERING_KEYS, Binding("tab,ctrl+n", "read_on", "Read on", tooltip="Scroll the text")]

    def __init__(self, context: AppContext, rules: Rules, search: str) -> None:
        super().__init__(context)
        self._rules = rules
        self._search = Input(search, placeholder="Type any words", compact=True)
        self._table = ItemTable(_COLUMNS, lambda article: (article.kind, article.title))
        self._table.can_focus = False
        self._text = Static()
        self._reading = VerticalScroll(self._text, can_focus=False, classes="panel reading")

    def compose(self) -> ComposeResult:
        house = self._rules.house
        yield masthead(Static("Rules", classes="title"), Static(Text(house.name if house else ""), classes="status"))
        yield Horizontal(ActionBar(self, "back"), self._search, classes="toolbar")
        yield Horizontal(self._table, self._reading)
        yield Footer(compact=True)

    def rules_in_use(self) -> Rules:
        return self._rules

    def guide(self) -> Mapping[str, str]:
        return {"Rules": "Type any words. Names come first, then whatever mentions them. Enter enlarges an entry."}

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        search = self._search.value.strip()
        self._table.show(look_up(search, self._rules) if search else articles(self._rules), from_top=True)
        self._show_article()

    @on(DataTable.RowHighlighted)
    def _show_article(self) -> None:
        article = self._table.current
        self._text.update(_text_of(article) if article else Text("Nothing fits. Try fewer words.", MUTED))
        self._reading.scroll_home(animate=False)

    def on_input_submitted(self) -> None:
        if self.is_active and (article := self._table.current):
            self.show(Reader(article.kind.capitalize(), _text_of(article)))

    async def action_steer(self, action: str) -> None:
        await self._table.run_action(action)

    def action_read_on(self) -> None:
        if self._reading.scroll_y >= self._reading.max_scroll_y:
            self._reading.scroll_home(animate=False)
        else:
            self._reading.scroll_page_down(animate=False)
