"""What was issued, and the shop."""

from collections.abc import Callable, Hashable, Mapping

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget

from muster.character.model.build import Build
from muster.character.model.character import Character
from muster.character.shop import with_bought, with_given, with_sold, with_worn
from muster.session.editing import Editor
from muster.tui.forms.details import equipment_form, weapon_form
from muster.tui.kit.choices import explanation_of
from muster.tui.kit.dialogs import ActButton, reporting
from muster.tui.kit.page import AppContext
from muster.tui.kit.pane import Canvas
from muster.tui.kit.text import styled
from muster.tui.views.shop import Shop, Trade
from muster.tui.wizard.step import StepView

_TRADES: dict[Trade, Callable[[Character, str], Build]] = {
    "buy": with_bought,
    "give": with_given,
    "sell": with_sold,
    "wear": with_worn,
}


class KitStep(StepView):
    STEP, TITLE = "kit", "Kit"
    GUIDE = (
        "Your issue is free, and is our suggestion. More costs C-bills, which the advantages Wealth and "
        "Well-Equipped give, or is a gift from your gamemaster."
    )

    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__(context, editor)
        self._shop = Shop()

    def compose(self) -> ComposeResult:
        with Horizontal(classes="strip"):
            yield Canvas(lambda width: [styled("What do you carry?", "bold")])
            yield ActButton("Issue again", self._reissue)
            yield ActButton(
                "Type a weapon…", lambda: self.context.show(weapon_form(None, self.rules, self._take_typed))
            )
            yield ActButton("Type gear…", lambda: self.context.show(equipment_form(self.build, self._take_typed)))
        yield self._shop

    def begin(self) -> Widget | None:
        self.update()
        return self._shop.departments.list

    def hint(self) -> str:
        if "kit" not in self.editor.draft.furnished:
            return "A kit is issued once the school and the 'Mech are settled."
        return self.GUIDE

    def explanation(self) -> Mapping[str, str]:
        return explanation_of(self._shop.shelf.list.current)

    def update(self, cursor: Hashable = None) -> None:
        self._shop.show(self.character)

    def _take_typed(self, edit: Callable[[Build], Build]) -> None:
        self.edit(edit)
        self._shop.turn_to_carried()

    def _reissue(self) -> None:
        self.editor.reissue_kit(self.context.dice)
        self.changed()

    def on_shop_asked(self, event: Shop.Asked) -> None:
        with reporting(self.app):
            traded = _TRADES[event.trade](self.character, event.name)
            self.change(self.build.replace(kit=traded.kit))
