"""Schools side by side."""

from collections.abc import Iterator
from functools import partial

from rich import box
from rich.table import Table
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from muster.character.choices.rolls import entrance_odds
from muster.character.model.character import Character
from muster.dice import percent
from muster.rules.describe import describe_entrance, describe_term
from muster.tui.dialogs import HELP_KEYS, Dialog
from muster.tui.widgets.browser import Browser
from muster.tui.widgets.keys import Keys
from muster.tui.widgets.rows import Cell, Lines, Row


class Compare(Dialog):
    AUTO_FOCUS = "Menu"
    BINDINGS = [Binding("space", "read_on", "Scroll the table"), *HELP_KEYS]

    def __init__(self, character: Character) -> None:
        super().__init__()
        self._rules = character.rules
        self._odds = {course.school_id: chance for course, _, chance in entrance_odds(character)}
        self._schools = self._rules.offered("school")
        first = character.course.school_id if character.course else ""
        at = self._schools.index(first) if first in self._schools else 0
        self._shown = [at, at + 1, at + 2]
        self.browser = Browser(self._rows, more="space scrolls")

    def compose(self) -> ComposeResult:
        yield Vertical(self.browser, Keys(), classes="sheet")

    def on_mount(self) -> None:
        self._shown = self._shown[: 3 if self.app.is_wide else 2]
        self.browser.entitle("Compare schools: ← → change one")
        self.browser.reload()

    def _key(self, column: int) -> str:
        return self._schools[self._shown[column] % len(self._schools)]

    def _rows(self) -> Iterator[Row]:
        for column in range(len(self._shown) if self._schools else 0):
            name = Cell(self._rules.schools[self._key(column)].name, chosen=True)
            cells = [Cell("‹", partial(self._turn, column, -1)), name, Cell("›", partial(self._turn, column, 1))]
            yield Row(f"Column {column + 1}", detail=self._table, cells=cells)

    def _turn(self, column: int, by: int) -> None:
        self._shown[column] += by
        self.browser.reload()

    def _table(self) -> Lines:
        rules, keys = self._rules, [self._key(column) for column in range(len(self._shown))]
        schools = [rules.schools[key] for key in keys]
        table = Table(box=box.SIMPLE_HEAD, expand=True, show_edge=False, pad_edge=False, header_style="heading")
        table.add_column(style="muted")
        for school in schools:
            table.add_column(school.label, ratio=1)
        table.add_row("Chance", *(percent(self._odds[key]) if key in self._odds else "no roll" for key in keys))
        packages = [[rules.packages[key] for key in school.packages] for school in schools]
        table.add_row("Package", *("\n".join(f"{p.name}, {p.cost} points" for p in each) for each in packages))
        table.add_row("Terms", *("\n".join(describe_term(t, rules) for t in each.terms) or "none" for each in schools))
        table.add_row("Roll", *(describe_entrance(each.entrance, rules) if each.entrance else "" for each in schools))
        table.add_row("Teaches", *(", ".join(rules.mos[mos].name for mos in each.mos) for each in schools))
        return [table]

    def action_read_on(self) -> None:
        self.browser.detail.read_on()
