"""The tab with the career log, where an entry can be taken back."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Static

from muster.styles import style_named
from muster.tui.kit.buttons import ActionBar
from muster.tui.kit.choices import ChoiceList
from muster.tui.kit.dialogs import Answers, Question
from muster.tui.kit.page import AppContext
from muster.tui.kit.table import Column, ItemTable
from muster.tui.kit.text import MUTED, WARNING, styled
from muster.tui.screens.character.pane import CharacterPane, OpenedCharacter


class LogLine(NamedTuple):
    place: int
    date: str
    text: str
    flaw: str

    @property
    def about(self) -> str:
        return f"{self.text}\nIt does not hold: {self.flaw}" if self.flaw else self.text


_COLUMNS: list[Column[LogLine]] = [
    Column("Date", lambda line: styled(line.date, MUTED), least=10),
    Column("What happened", lambda line: styled(f"! {line.text}", WARNING) if line.flaw else line.text),
]


class LogPane(CharacterPane):
    GUIDE = "Everything since creation, newest first. Any entry can be taken back; ! marks one that no longer holds."
    BINDINGS = [Binding("t,delete", "take_back", "Take back", show=False, tooltip="Take this entry out of the log")]

    def __init__(self, context: AppContext, opened: OpenedCharacter) -> None:
        super().__init__(context, opened)
        self._table = ItemTable(_COLUMNS, lambda line: line.place, self.action_take_back)
        self._about = Static(classes="about")

    def compose(self) -> ComposeResult:
        self._table.border_title = "Newest first"
        yield self._table
        yield Horizontal(self._about, ActionBar(self, "take_back"), classes="explained")

    def redraw(self) -> None:
        flaws = style_named(self.session.settings.get("style")).flaws(self.character)
        lines = [
            LogLine(place, str(event.date), event.text, event.flaw or flaws.get(place, ""))
            for place, event in enumerate(self.character.history)
        ]
        self._table.show(reversed(lines))
        self.query_one(ActionBar).update()
        self._explain()

    def take_focus(self) -> None:
        self.screen.set_focus(self._table.list)

    def guide(self) -> Mapping[str, str]:
        line = self._table.current
        return {line.date: line.about} if line else {}

    @on(ChoiceList.Pointed)
    def _explain(self) -> None:
        line = self._table.current
        self._about.update(styled(line.about if line else "The log is empty. The Career and Shop tabs add to it."))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._table.items)

    def action_take_back(self) -> None:
        line = self._table.current
        if line and self.screen.is_active:
            text = f"{line.text}\n\nLater entries stay, and are flagged if they no longer hold."
            answers: Answers = {"Take it back": partial(self.opened.take_back, line.place), "Keep it": None}
            self.context.show(Question("Take this back?", text, answers))
