"""Questions and text to read, each over the screen that asked. Users' text is never read as markup."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button

from muster.errors import ConfirmationNeeded, MusterError
from muster.tui.kit.buttons import FlatButton, button, underlined
from muster.tui.kit.pane import Canvas
from muster.tui.kit.text import Act, Painter, fixed, styled

Answers = dict[str, Act | None]
HELP_KEYS = [
    Binding("f1,question_mark", "app.help", "Help", show=False),
    Binding("f2", "app.rules", "Look up a rule", show=False),
    Binding("f3", "app.switch_theme", "The dark or the light theme", show=False),
]


@contextmanager
def reporting(app: App[Any]) -> Iterator[None]:
    """Shows a `MusterError`, and carries on."""
    try:
        yield
    except MusterError as error:
        app.push_screen(Question("That could not be done", f"{error.cause}\n\n{error.hint}".strip()))


def frame(title: str, classes: str = "") -> Vertical:
    """A dialog's box."""
    box = Vertical(classes=f"dialog {classes}")
    box.border_title = styled(title)
    return box


class Dialog(ModalScreen[None]):
    CSS_PATH = Path(__file__).with_name("dialogs.tcss")
    BINDINGS = [Binding("escape", "cancel", "Close")]

    def guide(self) -> Mapping[str, str]:
        """What the help says: paragraphs by their headings."""
        return {}

    def close(self, then: Act | None = None) -> None:
        """Close the dialog, and then act. A second press that was already on its way does nothing."""
        if self.is_active:
            self.app.pop_screen()
            if then:
                with reporting(self.app):
                    then()

    def action_cancel(self) -> None:
        self.close()


class Question(Dialog):
    """A dialog that asks one thing.

    Each answer has a button, which its first letter presses. Enter gives the default, and Escape the last.
    """

    AUTO_FOCUS = "Button.-primary"
    BINDINGS = [
        Binding("left", "app.focus_previous", show=False),
        Binding("right", "app.focus_next", show=False),
        Binding("up,pageup", "read(-3)", show=False),
        Binding("down,pagedown", "read(3)", show=False),
    ]

    def __init__(
        self, title: str, text: str | Painter, answers: Mapping[str, Act | None] | None = None, default: str = ""
    ) -> None:
        super().__init__()
        self.heading = title
        self._text = Canvas(fixed(text) if isinstance(text, str) else text)
        self._answers = answers or {"OK": None}
        self._default = default or next(iter(self._answers))
        self._letters = {label[0].lower(): label for label in reversed(list(self._answers))}

    def compose(self) -> ComposeResult:
        with frame(self.heading):
            yield VerticalScroll(self._text, can_focus=False, classes="body")
            with Horizontal(classes="buttons foot"):
                for answer in self._answers:
                    label = underlined(answer, answer[0] if answer in self._letters.values() else "")
                    yield FlatButton(label, primary=answer == self._default, name=answer)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.close(self._answers[event.button.name or ""])

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character in self._letters:
            event.stop()
            self.close(self._answers[self._letters[event.character]])

    def action_read(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)

    def action_cancel(self) -> None:
        *_, last = self._answers.values()
        self.close(last)


def confirmation(needed: ConfirmationNeeded, go_ahead: Act) -> Question:
    """The question that a use case stopped for."""
    return Question(needed.question, needed.cause, {needed.question.rstrip("?"): go_ahead, "Back": None}, "Back")


class Reader(Dialog):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [Binding("f1,question_mark,enter", "cancel", show=False)]

    def __init__(self, title: str, text: str | Painter) -> None:
        super().__init__()
        self.heading = title
        self._text = Canvas(fixed(text) if isinstance(text, str) else text)

    def compose(self) -> ComposeResult:
        with frame(self.heading, "roomy"):
            yield VerticalScroll(self._text, classes="body")
            yield Horizontal(button("Close", "cancel", primary=True), classes="buttons foot")


class ActButton(FlatButton):
    """A button whose label and action may change with the character."""

    def __init__(self, label: str, act: Act, *, primary: bool = False, id: str | None = None) -> None:
        super().__init__(label, primary=primary, id=id)
        self.act = act

    def offer(self, label: str, *, shown: object = True, primary: bool = False) -> None:
        self.display = bool(shown)
        self.variant = "primary" if primary else "default"
        if label != str(self.label):
            self.refresh(layout=len(label) != len(str(self.label)))
            self.label = Content(label)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        if self.is_attached and self.screen.is_active:
            with reporting(self.app):
                self.act()
