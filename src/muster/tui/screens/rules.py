"""The rules browser."""

from collections.abc import Mapping
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Footer, Input, Static

from muster.rules.book import Rules
from muster.rules.prose.articles import Article, look_up
from muster.tui.kit.buttons import ActionBar
from muster.tui.kit.choices import ChoiceList
from muster.tui.kit.dialogs import Reader
from muster.tui.kit.page import BACK, AppContext, Page, masthead
from muster.tui.kit.pane import Pane
from muster.tui.kit.picker import STEERING_KEYS
from muster.tui.kit.table import Column, ItemTable
from muster.tui.kit.text import HEADING, MUTED, TextLine, bulleted, fixed, labelled, stacked, styled

_COLUMNS: list[Column[Article]] = [
    Column("Entry", lambda article: article.title, least=14),
    Column("Kind", lambda article: styled(article.kind, MUTED), least=8),
]


def _text_of(article: Article, width: int) -> list[TextLine]:
    return stacked(
        [[styled(article.title, HEADING)], bulleted(article.lines, width), [labelled("Source", article.source)]]
    )


class RulesPage(Page):
    CSS_PATH = "screens.tcss"
    AUTO_FOCUS = "Input"
    BINDINGS = [BACK, *STEERING_KEYS, Binding("tab,ctrl+n", "read_on", "Read on", tooltip="Scroll the text")]

    def __init__(self, context: AppContext, rules: Rules, search: str) -> None:
        super().__init__(context)
        self._rules = rules
        self._search = Input(search, placeholder="Type any words", compact=True)
        self._table = ItemTable(_COLUMNS, lambda article: (article.kind, article.title))
        self._table.list.add_class("-steered").can_focus = False
        self._reading = Pane(classes="panel reading")

    def compose(self) -> ComposeResult:
        house = self._rules.house
        yield masthead(Static("Rules", classes="title"), Static(styled(house.name if house else ""), classes="status"))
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
        self._table.show(look_up(self._search.value, self._rules), from_top=True)

    @on(ChoiceList.Pointed)
    def _show_article(self) -> None:
        article = self._table.current
        self._reading.paint(
            partial(_text_of, article) if article else fixed(styled("Nothing fits. Try fewer words.", MUTED))
        )
        self._reading.scroll_home(animate=False)

    def on_input_submitted(self) -> None:
        if self.is_active and (article := self._table.current):
            self.show(Reader(article.kind.capitalize(), partial(_text_of, article)))

    async def action_steer(self, action: str) -> None:
        await self._table.list.run_action(action)

    def action_read_on(self) -> None:
        if self._reading.scroll_y >= self._reading.max_scroll_y:
            self._reading.scroll_home(animate=False)
        else:
            self._reading.scroll_page_down(animate=False)
