"""The rules browser."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text
from textual.binding import Binding

from muster.rules.book import Rules
from muster.rules.reference import Article, articles, look_up
from muster.tui.dialogs import Reader
from muster.tui.look import labelled
from muster.tui.page import BACK, Page
from muster.tui.widgets.rows import Lines, Row, heading


def _lines(article: Article) -> Lines:
    return [Text(article.title, "heading"), *article.lines, labelled("Source", article.source)]


class RulesPage(Page):
    AUTO_FOCUS = "Entry"
    HELP = "Type any words. Names come first, then whatever mentions them. Enter shows an entry on the whole screen."
    TABS = ("Rules",)
    BINDINGS = [BACK, Binding("ctrl+n", "read_on", "Scroll the text")]

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.rules = rules

    def on_mount(self) -> None:
        self.browser.offer_entry("Type to search")

    def rows(self) -> Iterator[Row]:
        search, kind = self.browser.search, ""
        for article in look_up(search, self.rules) if search else articles(self.rules):
            if article.kind != kind:
                kind = article.kind
                yield heading(kind[0].upper() + kind[1:])
            yield Row(article.title, "", partial(self._read, article), partial(_lines, article), key=article[:2])

    def _read(self, article: Article) -> None:
        self.app.push_screen(Reader(article.kind, _lines(article)))

    def action_read_on(self) -> None:
        self.browser.detail.read_on()
