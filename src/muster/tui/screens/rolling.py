"""Rolling a skill or a save, with the standing modifiers that the user ticks."""

from collections.abc import Iterator, Sequence
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from muster.dice import Throw, chance, percent, succeeds
from muster.rules.describe import signed
from muster.rules.terms import Modifier
from muster.tui.dialogs import HELP_KEYS, Dialog
from muster.tui.widgets.browser import Browser
from muster.tui.widgets.keys import Keys
from muster.tui.widgets.rows import Cell, Lines, Row


class Roller(Dialog):
    AUTO_FOCUS = "Menu"
    BINDINGS = [*HELP_KEYS]

    def __init__(self, what: str, throw: Throw, target: int, modifiers: Sequence[tuple[str, Modifier]] = ()) -> None:
        super().__init__()
        self._what, self._throw, self._base, self._modifiers = what, throw, target, modifiers
        self._ticked: set[int] = set()
        self._other = 0
        self.results: list[Text] = []
        self.browser = Browser(self._rows, more="")

    def compose(self) -> ComposeResult:
        yield Vertical(self.browser, Keys(), classes="sheet")

    def on_mount(self) -> None:
        self.browser.entitle(f"{self._what} {self._base}+")
        self.browser.reload()

    @property
    def target(self) -> int:
        return self._base + self._other + sum(self._modifiers[index][1].change for index in self._ticked)

    def _rows(self) -> Iterator[Row]:
        odds = f"{self.target}+ on {self._throw}: {percent(chance(self._throw, self.target))}"
        yield Row("Roll", odds, self._roll, self._lines, style="bold")
        for index, (origin, modifier) in enumerate(self._modifiers):
            label = f"{signed(modifier.change)} {modifier.when} ({origin})"
            yield Row(label, "", partial(self._tick, index), self._lines, index in self._ticked)
        lower, higher = Cell("−", partial(self._adjust, -1)), Cell("+", partial(self._adjust, 1))
        yield Row("Other modifiers", detail=self._lines, cells=[lower, Cell(signed(self._other), chosen=True), higher])

    def _lines(self) -> Lines:
        return self.results[:12] or ["Tick the modifiers that apply. They go on the target, so a minus helps."]

    def _tick(self, index: int) -> None:
        self._ticked ^= {index}
        self.browser.reload()

    def _adjust(self, by: int) -> None:
        self._other += by
        self.browser.reload()

    def _roll(self) -> None:
        faces = self.app.dice.roll(self._throw.size)
        total = self._throw.total(faces)
        outcome = "success" if succeeds(total, self.target) else "failure"
        for earlier in self.results[:1]:
            earlier.style = "muted"
        self.results.insert(
            0, Text(f"{' '.join(f'[{n}]' for n in faces)} = {total} against {self.target}+: {outcome}", "bold")
        )
        self.browser.reload()
