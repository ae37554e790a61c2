"""The tab with the career log, where an entry can be taken back, and put back."""

from collections.abc import Callable, Mapping
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Static

from muster.character.model.character import Character, Event
from muster.styles import style_named
from muster.tui.kit.buttons import ActionBar
from muster.tui.kit.choices import ChoiceList
from muster.tui.kit.dialogs import Answers, Question
from muster.tui.kit.page import AppContext
from muster.tui.kit.table import Column, ItemTable
from muster.tui.kit.text import MUTED, WARNING, TextLine, styled
from muster.tui.screens.character.pane import CharacterPane, OpenedCharacter


def _what_happened(event: Event) -> TextLine:
    if event.entry.taken_back:
        return styled(str(event), MUTED)
    return styled(f"! {event.text}", WARNING) if event.flaw else event.text


_COLUMNS: list[Column[Event]] = [
    Column("Date", lambda event: styled(str(event.date), MUTED), least=10),
    Column("What happened", _what_happened),
]


class LogPane(CharacterPane):
    GUIDE = (
        "Everything since creation, newest first. Any entry can be taken back, and put back again. "
        "! marks one that no longer holds."
    )
    BINDINGS = [
        Binding("t,delete", "take_back", "Take back", show=False, tooltip="Undo this entry"),
        Binding("u", "put_back", "Put back", show=False, tooltip="Let an entry that was taken back count again"),
    ]

    def __init__(self, context: AppContext, opened: OpenedCharacter) -> None:
        super().__init__(context, opened)
        self._table = ItemTable(_COLUMNS, lambda event: event.place, self._choose)
        self._about = Static(classes="about")

    def compose(self) -> ComposeResult:
        self._table.border_title = "Newest first"
        yield self._table
        yield Horizontal(self._about, ActionBar(self, "take_back", "put_back"), classes="explained")

    def redraw(self) -> None:
        flaws = style_named(self.session.settings.get("style")).flaws(self.character)
        events = reversed(self.character.whole_log)
        self._table.show(event._replace(flaw=event.flaw or flaws.get(event.place, "")) for event in events)
        self._explain()

    def take_focus(self) -> None:
        self.screen.set_focus(self._table.list)

    def guide(self) -> Mapping[str, str]:
        event = self._table.current
        return {str(event.date): str(event)} if event else {}

    @on(ChoiceList.Pointed)
    def _explain(self) -> None:
        self._about.update(styled(str(self._table.current or "The log is empty. The Career and Shop tabs add to it.")))
        self.query_one(ActionBar).update()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        event = self._table.current
        return event is not None and event.entry.taken_back == (action == "put_back")

    def _choose(self, event: Event) -> None:
        if event.entry.taken_back:
            self.action_put_back()
        else:
            self.action_take_back()

    def action_take_back(self) -> None:
        about = "It stays in the log, and can be put back. Later entries are flagged if they no longer hold."
        self._ask("Take this back?", about, "Take it back", self.opened.take_back)

    def action_put_back(self) -> None:
        self._ask("Put this back?", "It counts again, from its own date.", "Put it back", self.opened.put_back)

    def _ask(self, title: str, about: str, answer: str, change: Callable[[Character, int], None]) -> None:
        event = self._table.current
        if event and self.screen.is_active:
            answers: Answers = {answer: partial(change, self.character, event.place), "Keep it as it is": None}
            self.context.show(Question(title, f"{event.text}\n\n{about}", answers))
