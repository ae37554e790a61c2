"""Buttons one line high, and a row of them made from key bindings, so that the two can never disagree."""

from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.keys import format_key
from textual.widget import Widget
from textual.widgets import Button

from muster.tui.kit.clicks import EVERY_CLICK
from muster.tui.kit.text import TextLine, as_content, styled


class ActionBar(Horizontal):
    """A row of buttons.

    Each button does what its key does in `owner`. The key's letter is underlined, and the focus stays put.
    """

    def __init__(self, owner: Widget, *actions: str, primary: str = "", classes: str = "") -> None:
        super().__init__(classes=classes)
        self._owner, self._actions, self._primary = owner, actions, primary

    def compose(self) -> ComposeResult:
        declared = [each for kind in type(self._owner).__mro__ for each in vars(kind).get("BINDINGS", ())]
        for action in self._actions:
            binding = next(each for each in declared if isinstance(each, Binding) and each.action == action)
            key = binding.key.partition(",")[0]
            label, tooltip = underlined(binding.description, key), Content(f"{binding.tooltip} ({format_key(key)})")
            made = FlatButton(label, primary=action == self._primary, name=action, tooltip=tooltip)
            made.can_focus = False
            made.add_class(f"does-{action.partition('(')[0]}")
            made.set_class(key in ("plus", "minus"), EVERY_CLICK)
            yield made

    def on_mount(self) -> None:
        self.update()

    def update(self) -> None:
        """Dims the buttons that do not apply."""
        for button in self.query(Button):
            button.disabled = not self._owner.check_action(button.name or "", ())

    def relabel(self, label: str) -> None:
        for button in self.query(Button):
            button.label = styled(label)
            button.refresh(layout=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        self.app.call_later(self.app.run_action, event.button.name or "", self._owner)


class FlatButton(Button):
    def __init__(self, label: TextLine, *, primary: bool = False, **options: Any) -> None:
        super().__init__(as_content(label), "primary" if primary else "default", compact=True, **options)
        self.active_effect_duration = 0  # While the effect lasts, a button ignores clicks.


def button(label: str, action: str, *, primary: bool = False, id: str | None = None, tooltip: str = "") -> Button:
    """A button that runs an action of its screen, such as "print" or "turn(1)"."""
    return FlatButton(label, primary=primary, id=id, action=f"screen.{action}", tooltip=Content(tooltip) or None)


def underlined(label: str, key: str) -> Content:
    place = label.lower().find(key.lower()) if len(key) == 1 else -1
    return Content(label).stylize("underline", place, place + 1) if place >= 0 else Content(label)
