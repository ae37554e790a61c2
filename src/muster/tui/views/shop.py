"""The quartermaster's stores. It only asks: its screen makes the trade, and shows the character again."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message

from muster.character import shop
from muster.character.model.character import Character
from muster.character.shop import Holding, Ware
from muster.tui.kit.choices import Choice, ChoiceList, ChoiceTable, heading, pick
from muster.tui.kit.dialogs import Question
from muster.tui.kit.pane import Pane
from muster.tui.kit.picker import Menu
from muster.tui.kit.text import MUTED, WARNING, Act, Columns, TableColumn, TextLine, chip, fixed, styled

Trade = Literal["buy", "give", "sell", "wear"]
_CARRIED = "What you carry"
_COLUMNS = Columns(
    TableColumn("Item"),
    TableColumn("Figures", needs=62),
    TableColumn("Roll", 4, right=True),
    TableColumn("C-bills", 7, right=True),
    TableColumn("", 13, right=True),
)


class Shop(Horizontal):
    SCOPED_CSS = False
    DEFAULT_CSS = """
    Shop { height: 1fr; }
    Shop > #departments { width: 28; }
    .-narrow Shop > #departments { width: 24; }
    Shop #about-ware { height: 6; }
    Shop ChoiceTable { height: 1fr; }
    """
    BINDINGS = [
        Binding("left", "to_departments", "To the departments", show=False),
        Binding("right", "to_shelf", "To the goods", show=False),
        Binding("plus,equals_sign", "trade('buy')", "Buy", tooltip="Buy one of what is under the cursor"),
        Binding("minus,delete", "trade('sell')", "Sell", tooltip="Sell one, or hand it in"),
        Binding("slash", "find", "Find", show=False, tooltip="Find anything in the stores by its name"),
        Binding("w", "trade('wear')", "Wear", show=False, tooltip="Put a piece of armour on, or take it off"),
        Binding("g", "trade('give')", "Gift", show=False, tooltip="Take one for nothing, as the gamemaster's gift"),
    ]

    @dataclass
    class Asked(Message):
        trade: Trade
        name: str

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._character: Character | None = None
        self.departments = ChoiceTable(id="departments", classes="panel")
        self.shelf = ChoiceTable(_COLUMNS, classes="panel")
        self.about = Pane(id="about-ware", classes="panel")
        self._on_shelf: object = None
        self._money: str | None = None

    def compose(self) -> ComposeResult:
        self.departments.border_title, self.departments.border_subtitle = "Stores", "/ finds"
        yield self.departments
        yield Vertical(self.shelf, self.about)

    def show(self, character: Character) -> None:
        self._character = character
        names = [_CARRIED, *shop.categories(character.rules)]
        if names != [choice.key for choice in self.departments.list.choices]:
            self.departments.list.show(Choice(name, partial(_one_line, name), self.action_to_shelf) for name in names)
        purses = {"of your own": character.cbills, "for equipment": character.equipment_cbills}
        money = " + ".join(f"{amount:,} {purse}" for purse, amount in purses.items() if amount)
        if money != self._money:
            self._money, self.shelf.border_title = money, Content(f"C-bills: {money or 'none'}")
        self._stock(character)

    def turn_to_carried(self) -> None:
        self.departments.list.to_top()
        self.shelf.list.to_top()
        self.action_to_shelf()

    def _stock(self, character: Character) -> None:
        department = self.departments.list.current
        name = str(department.key) if department else _CARRIED
        holdings = {holding.name: holding for holding in shop.holdings(character)}
        wares = [shop.ware(character, held) for held in holdings] if name == _CARRIED else shop.wares(character, name)
        rows = [self._row(ware, holdings.get(ware.name)) for ware in wares]
        if name == _CARRIED:
            rows = [*_typed_rows(character), *rows]
        self.shelf.list.show(rows or [heading("Nothing yet")])
        if name != self._on_shelf:
            self._on_shelf = name
            self.shelf.list.to_top()
        self._explain(self.shelf.list.current)

    def _row(self, ware: Ware, holding: Holding | None) -> Choice:
        def asking(trade: Trade) -> Act:
            return lambda: self.post_message(self.Asked(trade, ware.name))

        # Each keeps its place, so that one more click where Buy was cannot sell.
        chips = [chip("Sell" if holding.origin == "bought" else "Drop", "minus")] if holding else []
        if holding and holding.worn is not None:
            chips.append(chip("Stow" if holding.worn else "Wear", "w"))
        elif not ware.reason:
            chips.append(chip("Buy ", "enter"))
        else:
            chips.append(Content(" " * len(" Gift ")) if holding else chip("Gift", "g"))
        cells: list[TextLine] = [
            f"{ware.name} ×{ware.owned}" if ware.owned > 1 else ware.name,
            styled(ware.figures, MUTED),
            "" if ware.target is None else f"{ware.target}+",
            "–" if ware.price is None else f"{ware.price:,}",
            Content(" ").join(chips),
        ]
        keys: dict[str, Act] = {
            "enter": partial(self._buy, ware),
            "minus": asking("sell"),
            "w": asking("wear"),
            "g": asking("give"),
        }
        return Choice(
            ware.name,
            partial(_COLUMNS.row, cells),
            title=ware.name,
            about=lambda width: _about(ware, holding),
            chosen=True if holding else None,
            keys=keys,
            is_closed=lambda: ware.reason and not holding,
        )

    def _buy(self, ware: Ware) -> None:
        if not ware.reason:
            self.post_message(self.Asked("buy", ware.name))
            return
        answers = {"Gift": partial(self.post_message, self.Asked("give", ware.name)), "Back": None}
        text = f"{ware.reason}\n\nYour gamemaster may let you have it as a gift."
        self.app.push_screen(Question(ware.name, text, answers, default="Back"))

    def action_find(self) -> None:
        character = self._character
        assert character is not None

        def go_to(department: str, name: str) -> None:
            self.departments.list.show(self.departments.list.choices, department)
            self._stock(character)
            self.shelf.list.show(self.shelf.list.choices, name)
            self._explain(self.shelf.list.current)
            self.action_to_shelf()

        picks = [
            pick(ware.name, partial(go_to, department, ware.name), department, ware.about)
            for department in shop.categories(character.rules)
            for ware in shop.wares(character, department)
        ]
        self.app.push_screen(Menu("Find in the stores", picks))

    def _explain(self, choice: Choice | None) -> None:
        self.about.entitle(choice.title if choice else "")
        self.about.paint(choice.about if choice else lambda width: ())

    def on_choice_list_pointed(self, event: ChoiceList.Pointed) -> None:
        event.stop()
        department = self.departments.list.current
        if self._character and department and department.key != self._on_shelf:
            self._stock(self._character)
        is_ware = event.hovered in self.shelf.list.choices
        self._explain(event.hovered if is_ware else self.shelf.list.current)

    def action_to_departments(self) -> None:
        self.screen.set_focus(self.departments.list)

    def action_to_shelf(self) -> None:
        self.screen.set_focus(self.shelf.list)

    def action_trade(self, trade: Trade) -> None:
        if (ware := self.shelf.list.current) and ware.keys:
            self.post_message(self.Asked(trade, str(ware.key)))


def _typed_rows(character: Character) -> list[Choice]:
    """What the player typed in, which the stores do not trade."""
    build = character.build
    things = [*((weapon.name, weapon.damage) for weapon in build.weapons), *((name, "") for name in build.equipment)]
    about = fixed("Typed in. Change it under Details: at the wizard's review, or on the character's page.")
    return [
        Choice(
            ("typed", place),
            partial(_COLUMNS.row, [name, styled(figures, MUTED), "", "–", styled("typed in", MUTED)]),
            title=name,
            about=about,
            chosen=True,
        )
        for place, (name, figures) in enumerate(things)
    ]


def _one_line(text: str, width: int) -> list[TextLine]:
    return [styled(text).truncate(width, ellipsis=True)]


def _about(ware: Ware, holding: Holding | None) -> list[TextLine]:
    lines: list[TextLine] = [ware.about]
    if holding:
        state = {True: ", and worn", False: ", and stowed", None: ""}[holding.worn]
        origin = "Bought" if holding.origin == "bought" else "Issued or given"
        refund = f" Selling it brings back {holding.refund}." if holding.origin == "bought" else ""
        lines.append(styled(f"{origin}{state}.{refund}", MUTED))
    elif ware.reason:
        lines.insert(0, styled(ware.reason, WARNING))
    return lines
