"""Questions, lists to pick from, and text to read, each over the screen that asked."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from muster.rules.lookup import words
from muster.tui.widgets.browser import Browser
from muster.tui.widgets.keys import Keys
from muster.tui.widgets.pane import Pane
from muster.tui.widgets.rows import Act, Gate, Lines, Remedy, Row

if TYPE_CHECKING:
    from muster.tui.app import MusterApp

Answers = dict[str, Act | None]
HELP_KEYS = [Binding("f1", "app.help", "Help"), Binding("f2", "app.rules", "Rules")]


def fits(search: str, text: str) -> bool:
    there = words(text)
    return all(any(each == word if word.isdigit() else word in each for each in there) for word in words(search))


class Dialog(ModalScreen[None]):
    app: "MusterApp"
    BINDINGS = [Binding("escape", "cancel", "Close")]

    def close(self, then: Act | None = None) -> None:
        """A second press that was already on its way does nothing."""
        if self.is_active:
            self.app.pop_screen()
            with self.app.reporting():
                if then:
                    then()

    def action_cancel(self) -> None:
        self.close()


class Ask(Dialog):
    """Each answer has a button, and its first letter presses it. Escape gives the last answer."""

    AUTO_FOCUS = "Button"
    BINDINGS = [
        Binding("left", "app.focus_previous", show=False),
        Binding("right", "app.focus_next", show=False),
        Binding("up,pageup", "read(-3)", show=False),
        Binding("down,pagedown", "read(3)", show=False),
    ]

    def __init__(self, title: str, text: str, answers: Mapping[str, Act | None] | None = None) -> None:
        super().__init__()
        self.heading, self.text, self._answers = title, text, answers or {"OK": None}

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = Text(self.heading)
            yield VerticalScroll(Static(Text(self.text)), can_focus=False)
            with Horizontal(classes="buttons"):
                for answer in self._answers:
                    yield Button(Text.assemble((answer[0], "underline"), answer[1:]), name=answer, compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.close(self._answers[event.button.name or ""])

    def on_key(self, event: events.Key) -> None:
        for answer, act in self._answers.items():
            if event.character == answer[0].lower():
                event.stop()
                self.close(act)
                return

    def on_mount(self) -> None:
        self.query_one(VerticalScroll).styles.max_height = max(3, self.app.size.height - 6)
        self.call_after_refresh(self._hint_at_more)

    def _hint_at_more(self) -> None:
        for text in self.query(VerticalScroll):
            if text.max_scroll_y:
                self.query_one(".dialog").border_subtitle = "↓ reads on"

    def action_read(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)

    def action_cancel(self) -> None:
        self.close([*self._answers.values()][-1])


class Picker(Dialog):
    """Typing narrows the list. Choosing a row, or applying its mend, closes it."""

    AUTO_FOCUS = "Entry"
    BINDINGS = [*HELP_KEYS]

    def __init__(self, title: str, rows: Iterable[Row]) -> None:
        super().__init__()
        self.heading, self._all = title, [self._that_closes(row) for row in rows]
        self.browser = Browser(lambda: (row for row in self._all if fits(self.browser.search, row.label)))

    def _that_closes(self, row: Row) -> Row:
        def remedy() -> Remedy | None:
            found = row.gate.remedy()
            return found and Remedy(found.text, partial(self.close, found.apply))

        return replace(row, act=partial(self.close, row.act), gate=Gate(row.gate.reason, remedy))

    def compose(self) -> ComposeResult:
        yield Vertical(self.browser, Keys(), classes="sheet")

    def on_mount(self) -> None:
        self.browser.entitle(self.heading)
        self.browser.offer_entry("Type to search")
        self.browser.reload(next((row.identity for row in self._all if row.chosen), None))


class Reader(Dialog):
    AUTO_FOCUS = "Pane"
    BINDINGS = [Binding("f1,enter", "cancel", show=False)]

    def __init__(self, title: str, lines: Lines) -> None:
        super().__init__()
        self.pane = Pane(lines, more="↓ more")
        self.pane.border_title, self.pane.can_focus = Text(title), True

    def compose(self) -> ComposeResult:
        yield Vertical(self.pane, Keys(), classes="sheet")
