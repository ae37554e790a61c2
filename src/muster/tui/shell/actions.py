"""A row of buttons made from key bindings, so that the two can never disagree."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Button


class ActionBar(Horizontal):
    """Each button does what its key does in `owner`. The key's letter is underlined, and the focus stays put."""

    def __init__(self, owner: Widget, *actions: str, primary: str = "") -> None:
        super().__init__()
        self._owner = owner
        declared = (each for kind in type(owner).__mro__ for each in vars(kind).get("BINDINGS", ()))
        bindings = {each.action: each for each in reversed(list(declared)) if isinstance(each, Binding)}
        self._buttons = {action: _button(bindings[action], action == primary) for action in actions}

    def compose(self) -> ComposeResult:
        yield from self._buttons.values()

    def update(self) -> None:
        """Dims the buttons that do not apply."""
        for action, button in self._buttons.items():
            button.disabled = not self._owner.check_action(action, ())

    def relabel(self, action: str, label: str) -> None:
        self._buttons[action].label = Text(label)
        self._buttons[action].refresh(layout=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        self.app.call_later(self.app.run_action, event.button.name or "", self._owner)


def _button(binding: Binding, is_primary: bool) -> Button:
    label = Text(binding.description)
    key = binding.key.partition(",")[0]
    if len(key) == 1 and (place := binding.description.lower().find(key.lower())) >= 0:
        label.stylize("underline", place, place + 1)
    tooltip = Text(f"{binding.tooltip} ({key})")
    button = Button(label, "primary" if is_primary else "default", name=binding.action, tooltip=tooltip, compact=True)
    button.can_focus = False
    button.active_effect_duration = 0
    return button
