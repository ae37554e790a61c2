"""The tab that buys and sells. Each trade is an entry of the log."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult

from muster.character.kit import shop
from muster.character.model.character import Character
from muster.character.model.log import LogEntry
from muster.tui.screens.character.stored import CharacterPane
from muster.tui.views.shop import Shop

_ENTRIES: dict[str, Callable[[Character, str], Sequence[LogEntry]]] = {
    "buy": shop.purchase,
    "give": shop.gift,
    "sell": shop.sale,
}


class ShopPane(CharacterPane):
    GUIDE = (
        "Buy and sell with C-bills. Each trade goes into the log, where it can be taken back. "
        "What the stores lack can be typed in on the Details tab."
    )

    def compose(self) -> ComposeResult:
        yield Shop()

    def redraw(self) -> None:
        self.query_one(Shop).show(self.character)

    def take_focus(self) -> None:
        self.query_one(Shop).action_to_departments()

    def on_shop_asked(self, asked: Shop.Asked) -> None:
        with self.reporting():
            if asked.trade == "wear":
                self.opened.edit(lambda build: shop.with_worn(self.character, asked.name))
            else:
                self.opened.record(_ENTRIES[asked.trade](self.character, asked.name))
                self.context.tell(self.character.history[-1].text)
